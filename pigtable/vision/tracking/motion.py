"""What moved between frames: something small by itself, or something large such as a hand."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pigtable.vision.judge import Spot
from pigtable.vision.tracking.background import HEAP, Foreground
from pigtable.vision.tracking.thumbnail import (
    BESIDE,
    ONE_DIE,
    Mask,
    Place,
    Thumbnail,
    any_of,
    bounds,
    despeckled,
    reaches_in,
    square,
)

# The least change that counts, on the log scale.
_LEAST_CHANGE = 7
# In sides of a die. A die and its shadow, in two frames, fit in the span, and several dice in twice that.
_LOOSE_SPAN = 4.5
# The least share of a square that something in it fills.
TRACE = 0.1
# The share of the ground round a die that may be hand, with the die not in it.
MOSTLY_CLEAR = 0.25


@dataclass(frozen=True)
class Motion:
    """`hand` is what moved on a large scale, shadows included. `loose` things moved clear of that."""

    frame: Thumbnail
    foreground: Foreground
    changed: Mask
    hand: Mask
    loose: tuple[Spot, ...]
    still: bool
    # When the latest frame was taken that was no repeat of the one before.
    fresh_at: float

    @property
    def t(self) -> float:
        return self.frame.t

    @cached_property
    def rolling(self) -> bool:
        """Whether something loose is on the move that is neither a shadow nor a fingertip at the edge."""
        return any(self.frame.is_inside(spot) and self._is_a_thing(spot) for spot in self.loose)

    def hand_size(self, die_size: float) -> float:
        """The area of all that is solid, in squares of a die's side."""
        return cv2.countNonZero(self.foreground.solid) / (die_size * self.frame.scale) ** 2

    def may_hide_a_roll(self, die_size: float) -> bool:
        """Whether anything moves that is not plainly a hand or a shadow."""
        small = self.hand_size(die_size) < HEAP and any_of(
            self.hand & (self.foreground.solid | self.foreground.things)
        )
        return small or any(map(self._is_a_thing, self.loose))

    def _is_a_thing(self, spot: Spot) -> bool:
        return self.frame.share(self.foreground.things, spot, 1 / 2) > TRACE / 2

    @property
    def shows_an_arm(self) -> bool:
        """Whether something broad reaches in from outside, as no die does, however large."""
        arms = self.foreground.arms
        return cv2.countNonZero(arms) > cv2.countNonZero(arms[2:-2, 2:-2])

    @property
    def shows_a_hand(self) -> bool:
        return any_of(self.foreground.arms) or any_of(self.hand)

    @cached_property
    def in_use(self) -> bool:
        """Whether a hand is in the tray. One that rests at its edge is not."""
        middle = tuple(slice(length // 8, -length // 8) for length in self.hand.shape)
        return any_of(self.foreground.arms[middle] | self.hand[middle])

    def shows_bare(self, place: Place) -> bool:
        return self.frame.share(self.foreground.bare, place, ONE_DIE / 2) > 1 - TRACE

    def covers(self, place: Place) -> bool:
        """Whether a hand, a cup or a deep shadow is at this place."""
        return any(self.frame.share(mask, place, 1) > 0 for mask in (self.hand, self.foreground.arms))

    def hidden(self, place: Place, sides: float) -> float:
        """How much of the square round a place is hidden."""
        return self.frame.share(self.foreground.hidden, place, sides)

    def depth(self, place: Place) -> float:
        """How many sides it is from a place to the nearest table in plain sight."""
        distances = cv2.distanceTransform(self.foreground.hidden, cv2.DIST_L2, 3)
        middle = distances[self.frame.window(place, 0)]
        return float(middle.max(initial=0)) / (place.size * self.frame.scale)

    def round_about(self, mask: Mask, place: Place) -> float:
        """How much of the ground within a side of a die lies in `mask`."""
        inner, outer = (mask[self.frame.window(place, sides)] for sides in (ONE_DIE, BESIDE))
        ring = outer.size - inner.size
        return (cv2.countNonZero(outer) - cv2.countNonZero(inner)) / ring if inner.size and ring else 0.0


def changes(now: Thumbnail, before: Thumbnail, noise: float) -> Mask:
    """Pixels unlike all of their earlier neighbours, so that a drifting camera changes nothing."""
    level = before.on_log_scale(noise, _LEAST_CHANGE)
    return despeckled(cv2.bitwise_not(cv2.inRange(now.detail, *bounds(before.detail, level, square(1)))))


def sort_motion(
    frame: Thumbnail, changed: Mask, foreground: Foreground, die_size: float, before: Motion
) -> Motion:
    side, hand, loose = die_size * frame.scale, frame.blank(), []
    # Dice smaller than those of last time must still stir something.
    least = TRACE * min(side**2, changed.size / 100)
    fresh_at = before.fresh_at if frame.repeats(before.frame) else frame.t
    if cv2.countNonZero(changed) < least:
        return Motion(frame, foreground, changed, hand, (), True, fresh_at)
    joined: Mask = cv2.dilate(changed, square(ONE_DIE * side / 2))
    for outline in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline, oriented=True) > 0:  # a hole
            continue
        left, top, width, height = cv2.boundingRect(outline)
        box, span = np.s_[top : top + height, left : left + width], max(width, height) - ONE_DIE * side
        area = cv2.countNonZero(changed[box])
        large = span > _LOOSE_SPAN * side * (1 if reaches_in(outline, joined) else 2)
        # All that shows of a hand of the table's own colour is the edges of its fingers.
        sparse = span > 2 * side and np.count_nonzero(changed[box] | foreground.things[box]) < TRACE * span**2
        # The last of a hand that leaves is small.
        at_the_edge = min(left, top, changed.shape[1] - left - width, changed.shape[0] - top - height) == 0
        leaving = at_the_edge and np.count_nonzero(before.hand[box] & changed[box]) > area / 2
        if large or sparse or leaving or np.count_nonzero(foreground.solid[box] & joined[box]) > least:
            cv2.drawContours(hand, [outline], 0, (255,), cv2.FILLED)
        elif area >= least:
            loose.append(frame.spot(left + width / 2, top + height / 2, max(span, side) / frame.scale))
    return Motion(
        frame, foreground, changed, hand & joined, tuple(loose), not (loose or any_of(hand)), frame.t
    )
