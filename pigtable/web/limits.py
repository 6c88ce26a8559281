"""How much the server takes on. Each figure is well above what a class of forty brings."""

import time
from collections.abc import Callable
from typing import NamedTuple

# Well below the 1,024 files that a service may hold open, so that the table can always save a move.
MOST_CONNECTIONS = 600
MOST_PAGES = 150
MOST_PAGES_A_DEVICE = 6
MOST_DEVICES = 400
MOST_MESSAGE_BYTES = 32_768
MOST_UNSENT = 1000
MOST_ASKS = 8
# So that one turn of the table's loop never has more than this to do for phones.
MOST_ACTIONS_AT_ONCE = 12

IDLE_SECONDS = 10.0
REQUEST_SECONDS = 120.0
STALL_SECONDS = 15.0
ASK_SECONDS = 120.0
# After this long, a name is free again whose phone has stayed away, or whose player was removed.
HOLD_SECONDS = 12 * 3600.0


class Rate(NamedTuple):
    burst: int
    a_second: float


MESSAGES = Rate(60, 20)  # from one device
STORED_ACTIONS = Rate(
    10, 0.1
)  # of one player's actions that are seldom needed, and that the table must store
REQUESTS = Rate(5000, 100)  # from one address, which a school may share among all its tablets
ARRIVALS = Rate(200, 1)  # of new devices, in all
WRONG_CODES = Rate(10, 1 / 6)  # from one address
ALL_WRONG_CODES = Rate(60, 1)

# For the phone that is the camera. Its page sends at most 21 pictures a second, of about 50 kB.
MOST_CAMERA_CONNECTIONS = 48  # each holds a quarter of a megabyte, for TLS
MOST_CAMERA_CONNECTIONS_AN_ADDRESS = 16
MOST_POST_BYTES = 2_000_000
MOST_PICTURES_A_POST = 30
MOST_PIXELS = 1920 * 1080
PICTURE_SIDES = range(64, 2561)
POSTS = Rate(100, 40)
PICTURES = Rate(200, 30)
# After this long without a picture, another phone may be the camera.
CAMERA_GONE_SECONDS = 6.0

_MOST_REMEMBERED = 2000


class RateLimit:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def left(self, key: str = "") -> float:
        burst, a_second = self._rate
        tokens, then = self._buckets.get(key, (burst, self._clock()))
        return min(burst, tokens + (self._clock() - then) * a_second)

    def spend(self, key: str = "") -> bool:
        """False, and nothing is spent, if it has run out."""
        if (left := self.left(key)) < 1:
            return False
        self._buckets.pop(key, None)
        self._buckets[key] = left - 1, self._clock()
        if len(self._buckets) > _MOST_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return True
