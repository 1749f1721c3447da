from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from games.language import gettext as _
from games.services._unsent_mail import reason_for


class Command(sendtestemail.Command):
    """Django's own, which would end in a traceback or in silence."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.SENDS_EMAIL:
            raise CommandError(_("EMAIL_URL is not set, so the site sends no mail."))
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(
                _("Nothing was sent: %(reason)s", reason=reason_for(error))
            ) from error
        self.stdout.write(_("The mail server has taken the message."))
