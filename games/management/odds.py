"""What the `odds` and `simulate` commands share: their question, and how they print its answer."""

import json
from argparse import ArgumentParser
from typing import Any

from games.management.base import SiteCommand
from games.rules.cards import Game, Grid
from games.rules.errors import RefusalError
from games.rules.odds import Odds, Question
from games.rules.patterns import pattern_for


class OddsCommand(SiteCommand):
    needs_database = False

    def add_question_arguments(self, parser: ArgumentParser) -> Any:
        """Returns the group of arguments that say where the cards come from."""
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--game", choices=["75", "90"], help="a game of numbered balls")
        source.add_argument("--words", type=int, metavar="N", help="word cards from N words")
        parser.add_argument("--size", type=int, metavar="S", help="3, 4 or 5 (the default)")
        parser.add_argument("--no-free", action="store_true", help="no free centre on word cards")
        parser.add_argument(
            "--pattern",
            default="line",
            help="line (the default), two-lines, corners, x, frame, full, or squares counted row "
            "by row, as in drawn:1,7,13",
        )
        parser.add_argument("--json", action="store_true", help="print JSON")
        return source

    def check_grid_options(self, options: dict[str, Any]) -> None:
        if options["words"] is None and (options["size"] is not None or options["no_free"]):
            raise RefusalError("--size and --no-free go only with --words.")

    def question(self, options: dict[str, Any], cards: int) -> Question:
        self.check_grid_options(options)
        size = 5 if options["size"] is None else options["size"]
        grid = Grid.of(Game(options["game"] or Game.WORDS), size, not options["no_free"])
        items = options["words"] if grid.game is Game.WORDS else int(grid.game)
        return Question(grid, pattern_for(grid, options["pattern"]), cards, items)

    def write_answer(self, question: Question, odds: Odds, *, as_json: bool) -> None:
        self.stdout.write(json.dumps(odds.to_json()) if as_json else _report(question, odds))


def _report(question: Question, odds: Odds) -> str:
    grid = question.grid
    game = f"{question.items:,} words, {grid}" if grid.game is Game.WORDS else grid.game.label
    mean, tie, method = f"{odds.mean_calls:.4f}", f"{odds.tie_chance:.2%}", "exact"
    if sampling := odds.sampling:
        mean += f" ± {sampling.mean_margin:.4f}"
        tie += f" ± {sampling.tie_margin:.2%}"
        method = f"simulated, with margins at 95% confidence; games played: {sampling.games:,}"
    rows = {
        "Game": game,
        "Pattern": question.pattern.label,
        "Cards": f"{question.cards:,}",
        "Mean calls": mean,
        "Median calls": odds.median_calls,
        "5-95% range": "{} to {} calls".format(*odds.usual_range),
        "Chance of a tie": tie,
        "Method": method,
    }
    return "\n".join(f"{name:<17}{value}" for name, value in rows.items())
