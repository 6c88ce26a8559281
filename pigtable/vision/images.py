"""Photo files to pictures that the reader can use: upright, 8 bits, and no larger than it needs."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.features
import PIL.Image
import PIL.ImageOps

from pigtable.errors import PigtableError
from pigtable.vision.dice import Image

MOST_MEGAPIXELS = 120
_ENOUGH_PIXELS = 1600
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM"]
if "avif" in PIL.features.modules:
    _FORMATS.append("AVIF")
_ORIENTATION, _END_OF_JPEG = 0x0112, b"\xff\xd9"
_TOO_LARGE = f"it is over the limit of {MOST_MEGAPIXELS} megapixels; save a smaller copy"


class ImageError(PigtableError):
    """A file that cannot be read as a photo."""


@dataclass(frozen=True)
class Photo:
    """`scale` is how many of the upright file's pixels one pixel of `image` spans."""

    image: Image
    scale: float


def _eight_bit(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Deep grey files may use 10, 12 or 16 bits, or run from 0 to 1.
        levels = np.array(picture, np.float32)
        levels *= 255 / max(float(levels.max()), 1e-6)
        grey = PIL.Image.fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))
        grey.info = picture.info
        return grey
    if picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info:
        return picture if picture.mode == "RGBA" else picture.convert("RGBA")
    return picture if picture.mode in ("RGB", "L") else picture.convert("RGB")


def _plain_jpeg(file: PIL.Image.Image, stream: BinaryIO) -> Photo | None:
    """An upright JPEG that needs no reducing, from OpenCV, which takes a third less time."""
    plain = file.format == "JPEG" and file.mode == "RGB" and file.getexif().get(_ORIENTATION, 1) == 1
    if not plain or max(file.size) >= 2 * _ENOUGH_PIXELS or not stream.seekable():
        return None
    stream.seek(0)
    data = stream.read(3 * file.width * file.height)
    # OpenCV would fill in the rest of a file that is cut short.
    if not data.endswith(_END_OF_JPEG):
        return None
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    return None if image is None else Photo(image, 1)


def _decode(file: PIL.Image.Image) -> Photo:
    longest = max(file.size)
    if (factor := longest // _ENOUGH_PIXELS) > 1:
        file.draft(None, (max(1, file.width // factor), max(1, file.height // factor)))
    file.load()
    picture = _eight_bit(file)
    if (factor := max(picture.size) // _ENOUGH_PIXELS) > 1:
        picture = picture.reduce(factor)
    # Pillow turns a TIFF upright as it loads, and old versions leave the tag behind.
    if file.format != "TIFF" and picture.getexif().get(_ORIENTATION, 1) != 1:
        picture = PIL.ImageOps.exif_transpose(picture) or picture
    if picture.mode == "RGBA":
        picture = PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "grey"), picture)
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    image = np.frombuffer(picture.tobytes("raw", "BGR"), np.uint8).reshape(picture.height, picture.width, 3)
    return Photo(image, longest / max(picture.size))


def is_out_of_memory(error: Exception) -> bool:
    """OpenCV, onnxruntime and Pillow's decoders say so only in words."""
    words = r"(?i)bad.alloc|failed to allocate|out of memory|insufficient memory"
    return isinstance(error, MemoryError) or bool(re.search(words, str(error)))


def _why_unknown(start: bytes) -> str:
    brands = start[8:] if start[4:8] == b"ftyp" else b""
    if b"avif" in brands and "AVIF" in _FORMATS:
        return "it is damaged or cut short; copy it again"
    if b"avif" in brands:
        return "it is an AVIF photo, which needs Pillow 11.3 or later; save it as a JPEG"
    if any(brand in brands for brand in (b"heic", b"heix", b"mif1")):
        return (
            "it is a HEIC photo; export it as a JPEG "
            "(an iPhone takes JPEGs with Settings > Camera > Formats > Most Compatible)"
        )
    cause = "it is not a JPEG, PNG, WebP, AVIF, TIFF, BMP or GIF picture" if start else "it is empty"
    return f"{cause}; save the photo again as a JPEG"


def load_photo(path: Path) -> Photo:
    try:
        with warnings.catch_warnings():
            # Pillow warns of large files and odd metadata; the first is checked here, the second is harmless.
            warnings.simplefilter("ignore")
            # Given a name, Pillow maps a plain TIFF into memory, and shears it if it is also turned.
            with path.open("rb") as stream:
                start = stream.peek(32)[:32]
                with PIL.Image.open(stream, formats=_FORMATS) as file:
                    if file.width * file.height > MOST_MEGAPIXELS * 1e6:
                        raise ImageError(_TOO_LARGE)
                    return _plain_jpeg(file, stream) or _decode(file)
    except PIL.Image.DecompressionBombError:
        raise ImageError(_TOO_LARGE) from None
    except FileNotFoundError:
        raise ImageError("there is no such file; check the name") from None
    except IsADirectoryError:
        raise ImageError("it is a folder; name the photos in it") from None
    except PIL.UnidentifiedImageError:
        raise ImageError(_why_unknown(start)) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if is_out_of_memory(error):
            raise MemoryError from None
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error}); copy it again"
        raise ImageError(cause) from None
