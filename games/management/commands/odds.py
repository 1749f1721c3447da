from argparse import ArgumentParser
from typing import Any

from games.language import gettext as _
from games.management.odds import OddsCommand
from games.rules.errors import RefusalError
from games.rules.exact import exact_odds


class Command(OddsCommand):
    help = _("Work out exactly how many calls a game takes, and how often it ties.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_question_arguments(parser)
        parser.add_argument(
            "--cards", type=int, required=True, metavar="N", help=_("cards in play")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        question = self.question(options, options["cards"])
        if not question.is_uniform:
            raise RefusalError(
                _(
                    "%(game)s has no exact odds. Use: bingosite simulate --game %(key)s",
                    game=question.grid.game.label,
                    key=options["game"],
                )
            )
        self.write_answer(question, exact_odds(question), as_json=options["json"])
