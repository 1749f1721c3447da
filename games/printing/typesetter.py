"""Fits text to boxes with typst, and draws it."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from games.printing import fonts
from games.printing.marks import Label
from games.printing.text import is_right_to_left, printable

if TYPE_CHECKING:
    import typst

READABLE_SIZE = 7

_T = TypeVar("_T")
# Alone in its folder, which is all that typst may read.
_TEMPLATE = Path(__file__).parent / "typst" / "labels.typ"
# typst keeps every layout that its last ten runs tried, so the text of a run is limited.
_FITTED_AT_ONCE = 800
_DRAWN_AT_ONCE = 5_000
_REMEMBERED_ANSWERS = 30_000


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

    def fit(self, labels: Sequence[Label]) -> list[Fit]:
        return [Fit(**answer) for answer in self._ask("fit", labels)]

    def too_small(self, labels: Sequence[Label]) -> list[Label]:
        """The labels that `fit` would set below READABLE_SIZE, found with far less work."""
        answers = zip(labels, self._ask("readable", labels), strict=True)
        return [label for label, readable in answers if not readable]

    def missing_characters(self, text: str) -> set[str]:
        """The characters that no font has."""
        characters = list(fonts.in_doubt(printable(text)))
        answers = zip(characters, self._ask("missing", characters), strict=True)
        return {character for character, missing in answers if missing}

    def draw_pdfs(self, labels: Sequence[Label]) -> Iterator[tuple[list[Label], bytes]]:
        """The labels a batch at a time, with a PDF that has a page for each."""
        for batch in _batches(labels, _DRAWN_AT_ONCE):
            yield batch, cast(bytes, self._drawer(batch).compile(format="pdf", pdf_tags=False))

    def draw_svgs(self, labels: Sequence[Label]) -> Iterator[str]:
        for batch in _batches(labels, _DRAWN_AT_ONCE):
            drawn = self._drawer(batch).compile(format="svg")
            for page in drawn if isinstance(drawn, list) else [cast(bytes, drawn)]:
                yield page.decode()

    def _drawer(self, labels: Sequence[Label]) -> "typst.Compiler":
        fitted = zip(labels, self.fit(labels), strict=True)
        return self._compiler("draw", [_item(label) | fit._asdict() for label, fit in fitted])

    def _ask(self, task: str, subjects: Sequence[Label | str]) -> list[Any]:
        if len(self._answers) > _REMEMBERED_ANSWERS:
            self._answers = {}
        known = self._answers
        new = [subject for subject in subjects if (task, subject) not in known]
        for batch in _batches(new, _FITTED_AT_ONCE):
            compiler = self._compiler(task, list(map(_item, batch)))
            answers = compiler.query("<answers>", field="value", one=True)
            # Only compiling counts as a run. After queries alone, memory would grow without end.
            compiler.compile(format="svg")
            known.update(zip([(task, each) for each in batch], json.loads(answers), strict=True))
        return [known[task, subject] for subject in subjects]

    def _compiler(self, task: str, items: Sequence[Any]) -> "typst.Compiler":
        import typst

        job = {"task": task, "items": items, "readable": READABLE_SIZE}
        # A compiler is not thread-safe, and one given bytes instead of a path leaks a file id.
        return typst.Compiler(
            _TEMPLATE,
            root=_TEMPLATE.parent,
            font_paths=self._fonts,
            sys_inputs={"job": json.dumps(job)},
        )

    @cached_property
    def _fonts(self) -> "typst.Fonts":
        import typst

        folders = [*fonts.FOLDERS, *self.font_folders]
        return typst.Fonts(include_system_fonts=False, font_paths=folders)


def _item(subject: Label | str) -> dict[str, Any]:
    """A label, or a single character, as the template takes it."""
    if isinstance(subject, str):
        others = fonts.families_for(subject)
        return {"text": subject, "font-lists": [others, [fonts.EMOJI, *others]]}
    text = printable(subject.text)
    language, region = fonts.locale_for(text, subject.language)
    return subject._asdict() | {
        "text": text,
        "language": language,
        "region": region,
        "rtl": is_right_to_left(text),
        "fonts": fonts.families_for(text),
    }


def _batches(subjects: Sequence[_T], most_characters: int) -> Iterator[list[_T]]:
    batch: list[_T] = []
    characters = 0
    for subject in subjects:
        batch.append(subject)
        characters += 5 + len(subject.text) if isinstance(subject, Label) else 5
        if characters >= most_characters:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
