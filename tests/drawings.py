"""Pictures for tests, drawn on the spot."""

import io

from PIL import Image


def drawing(kind="PNG", size=(60, 40), mode="RGB", **options):
    """Red on its left half and blue on its right, so that a test can tell which way up it is."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.convert(mode).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))
