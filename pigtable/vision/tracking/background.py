"""What the table looks like: a few remembered views, any of which may explain a pixel."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pigtable.vision.dice import Image
from pigtable.vision.tracking.thumbnail import (
    Mask,
    Place,
    Thumbnail,
    above,
    bounds,
    logarithm,
    reaches_in,
    square,
    union,
)

_VIEWS = 4
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
# From log blue, green and red to brightness and two hues, and how far each may differ on the same table.
_OPPONENTS = np.array([[0.2, 0.5, 0.3, 0], [0, -1, 1, 128], [1, -1, 0, 128]], np.float32)
_TOLERANCE, _PATTERN = (22, 8, 9), 14
# How much of the light is left in the middle of a usual shadow.
_SHADE, _SHADE_PLAY = 0.58, np.array([[0, 0, 0, 4], [0, 0.1, 0, 0], [0, 0, 0.1, 0]], np.float32)
# In squares of a die's side: the least of a hand that reaches in, and the most of a heap of dice.
_FINGERS, _HEAP = 5, 14


@dataclass(frozen=True)
class Foreground:
    """A frame against the background. Skin colour plays no part."""

    # All that is broad and is not table: hands, cups and their deep shadows.
    arms: Mask
    # The same without shadows.
    solid: Mask
    # All that is neither table, shadow, solid arm nor a known die.
    things: Mask
    # For each view, when it was taken and where the frame is like it.
    table: tuple[tuple[float, Mask], ...]

    @cached_property
    def bare(self) -> Mask:
        """Where the frame is like any view, lit or shaded."""
        return union([0 * self.arms, *(mask for _, mask in self.table)])


def _opponents(colour: Image) -> Image:
    return cv2.transform(logarithm(cv2.blur(colour, (3, 3))), _OPPONENTS)


class _View:
    def __init__(self, frame: Thumbnail, arms: Mask) -> None:
        # What was taken for an arm may have become part of the table, but is not known to be bare.
        self.frame, self.clear = frame, ~arms
        self._pattern = bounds(frame.detail, (_PATTERN,) * 3, _NEIGHBOURS)
        self._relight(np.ones(3))

    def _relight(self, gain: Image) -> None:
        self._gain = gain
        lit, shaded = (_opponents(cv2.transform(self.frame.colour, np.diag(gain * k))) for k in (1, _SHADE))
        low, high = bounds(shaded, _TOLERANCE, _NEIGHBOURS)
        # Cameras are not linear, so in shadow a strong colour may gain or lose some strength.
        play = cv2.transform(cv2.absdiff(shaded, np.full_like(shaded, 128)), _SHADE_PLAY)
        self._colours = [bounds(lit, _TOLERANCE, _NEIGHBOURS), (cv2.subtract(low, play), cv2.add(high, play))]

    def matches(self, frame: Thumbnail, seen: Image) -> list[Mask]:
        """Where the frame is like this view: in the same light, and in shadow."""
        gain = np.sort(frame.samples / self.frame.samples)[:, frame.samples.shape[1] // 2]
        if abs(gain / self._gain - 1).max() > 0.04:
            self._relight(gain)
        # A hand of the table's own colour still has fingers.
        same_pattern = cv2.inRange(frame.detail, *self._pattern)
        return [cv2.bitwise_and(cv2.inRange(seen, *limits), same_pattern) for limits in self._colours]


class Background:
    """One view is kept for each of the last few ways that the dice have lain.

    Dice lie elsewhere in each, and so does a resting hand, so between them the views show the whole table.
    """

    def __init__(self, frame: Thumbnail, image: Image) -> None:
        self._views = deque([_View(frame, np.zeros(frame.colour.shape[:2], np.uint8))], _VIEWS)
        # The latest view at full size.
        self.image = image

    @property
    def taken(self) -> float:
        return self._views[-1].frame.t

    def remember(self, frame: Thumbnail, image: Image, arms: Mask, dice_moved: float) -> None:
        if len(self._views) > 1 and self.taken >= dice_moved:
            self._views.pop()
        self._views.append(_View(frame, arms))
        self.image = image

    def compare(self, frame: Thumbnail, die_size: float, dice: Sequence[Place]) -> Foreground:
        seen = _opponents(frame.colour)
        lit, shaded = zip(*(view.matches(frame, seen) for view in self._views), strict=True)
        strange = ~union(lit)
        for die in dice:
            strange[frame.window(die, 0.6)] = 0
        table = (
            (view.frame.t, (a | b) & view.clear) for view, a, b in zip(self._views, lit, shaded, strict=True)
        )
        side, unshaded = die_size * frame.scale, strange & ~union(shaded)
        solid = _broad(unshaded, side)
        return Foreground(_broad(strange, side), solid, unshaded & ~solid, tuple(table))


def _broad(strange: Mask, side: float) -> Mask:
    broad = np.zeros_like(strange)
    if cv2.countNonZero(strange) < _FINGERS * side**2:
        return broad
    strange = above(cv2.blur(strange, square(0.25 * side).shape), 127)
    for outline in cv2.findContours(strange, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline) > side**2 * (_FINGERS if reaches_in(outline, strange) else _HEAP):
            cv2.drawContours(broad, [outline], 0, (255,), cv2.FILLED)
    return np.asarray(broad & strange)
