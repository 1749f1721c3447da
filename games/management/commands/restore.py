from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.language import gettext as _
from games.management.base import SiteCommand
from games.services.backups import require_sqlite, restore_backup
from games.services.setup import prepare_site


class Command(SiteCommand):
    help = _("Bring back the data in a file that `backup` made. Stop the site first.")
    # The database that is there now may be damaged.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help=_("replace the site's data"))

    def handle(self, *, file: Path, force: bool, **options: Any) -> None:
        require_sqlite()
        if kept := restore_backup(file, force=force):
            self.stdout.write(_("The data that was here is kept in %(file)s", file=kept))
        prepare_site()
        self.stdout.write(_("Restored from %(file)s", file=file))
