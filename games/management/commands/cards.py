import json
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import CommandParser

from games.importing import Choices
from games.language import gettext as _
from games.management._dealing import (
    add_language_argument,
    add_source_arguments,
    address_of,
    check_output,
    stored_pool,
    written_and_stored,
)
from games.management._extras import add_extras_arguments, extras_in, text_of
from games.management._lists import find_pictures, read_list
from games.management.base import SiteCommand
from games.models import CardSet
from games.printing.options import PER_PAGE, Accent, Orientation, Paper
from games.rules.cards import WORD_SIZES, Game, Squares
from games.rules.errors import RefusalError
from games.rules.limits import MAX_FREE_TEXT_LENGTH, MAX_NAME_LENGTH, USUAL_CARDS
from games.rules.pictures import Ink, Show
from games.rules.themes import ThemeName
from games.services import printing
from games.services.cards import (
    deal_next,
    dealing_warnings,
)
from games.services.set_plans import SetPlan, plan_set

_DEFAULTS: dict[str, Any] = {"count": USUAL_CARDS, "size": 5}
# The flags that are arguments of `plan_set`.
_PLANNED = ("count", "blank", "clues_on_cards", "size", "free_text", "title", "seed", "language")
_PRINT_CHOICES = ("paper", "orientation", "per_page", "name_line", "accent", "theme")
_FOR_WORDS = ("size", "no_free", "clues_on_cards", "find_pictures")
_FOR_NEW_SETS = (*_FOR_WORDS, "count", "title", "free_text", "seed", "language")
_IDLE_FLAGS = {
    "set": _FOR_NEW_SETS,
    "game": (*_FOR_WORDS, "show"),
    "blank": ("clues_on_cards", "find_pictures", "show"),
}

# The flags that were given, by name.
_Flags = dict[str, Any]


class Command(SiteCommand):
    help = _("Deal and store a set of cards, or write a stored set again, as PDF or JSON.")

    def add_arguments(self, parser: CommandParser) -> None:
        name = text_of(MAX_NAME_LENGTH)
        switch: dict[str, Any] = {"action": "store_true", "default": None}
        source = add_source_arguments(parser)
        source.add_argument("--set", type=name, metavar="TOKEN", help=_("a stored set"))
        source.add_argument("--blank", **switch, help=_("empty cards, for guests to fill in"))
        parser.add_argument("--add", type=int, metavar="N", help=_("first deal N more into --set"))
        parser.add_argument(
            "--count",
            type=int,
            help=_("how many cards (default %(count)s)", count=_DEFAULTS["count"]),
        )
        parser.add_argument(
            "--size",
            type=int,
            choices=WORD_SIZES,
            help=_("default %(size)s", size=_DEFAULTS["size"]),
        )
        parser.add_argument("--no-free", **switch, help=_("no free centre"))
        parser.add_argument("--free-text", type=text_of(MAX_FREE_TEXT_LENGTH), metavar="TEXT")
        parser.add_argument(
            "--clues-on-cards", **switch, help=_("print the clues, call the entries")
        )
        parser.add_argument(
            "--find-pictures", **switch, help=_("give words their built-in pictures")
        )
        parser.add_argument("--show", choices=[show.value for show in Show])
        parser.add_argument("--ink", choices=[ink.value for ink in Ink])
        parser.add_argument("--title", type=name, help=_("default: the list's name"))
        parser.add_argument("--seed", type=name, help=_("the same seed deals the same cards"))
        add_language_argument(parser)
        parser.add_argument("--paper", choices=[paper.value for paper in Paper])
        parser.add_argument("--orientation", choices=[turn.value for turn in Orientation])
        parser.add_argument("--per-page", type=int, choices=PER_PAGE)
        parser.add_argument("--name-line", **switch, help=_("a line for the player's name"))
        parser.add_argument("--accent", choices=[accent.value for accent in Accent])
        parser.add_argument("--theme", choices=[theme.value for theme in ThemeName])
        add_extras_arguments(parser)
        parser.add_argument("--from", type=int, metavar="N", help=_("the first card to write"))
        parser.add_argument("--to", type=int, metavar="N", help=_("the last card to write"))
        parser.add_argument("--output", type=Path, required=True, metavar="FILE.pdf|.json")

    def handle(self, *, output: Path, **options: Any) -> None:
        flags = {name: value for name, value in options.items() if value is not None}
        _check_flags(flags, output)
        choices = {name: flags[name] for name in _PRINT_CHOICES if name in flags}
        choices |= extras_in(flags)
        warnings: list[str] = []
        if "set" in flags:
            card_set, count = _stored_set(flags["set"]), flags.get("add")
            # For this file only: the set is not saved again.
            card_set.show = flags.get("show", card_set.show)
            card_set.ink = flags.get("ink", card_set.ink)
            card_set.remember(choices)
            card_set.extras.headings(card_set.grid)  # Refuses one that does not fit.
        else:
            plan, warnings = _plan(flags, choices)
            card_set, count = plan.checked_draft(), plan.count
        cards = card_set.squares_by_number() if card_set.pk else {}
        new = [] if count is None else deal_next(card_set, count, list(cards.values()))
        cards |= enumerate(new, start=len(cards) + 1)
        numbers = _numbers(flags, total=len(cards))
        job = printing.print_job(card_set, choices, numbers=numbers)
        chosen = {number: cards[number] for number in numbers}
        warnings += dealing_warnings(card_set) + card_set.extras.warnings(len(cards))
        with written_and_stored(output, card_set, new) as file:
            if output.suffix.lower() == ".json":
                _write_json(card_set, chosen, warnings, file)
            else:
                warnings += printing.print_warnings(job)
                printing.write_pdf(job, chosen, file)
        for warning in warnings:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(
            _(
                "Wrote cards %(first)s to %(last)s of the set at %(address)s",
                first=str(numbers[0]),
                last=str(numbers[-1]),
                address=address_of(card_set),
            )
        )


