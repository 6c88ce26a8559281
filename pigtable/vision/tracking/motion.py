"""What moved between frames: something small by itself, or something large such as a hand."""

from dataclasses import dataclass

import cv2
import numpy as np

from pigtable.vision.judge import Spot
from pigtable.vision.tracking.background import Foreground
from pigtable.vision.tracking.thumbnail import (
    Mask,
    Place,
    Thumbnail,
    bounds,
    despeckled,
    reaches_in,
    square,
)

# The least change that counts, on the log scale: in a clean picture, and in units of the noise.
_LEAST_CHANGE, _NOISE_MARGIN = 7, 2.0
# In sides of a die. Changes this close are one thing; a die and its shadow, in two frames, fit in the
# span, and several dice in twice that.
_TOUCHING, _LOOSE_SPAN, _LOOSE_AREA = 0.8, 4.5, 0.1


@dataclass(frozen=True)
class Motion:
    """`hand` is what moved on a large scale, shadows included. `loose` things moved clear of that."""

    frame: Thumbnail
    foreground: Foreground
    changed: Mask
    hand: Mask
    loose: tuple[Spot, ...]
    still: bool

    @property
    def t(self) -> float:
        return self.frame.t

    def shows_bare(self, place: Place) -> bool:
        return self.frame.share(self.foreground.bare, place, 0.4) > 0.9

    def shows_things(self, die_size: float) -> bool:
        return cv2.countNonZero(self.foreground.things) > 0.2 * (die_size * self.frame.scale) ** 2

    def arm_round(self, place: Place, *, shadows: bool = True) -> float:
        """How much of the ground round a die is a hand."""
        mask = self.foreground.arms if shadows else self.foreground.solid
        return self.frame.share(mask, place, 1.4) / (1 - (0.6 / 1.4) ** 2)


def changes(now: Thumbnail, before: Thumbnail) -> Mask:
    """Pixels unlike all of their earlier neighbours, so that a drifting camera changes nothing."""
    steps = cv2.absdiff(now.detail[::8, ::8], before.detail[::8, ::8]).max(2)
    noise = float(np.sort(steps, axis=None, kind="stable")[steps.size // 3])
    level = max(_LEAST_CHANGE, _NOISE_MARGIN * noise)
    return despeckled(
        cv2.bitwise_not(cv2.inRange(now.detail, *bounds(before.detail, (level,) * 3, square(1))))
    )


def sort_motion(frame: Thumbnail, changed: Mask, foreground: Foreground, die_size: float) -> Motion:
    side, hand, loose = die_size * frame.scale, np.zeros_like(changed), []
    least = _LOOSE_AREA * side**2
    if cv2.countNonZero(changed) < least:
        return Motion(frame, foreground, changed, hand, (), still=True)
    joined = cv2.dilate(changed, square(_TOUCHING * side / 2))
    for outline in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline, oriented=True) > 0:  # a hole
            continue
        left, top, width, height = cv2.boundingRect(outline)
        box, span = np.s_[top : top + height, left : left + width], max(width, height) - _TOUCHING * side
        area = cv2.countNonZero(changed[box])
        large = span > _LOOSE_SPAN * side * (1 if reaches_in(outline, joined) else 2)
        # All that shows of a hand of the table's own colour is the edges of its fingers.
        sparse = span > 2 * side and area < _LOOSE_AREA * span**2
        if large or sparse or cv2.countNonZero(foreground.solid[box] & joined[box]) > least:
            hand[box] |= joined[box]
        elif area >= least:
            loose.append(frame.spot(left + width / 2, top + height / 2, max(span, side) / frame.scale))
    return Motion(frame, foreground, changed, hand, tuple(loose), still=False)
