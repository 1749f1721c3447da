import os
from argparse import ArgumentParser
from collections.abc import Callable
from random import Random
from time import monotonic
from typing import Any

from games.language import gettext as _
from games.language import ngettext
from games.management.odds import OddsCommand
from games.models import CardSet
from games.rules.errors import RefusalError
from games.rules.limits import USUAL_CARDS
from games.rules.odds import Question
from games.rules.patterns import pattern_for
from games.rules.simulation import simulate
from games.services.odds import set_question
from games.services.setup import prepare_site

_MOST_GAMES = 100_000_000
_SECONDS_BETWEEN_REPORTS = 1


class Command(OddsCommand):
    help = _("Play many games to estimate how many calls one takes, and how often it ties.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = self.add_question_arguments(parser)
        source.add_argument("--set", metavar="TOKEN", help=_("the very cards of a stored set"))
        parser.add_argument(
            "--cards",
            type=int,
            metavar="N",
            help=_("default: %(cards)s, or all of a set", cards=USUAL_CARDS),
        )
        parser.add_argument("--games", type=int, default=100_000, help=_("default: %(default)s"))
        parser.add_argument("--seed", help=_("the same seed plays the same games"))

    def handle(self, *args: Any, **options: Any) -> None:
        games, cards, seed = options["games"], options["cards"], options["seed"]
        if not 1 <= games <= _MOST_GAMES:
            raise RefusalError(
                _(
                    "--games must be from 1 to %(most)s, not %(games)s.",
                    most=_MOST_GAMES,
                    games=games,
                )
            )
        if options["set"] is None:
            question = self.question(options, USUAL_CARDS if cards is None else cards)
        else:
            question = self._set_question(options)
        rng = Random(None if seed is None else os.fsencode(str(seed)))
        odds = simulate(question, games, rng, report=self._progress(games))
        self.write_answer(question, odds, as_json=options["json"])

    def _set_question(self, options: dict[str, Any]) -> Question:
        self.check_grid_options(options)
        prepare_site()
        token, cards = options["set"], options["cards"]
        card_set = CardSet.objects.filter(token=token).first() if token.isalnum() else None
        if card_set is None:
            raise RefusalError(
                _("There is no set “%(token)s”. A set's link is /sets/TOKEN/.", token=token)
            )
        pattern = pattern_for(card_set.grid, options["pattern"])
        return set_question(card_set, pattern, card_set.card_count if cards is None else cards)

    def _progress(self, games: int) -> Callable[[int], None]:
        """Silent on a short run. On a terminal, each report overwrites the last."""
        started = reported = monotonic()

        def report(played: int) -> None:
            nonlocal reported
            finishing = played == games and reported > started
            if finishing or monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
                reported = monotonic()
                ending = "\r" if self.stderr.isatty() and played < games else "\n"
                line = ngettext(
                    "Played %(played)s of %(count)s game (%(percent)s%%)",
                    "Played %(played)s of %(count)s games (%(percent)s%%)",
                    games,
                    played=played,
                    percent=played * 100 // games,
                )
                self.stderr.write(line, style_func=str, ending=ending)

        return report
