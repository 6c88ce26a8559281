"""Opening an OpenCV capture without its chatter, and reading from one without its exceptions."""

import os
from collections.abc import Sequence
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

_SILENT = 0


def open_capture(target: str | int, backend: int, options: Sequence[int] = ()) -> cv2.VideoCapture:
    # FFmpeg and OpenCV write straight to the terminal, some of it to standard output, amid the JSON.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # A stalled webcam would otherwise block each read for ten seconds.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "4")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)
    return cv2.VideoCapture(target, backend, list(options))


def next_image(capture: cv2.VideoCapture, attempts: int = 1) -> NDArray[np.uint8] | None:
    """One damaged frame fails one read, so several attempts step over it."""
    for _ in range(attempts):
        try:
            ok, image = capture.read()
        except cv2.error:
            continue
        if ok and image is not None and image.size:
            colour = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image
            return cast(NDArray[np.uint8], colour)
    return None
