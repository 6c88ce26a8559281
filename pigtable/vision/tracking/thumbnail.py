"""A frame of the tray, small enough to compare with others many times a second."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import Protocol, TypeAlias

import cv2
import numpy as np

from pigtable.vision.dice import Image, Region
from pigtable.vision.judge import Spot

# Bytes, 255 where true.
Mask: TypeAlias = Image

# Faces closer than this many sides are of one die.
ONE_DIE = 0.8
_PIXELS = 160 * 120
# Brightness is compared on a log scale, where a step of 10 is about 10% and noise in the dark stays small.
_LOG = np.round(104 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_DARK_LEVEL = 24


class Place(Protocol):
    """The centre and side of a face, in the frame's pixels."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


def sides_apart(a: Place, b: Place) -> float:
    return math.hypot(a.x - b.x, a.y - b.y) / min(a.size, b.size)


def logarithm(picture: Image) -> Image:
    return cv2.LUT(picture, _LOG)


def bounds(picture: Image, tolerance: tuple[float, ...], neighbours: Image) -> tuple[Image, Image]:
    """The range that each pixel may take. Any neighbour's will do, since a camera may drift."""
    low, high, play = (
        cv2.erode(picture, neighbours),
        cv2.dilate(picture, neighbours),
        np.array([*tolerance, 0.0]),
    )
    return cv2.subtract(low, play), cv2.add(high, play)


def above(values: Image, level: float) -> Mask:
    return cv2.threshold(values, level, 255, cv2.THRESH_BINARY)[1]


def reaches_in(outline: Image, mask: Mask) -> bool:
    """Whether a contour comes close to the border: an arm may not show against the tray's rim."""
    left, top, width, height = cv2.boundingRect(outline)
    return bool(
        min(left, top, mask.shape[1] - left - width, mask.shape[0] - top - height) < 0.1 * min(mask.shape)
    )


def despeckled(mask: Mask) -> Mask:
    """A pixel with fewer than two neighbours is noise."""
    return np.asarray(mask & above(cv2.blur(mask, (3, 3)), 255 * 2.5 / 9))


def union(masks: Iterable[Mask]) -> Mask:
    return reduce(np.bitwise_or, masks)


def square(reach: float) -> Image:
    return np.ones((2 * max(1, round(reach)) + 1,) * 2, np.uint8)


class Thumbnail:
    def __init__(self, image: Image, region: Region, t: float) -> None:
        self.region, self.t = region, t
        self.scale = min(1.0, math.sqrt(_PIXELS / (region.width * region.height)))
        width, height = (max(8, round(length * self.scale)) for length in region[2:])
        tray = image[region.y : region.y + region.height, region.x : region.x + region.width]
        # Averaging is only quick when it halves, so sample down to twice the size first.
        twice = cv2.resize(tray, (2 * width, 2 * height))
        self.colour = cv2.resize(twice, (width, height), interpolation=cv2.INTER_AREA)
        # A few hundred pixels, a row for each colour, to measure the light by.
        self.samples = self.colour[4::8, 4::8].reshape(-1, 3).T + np.float32(1)
        # Less its local mean: exposure, flicker bands and soft shadows are too broad to show in this.
        log = logarithm(self.colour)
        self.detail = cv2.addWeighted(log, 1, cv2.blur(log, (9, 9)), -1, 128)

    @property
    def dark(self) -> bool:
        """A black cloth is not darkness if a die or a rim shows on it; a few hot pixels are."""
        return bool(self.samples.mean() < _DARK_LEVEL and np.count_nonzero(self.colour > _DARK_LEVEL) < 30)

    def spot(self, x: float, y: float, size: float) -> Spot:
        """A point of the thumbnail, in the frame."""
        return Spot(self.region.x + x / self.scale, self.region.y + y / self.scale, size)

    def region_of(self, mask: Mask, margin: float) -> Region:
        """The part of the tray that holds `mask`, and `margin` pixels round it."""
        x, y, width, height = (length / self.scale for length in cv2.boundingRect(mask))
        left, top = round(max(x - margin, 0)), round(max(y - margin, 0))
        right = round(min(x + width + margin, self.region.width))
        bottom = round(min(y + height + margin, self.region.height))
        return Region(self.region.x + left, self.region.y + top, right - left, bottom - top)

    def window(self, place: Place, sides: float) -> tuple[slice, slice]:
        """The square that reaches this many sides from the middle of `place`."""
        x, y = int((place.x - self.region.x) * self.scale), int((place.y - self.region.y) * self.scale)
        reach = max(1, round(sides * place.size * self.scale))
        return np.s_[max(y - reach, 0) : max(y + reach + 1, 0), max(x - reach, 0) : max(x + reach + 1, 0)]

    def share(self, mask: Mask, place: Place, sides: float) -> float:
        """How much of that square lies in `mask`."""
        part = mask[self.window(place, sides)]
        return cv2.countNonZero(part) / part.size if part.size else 0.0
