"""What is going on in the tray between verdicts: what the screen shows, and whether a die has been lost."""

import math
from collections.abc import Sequence

from pigtable.vision.tracking.events import Activity, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.motion import TRACE
from pigtable.vision.tracking.timing import MOMENT, STRAGGLER, TUMBLE
from pigtable.vision.tracking.track import IN_SIGHT, MISSING, Track, TrackState
from pigtable.vision.tracking.tray import Tray


class StatusReporter:
    """Describes the tray. `waiting` are the dice that look thrown and have no verdict yet."""

    def __init__(self) -> None:
        self._last_rolled = -math.inf
        self._last_event: TrayEvent | None = None

    def lost_a_die(self, tray: Tray, waiting: Sequence[Track]) -> bool:
        """Whether something rolled across the tray, and no die came of it."""
        history, now = tray.history, tray.now
        things = (spot for spot in now.loose if now.frame.share(now.foreground.things, spot, 0.5) > TRACE)
        # Fingers may drum at the rim, but a thrown die crosses the middle.
        margin = min(now.frame.region[2:]) / 2
        crossing = (spot for spot in things if now.frame.is_inside(spot._replace(size=margin)))
        flights = (history.flight_to(spot._replace(size=tray.side), now.t) for spot in crossing)
        if any(flight and flight.rolled and flight.began > tray.settled for flight in flights):
            self._last_rolled = now.t
        if self._last_rolled <= tray.settled or waiting:
            self._last_rolled = -math.inf
        elif not now.in_use and now.t - max(self._last_rolled, history.last_moved - 2 * TUMBLE) > 2 * TUMBLE:
            self._last_rolled = -math.inf
            # A hand that is still at work is gathering dice, and the flight was a glimpse of it.
            found = tray.tracks(TrackState.LANDED) or now.t - history.last_hand < MOMENT
            return not found and bool(tray.tracks(*MISSING) or not tray.tracks(TrackState.LYING))
        return False

    def describe(
        self, tray: Tray, waiting: Sequence[Track], count: int | None, event: TrayEvent | None
    ) -> TrayStatus:
        """`event` is this frame's verdict, if it has one."""
        event = self._last_event = event or self._last_event
        t, history = tray.now.t, tray.history
        dice = tuple(track.die for track in tray.tracks(*IN_SIGHT) if track.plausible)
        # A die may roll on beside a moving hand, where it cannot be told apart.
        since = t - (TUMBLE if history.last_hand > t - MOMENT else MOMENT)
        # Whatever moves for longer than any die does, such as a moth, must not keep a Hold waiting.
        rolling = history.last_rolling > max(tray.settled, since) and t - history.last_quiet < STRAGGLER
        if waiting or rolling or any(track.landing.tumbled for track in tray.tracks(TrackState.SETTLING)):
            landed = (len(waiting), count) if count and 0 < len(waiting) < count else None
            return TrayStatus(Activity.ROLLING, dice, in_flight=True, landed=landed)
        hand = tray.now.shows_a_hand
        # A verdict is shown for a while before a hand in the tray is news.
        if hand and not (event and t - event.t < TUMBLE):
            return TrayStatus(Activity.HAND, dice)
        if event and event.dice and not dice and not hand:
            event = self._last_event = None
        if event is None:
            return TrayStatus(Activity.READY, dice)
        return TrayStatus(Activity.READ if isinstance(event, Throw) else Activity.NEEDS_A_LOOK, dice)
