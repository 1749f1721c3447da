from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.errors import RefusalError
from games.services.setup import database_errors_explained, prepare_site


class SiteCommand(BaseCommand):
    """A command that works on an empty data folder, and refuses without a traceback."""

    # The checks import every view, which a short command would spend most of its time on.
    requires_system_checks: list[str] = []
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                prepare_site()
            with database_errors_explained():
                return super().execute(*args, **options)
        except RefusalError as error:
            raise CommandError(str(error)) from error
