"""The one-time link that creates the first admin, so that there is no default password."""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from games.language import gettext as _
from games.models import SiteValue, User
from games.rules.errors import RefusalError
from games.services.accounts import save_new_user

_TOKEN = "first admin token"


def first_admin_path() -> str | None:
    if _has_admin():
        SiteValue.objects.filter(name=_TOKEN).delete()
        return None
    token, _ = SiteValue.objects.get_or_create(
        name=_TOKEN, defaults={"value": secrets.token_hex(20)}
    )
    return reverse("first-admin", args=[token.value])


def is_first_admin_token(token: str) -> bool:
    stored = SiteValue.objects.filter(name=_TOKEN).first()
    return stored is not None and constant_time_compare(stored.value, token) and not _has_admin()


@transaction.atomic
def save_first_admin(user: User, *, token: str) -> None:
    used, _tables = SiteValue.objects.filter(name=_TOKEN, value=token).delete()
    if not used:
        raise RefusalError(_("This link has already been used."))
    user.is_staff = user.is_superuser = True
    save_new_user(user)


def _has_admin() -> bool:
    return User.objects.admins().exists()
