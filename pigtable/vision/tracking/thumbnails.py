"""Comparisons between thumbnails of the tray. A mask is bytes, 255 where true."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from pigtable.vision.dice import Image

Mask = Image

_AREA = 160 * 120
# Brightness is compared on a log scale, where a step of 10 is about 10% and dark noise stays small.
_LOG = np.round(104 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
CHANGE = 12
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_BROAD = (31, 31)
_UNIT_GAIN = 160
_DARK_LEVEL = 24


def thumbnail(image: Image) -> Image:
    scale = min(1, math.sqrt(_AREA / (image.shape[0] * image.shape[1])))
    width, height = (max(8, round(length * scale)) for length in image.shape[1::-1])
    # Averaging is only quick when it halves, so sample down to twice the size first.
    return cv2.resize(
        cv2.resize(image, (2 * width, 2 * height)), (width, height), interpolation=cv2.INTER_AREA
    )


def is_dark(picture: Image) -> bool:
    """A black cloth is not darkness if a die or a rim shows on it; a few hot pixels are."""
    return bool(np.count_nonzero(picture > _DARK_LEVEL) < 30)


def logarithm(picture: Image) -> Image:
    return cv2.LUT(picture, _LOG)


def brightest(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def above(values: Image, level: float) -> Mask:
    return cv2.threshold(values, level, 255, cv2.THRESH_BINARY)[1]


def grown(mask: Mask, pixels: float) -> Mask:
    return cv2.dilate(mask, np.ones((2 * round(pixels) + 1,) * 2, np.uint8))


def shrunk(mask: Mask, pixels: float) -> Mask:
    return cv2.erode(mask, np.ones((2 * round(pixels) + 1,) * 2, np.uint8))


def core(mask: Mask, pixels: float) -> Mask:
    """As `shrunk`, but from the picture's border too."""
    kernel = np.ones((2 * round(pixels) + 1,) * 2, np.uint8)
    return cv2.erode(mask, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))


def contrast(picture: Image) -> Image:
    return brightest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS))


def difference(now: Image, before: Image) -> Image:
    """How far each pixel is from all of its earlier neighbours, so that a drifting camera changes nothing."""
    over = cv2.subtract(now, cv2.dilate(before, _NEIGHBOURS))
    under = cv2.subtract(cv2.erode(before, _NEIGHBOURS), now)
    return brightest(cv2.max(over, under))


def movement(now: Image, before: Image) -> Mask:
    """Sharp changes between two log pictures. Exposure, flicker and soft shadows are too broad to count."""
    changed = above(difference(now, before), CHANGE)
    if cv2.countNonZero(changed):
        relit = cv2.add(
            before, cv2.blur(cv2.subtract(now, before, dtype=cv2.CV_16S), _BROAD), dtype=cv2.CV_8U
        )
        changed &= above(difference(now, relit), CHANGE)
    return changed


def unlike_light(now: Image, before: Image, where: Mask) -> Mask:
    """Where no shadow or lamp could have made `now` of `before`: another hue, or too great a change."""
    level, earlier = (cv2.add(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (2,)) for picture in (now, before))
    gain = cv2.divide(level, earlier, scale=_UNIT_GAIN)
    relit = cv2.multiply(before, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR), scale=1 / _UNIT_GAIN)
    # A deep shadow takes on the colour of whatever else lights it.
    allowed = cv2.convertScaleAbs(cv2.max(level, earlier), alpha=0.1, beta=5)
    off_hue = cv2.compare(brightest(cv2.absdiff(now, relit)), allowed, cv2.CMP_GT)
    return np.asarray(where & (off_hue | above(gain, 1.4 * _UNIT_GAIN) | ~above(gain, 0.3 * _UNIT_GAIN)))


def shifted(picture: Image, shift: tuple[int, int], filler: Image) -> Image:
    """`filler` supplies the strip that comes into view."""
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]], np.float32)
    size = picture.shape[1::-1]
    return cv2.warpAffine(picture, move, size, filler.copy(), cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)


def view_shift(now: Image, before: Image, changed: Mask) -> tuple[int, int] | None:
    """The shift of the whole view between two log pictures, if that is what moved the earlier one's edges."""
    edges = above(contrast(before), 2 * CHANGE)
    lost = np.count_nonzero(changed & edges)
    if lost < max(40, 0.12 * cv2.countNonZero(edges)):
        return None
    earlier, later = (
        cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) for picture in (before, now)
    )
    (dx, dy), _ = cv2.phaseCorrelate(earlier, later, cv2.createHanningWindow(earlier.shape[::-1], cv2.CV_32F))
    if not 1 <= math.hypot(dx, dy) <= 0.2 * min(edges.shape):
        return None
    shift = round(dx), round(dy)
    still_changed = above(difference(now, shifted(before, shift, now)), CHANGE)
    return shift if np.count_nonzero(still_changed & shifted(edges, shift, edges)) < 0.3 * lost else None


@dataclass(frozen=True)
class Blobs:
    """The connected parts of a mask. Each array has an entry for each part, after one for the rest."""

    labels: Image
    areas: Image
    spans: Image
    centres: Image
    at_border: Image

    @classmethod
    def of(cls, mask: Mask) -> "Blobs":
        _, labels, stats, centres = cv2.connectedComponentsWithStats(mask)
        left, top, width, height, areas = stats.T
        areas[0] = 0
        at_border = (
            (left < 2) | (top < 2) | (left + width > mask.shape[1] - 2) | (top + height > mask.shape[0] - 2)
        )
        return cls(labels, areas, np.maximum(width, height), centres, at_border)

    def total(self, values: Image, where: Mask) -> Image:
        """The sum of `values` over each part's share of `where`."""
        chosen = where > 0
        return np.bincount(self.labels[chosen], values[chosen], len(self.areas))

    def count(self, mask: Mask) -> Image:
        """How many pixels of `mask` each part holds."""
        return np.bincount(self.labels[mask > 0], minlength=len(self.areas))

    def mask(self, chosen: Image) -> Mask:
        if not chosen[1:].any():
            return np.zeros(self.labels.shape, np.uint8)
        shades = chosen * np.uint8(255)
        shades[0] = 0
        return np.asarray(shades.take(self.labels))

    def arms(self, die_side: float) -> Mask:
        """The parts that are too large to be dice. One that reaches in from outside need not be as large."""
        return self.mask(self.areas > np.where(self.at_border, 2.5, 14) * die_side**2)
