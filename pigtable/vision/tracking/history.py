"""The last few seconds of motion, and what they say about a place where a die now lies."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

import cv2
import numpy as np

from pigtable.vision.judge import Spot
from pigtable.vision.tracking.background import Foreground
from pigtable.vision.tracking.motion import Motion
from pigtable.vision.tracking.thumbnail import Place, Thumbnail

# All in seconds. How long before its arrival a die's tumble, or the hand that left it, is looked for.
LOOK_BACK = 0.8
_REMEMBERED = 3.0
# With no frame for this long, anything may have happened.
_BLIND_GAP = 0.5
# The least that it takes to bring a die to a place and let go of it.
_TO_SET_DOWN = 0.31
# A flight may be lost from sight for this long, and covers at most this many sides a second.
_GAP_IN_FLIGHT, _TOP_SPEED = 0.15, 60


@dataclass(frozen=True)
class Flight:
    """A run of frames in which something moved by itself. `length` is in sides of a die."""

    began: float
    ended: float
    length: float

    @property
    def brief(self) -> bool:
        return self.ended - self.began <= 0.12

    @property
    def rolled(self) -> bool:
        """It went too far, for too long, to be a glimpse of a finger."""
        return self.length > 3 and not self.brief


class History:
    def __init__(self, first: Thumbnail) -> None:
        blank = np.zeros(first.colour.shape[:2], np.uint8)
        self._steps = deque([Motion(first, Foreground(blank, blank, blank, ()), blank, blank, (), False)])
        # The last frames: with any motion; that was no repeat of the one before; that came after a gap.
        self.last_moved = self.last_fresh = self.last_gap = first.t
        # And with something loose; with nothing loose; with a hand on the move.
        self.last_loose = self.last_quiet = self.last_hand = -math.inf
        # When dice last had a verdict. The flights before that are accounted for.
        self.settled = first.t

    @property
    def now(self) -> Motion:
        return self._steps[-1]

    def add(self, step: Motion) -> None:
        t, colour = step.t, step.frame.colour
        # A live picture always has some noise; a repeated one has at most a codec's.
        if cv2.norm(colour, self.now.frame.colour, cv2.NORM_L1) > 0.05 * colour.size:
            self.last_fresh = t
        if t - self.now.t > _BLIND_GAP:
            # Dice that lie otherwise after a gap were not seen to roll.
            step, self.last_gap = replace(step, loose=()), t
        if not step.still:
            self.last_moved = t
        if step.loose:
            self.last_loose = t
        else:
            self.last_quiet = t
        if cv2.countNonZero(step.hand):
            self.last_hand = t
        self._steps.append(step)
        while t - self._steps[0].t > _REMEMBERED:
            self._steps.popleft()

    def back_to(self, t: float) -> Iterator[Motion]:
        """The newest first."""
        return takewhile(lambda step: step.t >= t, reversed(self._steps))

    def handled(self, place: Place, since: float) -> bool:
        return any(step.frame.share(step.hand, place, 1) for step in self.back_to(since))

    def dropped(self, place: Place, arrived: float) -> bool:
        """Whether a die lay there, touching no hand, too soon after the place was bare to be put there."""
        steps = list(self.back_to(arrived - _TO_SET_DOWN))
        last_bare = next((step.t for step in steps if step.shows_bare(place)), arrived)
        # A die of the table's own colour leaves its place looking bare, and that tells nothing.
        soon = (step for step in steps if last_bare < arrived <= step.t <= last_bare + _TO_SET_DOWN)
        return any(step.frame.share(step.foreground.solid, place, 1) < 0.03 for step in soon)

    def hidden_for(self, place: Place, arrived: float) -> float:
        """For how much of the time just before a die's arrival its place could not be seen."""
        steps = [step for step in self.back_to(arrived - _REMEMBERED / 2) if step.t <= arrived]
        return sum(later.t - step.t for later, step in pairwise(steps) if not step.shows_bare(place))

    def flight_to(self, place: Place, arrived: float) -> Flight | None:
        """Follow back something loose that was at `place` not long before `arrived`."""
        path: list[tuple[float, Spot]] = []
        for step in reversed(self._steps):
            later, there = path[-1] if path else (step.t, place)
            if (
                not path and step.t < max(arrived - LOOK_BACK, self.settled)
            ) or later - step.t > _GAP_IN_FLIGHT:
                break
            nearest = min(step.loose, key=lambda spot: _distance(spot, there), default=None)
            reach = (later - step.t) * _TOP_SPEED * place.size
            if nearest and _distance(nearest, there) < nearest.size / 2 + reach:
                path.append((step.t, nearest))
        if not path:
            return None
        farthest = max(_distance(spot, place) + (spot.size - place.size) / 2 for _, spot in path)
        flight = Flight(path[-1][0], path[0][0], farthest / place.size)
        if not self.handled(place, arrived):
            return flight
        # Glimpses of a hand of the table's own colour also seem loose, just before it uncovers a die.
        was_bare = any(step.shows_bare(place) for step in self.back_to(flight.began - _TO_SET_DOWN))
        return flight if was_bare and (flight.rolled or arrived - flight.ended < _GAP_IN_FLIGHT / 2) else None


def _distance(a: Place, b: Place) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)
