import unicodedata
from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models

from games.language import gettext as _
from games.language import gettext_noop
from games.language.lazy import gettext_lazy
from games.models.fields import KeyField
from games.rules.wordlists import text_key

NAME_TAKEN = gettext_noop("That name is taken. Choose another.")


def validate_username(name: str) -> None:
    # Django's own rule refuses combining marks, and with them most Hindi, Tamil and Thai names.
    kinds = {unicodedata.category(character)[0] for character in name if character not in "@.+-_"}
    if not kinds <= set("LNM") or not kinds & set("LN"):
        raise ValidationError(_("Use letters, digits and @ . + - _ with no spaces."))


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=text_key(username or ""))

    def admins(self) -> models.QuerySet["User"]:
        return self.filter(is_superuser=True, is_active=True)


class User(auth.AbstractUser):
    username = models.CharField(
        gettext_lazy("username"),
        max_length=150,
        unique=True,
        validators=[validate_username],
        help_text=gettext_lazy("Shown on the leaderboards. Letters, digits and @ . + - _"),
        error_messages={"unique": gettext_lazy(NAME_TAKEN)},
    )
    username_key = KeyField(source="username", unique=True)
    hides_scores = models.BooleanField(gettext_lazy("stays off the leaderboards"), default=False)
    barred_from_boards = models.BooleanField(
        gettext_lazy("taken off the leaderboards"), default=False
    )
    # The size that they last chose for cards, if any.
    paper = models.CharField(max_length=10, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def clean(self) -> None:
        super().clean()
        if (
            User.objects.filter(username_key=text_key(self.username or ""))
            .exclude(pk=self.pk)
            .exists()
        ):
            raise ValidationError({"username": _(NAME_TAKEN)})
