"""Picture files, made on the spot."""

import io

from PIL import Image


def photo_file(colour="red", size=(60, 40), kind="PNG", **options):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
