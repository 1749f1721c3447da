import io
import random
import struct
import zlib
from contextlib import suppress

import pillow_heif
import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw, PngImagePlugin

from games.pictures import entry_name, is_hidden_file, prepare_photo
from games.rules.errors import RefusalError
from games.rules.pictures import Size
from tests.support.photos import photo_file

pillow_heif.register_heif_opener()

KINDS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]
RED, BLUE, WHITE, GREY = (255, 0, 0), (0, 0, 255), (255, 255, 255), (128, 128, 128)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def kept(data, size=Size.LARGE):
    return Image.open(io.BytesIO(prepare_photo(data, "a file").copies[size]))


def halves(mode, left, right):
    image = Image.new(mode, (64, 32), right)
    image.paste(Image.new(mode, (32, 32), left))
    return image


def assert_halves(image, first, last):
    assert image.getpixel((4, 4)) == pytest.approx(first, abs=8)
    assert image.getpixel((image.width - 4, image.height - 4)) == pytest.approx(last, abs=8)


def palette():
    image = halves("P", 0, 1)
    image.putpalette([*RED, 0, 0, 0])
    return image


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "MPO"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[0x112], exif[0x10E] = 6, "secret"
    exif.get_ifd(0x8825)[18] = "secret place"
    (words := PngImagePlugin.PngInfo()).add_text("comment", "secret")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"comment": "secret", "xmp": b"<a>secret</a>", "pnginfo": words}
    if kind == "MPO":
        extras |= {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}
    data = saved(halves("RGB", RED, BLUE), kind, exif=exif.tobytes(), icc_profile=profile, **extras)
    for copy in prepare_photo(data, "a file").copies.values():
        image = Image.open(io.BytesIO(copy))
        assert (image.format, image.mode, image.size) == ("JPEG", "RGB", (32, 64))
        assert_halves(image, RED, BLUE)
        assert all(key.startswith("jfif") for key in image.info)
        assert b"secret" not in copy


@pytest.mark.parametrize(
    ("data", "left", "right"),
    [
        (saved(halves("RGBA", (*RED, 255), (0, 0, 0, 0))), RED, WHITE),
        (saved(halves("RGBA", (*RED, 255), (0, 0, 0, 127)), "WEBP"), RED, GREY),
        (saved(halves("RGB", RED, BLUE), transparency=BLUE), RED, WHITE),
        (saved(halves("LA", (128, 255), (0, 0))), GREY, WHITE),
        (saved(palette(), "GIF", transparency=1), RED, WHITE),
        (saved(palette(), transparency=b"\xff\x7f"), RED, GREY),
        (saved(halves("1", 0, 1)), (0, 0, 0), WHITE),
        (saved(halves("I;16", 32_900, 65_535)), GREY, WHITE),
        (saved(halves("I;16", 32_900, 0), transparency=0), GREY, WHITE),
        (saved(halves("CMYK", (0, 255, 255, 0), (0, 0, 0, 0)), "JPEG"), RED, WHITE),
        (saved(halves("RGB", RED, BLUE), "JPEG", icc_profile=b"junk", exif=b"Exif\0\0"), RED, BLUE),
    ],
    ids=lambda value: str(len(value)),
)
def test_every_kind_of_pixel_looks_right(data, left, right):
    assert_halves(kept(data), left, right)


def test_colours_are_converted_from_their_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert_halves(kept(saved(halves("RGB", RED, BLUE), icc_profile=swapped)), BLUE, RED)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_keeps_its_shape_in_each_size(kind):
    photo = prepare_photo(photo_file(size=(4_501, 450), kind=kind), "a file")
    sizes = [Image.open(io.BytesIO(photo.copies[size])).size for size in Size]
    assert sizes == [(280, 28), (720, 72), (1_500, 150)]
    assert (photo.width, photo.height) == sizes[-1]


def test_thin_coloured_lines_stay_sharp():
    drawing = Image.new("RGB", (200, 200), "white")
    for x in range(5, 200, 9):
        ImageDraw.Draw(drawing).line((x, 0, 200 - x, 200), RED)
    errors = ImageChops.difference(kept(saved(drawing)), drawing)
    assert max(most for _least, most in errors.getextrema()) < 50


def png_claiming(width, height):
    data = photo_file()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "an SVG"),
        (b"", "damaged"),
        (photo_file(kind="BMP"), "not a JPEG"),
        (photo_file(kind="JPEG", progressive=True) + b"\xff\xda\0" * 200, "damaged"),
        (photo_file().ljust(15 * 2**20 + 1), "15 MB"),
        *((png_claiming(side, side), "60 megapixels") for side in (7_800, 10_000, 50_000)),
        (png_claiming(1, 70_000), "pixels a side"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_file_is_refused_by_name(data, cause):
    with pytest.raises(RefusalError, match=f"“cow.png” .*{cause}"):
        prepare_photo(data, "cow.png")


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_gives_a_photo_or_a_refusal(kind):
    chance = random.Random(kind)
    whole = saved(Image.frombytes("RGB", (32, 32), chance.randbytes(3 * 32 * 32)), kind)
    with pytest.raises(RefusalError, match="damaged"):
        prepare_photo(whole[: len(whole) * 2 // 3], "cut short")
    for _attempt in range(25):
        data = bytearray(whole)
        data[chance.randrange(200)] = chance.randrange(256)
        with suppress(RefusalError):
            assert kept(bytes(data), Size.SMALL).mode == "RGB"


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("Farm/red_hen.JPG", "red hen"),
        ("C:\\Pictures\\T-shirt.png.png", "T-shirt"),
        ("St. Paul.heic", "St. Paul"),
        ("e\u0301te\u0301.webp", "été"),
        ("___.gif", "Photo"),
        ("a" * 200 + ".gif", "a" * 120),
    ],
)
def test_an_entry_is_named_after_its_file(filename, text):
    assert entry_name(filename) == text
    assert not is_hidden_file(filename)
