"""Password reset emails that could not be sent, kept for the admins to see."""

import logging
import re
import smtplib
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.encoding import force_str

from games.models import SiteValue, User

_logger = logging.getLogger(__name__)
# A row's name ends in the user's id, or in nothing for the mail server itself.
_PREFIX = "unsent-mail:"
_SHOWN_FOR = timedelta(days=7)
_LONGEST_REASON = 300


@dataclass(frozen=True)
class Unsent:
    # None if the mail server could not be used at all.
    user: User | None
    at: datetime
    reason: str


def note_unsent(user: User | None, error: Exception) -> None:
    reason = reason_for(error)
    if user:
        # The note may outlive the account.
        reason = re.sub(re.escape(user.email), "…", reason, flags=re.IGNORECASE)
        _logger.error("The password reset email for user %s was not sent: %s", user.pk, reason)
    else:
        _logger.error("The mail server in EMAIL_URL cannot be used: %s", reason)
    SiteValue.objects.filter(name__startswith=_PREFIX, value__lt=_oldest_shown()).delete()
    value = f"{timezone.now().isoformat()} {reason[:_LONGEST_REASON]}"
    SiteValue.objects.update_or_create(name=_name(user), defaults={"value": value})


def forget_unsent(user: User | None) -> None:
    SiteValue.objects.filter(name=_name(user)).delete()


def unsent_mail() -> list[Unsent]:
    """Newest first."""
    rows = SiteValue.objects.filter(name__startswith=_PREFIX, value__gte=_oldest_shown())
    notes = {row.name.removeprefix(_PREFIX): row.value.split(" ", 1) for row in rows}
    users = {str(user.pk): user for user in User.objects.filter(pk__in=set(notes) - {""})}
    found = [
        Unsent(users.get(pk), datetime.fromisoformat(at), reason)
        for pk, (at, reason) in notes.items()
        if not pk or pk in users
    ]
    return sorted(found, key=lambda unsent: unsent.at, reverse=True)


def _name(user: User | None) -> str:
    return f"{_PREFIX}{user.pk if user else ''}"


def _oldest_shown() -> str:
    return (timezone.now() - _SHOWN_FOR).isoformat()


def reason_for(error: Exception) -> str:
    """The server's own words where it gave any, on one line."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPResponseException):
        text = f"{error.smtp_code} {force_str(error.smtp_error, errors='replace')}"
    else:
        text = str(error) or type(error).__name__
    return " ".join(text.replace("\0", "").split())