def _check_flags(flags: _Flags, output: Path) -> None:
    check_output(output)
    if "add" in flags and "set" not in flags:
        raise RefusalError(
            _("--add continues a stored set, so it needs --set. Use --count instead.")
        )
    given = flags.keys() - ({"show"} if Game(flags.get("game", Game.WORDS)).spec.deck else set())
    for source, idle_flags in _IDLE_FLAGS.items():
        for name in idle_flags:
            if source in given and name in given:
                raise RefusalError(
                    _(
                        "--%(flag)s does not go with --%(other)s.",
                        flag=name.replace("_", "-"),
                        other=source,
                    )
                )


def _numbers(flags: _Flags, *, total: int) -> range:
    first, last = flags.get("from", 1), flags.get("to", total)
    if not 1 <= first <= last <= total:
        raise RefusalError(
            _("--from and --to must be in order, and between 1 and %(last)s.", last=total)
        )
    return range(first, last + 1)


def _stored_set(token: str) -> CardSet:
    if card_set := CardSet.objects.filter(token=token).first():
        card_set.mark_used()
        return card_set
    raise RefusalError(
        _("There is no set “%(token)s”. A set's token is the end of its address.", token=token)
    )


def _plan(flags: _Flags, print_choices: dict[str, Any]) -> tuple[SetPlan, list[str]]:
    """A new set, and what reading its list merged, skipped or assumed."""
    pool = None
    notes: list[str] = []
    if "list" in flags:
        pool = stored_pool(flags["list"])
    elif "file" in flags:
        reading = read_list(flags["file"], Choices())
        pool, notes = reading.pool, list(reading.notes)
    if pool and "find_pictures" in flags:
        pool, unfound = find_pictures(replace(pool, language=flags.get("language", pool.language)))
        notes += unfound
    defaults = _DEFAULTS.copy()
    if "names" in flags:
        defaults["count"] = len(print_choices["names"])
    plan = plan_set(
        game=Game(flags.get("game", Game.WORDS)),
        pool=pool,
        free_centre="no_free" not in flags,
        show=Show(flags.get("show", Show.BOTH)),
        ink=Ink(flags.get("ink", Ink.COLOUR)),
        print_choices=print_choices,
        **defaults | {name: flags[name] for name in _PLANNED if name in flags},
    )
    if "clues_on_cards" in plan.refusals:
        raise RefusalError(_("--clues-on-cards needs a list with clues, and this one has none."))
    if "show" in plan.refusals:
        raise RefusalError(
            _("--show pictures needs pictures, and this list has none. Try --find-pictures.")
        )
    return plan, notes


def _write_json(
    card_set: CardSet, chosen: dict[int, Squares], warnings: list[str], file: BinaryIO
) -> None:
    cards = [
        {"number": number, "rows": card_set.grid.split_rows(squares)}
        for number, squares in chosen.items()
    ]
    for card, name in zip(cards, card_set.extras.names[min(chosen) - 1 :], strict=False):
        card["name"] = name
    url = address_of(card_set)
    data = {"set": card_set.token, "url": url, "cards": cards, "warnings": warnings}
    file.write(json.dumps(data, ensure_ascii=False).encode() + b"\n")
