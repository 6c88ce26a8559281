"""The tracker: frames in, one verdict for each throw out."""

import math
from statistics import median

from pigtable.vision.dice import Image, Region
from pigtable.vision.judge import Spot
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.events import Activity, SpoiltThrow, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.history import LOOK_BACK
from pigtable.vision.tracking.referee import Referee
from pigtable.vision.tracking.thumbnail import Thumbnail
from pigtable.vision.tracking.tray import Tray

# All in seconds. Frames that come faster than this add cost and no evidence.
_SHORTEST_STEP = 0.045
# How long a die that has stopped rolling takes to be found, and after how long it is given up.
_TO_BE_FOUND, _FOR_A_LOST_DIE = 0.15, 1.3
# Whatever moves for longer, such as a moth, must not keep a Hold waiting.
_LONGEST_TUMBLE = 4.0
# A verdict is shown for this long before a hand in the tray is news.
_SHOWN_FOR = 1.0


class Tracker:
    """Scores each throw once. `count` is the number of dice in a throw, or None for any number.

    `count`, `region` and `die_size` may be changed at any time. `die_size` is also learned from each throw.
    """

    def __init__(
        self,
        reader: Reader,
        count: int | None = 1,
        region: Region | None = None,
        die_size: float | None = None,
    ) -> None:
        self._reader = reader
        self.count, self.region, self.die_size = count, region, die_size
        self._view: tuple[tuple[int, ...], Region | None] | None = None
        self._referee = Referee()
        self.reset()

    def reset(self) -> None:
        """Start afresh: whatever lies in the tray now is not a throw. The table's habits are kept."""
        self.status = TrayStatus()
        self._tray: Tray | None = None
        self._time = self._last_tumbled = self._last_rolled = -math.inf
        self._last_event: TrayEvent | None = None

    def answer(self, was_throw: bool) -> None:
        """Say whether the dice of the latest `PossibleThrow`, or untumbled `Throw`, were thrown."""
        self._referee.answer(was_throw)

    def update(self, image: Image, t: float) -> list[TrayEvent]:
        """Take the next frame, with the source's timestamp in seconds."""
        if t < self._time or self._view != (image.shape, self.region):
            self.reset()
            self._view = (image.shape, self.region)
        if t - self._time < _SHORTEST_STEP:
            return []
        self._time = t
        frame = Thumbnail(image, _within(self.region, image), t)
        if frame.dark:
            self.status = TrayStatus(Activity.TOO_DARK)
            return []
        if self._tray is None:
            self._tray = Tray(self._reader, frame, image)
            return []
        tray = self._tray
        tray.die_size = self.die_size or tray.die_size
        tray.update(frame, image)
        event = self._referee.judge(tray, image, self.count) or self._lost_die(tray, image)
        if isinstance(event, Throw):
            self.die_size = median(die.size for die in event.dice)
        self._last_event = event or self._last_event
        self.status = self._describe(tray)
        return [event] if event else []

    def _lost_die(self, tray: Tray, image: Image) -> SpoiltThrow | None:
        """Something rolled across the tray, and no die came of it."""
        history, now = tray.history, tray.now
        things = (spot for spot in now.loose if now.frame.share(now.foreground.things, spot, 0.5) > 0.1)
        flights = (history.flight_to(spot._replace(size=tray.die_size), now.t) for spot in things)
        if any(flight and flight.rolled and flight.began > history.settled for flight in flights):
            self._last_rolled = now.t
        if self._last_rolled <= history.settled or self._referee.waiting:
            self._last_rolled = -math.inf
        elif now.t - max(self._last_rolled, history.last_moved - _FOR_A_LOST_DIE) > _FOR_A_LOST_DIE:
            self._last_rolled = -math.inf
            # A hand that is still at work is gathering dice, and the flight was a glimpse of it.
            found = any(track.landed for track in tray.new) or now.t - history.last_hand < _TO_BE_FOUND
            if not found and (tray.missing or not tray.old):
                return SpoiltThrow(t=now.t, dice=(), image=image, expected=self.count)
        return None

    def _describe(self, tray: Tray) -> TrayStatus:
        t, history, event, waiting = tray.now.t, tray.history, self._last_event, self._referee.waiting
        dice = tuple(track.die for track in tray.lying if track.plausible)
        # Fingertips that have just come over the edge also seem loose.
        if any(_is_inside(spot, tray.now.frame.region) for spot in tray.now.loose):
            self._last_tumbled = t
        # A die may roll on beside a moving hand, where it cannot be told apart.
        since = t - (LOOK_BACK if history.last_hand > t - _TO_BE_FOUND else _TO_BE_FOUND)
        loose = self._last_tumbled > max(history.settled, since)
        if waiting or tray.last_restless == t or (loose and t - history.last_quiet < _LONGEST_TUMBLE):
            landed = (len(waiting), self.count) if self.count and 0 < len(waiting) < self.count else None
            return TrayStatus(Activity.ROLLING, dice, in_flight=True, landed=landed)
        hand = tray.now.foreground.arms.any() or history.last_hand == t
        if hand and not (event and t - event.t < _SHOWN_FOR):
            return TrayStatus(Activity.HAND, dice)
        if event and event.dice and not dice and not hand:
            event = self._last_event = None
        if event is None:
            return TrayStatus(Activity.READY, dice)
        return TrayStatus(Activity.READ if isinstance(event, Throw) else Activity.NEEDS_A_LOOK, dice)


def _is_inside(spot: Spot, region: Region) -> bool:
    x, y = spot.x - region.x, spot.y - region.y
    return min(x, y, region.width - x, region.height - y) > spot.size / 2


def _within(region: Region | None, image: Image) -> Region:
    """The part of `region` inside the image; all of the image if that leaves nothing to look at."""
    height, width = image.shape[:2]
    if region is not None:
        left, top = max(region.x, 0), max(region.y, 0)
        right, bottom = min(region.x + region.width, width), min(region.y + region.height, height)
        if min(right - left, bottom - top) >= 16:
            return Region(left, top, right - left, bottom - top)
    return Region(0, 0, width, height)
