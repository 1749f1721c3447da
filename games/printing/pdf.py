"""Draws a document as a PDF: each mark is one form XObject, stamped wherever it recurs."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import cache
from itertools import chain
from typing import BinaryIO

from pikepdf import Array, Dictionary, Name, Object, ObjectStreamMode, Pdf

from games.printing._pdf_pictures import picture_forms
from games.printing.marks import Document, Label, Mark, Page, Picture, Point, Shape, short
from games.printing.searchable import searchable
from games.printing.text import printable
from games.printing.typesetter import Typesetter

# Called with the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
# Typesetting a label takes about as long as stamping and saving this many pages.
_PAGES_PER_LABEL = 15
_PAGES_PER_NODE = 100


def write_pdf(
    document: Document,
    typesetter: Typesetter,
    file: BinaryIO,
    progress: Progress = lambda _: None,
    photos: Mapping[str, bytes] | None = None,
) -> None:
    """`photos` has a JPEG for the key of each that the document shows."""
    marks = document.marks()
    labels = [mark for mark in marks if isinstance(mark, Label)]
    pictures = [mark for mark in marks if isinstance(mark, Picture)]
    names = {mark: f"/M{index}" for index, mark in enumerate(marks)}
    label_share = 1 / (len(labels) + len(pictures) + len(document.pages) / _PAGES_PER_LABEL)
    # Stamping the pages takes this share of the work, and saving them as much again.
    page_share = (1 - label_share * (len(labels) + len(pictures))) / 2
    # qpdf aborts the whole process when a write of its own fails, as on a full disk.
    saved = io.BytesIO()
    with Pdf.new() as pdf, ExitStack() as sources:
        drawn = chain[tuple[Mark, Object]](
            _label_forms(pdf, typesetter.draw_pdfs(labels), typesetter, sources),
            picture_forms(pdf, pictures, photos or {}, typesetter, sources),
        )
        shapes = {names[m]: _shape_form(pdf, m) for m in marks if isinstance(m, Shape)}
        forms = pdf.make_indirect(Dictionary(shapes))
        # The pages need only the marks' names, so they are stamped while the labels are typeset.
        for share in _add_pages(pdf, document, names, forms):
            progress(page_share * share)
        for done, (mark, form) in enumerate(drawn, start=1):
            forms[names[mark]] = form
            progress(page_share + done * label_share)
        pdf.docinfo[Name.Title] = printable(document.title)
        pdf.docinfo[Name.Creator] = "Bingosite"
        pdf.Root.ViewerPreferences = Dictionary(
            DisplayDocTitle=True, PickTrayByPDFSize=True, Duplex=Name.Simplex
        )
        pdf.save(
            saved,
            object_stream_mode=ObjectStreamMode.generate,
            deterministic_id=True,
            progress=lambda percent: progress(1 - page_share * (100 - percent) / 100),
        )
    file.write(saved.getbuffer())


def _label_forms(
    pdf: Pdf,
    batches: Iterable[tuple[list[Label], bytes]],
    typesetter: Typesetter,
    sources: ExitStack,
) -> Iterator[tuple[Label, Object]]:
    for batch, data in batches:
        # Copied fonts are read from their source when the file is saved, so it stays open.
        source = sources.enter_context(Pdf.open(io.BytesIO(data), inherit_page_attributes=False))
        # Most labels use the same fonts and colour, and share one copy of the list of them.
        resources: dict[bytes, Object] = {}
        for label, fit, page in zip(batch, typesetter.fit(batch), source.pages, strict=True):
            content, height = page.obj["/Contents"].read_bytes(), float(page.obj["/MediaBox"][3])
            used = page.obj["/Resources"]
            if (key := used.unparse(resolved=True)) not in resources:
                resources[key] = pdf.copy_foreign(source.make_indirect(used))
            form = pdf.make_stream(
                searchable(content, printable(label.text), has_added_breaks=fit.has_added_breaks),
                Subtype=Name.Form,
                # Wider than the box, so that no overhanging stroke of a letter is cut off.
                BBox=[round(n) for n in (-height, -height, label.width + height, 2 * height)],
                Matrix=[1, 0, 0, 1, 0, -height],
                Resources=resources[key],
            )
            yield label, form


def _shape_form(pdf: Pdf, shape: Shape) -> Object:
    steps = [f"{short(shape.thickness)} w 1 j"]
    if shape.round_ends:
        steps.append("1 J")
    if shape.dash:
        steps.append(f"[{shape.dash}] 0 d")
    if shape.stroke:
        steps.append(f"{_rgb(shape.stroke)} RG")
    if shape.fill:
        steps.append(f"{_rgb(shape.fill)} rg")
    for letter, points in shape.outline:
        steps += [*(f"{short(x)} {short(-y)}" for x, y in points), _OPERATORS[letter]]
    steps.append("B" if shape.fill and shape.stroke else "f" if shape.fill else "S")
    xs, ys = zip(*(point for _, points in shape.outline for point in points), strict=True)
    rim = shape.thickness
    return pdf.make_stream(
        " ".join(steps).encode(),
        Subtype=Name.Form,
        BBox=[min(xs) - rim, -max(ys) - rim, max(xs) + rim, -min(ys) + rim],
        Resources=Dictionary(),
    )


def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(colour[1:]))


def _add_pages(
    pdf: Pdf, document: Document, names: dict[Mark, str], forms: Object
) -> Iterator[float]:
    """Build the page tree directly, since appending a page takes longer the more there are."""
    root, pages = pdf.Root.Pages, document.pages
    resources = pdf.make_indirect(Dictionary(XObject=forms))
    media_box = pdf.make_indirect(Array([0, 0, *(round(n, 2) for n in document.page_size)]))
    content_of = _page_writer(document, names)
    for start in range(0, len(pages), _PAGES_PER_NODE):
        node = pdf.make_indirect(Dictionary(Type=Name.Pages, Parent=root))
        blank = Dictionary(Type=Name.Page, Parent=node, MediaBox=media_box, Resources=resources)
        kids = []
        for page in pages[start : start + _PAGES_PER_NODE]:
            kids.append(pdf.make_indirect(blank.copy()))
            kids[-1]["/Contents"] = pdf.make_stream(content_of(page))
        node.Kids, node.Count = Array(kids), len(kids)
        root.Kids.append(node)
        yield start / len(pages)
    root.Count = len(pages)


def _page_writer(document: Document, names: dict[Mark, str]) -> Callable[[Page], bytes]:
    @cache
    def move_to(place: Point, top: float = 0) -> str:
        return f"q 1 0 0 1 {short(place[0])} {short(top - place[1])} cm"

    drawn = {
        key: f"{move_to(place)}{names[mark]} Do Q"
        for key, (place, mark) in document.stamps_by_id.items()
    }

    def content_of(page: Page) -> bytes:
        parts = []
        for group in page:
            parts.append(move_to(group.origin, document.page_size[1]))
            parts += map(drawn.__getitem__, map(id, group.stamps))
            parts.append("Q")
        return "\n".join(parts).encode()

    return content_of
