"""Fits text to boxes with typst, and draws it."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from games.printing import fonts
from games.printing._sure_fits import least_edges, surely_fits
from games.printing.marks import Label
from games.printing.text import is_right_to_left, printable

if TYPE_CHECKING:
    import typst

READABLE_SIZE = 7

_T = TypeVar("_T")
# All that typst may read.
_TEMPLATES = Path(__file__).parent / "typst"
# typst keeps every layout that its last ten runs tried, so the text of a run is limited.
_FITTED_AT_ONCE = 800
_DRAWN_AT_ONCE = 5_000
_REMEMBERED_ANSWERS = 30_000
# How wide drawing.typ is.
_DRAWING_INCHES = 10


class Fit(NamedTuple):
    size: float
    # Where lines may break: "spaces", "hyphens" or "anywhere".
    breaks: str
    # Whether the text gains hyphens, or invisible characters that allow or forbid a break.
    has_added_breaks: bool
    # The room above and below each baseline, in ems.
    edges: list[float]


class Typesetter:
    """Can be shared between threads. It remembers its answers, so keep one for the process."""

    def __init__(self, font_folders: Sequence[Path] = ()) -> None:
        self.font_folders = list(font_folders)
        self._answers: dict[tuple[str, Label | str], Any] = {}
        self._font_sets: dict[bool, typst.Fonts] = {}

    def fit(self, labels: Sequence[Label]) -> list[Fit]:
        doubted = [label for label in labels if not surely_fits(label, label.largest)]
        # Most need not shrink. That takes one layout to find, so a run has room for many.
        answers = dict(zip(doubted, self._ask("unshrunk", doubted, _DRAWN_AT_ONCE), strict=True))
        rest = [label for label, answer in answers.items() if answer is None]
        answers.update(zip(rest, self._ask("fit", rest), strict=True))
        return [Fit(**answers[each]) if each in answers else _unshrunk(each) for each in labels]

    def too_small(self, labels: Sequence[Label]) -> list[Label]:
        """The labels that `fit` would set below READABLE_SIZE, found with far less work."""
        doubted = [label for label in labels if not surely_fits(label, READABLE_SIZE)]
        answers = zip(doubted, self._ask("readable", doubted), strict=True)
        return [label for label, readable in answers if not readable]

    def missing_characters(self, text: str) -> set[str]:
        """The characters that no font has."""
        characters = list(fonts.in_doubt(printable(text)))
        answers = zip(characters, self._ask("missing", characters), strict=True)
        return {character for character, missing in answers if missing}

    def draw_pdfs(self, labels: Sequence[Label]) -> Iterator[tuple[list[Label], bytes]]:
        """The labels a batch at a time, with a PDF that has a page for each. It starts at once."""

        def draw(batch: list[Label]) -> tuple[list[Label], bytes]:
            return batch, cast(bytes, self._drawer(batch).compile(format="pdf", pdf_tags=False))

        # typst runs without Python's lock, so it can use another core while the caller goes on.
        pool = ThreadPoolExecutor(2)
        drawn = pool.map(draw, _batches(labels, _DRAWN_AT_ONCE))
        pool.shutdown(wait=False)
        return drawn

    def draw_svgs(self, labels: Sequence[Label]) -> Iterator[str]:
        pages: dict[Label, bytes] = {}
        for batch in _batches(labels, _DRAWN_AT_ONCE):
            drawn = self._drawer(batch).compile(format="svg")
            each = drawn if isinstance(drawn, list) else [cast(bytes, drawn)]
            pages.update(zip(batch, each, strict=True))
        return (pages[label].decode() for label in labels)

    def draw_pictures(self, svgs: Sequence[bytes]) -> bytes:
        """A PDF with a square page for each drawing."""
        compiler = self._compiler("pictures.typ", [svg.decode() for svg in svgs], extra=False)
        return cast(bytes, compiler.compile(format="pdf", pdf_tags=False))

    def draw_png(self, svg: str, pixels_across: int) -> bytes:
        compiler = self._compiler("drawing.typ", svg, extra=False)
        return cast(bytes, compiler.compile(format="png", ppi=pixels_across / _DRAWING_INCHES))

    def _drawer(self, labels: Sequence[Label]) -> "typst.Compiler":
        fitted = zip(labels, self.fit(labels), strict=True)
        return self._setter("draw", labels, [_item(each) | fit._asdict() for each, fit in fitted])

    def _ask(
        self, task: str, subjects: Sequence[Label | str], at_once: int = _FITTED_AT_ONCE
    ) -> list[Any]:
        if len(self._answers) > _REMEMBERED_ANSWERS:
            self._answers = {}
        known = self._answers
        new = [subject for subject in subjects if (task, subject) not in known]
        for batch in _batches(new, at_once):
            compiler = self._setter(task, batch, list(map(_item, batch)))
            answers = compiler.query("<answers>", field="value", one=True)
            # Only compiling counts as a run. After queries alone, memory would grow without end.
            compiler.compile(format="svg")
            known.update(zip([(task, each) for each in batch], json.loads(answers), strict=True))
        return [known[task, subject] for subject in subjects]

    def _setter(self, task: str, batch: Sequence[object], items: list[Any]) -> "typst.Compiler":
        job = {"task": task, "items": items, "readable": READABLE_SIZE}
        return self._compiler("labels.typ", job, extra=_needs_extra_fonts(batch[0]))

    def _compiler(self, template: str, job: object, *, extra: bool) -> "typst.Compiler":
        import typst

        if extra not in self._font_sets:
            folders = [
                *fonts.FOLDERS,
                *self.font_folders,
                *(fonts.extra_folders() if extra else ()),
            ]
            self._font_sets[extra] = typst.Fonts(include_system_fonts=False, font_paths=folders)
        # A compiler is not thread-safe, and one given bytes instead of a path leaks a file id.
        return typst.Compiler(
            _TEMPLATES / template,
            root=_TEMPLATES,
            font_paths=self._font_sets[extra],
            sys_inputs={"job": json.dumps(job)},
        )


def _unshrunk(label: Label) -> Fit:
    return Fit(label.largest, "spaces", has_added_breaks=False, edges=least_edges(label.text))


def _needs_extra_fonts(subject: object) -> bool:
    return isinstance(subject, Label) and bool(subject.colour_emoji or subject.font)


def _item(subject: Label | str) -> dict[str, Any]:
    """A label, or a single character, as the template takes it."""
    if isinstance(subject, str):
        others = fonts.families_for(subject)
        return {"text": subject, "font-lists": [others, [fonts.EMOJI, *others]]}
    text = printable(subject.text.replace("\xad", "") if subject.whole_words else subject.text)
    language, region = fonts.locale_for(text, subject.language)
    return subject._asdict() | {
        "text": text,
        "language": language,
        "region": region,
        "edges": least_edges(text),
        "rtl": is_right_to_left(text),
        "fonts": fonts.fonts_for(text, subject.font, subject.colour_emoji),
    }


def _batches(subjects: Sequence[_T], most_characters: int) -> Iterator[list[_T]]:
    """All of a batch are set with the same fonts at hand, so the order may change."""
    for extra in (False, True):
        batch: list[_T] = []
        characters = 0
        for subject in (each for each in subjects if _needs_extra_fonts(each) == extra):
            batch.append(subject)
            characters += 5 + len(subject.text) if isinstance(subject, Label) else 5
            if characters >= most_characters:
                yield batch
                batch, characters = [], 0
        if batch:
            yield batch
