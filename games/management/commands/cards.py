import json
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import CommandParser

from games.importing import read_path
from games.management.base import SiteCommand
from games.models import CardSet, WordList
from games.printing.files import whole_file
from games.printing.jobs import PrintJob
from games.printing.options import PER_PAGE, Accent, Orientation, Paper
from games.printing.text import printable
from games.rules.cards import WORD_SIZES, Game
from games.rules.errors import RefusalError
from games.rules.limits import MAX_FREE_TEXT_LENGTH, MAX_NAME_LENGTH
from games.rules.wordlists import Pool
from games.services import printing
from games.services.cards import add_cards, check_count, create_set, dealing_warnings, draft_set

_DEFAULT_COUNT = 30
_PRINT_CHOICES = ("paper", "orientation", "per_page", "name_line", "accent")
_FOR_WORDS = ("size", "no_free", "clues_on_cards")
_FOR_NEW_SETS = (*_FOR_WORDS, "count", "title", "free_text", "seed")

# The flags that were given, by name.
_Flags = dict[str, Any]


class Command(SiteCommand):
    help = "Deal and store a set of cards, or write a stored set again, as PDF or JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        name = _text_of(MAX_NAME_LENGTH)
        switch: dict[str, Any] = {"action": "store_true", "default": None}
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--list", type=name, metavar="SLUG", help="a stored list")
        source.add_argument("--file", type=Path, help="a list in any format that the site imports")
        source.add_argument("--game", choices=[Game.BALL_75.value, Game.BALL_90.value])
        source.add_argument("--set", type=name, metavar="TOKEN", help="a stored set")
        parser.add_argument("--add", type=int, metavar="N", help="first deal N more into --set")
        parser.add_argument("--count", type=int, help=f"how many cards (default {_DEFAULT_COUNT})")
        parser.add_argument("--size", type=int, choices=WORD_SIZES, help="default 5")
        parser.add_argument("--no-free", **switch, help="no free centre")
        parser.add_argument("--free-text", type=_text_of(MAX_FREE_TEXT_LENGTH), metavar="TEXT")
        parser.add_argument("--clues-on-cards", **switch, help="print the clues, call the entries")
        parser.add_argument("--title", type=name, help="default: the list's name")
        parser.add_argument("--seed", type=name, help="the same seed deals the same cards")
        parser.add_argument("--paper", choices=[paper.value for paper in Paper])
        parser.add_argument("--orientation", choices=[turn.value for turn in Orientation])
        parser.add_argument("--per-page", type=int, choices=PER_PAGE)
        parser.add_argument("--name-line", **switch, help="a line for the player's name")
        parser.add_argument("--accent", choices=[accent.value for accent in Accent])
        parser.add_argument("--from", type=int, metavar="N", help="the first card to write")
        parser.add_argument("--to", type=int, metavar="N", help="the last card to write")
        parser.add_argument("--output", type=Path, required=True, metavar="FILE.pdf|.json")

    def handle(self, *, output: Path, **options: Any) -> None:
        flags = {name: value for name, value in options.items() if value is not None}
        _check_flags(flags, output)
        choices = {name: flags[name] for name in _PRINT_CHOICES if name in flags}
        warnings: list[str] = []
        if "set" in flags:
            card_set, count = _stored_set(flags["set"]), flags.get("add")
        else:
            (card_set, warnings), count = _draft(flags), flags.get("count", _DEFAULT_COUNT)
            card_set.print_choices = choices
        if count is not None:
            check_count(card_set, count)
        numbers = _numbers(flags, total=card_set.card_count + (count or 0))
        job = printing.print_job(card_set, choices, numbers=numbers)
        warnings += dealing_warnings(card_set)
        try:
            # Opened first, so that nothing is stored when the file cannot be made.
            with whole_file(output) as file:
                if count:
                    (add_cards if card_set.pk else create_set)(card_set, count=count)
                if output.suffix.lower() == ".json":
                    _write_json(card_set, job, warnings, file)
                else:
                    warnings += printing.print_warnings(job)
                    printing.write_pdf(job, printing.cards_of(card_set, job), file)
        except OSError as error:
            raise RefusalError(f"Cannot write {output}: {error.strerror}.") from error
        for warning in warnings:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(
            f"Wrote cards {numbers[0]} to {numbers[-1]} of the set at {card_set.get_absolute_url()}"
        )


def _text_of(most: int) -> Callable[[str], str]:
    def text(typed: str) -> str:
        if len(typed) > most:
            raise ArgumentTypeError(f"at most {most} characters, and this has {len(typed)}")
        return printable(typed)

    return text


def _check_flags(flags: _Flags, output: Path) -> None:
    if output.suffix.lower() not in (".pdf", ".json") or output.is_dir():
        raise RefusalError(f"--output must name a .pdf or a .json file, not {output}.")
    if "add" in flags and "set" not in flags:
        raise RefusalError("--add continues a stored set, so it needs --set. Use --count instead.")
    for source, idle_flags in (("set", _FOR_NEW_SETS), ("game", _FOR_WORDS)):
        for name in idle_flags:
            if source in flags and name in flags:
                raise RefusalError(f"--{name.replace('_', '-')} does not go with --{source}.")


def _numbers(flags: _Flags, *, total: int) -> range:
    first, last = flags.get("from", 1), flags.get("to", total)
    if not 1 <= first <= last <= total:
        raise RefusalError(f"--from and --to must be in order, and between 1 and {total:,}.")
    return range(first, last + 1)


def _stored_set(token: str) -> CardSet:
    if card_set := CardSet.objects.filter(token=token).first():
        card_set.mark_used()
        return card_set
    raise RefusalError(f"There is no set “{token}”. A set's token is the end of its address.")


def _draft(flags: _Flags) -> tuple[CardSet, list[str]]:
    """An unsaved set, and what reading its list merged, skipped or assumed."""
    pool = None
    notes: list[str] = []
    if "list" in flags:
        pool = _stored_pool(flags["list"])
    elif "file" in flags:
        reading = read_path(flags["file"])
        pool, notes = reading.pool, list(reading.notes)
    if pool and "clues_on_cards" in flags:
        if not pool.has_clues:
            raise RefusalError("--clues-on-cards needs a list with clues, and this one has none.")
        pool = pool.with_clues_on_cards()
    draft = draft_set(
        game=Game(flags.get("game", Game.WORDS)),
        pool=pool,
        free_centre="no_free" not in flags,
        title=flags.get("title", pool.name if pool else ""),
        **{name: flags[name] for name in ("size", "free_text", "seed") if name in flags},
    )
    return draft, notes


def _stored_pool(slug: str) -> Pool:
    if word_list := WordList.objects.filter(slug=slug).first():
        return word_list.to_pool()
    public = ", ".join(WordList.objects.public().values_list("slug", flat=True)[:20])
    raise RefusalError(f"There is no list “{slug}”." + (public and f" Public lists: {public}."))


def _write_json(card_set: CardSet, job: PrintJob, warnings: list[str], file: BinaryIO) -> None:
    cards = [
        {"number": number, "rows": card_set.grid.split_rows(squares)}
        for number, squares in printing.cards_of(card_set, job).items()
    ]
    url = card_set.get_absolute_url()
    data = {"set": card_set.token, "url": url, "cards": cards, "warnings": warnings}
    file.write(json.dumps(data, ensure_ascii=False).encode() + b"\n")
