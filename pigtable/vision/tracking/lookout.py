"""Decides when and where the reader runs. It is by far the dearest step."""

import math
from collections.abc import Sequence
from statistics import median

import cv2

from pigtable.vision.dice import Die, Image
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.flight import Flight
from pigtable.vision.tracking.scene import Scene

# Seconds before each look at one change, while the looks leave something unexplained.
_WAITS = (0.05, 0.12, 0.25, 0.4)
# Something that never stops moving, such as a fan, must not keep the reader away.
_LONGEST_TUMBLE, _WAIT_WHILE_TUMBLING = 1.2, 0.4
_MARGIN = 1.6


class Lookout:
    def __init__(self, reader: Reader, scene: Scene) -> None:
        self._reader, self._scene = reader, scene
        # Everywhere that has changed since it was last read; at first, everywhere.
        self._unread = ~scene.discs([], 0)
        self._last_look = -math.inf
        self._looks = 0
        self._first_look = True

    @property
    def up_to_date(self) -> bool:
        return not cv2.countNonZero(self._unread)

    def note(self, dice: Sequence[Die]) -> None:
        """These places need another look."""
        self._unread |= self._scene.discs(dice, 0.5)

    def note_everything(self) -> None:
        self._unread[:] = 255
        self._looks = 0

    def look(
        self, image: Image, t: float, flight: Flight, known: Sequence[Die], size: float | None
    ) -> list[Die] | None:
        """The dice wherever something changed, or None if this is no time to look."""
        scene = self._scene
        if not scene.calm:
            self._unread |= scene.motion
        if scene.loose:
            self._looks = 0
        things = scene.things & ~scene.discs(known, 1.8) if cv2.countNonZero(scene.things) else scene.things
        lying_about = cv2.countNonZero(things & ~scene.cover) > 0
        if not self._is_due(t, flight, lying_about):
            return None
        if self._looks == len(_WAITS):
            self._looks = 0
            scene.accept_things()
            return None
        self._unread |= things
        # A known size is quicker, but a second look at the same thing tries every size: the dice may be new.
        hint = size if self._looks != 1 and not self._first_look else None
        margin = _MARGIN * (size or min(scene.region.width, scene.region.height) / 8)
        found = self._reader.find(image, scene.bounds(self._unread, margin), hint)
        self._last_look, self._first_look = t, False
        unexplained = cv2.countNonZero(things & ~scene.cover & ~scene.discs(found, 1.8))
        if unexplained or (flight.under_way and len(found) <= len(known)):
            self._looks += 1
        else:
            self._unread[:] = 0
            self._looks = 0
        return found

    def _is_due(self, t: float, flight: Flight, lying_about: bool) -> bool:
        scene, waited = self._scene, t - self._last_look
        if self._first_look:
            return True
        if scene.loose:
            return t - flight.began > _LONGEST_TUMBLE and waited > _WAIT_WHILE_TUMBLING
        if waited < _WAITS[min(self._looks, len(_WAITS) - 1)]:
            return False
        if self.up_to_date:
            return lying_about
        if scene.calm and not scene.hand_in_view:
            return True
        return flight.under_way or (lying_about and (scene.calm or waited > _WAITS[2]))


def typical_size(dice: Sequence[Die]) -> float | None:
    """The size to search for next time, or None if these dice differ too much for one size to find them."""
    sizes = [die.size for die in dice]
    return median(sizes) if max(sizes) < 1.5 * min(sizes) else None
