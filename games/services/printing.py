"""Joins stored sets to the printing package."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, BinaryIO

from django.conf import settings

from games.language import base_language, speaking
from games.models import CardSet
from games.printing import warnings
from games.printing._thumbnail import thumbnail
from games.printing.cards import CardLayout
from games.printing.design import PrintedSet
from games.printing.jobs import MUCH_TEXT, Kind, PrintJob
from games.printing.marks import Document, Picture
from games.printing.options import PrintOptions
from games.printing.spool import Spool
from games.printing.svg import SvgDocument, draw_svg
from games.rules._extras import Extras
from games.rules.cards import Squares
from games.rules.pictures import Ink, Show, Size
from games.rules.themes import ThemeName
from games.services._addresses import picture_address
from games.services._typesetter import site_typesetter
from games.services.cards import stored_cards
from games.services.photos import copies_of

# Browsers are slow to print drawn text, so the sheet shows no more than this at a time.
_SHEET_CARDS = 60


def print_job(
    card_set: CardSet,
    choices: Mapping[str, Any],
    *,
    kind: Kind = Kind.CARDS,
    numbers: range | None = None,
) -> PrintJob:
    """All the cards unless told otherwise. `choices` override those that the set remembers."""
    chosen = {**card_set.choices, **choices}
    labels = choices.get("labels", card_set.labels)
    printed = PrintedSet(
        card_set.grid,
        card_set.pool,
        card_set.title,
        card_set.code,
        card_set.free_text_in(labels),
        card_set.free_picture,
        Show(chosen["show"]),
        Ink(chosen["ink"]),
        has_clues_on_cards=card_set.has_clues_on_cards,
        extras=Extras.of(chosen),
        theme=ThemeName(chosen.get("theme", ThemeName.CLASSIC)),
        ball_language=base_language(labels),
    )
    options = PrintOptions.of(card_set.grid.game, chosen)
    if kind is not Kind.CARDS:
        return PrintJob(printed, options, kind, language=labels)
    return PrintJob(printed, options, kind, numbers or range(1, card_set.card_count + 1), labels)


def cards_of(card_set: CardSet, job: PrintJob) -> dict[int, Squares]:
    return stored_cards(card_set, job.numbers[0], job.numbers[-1]) if job.numbers else {}


def pages_of(job: PrintJob) -> list[list[int]]:
    """The numbers of the cards on each page."""
    return CardLayout(job.printed, job.options).paginate(job.numbers)


def first_pages(job: PrintJob, count: int) -> PrintJob:
    last = pages_of(job)[:count][-1][-1]
    return replace(job, numbers=range(job.numbers.start, last + 1))


def for_browser(job: PrintJob) -> PrintJob:
    """As many of a job's first pages as one sheet in a browser should hold."""
    part = first_pages(job, _SHEET_CARDS // job.options.per_page)
    while part.characters > 3 * MUCH_TEXT and (count := len(pages_of(part))) > 1:
        part = first_pages(part, count // 2)
    return part


def print_warnings(job: PrintJob) -> list[str]:
    return warnings.print_warnings(job.printed, job.options, site_typesetter())


def as_svg(
    job: PrintJob,
    cards: Mapping[int, Squares],
    through: CardSet | None = None,
    photo_size: Size | None = None,
) -> SvgDocument:
    """Photos are fetched `through` a stored set, or else as the viewer's own."""
    return _draw(job.document(cards), photo_size or job.photo_size, through)


def thumbnails(job: PrintJob, squares: Squares, through: CardSet) -> dict[ThemeName, SvgDocument]:
    """The first card in every theme."""
    looks = {theme: replace(job.printed, theme=theme) for theme in ThemeName}
    with speaking(job.language):
        return {
            theme: _draw(thumbnail(printed, job.options.accent, 1, squares), Size.SMALL, through)
            for theme, printed in looks.items()
        }


def _draw(document: Document, photo_size: Size, through: CardSet | None) -> SvgDocument:
    def address_of(mark: Picture) -> str:
        address = picture_address(mark.picture, photo_size, through)
        return f"{address}?ink={mark.ink}" if mark.ink is Ink.OUTLINE else address

    return draw_svg(document, site_typesetter(), address_of)


def first_page(
    job: PrintJob, cards: Mapping[int, Squares], through: CardSet | None = None
) -> dict[str, Any]:
    """The context of printing/_preview.html. `cards` need hold only those of the first page."""
    page = first_pages(job, 1)
    return {
        "svg": as_svg(
            page, {number: cards[number] for number in page.numbers}, through, Size.SMALL
        ),
        "print_options": job.options,
        "names": job.printed.extras.names,
        "print_warnings": [
            *(through.extras.warnings(through.card_count) if through else ()),
            *print_warnings(job),
            *warnings.hyphen_warnings(job.printed, job.options, site_typesetter()),
        ],
    }


def write_pdf(job: PrintJob, cards: Mapping[int, Squares], file: BinaryIO) -> None:
    from games.printing import pdf

    pdf.write_pdf(job.document(cards), site_typesetter(), file, photos=_photos_of(job))


def _photos_of(job: PrintJob) -> dict[str, bytes]:
    return copies_of(job.photo_keys, job.photo_size) if job.photo_keys else {}


class LargePdf:
    """A job that is made in the background, once, however many people ask for it."""

    def __init__(self, card_set: CardSet, job: PrintJob) -> None:
        self._card_set = card_set
        self._job = job
        # A card never changes, so the set and the job say everything that is in the file.
        self._key = hashlib.sha256(ascii((card_set.token, job)).encode()).hexdigest()

    def start(self) -> None:
        cards = cards_of(self._card_set, self._job)
        _spool().start(self._key, self._job, cards, _photos_of(self._job))

    def progress(self) -> int | None:
        """The percentage done, or None if it has yet to be started."""
        return _spool().progress(self._key)

    def open(self) -> BinaryIO | None:
        return _spool().open(self._key)


@cache
def _spool() -> Spool:
    return Spool(settings.CACHE_DIR / "pdfs", settings.FONT_DIRS)
