from typing import Any

from games.language import gettext as _
from games.language import ngettext
from games.management.base import SiteCommand
from games.services.leaderboards import rebuild_boards


class Command(SiteCommand):
    help = _("Rebuild the HiLow leaderboards from the stored games. Safe while the site is in use.")

    def handle(self, *args: Any, **options: Any) -> None:
        players = rebuild_boards()
        self.stdout.write(
            ngettext(
                "Rebuilt the scores of %(count)s player.",
                "Rebuilt the scores of %(count)s players.",
                players,
            )
        )
