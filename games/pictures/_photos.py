"""Makes an uploaded file into a photo that is safe and small enough to keep."""

import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass

from games.language import gettext as _
from games.rules.errors import RefusalError
from games.rules.pictures import Size

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


@dataclass(frozen=True)
class PreparedPhoto:
    """Each copy is a baseline RGB JPEG, which a PDF can hold as it is."""

    # Of the large copy.
    width: int
    height: int
    copies: Mapping[Size, bytes]

    @property
    def key(self) -> str:
        return self.key_of(self.copies[Size.LARGE])

    @staticmethod
    def key_of(large: bytes) -> str:
        return hashlib.sha256(large).hexdigest()[:32]


def prepare_photo(data: bytes, name: str) -> PreparedPhoto:
    """`name` is the file's, for a refusal to quote."""
    from PIL import Image, ImageOps

    try:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS))
    except OSError:
        raise RefusalError(_("“%(name)s” is damaged, or is not a picture.", name=name)) from None
    image = image.convert("RGB")
    image.thumbnail((Size.LARGE.pixels,) * 2)
    (width, height), copies = image.size, {}
    for size in reversed(Size):
        image.thumbnail((size.pixels,) * 2)
        image.save(file := io.BytesIO(), "JPEG", quality=82)
        copies[size] = file.getvalue()
    return PreparedPhoto(width, height, copies)
