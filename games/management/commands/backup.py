from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.language import gettext as _
from games.management.base import SiteCommand
from games.services.backups import require_sqlite, write_backup


class Command(SiteCommand):
    help = _("Copy all of the site's data to one file. The site can stay in use.")
    # It copies the database as it is, and neither makes nor upgrades one.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        require_sqlite()
        write_backup(file)
        self.stdout.write(_("Backed up to %(file)s", file=file))
