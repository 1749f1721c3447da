"""Pictures for a black-and-white copier, and to colour in."""

import io
import re
from xml.etree.ElementTree import Element, fromstring, tostring

from games.pictures._built_in import drawing_of

_SVG = "http://www.w3.org/2000/svg"
# How dark a photo's black comes out, from 0 to 255.
_DARKEST = 70


def outline_of(picture: str) -> bytes:
    """A drawing's black lines, as a square SVG."""
    drawing = fromstring(drawing_of(picture))
    for layer in list(drawing):
        if layer.get("id", "").startswith("line"):
            continue
        if _is_flag(picture):
            _trace(layer)
        else:
            drawing.remove(layer)
    for element in drawing.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    drawing.set("xmlns", _SVG)
    return tostring(drawing)


def outline_key(picture: str) -> str:
    """The same for two drawings whose lines differ by less than shows."""
    layers = outline_of(picture).decode().partition(">")[2]
    return re.sub(r"\d*\.\d+", lambda number: f"{float(number[0]):.0f} ", layers).replace(" ", "")


def _is_flag(picture: str) -> bool:
    """A country's, whose only line is its edge."""
    return "\U0001f1e6" <= picture[0] <= "\U0001f1ff" or picture.endswith("\U000e007f")


def _trace(layer: Element) -> None:
    for shape in layer.iter():
        shape.attrib |= {"stroke": "#000", "stroke-width": "0.7"}
        if shape.get("fill") != "none":
            shape.set("fill", "#fff")


def paled(jpeg: bytes) -> bytes:
    """A stored photo in light greys."""
    from PIL import Image, ImageOps

    grey = ImageOps.autocontrast(Image.open(io.BytesIO(jpeg), formats=["JPEG"]).convert("L"), 0.5)
    light = grey.point(lambda level: _DARKEST + (255 - _DARKEST) * (level / 255) ** 0.85)
    light.save(file := io.BytesIO(), "JPEG", quality=82)
    return file.getvalue()
