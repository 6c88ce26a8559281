"""What is wrong with the picture, and what to do about it."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.setup.advice import PictureFault

_DARKEST_HIGHLIGHT = 70
_BURNT_OUT = 250
_MOST_GLARE = 0.02
# The reader copes with 24 pixels; a die in the tray's corner looks a little smaller than one in its middle.
_SMALLEST_FACE = 28
_LEAST_CONTRAST = 30
# Edge widths: in pixels for any edge, and as a share of the face (a pip is about a fifth of it) for a die.
_SHARP_EDGE = 4.0
_WIDEST_EDGE = 9.0
_WIDEST_PIP_EDGE = 0.12


def problems(image: Image, dice: Sequence[Die] = (), tray: Region | None = None) -> tuple[PictureFault, ...]:
    """Judge the tray, or the whole picture. Dice that the reader found in it make the checks finer."""
    x, y, width, height = tray or Region(0, 0, image.shape[1], image.shape[0])
    inside = np.s_[y : y + height, x : x + width]
    grey = cv2.blur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (2, 2))
    faces = [grey[_around(die, 0.5)] for die in dice]
    if max(np.percentile(patch, 99) for patch in faces or [grey[inside]]) < _DARKEST_HIGHLIGHT:
        # Nothing else can be judged in the dark.
        return (PictureFault.DARK,)

    burnt = grey >= _BURNT_OUT
    for die in dice:
        burnt[_around(die, 0.9)] = False
    size = median(die.size for die in dice) if dice else None
    if size is None:
        blurred = _edge_width(grey[inside]) > _WIDEST_EDGE
    else:
        blurred = median(map(_edge_width, faces)) > max(_SHARP_EDGE, _WIDEST_PIP_EDGE * size)
    found = {
        PictureFault.GLARE: burnt[inside].mean() > _MOST_GLARE,
        PictureFault.BLURRED: blurred,
        PictureFault.FAR: size is not None and size < _SMALLEST_FACE,
    }
    return tuple(problem for problem, present in found.items() if present)


def _around(die: Die, reach: float) -> tuple[slice, slice]:
    half = die.size * reach
    return np.s_[
        max(0, int(die.y - half)) : int(die.y + half) + 1, max(0, int(die.x - half)) : int(die.x + half) + 1
    ]


def _edge_width(grey: Image) -> float:
    """Pixels that the steepest edge takes to climb its height; 0 where there is no edge to judge by."""
    height = float(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((21, 21), np.uint8)).max())
    if height < _LEAST_CONTRAST:
        return 0.0
    slope = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    return height / max(float(slope.max()), 1.0)
