"""What can be measured of a picture without reading it: light, glare, focus, and things that stand out."""

import math
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from pigtable.vision.dice import Image, Region
from pigtable.vision.finder import reduced

_BURNT_OUT, _WHITE_TABLE = 245, 200
# In pixels, as standard deviations: two smoothings, and the one that is part of Sobel's filter.
_FINE, _COARSE, _SOBEL = 0.7, 2.2, 0.7
_SOFTEST = 8.0
# A blob is compared with the ground this many pixels away, in ever smaller copies of the picture.
_REACH, _SHRINK = 4, 1.4
_AROUND = ((4, 0), (3, 3), (0, 4), (-3, 3), (-4, 0), (-3, -3), (0, -4), (3, -3))


class Blob(NamedTuple):
    """A compact thing: its centre and width in pixels, and by how many levels of 255 it stands out."""

    contrast: int
    x: float
    y: float
    width: float


def cut(image: Image, region: Region) -> Image:
    return image[region.y : region.y + region.height, region.x : region.x + region.width]


def fitted(image: Image, longest: int) -> Image:
    """Reduced, if need be, until no side has more than `longest` pixels."""
    return reduced(image, longest / max(image.shape)) if max(image.shape) > longest else image


def strongest(image: Image) -> Image:
    """Each pixel's highest colour."""
    return reduce(cv2.max, cv2.split(image))


def difference(then: Image, now: Image) -> Image:
    """How far each pixel is from all that its neighbours were, so that a trembling camera changes nothing."""
    square = np.ones((3, 3), np.uint8)
    lighter, darker = cv2.subtract(now, cv2.dilate(then, square)), cv2.subtract(cv2.erode(then, square), now)
    return strongest(cv2.max(lighter, darker))


def highlight(image: Image) -> float:
    """The level, of 255, of the brightest part that is more than a speck. A deep blue counts as bright."""
    return float(cv2.blur(image, (3, 3)).max())


def glare(image: Image) -> float:
    """The share of the picture's middle, where dice land, that a lamp's reflection burns out.

    A reflection fades into a darker table. White paper, a white tray and a white die end at an edge.
    """
    height, width = image.shape[:2]
    middle = fitted(image[height // 8 : height - height // 8, width // 8 : width - width // 8], 120)
    white = reduce(cv2.min, cv2.split(middle))
    ground = float(np.percentile(white, 25))
    if ground > _WHITE_TABLE or white.max() < _BURNT_OUT:
        return 0.0
    _, patches = cv2.connectedComponents((white > (ground + _BURNT_OUT) / 2).astype(np.uint8))
    burnt = np.bincount(patches[white >= _BURNT_OUT])
    patch, square = (patches == burnt.argmax()).astype(np.uint8), np.ones((3, 3), np.uint8)
    outline = patch > cv2.erode(patch, square)
    steps = cv2.morphologyEx(white, cv2.MORPH_GRADIENT, square)[outline]
    fades = steps.size and np.median(steps) < (_BURNT_OUT - ground) / 2
    return float(burnt.max() / white.size) if fades else 0.0


def softness(image: Image) -> float:
    """How far the sharpest edges are blurred: a standard deviation, in pixels.

    Smoothing takes much of a sharp edge's slope and little of a soft one's, whatever their contrast.
    """
    levels = image.astype(np.float32)

    def steepest(sigma: float) -> float:
        smooth = cv2.GaussianBlur(levels, (0, 0), sigma)
        return float(cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)).max())

    gain = (steepest(_FINE) / max(steepest(_COARSE), 1)) ** 2
    variance = (_COARSE**2 - _FINE**2) / max(gain - 1, 1e-3) - _FINE**2 - _SOBEL**2
    return min(math.sqrt(max(variance, 0)), _SOFTEST)


def blobs(image: Image) -> list[Blob]:
    """For each size, the spot that differs most from the ground on every side. The plainest comes first."""
    found, level = [], fitted(image, 640)
    while min(level.shape[:2]) > 6 * _REACH:
        smooth, (height, width) = cv2.blur(level, (3, 3)), level.shape[:2]
        inner, *around = (
            smooth[_REACH + y : height - _REACH + y, _REACH + x : width - _REACH + x]
            for x, y in ((0, 0), *_AROUND)
        )
        lighter = cv2.subtract(inner, reduce(cv2.max, around))
        darker = cv2.subtract(reduce(cv2.min, around), inner)
        _, contrast, _, (x, y) = cv2.minMaxLoc(strongest(cv2.max(lighter, darker)))
        zoom = image.shape[1] / width
        found.append(Blob(int(contrast), (x + _REACH + 0.5) * zoom, (y + _REACH + 0.5) * zoom, _REACH * zoom))
        level = cv2.resize(level, None, fx=1 / _SHRINK, fy=1 / _SHRINK)
    return sorted(found, reverse=True)
