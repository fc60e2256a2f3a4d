"""An upload becomes an upright WebP with no metadata, and a thumbnail. Its own bytes are not kept."""

from __future__ import annotations

import io
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from rules.files import FileTooLarge, check_size
from rules.refusal import Phrase, Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 60
LONGEST_SIDE, THUMBNAIL_SIDE = 3200, 640
ORIENTATION = 0x0112
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
# The largest picture takes a quarter of a gigabyte while it is decoded.
_one_at_a_time = threading.Lock()


class Encoded(NamedTuple):
    image: bytes
    thumbnail: bytes


def _too_many_pixels() -> Refusal:
    cause = Phrase("This picture has more than {limit} megapixels. Make it smaller first.")
    return FileTooLarge("too_large", cause, limit=MAX_MEGAPIXELS)


def _formats(data: bytes) -> tuple[str, ...]:
    if find_spec("pi_heif"):
        import pi_heif

        pi_heif.register_heif_opener()
        return FORMATS
    if data[4:8] == b"ftyp":  # pi-heif has no build for this Python
        raise Refusal("no_heic", Phrase("This server cannot read HEIC pictures. Send this one as a JPEG."))
    return tuple(name for name in FORMATS if name != "HEIF")


@contextmanager
def _opened(data: bytes) -> Iterator[Image]:
    # Pillow and pi-heif take 15 MiB, which a server that never gets a picture need not spend.
    from PIL import Image, UnidentifiedImageError

    check_size(len(data), MAX_MEGABYTES)
    if not data:
        raise Refusal("empty_file", Phrase("This file is empty."))
    try:
        with Image.open(io.BytesIO(data), formats=_formats(data)) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise _too_many_pixels()
            with _one_at_a_time:
                yield image
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        cause = Phrase("This is not a JPEG, PNG, WebP, GIF or HEIC picture, or it is damaged. SVG is not taken.")
        raise Refusal("not_a_picture", cause) from None
    except (EOFError, OSError, RuntimeError, SyntaxError, ValueError):
        raise Refusal("damaged_picture", Phrase("This picture is damaged, or it is cut off.")) from None


def _in_plain_colours(image: Image) -> Image:
    """The picture becomes sRGB, since its own profile is about to go with the rest of its metadata."""
    from PIL import ImageCms

    if image.mode.startswith("I"):  # 16 bits, which plain converting would clip to white
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := image.info.get("icc_profile")) and image.mode in (mode, "CMYK"):
        with suppress(ImageCms.PyCMSError):
            usual = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), usual, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _orientation(image: Image) -> object:
    image.load()
    try:
        return image.getexif().get(ORIENTATION)
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):  # the picture itself is sound
        return None


def _upright(image: Image, orientation: object) -> Image:
    """Pillow is given that one tag alone: it writes the rest out again, and fails on one that a camera mistyped."""
    from PIL import Image, ImageOps

    image.info.clear()
    image = image.copy()
    if orientation in range(2, 9):
        exif = Image.Exif()
        exif[ORIENTATION] = orientation
        image.info["exif"] = exif.tobytes()
    return ImageOps.exif_transpose(image)


def _webp(image: Image, longest_side: int) -> bytes:
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    image.save(encoded := io.BytesIO(), "WEBP", quality=82, method=2)
    return encoded.getvalue()


def encode(data: bytes) -> Encoded:
    """Of an animation, the first frame is kept."""
    with _opened(data) as opened:
        shrink = max(1, max(opened.size) // LONGEST_SIDE)
        opened.draft(None, (max(1, opened.width // shrink), max(1, opened.height // shrink)))  # JPEG can skip detail
        turned = _orientation(opened)
        image = _in_plain_colours(opened)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        image = _upright(image, turned)
        return Encoded(_webp(image, LONGEST_SIDE), _webp(image, THUMBNAIL_SIDE))


def as_exported(data: bytes) -> Encoded:
    """A picture from an exported file stays as it is, since each encoding loses a little."""
    with _opened(data) as image:
        has_metadata = any(map(image.info.get, ("exif", "xmp", "icc_profile")))
        if image.format != "WEBP" or max(image.size) > LONGEST_SIDE or has_metadata:
            raise Refusal("foreign_file", Phrase("This picture was not stored by Shirma."))
        image.load()
        return Encoded(data, _webp(image, THUMBNAIL_SIDE))
