from typing import Any

from django.template.defaultfilters import pluralize

from games.management.base import SiteCommand
from games.services.leaderboards import rebuild_boards


class Command(SiteCommand):
    help = "Rebuild the HiLow leaderboards from the stored games. Safe while the site is in use."

    def handle(self, *args: Any, **options: Any) -> None:
        players = rebuild_boards()
        self.stdout.write(f"Rebuilt the scores of {players:,} player{pluralize(players)}.")
