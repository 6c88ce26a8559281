"""One die that the reader found, followed from frame to frame without the reader."""

import math
from collections import deque
from dataclasses import replace
from enum import Enum, auto

import cv2

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.tracking.flight import Path
from pigtable.vision.tracking.opinions import pooled
from pigtable.vision.tracking.scene import Point, Scene

# A face is compared at this many pixels a side, with this much play for a drifting camera.
_FACE, _PLAY = 16, 4
_STILL, _SAME, _ABSENT = 0.88, 0.78, 0.6
_REST_SECONDS = 0.09
# A stalled camera repeats a frame, and a die in mid-air then seems to rest.
_REST_SECONDS_IF_REPEATED = 0.26
# In sides a second: a hand-held camera's drift, but not a sliding die.
_MOST_DRIFT = 1.5
_MOST_READINGS = 8
_SURE = 0.85


class Role(Enum):
    ARRIVING = auto()
    THROWN = auto()
    PERHAPS_THROWN = auto()
    DEALT_WITH = auto()


def _patch(image: Image, die: Die, pixels: int) -> Image:
    span = max(2, round(die.size * pixels / _FACE))
    centre = (min(max(die.x, 0), image.shape[1] - 1), min(max(die.y, 0), image.shape[0] - 1))
    grey = cv2.cvtColor(cv2.getRectSubPix(image, (span, span), centre), cv2.COLOR_BGR2GRAY)
    twice = cv2.resize(grey, (2 * pixels, 2 * pixels))
    return cv2.GaussianBlur(cv2.resize(twice, (pixels, pixels), interpolation=cv2.INTER_AREA), (3, 3), 0.6)


class Followed:
    """A die, how it came, and what has happened at its place since it was last seen there."""

    def __init__(self, die: Die, image: Image, t: float, path: Path, novel: bool, came_unseen: bool) -> None:
        self.die, self.path, self.role = die, path, Role.ARRIVING
        # Its place looked different before, so it has not simply been overlooked.
        self.novel = novel
        # Nothing was seen of how it came.
        self.came_unseen = came_unseen
        self.found = self.last_seen = self._last_update = t
        self._first_place = self.place
        self._likeness = _patch(image, die, _FACE + 2)
        self._readings: deque[Die | None] = deque([die], _MOST_READINGS)
        self._seen_afresh = False
        self.in_place = True
        self._forget_history()

    def _forget_history(self) -> None:
        # A hand was at its place; for how long one hid it wholly; when the place was first seen bare.
        self.handled = False
        self.buried_for = 0.0
        self.vacated_at: float | None = None
        self._bare_frames = 0
        # The tray has been seen without it, with no hand that might be hiding it.
        self.taken_away = False
        # It went while the camera could not see.
        self.went_unseen = False

    @property
    def place(self) -> Point:
        return self.die.x, self.die.y

    @property
    def readings(self) -> int:
        return len(self._readings)

    @property
    def convincing(self) -> bool:
        """A pattern in the cloth can pass for a die, so one not seen to come needs a surer reading."""
        return self.die.doubt is not Doubt.MAYBE_NOT_A_DIE and (self.novel or self.die.confidence >= _SURE)

    def apart(self, die: Die) -> float:
        """In sides of a face."""
        return math.dist(self.place, (die.x, die.y)) / self.die.size

    def at_rest(self, t: float) -> bool:
        return t - self.found >= (_REST_SECONDS if self._seen_afresh else _REST_SECONDS_IF_REPEATED)

    def add_reading(self, reading: Die | None) -> None:
        self._readings.append(reading)
        if any(self._readings):
            self.die = replace(pooled(self._readings), x=self.die.x, y=self.die.y)

    def shift(self, dx: float, dy: float) -> None:
        self.die = replace(self.die, x=self.die.x + dx, y=self.die.y + dy)

    def follow(self, image: Image, scene: Scene, t: float, repeated: bool) -> None:
        elapsed, self._last_update = t - self._last_update, t
        self._seen_afresh |= not repeated
        if self.in_place and not scene.jolt and not scene.share(scene.stir, self.die):
            self.last_seen = t
            return
        if scene.jolt:
            self.shift(*scene.jolt)
        match = 0.0 if self.vacated_at is not None else self._match(image, t)
        self.in_place = match >= (_STILL if self.role is Role.ARRIVING else _SAME)
        if self.in_place:
            self.last_seen = t
            self._forget_history()
            return
        arm = scene.cover | scene.sweep
        self.handled |= scene.share(arm, self.die, 1.0) > 0.15
        if scene.share(arm, self.die, 1.1) > 0.8:
            self.buried_for += elapsed
        if match < _ABSENT and scene.share(arm, self.die) < 0.25:
            self._bare_frames += 1
            if self._bare_frames == 2:
                self.vacated_at = t - elapsed

    def _match(self, image: Image, t: float) -> float:
        around = _patch(image, self.die, _FACE + 2 + 2 * _PLAY)
        _, match, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, self._likeness, cv2.TM_CCOEFF_NORMED))
        if match >= _SAME:
            step = self.die.size / _FACE
            self.shift((x - _PLAY) * step, (y - _PLAY) * step)
        crept = math.dist(self.place, self._first_place) / self.die.size
        return 0.0 if self.role is Role.ARRIVING and crept > 0.1 + _MOST_DRIFT * (t - self.found) else match
