"""JPEGs from the network: their size without decoding them, and their pixels."""

import io
from typing import cast

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL.JpegImagePlugin import JpegImageFile

from pigtable.hardware.connection import fitted

_MOST_PIXELS = 20_000_000


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """The width and height that its header states, or None if it is not a JPEG."""
    try:
        return JpegImageFile(io.BytesIO(jpeg)).size
    except (OSError, ValueError, SyntaxError):
        return None


def decode_jpeg(jpeg: bytes, wanted: tuple[int, int]) -> NDArray[np.uint8] | None:
    """In BGR, at about the `wanted` size. None if the picture is damaged."""
    try:
        with PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                return None
            # This leaves less than a halving to do, for which plain interpolation is good enough.
            picture.draft(None, fitted(picture.size, wanted))
            pixels = (picture if picture.mode == "RGB" else picture.convert("RGB")).tobytes("raw", "BGR")
            image = np.frombuffer(pixels, np.uint8).reshape(picture.height, picture.width, 3)
    except (OSError, ValueError, PIL.Image.DecompressionBombError):
        return None
    return cast(NDArray[np.uint8], cv2.resize(image, fitted(picture.size, wanted)))
