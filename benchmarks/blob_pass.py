"""A unit of CPU time that carries from one machine to another: one pass of OpenCV's blob detector."""

import time
from collections.abc import Iterable
from statistics import fmean

import cv2

from pigtable.vision.dice import Image

_LONG_SIDE = 640


def blob_pass(pictures: Iterable[Image]) -> float:
    """The mean seconds of the usual tutorial recipe on these pictures, on one core."""
    cv2.setNumThreads(1)
    detector, seconds = cv2.SimpleBlobDetector_create(), []  # type: ignore[attr-defined]
    for picture in pictures:
        scale = _LONG_SIDE / max(picture.shape)
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        start = time.thread_time()
        detector.detect(cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 5))
        seconds.append(time.thread_time() - start)
    return fmean(seconds)
