"""Pictures as form XObjects. Each is in the file once, at however many sizes it is stamped."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack

from pikepdf import Dictionary, Name, Object, Pdf

from games.pictures import drawing_of, outline_of, paled
from games.printing.marks import Picture, short
from games.printing.text import printable
from games.printing.typesetter import Typesetter
from games.rules.pictures import Ink, is_built_in, photo_key

# A picture and its ink.
_Source = tuple[str, Ink]
# An XObject that fills the unit square, and the width that it should have for a height of 1.
_Drawn = tuple[Object, float]


def picture_forms(
    pdf: Pdf,
    pictures: Sequence[Picture],
    photos: Mapping[str, bytes],
    typesetter: Typesetter,
    open_files: ExitStack,
) -> Iterator[tuple[Picture, Object]]:
    sources = dict.fromkeys((each.picture, each.ink) for each in pictures)
    built_in = [source for source in sources if is_built_in(source[0])]
    drawn = dict(zip(built_in, _drawings(pdf, built_in, typesetter, open_files), strict=True))
    for each in pictures:
        if (source := (each.picture, each.ink)) not in drawn:
            drawn[source] = _photo(pdf, photos.get(photo_key(each.picture)), each.ink)
        yield each, _fitted(pdf, each, *drawn[source])


def _drawings(
    pdf: Pdf, sources: Sequence[_Source], typesetter: Typesetter, open_files: ExitStack
) -> Iterator[_Drawn]:
    if not sources:
        return
    svgs = [(outline_of if ink is Ink.OUTLINE else drawing_of)(each) for each, ink in sources]
    source = open_files.enter_context(Pdf.open(io.BytesIO(typesetter.draw_pictures(svgs))))
    for page in source.pages:
        side = float(page.mediabox[3])
        form = pdf.make_stream(
            page.Contents.read_bytes(),
            Subtype=Name.Form,
            BBox=[0, 0, side, side],
            Matrix=[1 / side, 0, 0, 1 / side, 0, 0],
            Resources=pdf.copy_foreign(source.make_indirect(page.Resources)),
        )
        yield form, 1


def _photo(pdf: Pdf, jpeg: bytes | None, ink: Ink) -> _Drawn:
    from PIL import Image

    if jpeg is None:  # Its set was deleted a moment ago.
        return pdf.make_stream(b"", Subtype=Name.Form, BBox=[0, 0, 1, 1]), 1
    jpeg = paled(jpeg) if ink is Ink.OUTLINE else jpeg
    header = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    image = pdf.make_stream(
        jpeg,
        Subtype=Name.Image,
        Filter=Name.DCTDecode,
        Width=header.width,
        Height=header.height,
        ColorSpace=Name.DeviceGray if header.mode == "L" else Name.DeviceRGB,
        BitsPerComponent=8,
    )
    return image, header.width / header.height


def _fitted(pdf: Pdf, picture: Picture, drawn: Object, shape: float) -> Object:
    height = min(picture.height, picture.width / shape)
    x, y = (picture.width - height * shape) / 2, -(picture.height + height) / 2
    steps = f"{short(height * shape)} 0 0 {short(height)} {short(x)} {short(y)} cm /P Do"
    if picture.text:
        alternative = printable(picture.text).encode("utf-16-be").hex()
        steps = f"/Span<</Alt<FEFF{alternative}>>>BDC q {steps} Q EMC"
    return pdf.make_stream(
        steps.encode(),
        Subtype=Name.Form,
        BBox=[0, -picture.height, picture.width, 0],
        Resources=Dictionary(XObject=Dictionary(P=drawn)),
    )
