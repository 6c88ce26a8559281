"""Decides when and where the reader runs. It is by far the dearest step."""

import math
from collections.abc import Sequence
from statistics import median

import cv2

from pigtable.vision.dice import Die, Image
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.flight import Flight
from pigtable.vision.tracking.scene import Scene
from pigtable.vision.tracking.thumbnails import Mask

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
        # Something has moved loose since the last look that explained everything.
        self._landing = False

    @property
    def up_to_date(self) -> bool:
        return not cv2.countNonZero(self._unread)

    def note(self, dice: Sequence[Die]) -> None:
        """These places need another look."""
        if dice:
            self._unread |= self._scene.discs(dice, 0.5)

    def note_everything(self) -> None:
        self._unread[:] = 255
        self._looks = 0

    def look(
        self, image: Image, t: float, flight: Flight, known: Sequence[Die], size: float | None, enough: bool
    ) -> list[Die] | None:
        """The dice wherever something changed, or None if this is no time to look.

        `enough` says that as many dice are `known` as a throw has.
        """
        scene = self._scene
        if not scene.calm:
            self._unread |= scene.motion & scene.foreground
        self._landing &= flight.under_way
        if scene.loose:
            self._looks, self._landing = 0, True
        leads = self._leads(known)
        if self._looks and (self._looks == len(_WAITS) or enough):
            # Whatever else is lying there is no die.
            scene.accept_things()
            self._unread[:] = 0
            self._looks, self._landing = 0, False
            return None
        quiet = scene.calm and not scene.hand_in_view
        if not self._is_due(t, flight, quiet, cv2.countNonZero(leads) > 0):
            return None
        whole = quiet or self._first_look or self._landing
        margin = _MARGIN * (size or min(scene.region.width, scene.region.height) / 8)
        region = scene.bounds(self._unread | leads if whole else leads, margin)
        # A known size is quicker, but a second look at the same thing tries every size: the dice may be new.
        found = self._reader.find(image, region, None if self._looks == 1 or self._first_look else size)
        unexplained = leads[scene.discs(found, 1.8) == 0].any()
        if unexplained or (self._landing and flight.longest.tumbled and not found):
            self._looks += 1
        else:
            self._looks, self._landing = 0, False
        if whole and not self._looks:
            self._unread[:] = 0
            scene.accept_things(but=found)
        self._last_look, self._first_look = t, False
        return found

    def _leads(self, known: Sequence[Die]) -> Mask:
        """What lies about and is not a known die."""
        leads = self._scene.lying_about
        return leads & ~self._scene.discs(known, 1.8) if cv2.countNonZero(leads) else leads

    def _is_due(self, t: float, flight: Flight, quiet: bool, leads: bool) -> bool:
        waited = t - self._last_look
        if self._first_look:
            return True
        if self._scene.loose:
            return t - flight.began > _LONGEST_TUMBLE and waited > _WAIT_WHILE_TUMBLING
        if waited < _WAITS[self._looks]:
            return False
        if self._landing and flight.frames > 1 and not self.up_to_date:
            return True
        if quiet:
            return leads or not self.up_to_date
        return leads and waited > _WAITS[2]


def typical_size(dice: Sequence[Die]) -> float | None:
    """The size to search for next time, or None if these dice differ too much for one size to find them."""
    sizes = [die.size for die in dice]
    return median(sizes) if max(sizes) < 1.5 * min(sizes) else None
