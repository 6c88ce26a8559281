"""One die that the reader found, followed from frame to frame without the reader."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum, auto

import cv2

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.tracking.history import LOOK_BACK, History
from pigtable.vision.tracking.motion import Motion
from pigtable.vision.tracking.pooling import pooled
from pigtable.vision.tracking.thumbnail import sides_apart, union

# A face is compared at this many pixels a side, with its outline, and with some play for a drifting camera.
_FACE, _OUTLINE, _PLAY = 16, 2, 3
# Correlations: with a die that has not stirred, and with one that is the same in another light.
_STILL, _SAME = 0.88, 0.75
_READINGS, _PLAIN = 5, 0.9
# In seconds. A stalled camera repeats a frame, and a die in mid-air then seems to rest.
_REST, _REST_IF_REPEATED = 0.09, 0.26
_LEFT_ALONE, _LONGEST_SETTING_DOWN = 0.19, 0.8


def _patch(image: Image, die: Die, margin: int) -> Image:
    pixels = _FACE + 2 * margin
    span = max(2, round(die.size * pixels / _FACE))
    centre = (min(max(die.x, 0), image.shape[1] - 1), min(max(die.y, 0), image.shape[0] - 1))
    grey = cv2.cvtColor(cv2.getRectSubPix(image, (span, span), centre), cv2.COLOR_BGR2GRAY)
    twice = cv2.resize(grey, (2 * pixels, 2 * pixels))
    small = cv2.resize(twice, (pixels, pixels), interpolation=cv2.INTER_AREA)
    # Less its local mean, so that the pips count and a shadow's edge hardly does.
    return cv2.subtract(cv2.GaussianBlur(small, (3, 3), 0.7), cv2.blur(small, (7, 7)), dtype=cv2.CV_32F)


class Arrival(IntEnum):
    """How a die came to lie where it does. The later members speak more for a throw."""

    UNSEEN = auto()
    UNCOVERED = auto()  # It was there when a hand or a cup moved away.
    LONG_COVERED = auto()  # The same, after longer than it takes to set a die down.
    DROPPED = auto()  # It came from a hand, and went the last of the way by itself.
    FLEW = auto()  # It went its own width, or more, by itself.


class Track:
    """It has lain at its place from `arrived` to `last_seen`, and is `in_place` if it still does."""

    def __init__(
        self, die: Die, image: Image, earlier: Iterable[tuple[float, Image]], history: History
    ) -> None:
        """`earlier` frames, the newest first, show how long it has lain there already."""
        self.die = self._as_found = die
        self._patch = _patch(image, die, _OUTLINE + _PLAY)
        self._likeness = self._patch[_PLAY:-_PLAY, _PLAY:-_PLAY]
        self._readings: deque[Die | None] = deque([die], _READINGS)
        self.arrived = self.last_seen = self._looked = history.now.t
        for time, frame in earlier:
            if self._match(frame, die)[0] < _STILL:
                break
            self.arrived = time
        # It has kept still; and it has done so on the table, not in a hand.
        self.at_rest = self.landed = False
        self.flight = history.flight_to(die, self.arrived)
        self.arrival = self._look_back(history)
        self.in_place = True
        # Since it was last seen: something has passed over its place; the tray has been empty.
        self.covered = self.taken_away = False
        # And when its place was first seen bare.
        self.bare_at: float | None = None
        # When it went out of sight, until its face has been read again.
        self.lost_at: float | None = None

    @property
    def sure(self) -> bool:
        """Two frames agree on it."""
        return self.die.doubt is None and len(self._readings) > 1

    @property
    def tumbled(self) -> bool:
        return self.arrival >= Arrival.DROPPED

    @property
    def plausible(self) -> bool:
        return self.die.doubt is not Doubt.MAYBE_NOT_A_DIE or self.arrival is Arrival.FLEW

    def lay_in(self, image: Image) -> bool:
        return self._match(image, self.die)[0] >= _SAME

    def lies_just_as(self, other: "Track") -> bool:
        """In the same place, on the same face and turned the same way."""
        match = cv2.matchTemplate(self._patch, other._likeness, cv2.TM_CCOEFF_NORMED).max()
        return bool(match >= _SAME) and sides_apart(self.die, other.die) < _PLAY / _FACE

    def follow(self, image: Image, history: History, *, closely: bool) -> None:
        now = history.now
        # A camera may drift too slowly to stir anything, so even a die that is left alone is looked at.
        due = closely or not self.in_place or now.t - self._looked > _LEFT_ALONE
        # Once its place has stayed bare, whatever comes to lie there has come anew, however alike.
        gone = self.bare_at is not None and now.t - self.bare_at > _REST_IF_REPEATED
        if not gone and (due or now.frame.share(now.changed, self.die, 1)):
            match, moved = self._match(image, self.die if self.at_rest else self._as_found)
            self.in_place, self._looked = match >= (_SAME if self.at_rest else _STILL), now.t
            # So has one that rolls there, though a hand had hidden the place until then.
            flight = history.flight_to(self.die, now.t) if self.in_place and self.covered else None
            if flight and flight.length >= 1 and flight.began + _REST_IF_REPEATED < flight.ended == now.t:
                self.in_place, self.bare_at = False, flight.began
            if self.in_place:
                self.die = replace(self.die, x=moved.x, y=moved.y)
        if self.in_place:
            self.last_seen, self.covered, self.taken_away, self.bare_at = now.t, False, False, None
        elif self.bare_at is None:
            self.lost_at = self.lost_at or self.last_seen
            self.covered |= history.last_gap == now.t or history.handled(self.die, now.t)
            self.bare_at = now.t if self._place_is_bare(now) else None

    def confirm(self, reading: Die | None) -> None:
        """Faint pips count for little in a likeness, so another face in its place may pass for it."""
        lost_at, self.lost_at = self.lost_at, None
        another = reading and reading.confidence > _PLAIN and reading.value != self.die.value
        if another and lost_at is not None and not self.die.doubt:
            self.in_place, self.covered = False, True
            self.last_seen = self.bare_at = lost_at

    def note_arrival(self, history: History) -> None:
        lain = self.last_seen - self.arrived
        self.at_rest |= lain >= (_REST if history.last_fresh > self.arrived else _REST_IF_REPEATED)
        from_a_hand = self.arrival in (Arrival.UNCOVERED, Arrival.LONG_COVERED)
        if from_a_hand and lain < LOOK_BACK and history.dropped(self.die, self.arrived):
            self.arrival = Arrival.DROPPED

    def add_reading(self, reading: Die | None) -> None:
        self._readings.append(reading)
        if any(self._readings):
            self.die = replace(pooled(self._readings), x=self.die.x, y=self.die.y, size=self.die.size)

    def _look_back(self, history: History) -> Arrival:
        if self.flight and self.flight.length >= 1:
            return Arrival.FLEW
        if not history.handled(self.die, self.arrived - LOOK_BACK):
            return Arrival.UNSEEN
        if self.flight:
            return Arrival.DROPPED
        lingered = history.hidden_for(self.die, self.arrived) > _LONGEST_SETTING_DOWN
        return Arrival.LONG_COVERED if lingered else Arrival.UNCOVERED

    def _place_is_bare(self, now: Motion) -> bool:
        if views := [alike for t, alike in now.foreground.table if t < self.arrived]:
            return now.frame.share(union(views), self.die, 0.5) > 0.95
        # The table under this die has never been seen.
        return self.covered and not now.frame.share(now.foreground.arms | now.hand, self.die, 1)

    def _match(self, image: Image, die: Die) -> tuple[float, Die]:
        scores = cv2.matchTemplate(_patch(image, die, _OUTLINE + _PLAY), self._likeness, cv2.TM_CCOEFF_NORMED)
        _, match, _, (x, y) = cv2.minMaxLoc(scores)
        step = die.size / _FACE
        return match, replace(die, x=die.x + (x - _PLAY) * step, y=die.y + (y - _PLAY) * step)
