"""Whatever array a program passes, as the bytes that the reader works on, or a clear error."""

import os

import cv2
import numpy as np

from pigtable.errors import PigtableError
from pigtable.vision.dice import Image

_WANTED = "Pass a numpy array of bytes, height by width, in grey, BGR or BGRA."
_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 4: cv2.COLOR_BGRA2BGR}


class NotAPictureError(PigtableError):
    pass


def as_bgr(image: object) -> Image:
    if image is None:
        raise NotAPictureError("The picture is None, as cv2.imread gives for a file that it cannot open.")
    if isinstance(image, str | os.PathLike):
        raise NotAPictureError("That is a file's name, not a picture. Load it first, as with cv2.imread.")
    if not isinstance(image, np.ndarray):
        raise NotAPictureError(f"A value of type {type(image).__name__} is not a picture. {_WANTED}")
    channels = image.shape[2] if image.ndim == 3 else 1
    if image.ndim not in (2, 3) or channels not in (1, 3, 4):
        raise NotAPictureError(f"An array of shape {image.shape} is not a picture. {_WANTED}")
    if not image.size:
        raise NotAPictureError(
            f"An array of shape {image.shape} has no pixels, as when a crop misses its picture."
        )
    pixels = image if image.dtype == np.uint8 else _as_bytes(image)
    return pixels if channels == 3 else cv2.cvtColor(pixels, _TO_BGR[channels])


def _as_bytes(image: Image) -> Image:
    if image.dtype.kind not in "uif":
        raise NotAPictureError(f"An array of {image.dtype} is not a picture. {_WANTED}")
    if not np.isfinite(image).all():
        raise NotAPictureError(f"The picture holds NaN or infinity. {_WANTED}")
    brightest = float(image.max())
    if 0 < brightest <= 1 and image.dtype.kind == "f":
        raise NotAPictureError("The picture's values run from 0 to 1. Multiply them by 255.")
    return np.asarray((image * (255 / max(brightest, 255))).round().clip(0, 255), np.uint8)
