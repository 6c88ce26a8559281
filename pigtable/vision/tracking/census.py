"""When the reader searches the tray. It always searches all of it, and is by far the dearest step."""

import math
from collections.abc import Sequence

import cv2

from pigtable.vision.dice import Die, Image
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.history import History
from pigtable.vision.tracking.motion import TRACE
from pigtable.vision.tracking.thumbnail import ONE_DIE, Place, above, any_of, sides_apart, square, union
from pigtable.vision.tracking.timing import HANDLING, MOMENT, REST, TUMBLE


class Census:
    """Colour and motion only bring a search forward: whatever has changed is searched in the end."""

    def __init__(self, reader: DiceReader, history: History) -> None:
        self._reader, self._history = reader, history
        self.last = -math.inf
        self._unsearched = history.now.frame.blank()

    @property
    def up_to_date(self) -> bool:
        return not any_of(self._unsearched)

    def due(self, die_size: float, known: Sequence[Die]) -> bool:
        """Whether to search this frame. Call it once for each."""
        history, now = self._history, self._history.now
        if not now.still:
            self._unsearched |= now.changed
        if self.up_to_date:
            return False
        rolling = now.t - history.last_rolling < REST
        stopped_rolling = self.last <= history.last_rolling
        calm = now.t - history.last_moved > 2 * REST
        hand_left = self.last <= history.last_in_use < now.t - 2 * REST
        if not rolling and (stopped_rolling or calm or hand_left):
            return True
        if now.t - self.last > 2 * TUMBLE and now.t - history.last_quiet > TUMBLE:
            return True
        if now.t - self.last < MOMENT:
            return False
        # While one die spins on, a hand may come back for those that have stopped.
        since = now.t - (HANDLING if rolling else REST)
        side = die_size * now.frame.scale
        moving = cv2.dilate(union(step.changed for step in history.back_to(since)), square(side / 2))
        for die in known:
            moving[now.frame.window(die, 1)] = 255
        # Of a die of the table's own colour, only the pips and the outline show.
        filled = cv2.blur(cv2.subtract(now.foreground.things, moving), square(side / 2).shape)
        stopped = above(filled, 255 / 3)
        return any_of(stopped) and any_of(cv2.dilate(stopped, square(side / 2)) & self._unsearched)

    def look_again(self, place: Place) -> None:
        """A die has moved on from here, perhaps too little to show as motion."""
        self._unsearched[self._history.now.frame.window(place, 1)] = 255

    def take(self, image: Image, known: Sequence[Die], die_size: float | None) -> list[Die]:
        """The dice that are not `known`. With no `die_size`, every size is tried."""
        history, now = self._history, self._history.now
        self.last = now.t
        self._unsearched = now.frame.blank() if now.still else now.changed.copy()

        def wanted(spot: Spot) -> bool:
            # What moves as part of a hand is in it, or is a knuckle.
            in_hand = now.frame.share(now.changed & now.foreground.solid, spot, ONE_DIE) > TRACE
            return not in_hand and all(sides_apart(spot, die) > ONE_DIE for die in known)

        return self._reader.find(image, history.now.frame.region, die_size, wanted)
