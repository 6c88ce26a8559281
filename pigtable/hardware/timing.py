"""When each picture of a stream was taken, which is not when it arrived.

Wi-Fi may hold a stream up for seconds. TCP then delivers the pictures in a burst, unless the camera has
dropped some meanwhile.
"""

import math
from collections import deque
from collections.abc import Iterator
from statistics import median
from typing import Generic, TypeVar

T = TypeVar("T")

# All in seconds. A picture that comes this soon after it was due is on time.
_JITTER = 0.12
# How long a late picture waits to see whether a burst follows it.
_LOOK_AHEAD = 0.25
# The stream's rate is the median over the last few stretches of this length.
_STRETCH, _STRETCHES = 0.5, 7
# A camera's own timestamps are believed if they go forward by less than this.
_LONGEST_STATED_STEP = 10.0
# A stream that has been this far behind for this long is not going to catch up.
_BEHIND, _TIME_TO_CATCH_UP = 2.0, 4.0
# A stream's clock is run slightly fast, so that it creeps up to ours and never drifts behind.
_CATCHING_UP = 1.03


class Timing(Generic[T]):
    """Times pictures by the camera's timestamps if it gives any, and otherwise by the stream's usual rate."""

    def __init__(self) -> None:
        self.falling_behind = False
        """The pictures are old and staying so. Only a new connection will bring fresh ones."""
        self._waiting: deque[tuple[T, float, float | None]] = deque()
        self._intervals: deque[float] = deque(maxlen=_STRETCHES)
        self._stretch_began: float | None = None
        self._in_stretch = 0
        self._stated: float | None = None
        self._time = self._behind_since = self._burst_ended = -math.inf

    def add(self, picture: T, arrived: float, stated: float | None = None) -> list[tuple[T, float]]:
        """Take a picture, and the camera's timestamp. Return those whose time is now known, by our clock."""
        step = stated - self._stated if stated is not None and self._stated is not None else 0
        self._stated = stated
        self._waiting.append((picture, arrived, step if 0 < step < _LONGEST_STATED_STEP else None))
        self._measure_rate(arrived)
        timed = list(self._release(arrived))
        if arrived - self._time < _BEHIND or self._time == -math.inf:
            self._behind_since = math.inf
        else:
            self._behind_since = min(self._behind_since, arrived)
        self.falling_behind = arrived - self._behind_since > _TIME_TO_CATCH_UP
        return timed

    def _measure_rate(self, now: float) -> None:
        if self._stretch_began is None:
            self._stretch_began = now
            return
        self._in_stretch += 1
        if now - self._stretch_began >= _STRETCH:
            self._intervals.append((now - self._stretch_began) / self._in_stretch)
            self._stretch_began, self._in_stretch = now, 0

    def _release(self, now: float) -> Iterator[tuple[T, float]]:
        interval = median(self._intervals or [math.inf])
        while self._waiting:
            picture, arrived, stated_step = self._waiting[0]
            due = self._time + (stated_step or interval) * _CATCHING_UP if self._time > -math.inf else arrived
            if stated_step or arrived - due <= _JITTER:
                self._time = min(arrived, due)
            elif now - arrived < (len(self._waiting) - 2) * interval:
                # Those after it came faster than the camera takes them, so it was held up.
                self._time, self._burst_ended = due, now + interval / 2
            elif now - arrived < _LOOK_AHEAD:
                return
            elif arrived < self._burst_ended:
                # The tail of a burst with pictures missing may belong on either side of the gap.
                self._waiting.popleft()
                continue
            else:
                self._time = arrived
            self._waiting.popleft()
            yield picture, self._time
