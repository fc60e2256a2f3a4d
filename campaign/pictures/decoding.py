"""An upload becomes an upright WebP with no metadata, and a thumbnail. Its own bytes are not kept."""

from __future__ import annotations

import io
import math
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.files import MEGABYTE, FileTooLarge, check_size
from rules.refusal import Phrase, Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 25
# The decoders of these take several times the memory for each pixel.
MAX_MEGAPIXELS, FEWER_MEGAPIXELS = 60, {"WebP": 16, "progressive JPEG": 25, "HEIC": 50}
MAX_SIDE = 65_535
KEPT_PIXELS, KEPT_SIDE, THUMBNAIL_SIDE = 3200 * 2400, 16_383, 640  # WebP holds no longer side.
STRIP_PIXELS = 2_000_000
PNG_START, PNG_TEXTS = b"\x89PNG\r\n\x1a\n", (b"tEXt", b"zTXt", b"iTXt")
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


def _check_pixels(image: Image) -> None:
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise _too_many_pixels()
    if max(image.size) > MAX_SIDE:
        raise FileTooLarge("too_large", Phrase("This picture has a side of more than {limit} pixels."), limit=MAX_SIDE)
    sort = (
        "progressive JPEG"
        if image.info.get("progressive")
        else {"WEBP": "WebP", "HEIF": "HEIC"}.get(image.format or "")
    )
    if sort and image.width * image.height > FEWER_MEGAPIXELS[sort] * 10**6:
        cause = Phrase(
            "A picture of this sort ({sort}) may have {limit} megapixels. Make it smaller, or save it as PNG."
        )
        raise FileTooLarge("too_large", cause, sort=sort, limit=FEWER_MEGAPIXELS[sort])


def _without_texts(png: bytes) -> bytes:
    """Editors leave megabytes of their history in a PNG, and Pillow refuses to unpack that much."""
    kept, place = bytearray(PNG_START), len(PNG_START)
    while place < len(png):
        end = place + int.from_bytes(png[place : place + 4]) + 12
        if png[place + 4 : place + 8] not in PNG_TEXTS:
            kept += png[place:end]
        place = end
    return bytes(kept)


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
    from PIL import Image, PngImagePlugin, UnidentifiedImageError

    check_size(len(data), MAX_MEGABYTES)
    if not data:
        raise Refusal("empty_file", Phrase("This file is empty."))
    PngImagePlugin.MAX_TEXT_CHUNK = 16 * MEGABYTE  # It is also the limit for a colour profile.
    data = _without_texts(data) if data.startswith(PNG_START) else data
    try:
        with Image.open(io.BytesIO(data), formats=_formats(data)) as image:
            _check_pixels(image)
            with _one_at_a_time:
                yield image
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        cause = Phrase("This is not a JPEG, PNG, WebP, GIF or HEIC picture, or it is damaged. SVG is not taken.")
        raise Refusal("not_a_picture", cause) from None
    except (EOFError, OSError, RuntimeError, SyntaxError, ValueError):
        raise Refusal("damaged_picture", Phrase("This picture is damaged, or it is cut off.")) from None


def _in_plain_colours(image: Image, transforms: dict[str, Any]) -> Image:
    """The picture becomes sRGB, since its own profile is about to go with the rest of its metadata."""
    from PIL import ImageCms

    if image.mode.startswith("I"):  # 16 bits, which plain converting would clip to white
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := image.info.get("icc_profile")) and image.mode in (mode, "CMYK"):
        with suppress(ImageCms.PyCMSError):
            if mode not in transforms:
                usual = ImageCms.createProfile("sRGB")
                transforms[mode] = ImageCms.buildTransform(io.BytesIO(profile), usual, image.mode, mode)
            return ImageCms.applyTransform(image, transforms[mode]) or image
    return image if image.mode == mode else image.convert(mode)


def _kept_size(width: int, height: int) -> tuple[int, int]:
    """The area is limited, so a tall screenshot stays wide enough to read."""
    scale = min(1, math.sqrt(KEPT_PIXELS / (width * height)), KEPT_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _shrunk(image: Image, size: tuple[int, int]) -> Image:
    """It is converted and shrunk strip by strip, since each step would copy the whole of it."""
    from PIL import Image

    shrunk, step = Image.new("RGBA" if image.has_transparency_data else "RGB", size), image.height / size[1]
    rows, transforms = max(1, int(STRIP_PIXELS / image.width / step)), dict[str, Any]()
    for top in range(0, size[1], rows):
        bottom = min(top + rows, size[1])
        # The filter looks a little past the strip, or there would be seams.
        first, last = max(0, int((top - 3) * step)), min(image.height, int((bottom + 3) * step))
        strip = _in_plain_colours(image.crop((0, first, image.width, last)), transforms)
        box = (0, top * step - first, image.width, min(bottom * step, image.height) - first)
        shrunk.paste(strip.resize((size[0], bottom - top), box=box), (0, top))
    return shrunk


def _orientation(image: Image) -> object:
    image.load()
    try:
        return image.getexif().get(ORIENTATION)
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):  # the picture itself is sound
        return None


def _turn_upright(image: Image, orientation: object) -> None:
    """Pillow is given that one tag alone: it writes the rest out again, and fails on one that a camera mistyped."""
    from PIL import Image, ImageOps

    if orientation in range(2, 9):
        exif = Image.Exif()
        exif[ORIENTATION] = orientation
        image.info["exif"] = exif.tobytes()
        ImageOps.exif_transpose(image, in_place=True)


def _webp(image: Image) -> bytes:
    image.info.clear()
    image.save(encoded := io.BytesIO(), "WEBP", quality=82, method=2)
    return encoded.getvalue()


def _thumbnail(image: Image) -> bytes:
    """A very tall picture is known by its top, since the whole of it would be a thread."""
    if image.height > 3 * image.width:
        image = image.crop((0, 0, image.width, 2 * image.width))
    image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return _webp(image)


def encode(data: bytes) -> Encoded:
    """Of an animation, the first frame is kept."""
    with _opened(data) as opened:
        size = _kept_size(*opened.size)
        opened.draft(None, size)  # JPEG can skip detail
        turned = _orientation(opened)
        image = _shrunk(opened, size)
        opened.close()
        _turn_upright(image, turned)
        return Encoded(_webp(image), _thumbnail(image))


def as_exported(data: bytes) -> Encoded:
    """A picture from an exported file stays as it is, since each encoding loses a little."""
    with _opened(data) as image:
        has_metadata = any(map(image.info.get, ("exif", "xmp", "icc_profile")))
        if image.format != "WEBP" or has_metadata:
            raise Refusal("foreign_file", Phrase("This picture was not stored by Shirma."))
        image.load()
        return Encoded(data, _thumbnail(image))
