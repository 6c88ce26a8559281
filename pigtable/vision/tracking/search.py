"""When and where the reader searches. It is by far the dearest step."""

import math
from collections.abc import Sequence

import cv2

from pigtable.vision.dice import Die, Image
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.history import History
from pigtable.vision.tracking.thumbnail import ONE_DIE, Mask, despeckled, sides_apart, square, union
from pigtable.vision.tracking.track import Track

# Seconds between searches, and for how long a place is searched after something moved there.
_EVERY, _AFTER = 0.19, 0.7


class Search:
    def __init__(self, reader: DiceReader, history: History) -> None:
        self._reader, self._history = reader, history
        self.last = self._last_thorough = -math.inf

    def run(
        self, image: Image, tracks: Sequence[Track], die_size: float, *, urgent: bool, lost: bool
    ) -> list[Die]:
        """The dice that lie still and are not among `tracks`, if it is time to look.

        It is `urgent` when something has just stopped. If a die is `lost`, one last search tries every size.
        """
        history, now = self._history, self._history.now
        calm = now.t - history.last_moved
        first = self.last == -math.inf
        thorough = first or (lost and calm > _EVERY and self._last_thorough <= history.last_moved)
        # While all that is not table is a hand, there is little to find.
        pause = _EVERY if now.shows_things(die_size) else 2 * _EVERY
        just_still = 0 < calm < _EVERY and self.last <= history.last_moved
        if not thorough and (calm > _AFTER or not (urgent or just_still or now.t - self.last > pause)):
            return []
        self.last = now.t
        where = stirred = union(step.changed for step in history.back_to(now.t - _AFTER))
        if thorough:
            self._last_thorough = now.t
        else:
            where = self._unexplained(stirred, tracks, die_size)
        if not first and not cv2.countNonZero(where):
            return []

        def wanted(spot: Spot) -> bool:
            new = all(sides_apart(spot, track.die) > ONE_DIE for track in tracks if track.in_place)
            still = now.frame.share(now.changed, spot, 0.4) < 0.15
            return new and still and (first or now.frame.share(stirred, spot, 1) > 0)

        region = now.frame.region if thorough else now.frame.region_of(where, 1.5 * die_size)
        return self._reader.find(image, region, None if thorough else die_size, wanted)

    def _unexplained(self, stirred: Mask, tracks: Sequence[Track], die_size: float) -> Mask:
        """What has lately moved, is now still, and is neither table nor a known die."""
        now = self._history.now
        lately = cv2.dilate(stirred, square(0.3 * die_size * now.frame.scale))
        where = despeckled(now.foreground.things | now.foreground.solid)
        # A die may come to lie just as a missing one does in the remembered view.
        for track in tracks:
            where[now.frame.window(track.die, 0.7 if track.in_place else 0.3)] = 0 if track.in_place else 255
        where &= lately & ~now.hand
        # Or be of the table's own colour.
        for step in self._history.back_to(now.t - _EVERY):
            for spot in step.loose:
                where[now.frame.window(spot, 0.3)] = 255
        return where
