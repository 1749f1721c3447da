"""Makes an uploaded file into a photo that is safe and small enough to keep."""

import hashlib
import io
import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.language import gettext as _
from games.rules.errors import RefusalError
from games.rules.limits import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS, MAX_PHOTO_SIDE
from games.rules.pictures import Size

if TYPE_CHECKING:
    from PIL import Image

_SVG = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*(?=<).*<svg")
# Decoding takes hundreds of megabytes, which must not be multiplied by the number of threads.
_ONE_AT_A_TIME = threading.Lock()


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
    from PIL import Image

    with _ONE_AT_A_TIME:
        large = _decoded(data, name)
    # Lines and lettering blur, and their colours bleed, at a quality that suits a photograph.
    options = {"quality": 92, "subsampling": 0} if _is_drawn(large) else {"quality": 82}
    copies = {}
    for size in Size:
        copy = large.copy()
        copy.thumbnail((size.pixels, size.pixels), Image.Resampling.LANCZOS)
        copy.save(file := io.BytesIO(), "JPEG", optimize=True, **options)
        copies[size] = file.getvalue()
    return PreparedPhoto(large.width, large.height, copies)


def _decoded(data: bytes, name: str) -> "Image.Image":
    from games.pictures._decoding import DAMAGE, TooManyPixelsError, decode

    if len(data) > MAX_PHOTO_BYTES:
        refusal = _("“%(name)s” is too large: a picture can be at most %(megabytes)s MB.")
    elif _SVG.match(data[:4_000]):
        refusal = _("“%(name)s” is an SVG drawing, which cannot be used. Save it as a PNG.")
    else:
        try:
            return decode(data, Size.LARGE.pixels)
        except TooManyPixelsError:
            refusal = _(
                "“%(name)s” is too large: a picture can have at most %(megapixels)s megapixels, "
                "and %(side)s pixels a side."
            )
        except DAMAGE:
            refusal = _("“%(name)s” is damaged, or is not a JPEG, PNG, WebP, GIF or HEIC picture.")
    limits = {"megabytes": MAX_PHOTO_BYTES // 2**20, "megapixels": MAX_PHOTO_PIXELS // 10**6}
    raise RefusalError(refusal % {"name": name, "side": MAX_PHOTO_SIDE, **limits})


def _is_drawn(image: "Image.Image") -> bool:
    """Whether a few flat colours cover most of it."""
    from PIL import Image

    sample = image.resize((64, 64), Image.Resampling.NEAREST)
    counts = sorted(count for count, _colour in sample.getcolors(64 * 64) or ())
    return sum(counts[-8:]) * 2 > sum(counts)
