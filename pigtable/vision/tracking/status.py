"""What is going on in the tray between verdicts: what the screen shows, and whether a die has been lost."""

import math
from collections.abc import Sequence

from pigtable.vision.dice import Region
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.events import Activity, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.history import LOOK_BACK
from pigtable.vision.tracking.track import Track
from pigtable.vision.tracking.tray import Tray

# All in seconds. How long a die that has stopped takes to be found, and after how long it is given up.
_TO_BE_FOUND, _FOR_A_LOST_DIE = 0.15, 1.3
# Whatever moves for longer, such as a moth, must not keep a Hold waiting.
_LONGEST_TUMBLE = 4.0
# A verdict is shown for this long before a hand in the tray is news.
_SHOWN_FOR = 1.0


class Lookout:
    """`waiting` are the dice that look thrown and have no verdict yet."""

    def __init__(self) -> None:
        self._last_tumbled = self._last_rolled = -math.inf
        self._last_event: TrayEvent | None = None

    def lost_a_die(self, tray: Tray, waiting: Sequence[Track]) -> bool:
        """Something rolled across the tray, and no die came of it."""
        history, now = tray.history, tray.now
        things = (spot for spot in now.loose if now.frame.share(now.foreground.things, spot, 0.5) > 0.1)
        flights = (history.flight_to(spot._replace(size=tray.die_size), now.t) for spot in things)
        if any(flight and flight.rolled and flight.began > history.settled for flight in flights):
            self._last_rolled = now.t
        if self._last_rolled <= history.settled or waiting:
            self._last_rolled = -math.inf
        elif now.t - max(self._last_rolled, history.last_moved - _FOR_A_LOST_DIE) > _FOR_A_LOST_DIE:
            self._last_rolled = -math.inf
            # A hand that is still at work is gathering dice, and the flight was a glimpse of it.
            found = any(track.landed for track in tray.new) or now.t - history.last_hand < _TO_BE_FOUND
            return not found and bool(tray.missing or not tray.old)
        return False

    def describe(
        self, tray: Tray, waiting: Sequence[Track], count: int | None, event: TrayEvent | None
    ) -> TrayStatus:
        """`event` is this frame's verdict, if it has one."""
        event = self._last_event = event or self._last_event
        t, history = tray.now.t, tray.history
        dice = tuple(track.die for track in tray.lying if track.plausible)
        # Fingertips that have just come over the edge also seem loose.
        if any(_is_inside(spot, tray.now.frame.region) for spot in tray.now.loose):
            self._last_tumbled = t
        # A die may roll on beside a moving hand, where it cannot be told apart.
        since = t - (LOOK_BACK if history.last_hand > t - _TO_BE_FOUND else _TO_BE_FOUND)
        loose = self._last_tumbled > max(history.settled, since)
        if waiting or tray.last_restless == t or (loose and t - history.last_quiet < _LONGEST_TUMBLE):
            landed = (len(waiting), count) if count and 0 < len(waiting) < count else None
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
