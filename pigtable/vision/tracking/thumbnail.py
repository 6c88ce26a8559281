"""A frame of the tray, small enough to compare with others many times a second."""

import math
from collections.abc import Iterable
from copy import copy
from functools import cached_property, lru_cache, reduce
from typing import Protocol, TypeAlias

import cv2
import numpy as np

from pigtable.vision.dice import Image, Region
from pigtable.vision.judge import Spot

# Bytes, 255 where true.
Mask: TypeAlias = Image

# In sides from the middle of a face: the same die; the ground that touches it; as far as a finger reaches.
ONE_DIE, BESIDE, NEARBY = 0.8, 1.5, 3
_PIXELS = 160 * 120
_SAMPLES = np.s_[4::8, 4::8]
# Brightness is compared on a log scale, where a step of 10 is about 10% and noise in the dark stays small.
_LOG = np.round(104 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_SLOPE = 104 / (24 + np.arange(256))
_DARK_LEVEL = 24
# A mean square, in levels of 255.
_CODEC_NOISE = 0.06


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


def bounds(picture: Image, tolerance: Image, neighbours: Image) -> tuple[Image, Image]:
    """The range that each pixel may take. Any neighbour's will do, since a camera may drift."""
    low, high = cv2.erode(picture, neighbours), cv2.dilate(picture, neighbours)
    return cv2.subtract(low, tolerance), cv2.add(high, tolerance)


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


def any_of(mask: Mask) -> bool:
    return cv2.countNonZero(mask) > 0


def all_over(mask: Mask) -> bool:
    """Whether some of it lies in nearly every ninth of the picture."""
    return cv2.countNonZero(above(cv2.resize(mask, (3, 3), interpolation=cv2.INTER_AREA), 2)) > 7


def union(masks: Iterable[Mask]) -> Mask:
    return reduce(np.bitwise_or, masks)


def square(reach: float) -> Image:
    return np.ones((2 * max(1, round(reach)) + 1,) * 2, np.uint8)


@lru_cache(maxsize=4)
def _on_log_scale(levels: float, least: int) -> Image:
    return np.clip(levels * _SLOPE, least, 255).astype(np.uint8)


@lru_cache(maxsize=256)
def _square_round(x: int, y: int, reach: int) -> tuple[slice, slice]:
    return np.s_[max(y - reach, 0) : max(y + reach + 1, 0), max(x - reach, 0) : max(x + reach + 1, 0)]


class Thumbnail:
    """The `region` of a frame that was taken at `t`, shrunk by `scale`."""

    def __init__(self, image: Image, region: Region, t: float) -> None:
        self.region, self.t = region, t
        self.scale = min(1.0, math.sqrt(_PIXELS / (region.width * region.height)))
        width, height = (max(8, round(length * self.scale)) for length in region[2:])
        tray = image[region.y : region.y + region.height, region.x : region.x + region.width]
        # Averaging is only quick when it halves, so sample down to twice the size first.
        twice = cv2.resize(tray, (2 * width, 2 * height))
        self.colour: Image = cv2.resize(twice, (width, height), interpolation=cv2.INTER_AREA)
        self._shape = height, width
        # A few hundred pixels, a row for each colour, to measure the light by.
        self.samples = self.colour[_SAMPLES].reshape(-1, 3).T + np.float32(1)

    @cached_property
    def detail(self) -> Image:
        """Less its local mean: exposure, flicker bands and soft shadows are too broad to show in this."""
        log = logarithm(self.colour)
        return cv2.addWeighted(log, 1, cv2.blur(log, (9, 9)), -1, 128)

    def on_log_scale(self, levels: float, least: int = 0) -> Image:
        """What so many levels of 255 come to at each pixel: more where it is dark."""
        return cv2.LUT(self.colour, _on_log_scale(levels, least))

    def noise_since(self, other: "Thumbnail") -> float:
        """In levels of 255: about the most by which a pixel that shows the same thing has changed."""
        steps = cv2.absdiff(self.detail[_SAMPLES], other.detail[_SAMPLES]) / _SLOPE[self.colour[_SAMPLES]]
        return 2 * float(np.partition(steps.ravel(), index := steps.size * 3 // 4)[index])

    def repeats(self, other: "Thumbnail") -> bool:
        """A live picture always has some noise; one that a stalled camera repeats has at most a codec's."""
        return cv2.norm(self.colour, other.colour, cv2.NORM_L2SQR) < _CODEC_NOISE * self.colour.size

    @property
    def dark(self) -> bool:
        """A black cloth is not darkness if a die or a rim shows on it; a few hot pixels are."""
        return bool(self.samples.mean() < _DARK_LEVEL and np.count_nonzero(self.colour > _DARK_LEVEL) < 30)

    def spot(self, x: float, y: float, size: float) -> Spot:
        """A point of the thumbnail, in the frame."""
        return Spot(self.region.x + x / self.scale, self.region.y + y / self.scale, size)

    def patched(self, mask: Mask, colour: Image) -> "Thumbnail":
        """A copy with that `colour` wherever the mask is set."""
        other = copy(self)
        other.colour = cv2.copyTo(colour, mask, self.colour.copy())
        vars(other).pop("detail", None)
        return other

    def drop_pixels(self) -> None:
        """From now on it knows only its time, and where things are."""
        for name in ("colour", "detail", "samples"):
            vars(self).pop(name, None)

    def blank(self) -> Mask:
        return np.zeros(self._shape, np.uint8)

    def is_inside(self, place: Place) -> bool:
        """Whether it is clear of the edge, where what shows may be the tip of a finger."""
        x, y = place.x - self.region.x, place.y - self.region.y
        return min(x, y, self.region.width - x, self.region.height - y) > place.size / 2

    def window(self, place: Place, sides: float) -> tuple[slice, slice]:
        """The square that reaches this many sides from the middle of `place`."""
        x, y = int((place.x - self.region.x) * self.scale), int((place.y - self.region.y) * self.scale)
        return _square_round(x, y, round(sides * place.size * self.scale) or 1)

    def share(self, mask: Mask, place: Place, sides: float) -> float:
        """How much of that square lies in `mask`."""
        part = mask[self.window(place, sides)]
        return cv2.countNonZero(part) / part.size if part.size else 0.0
