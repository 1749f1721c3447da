"""The flags for what is added to a card, and those that take a line of text."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from games.importing._names import read_names_file
from games.language import gettext as _
from games.language import ngettext
from games.printing.text import printable
from games.rules._extras import EXTRAS
from games.rules.limits import MAX_INSTRUCTIONS_LENGTH


def add_extras_arguments(parser: ArgumentParser) -> None:
    switch: dict[str, Any] = {"action": "store_true", "default": None}
    parser.add_argument(
        "--heading",
        type=printable,
        metavar="TEXT",
        help=_("a letter a column, or a word a column with commas between"),
    )
    parser.add_argument("--instructions", type=text_of(MAX_INSTRUCTIONS_LENGTH), metavar="TEXT")
    parser.add_argument(
        "--names", type=Path, metavar="FILE", help=_("a name a line, each for a card of its own")
    )
    parser.add_argument("--sign-line", **switch, help=_("a line to sign in each square"))
    parser.add_argument("--no-hyphens", **switch, help=_("never break a word"))


def extras_in(flags: Mapping[str, Any]) -> dict[str, Any]:
    """As a set remembers them."""
    chosen = {name: flags[name] for name in EXTRAS if name in flags}
    return chosen | ({"names": read_names_file(flags["names"])} if "names" in flags else {})


def text_of(most: int) -> Callable[[str], str]:
    def text(typed: str) -> str:
        if len(typed) > most:
            raise ArgumentTypeError(
                ngettext(
                    "at most %(count)s character, and this has %(length)s",
                    "at most %(count)s characters, and this has %(length)s",
                    most,
                    length=len(typed),
                )
            )
        return printable(typed)

    return text
