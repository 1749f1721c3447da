"""A picture file's pixels, as they are meant to look. Importing this loads Pillow."""

import io
import re
import struct
from contextlib import suppress

import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps

from games.rules.limits import MAX_PHOTO_PIXELS, MAX_PHOTO_SIDE

# An iPhone's MPO opens as a JPEG.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
_MAX_SCANS = 100
_STRIP_PIXELS = 1_000_000

# What the decoders raise for a file that is not what it claims to be.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class TooManyPixelsError(Exception):
    pass


def decode(data: bytes, longest: int) -> Image.Image:
    """Upright, in sRGB on white, with no metadata, and with no side over `longest`."""
    with _opened(data) as source:
        scale = min(1, longest / max(source.size))
        width, height = (max(1, round(side * scale)) for side in source.size)
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        source.draft(None, (width, height))
        image = _reduced(source, max(1, int(max(source.size) / longest / 1.3)))
        profile, orientation = source.info.get("icc_profile"), _orientation(source)
        source.close()
    image = _in_srgb(image.resize((width, height), Image.Resampling.LANCZOS), profile)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    image = ImageOps.exif_transpose(image)
    return Image.frombytes("RGB", image.size, image.tobytes())


def _opened(data: bytes) -> Image.Image:
    """Only its header has been read."""
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise TooManyPixelsError from None
    pixels = image.width * image.height
    if pixels > MAX_PHOTO_PIXELS or max(image.size) > MAX_PHOTO_SIDE:
        raise TooManyPixelsError
    # Each scan of a progressive JPEG is a pass over every pixel. A real one has about ten.
    scans = len(re.findall(rb"\xff\xda\0", data)) if image.info.get("progressive") else 0
    if scans > _MAX_SCANS:
        raise ValueError(scans)
    return image


def _reduced(source: Image.Image, factor: int) -> Image.Image:
    """A strip at a time, so that there is never a second copy at full size."""
    mode = "CMYK" if source.mode == "CMYK" else "RGB"
    width, height = source.size
    reduced = Image.new(mode, (-(-width // factor), -(-height // factor)))
    rows = factor * max(1, _STRIP_PIXELS // width // factor)
    for top in range(0, height, rows):
        strip = _opaque(source.crop((0, top, width, min(height, top + rows))))
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _opaque(strip: Image.Image) -> Image.Image:
    alpha = strip.convert("RGBA").getchannel("A") if strip.has_transparency_data else None
    if strip.mode.startswith("I"):
        # Converting alone would clip 16 bits to white.
        strip = strip.point(lambda value: value / 257).convert("L")
    if not alpha:
        return strip
    white = Image.new("RGB", strip.size, "white")
    white.paste(strip.convert("RGBA"), mask=alpha)
    return white


def _orientation(source: Image.Image) -> int:
    """Damaged metadata is no reason to refuse a sound picture."""
    with suppress(*DAMAGE, TypeError):
        return int(source.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    with suppress(ImageCms.PyCMSError, OSError):
        if profile:
            given = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            source = image.convert("L") if given.profile.xcolor_space == "GRAY" else image
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(source, given, srgb, outputMode="RGB") or image
    return image.convert("RGB")
