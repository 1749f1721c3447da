from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.management.base import SiteCommand
from games.services.backups import require_sqlite, write_backup
from games.services.setup import prepare_site


class Command(SiteCommand):
    help = "Copy all of the site's data to one file. The site can stay in use."
    # On PostgreSQL it refuses before it connects.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        require_sqlite()
        prepare_site()
        write_backup(file)
        self.stdout.write(f"Backed up to {file}")
