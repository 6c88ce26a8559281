"""The queue between a live camera and whatever reads its frames, which may be slower."""

import math
import threading
from collections import deque
from collections.abc import Callable
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# All in seconds. Frames closer than this add cost and no evidence, so about 15 a second are kept.
SHORTEST_STEP = 0.045
# The longest step that skipping may leave: where nothing moves, and in a hurry where something does.
STILL_STEP, HURRIED_STEP = 0.21, 0.17
# How long a frame waits before the queue hurries: for a reader that is catching up, and one that cannot.
_HURRY_AFTER, _HURRY_SLOW_READER_AFTER = 1.0, 0.2
# And before it gives up all but the moments of rest.
LONGEST_WAIT = 2.5
# A reader is slow if it has taken longer than this over most of its last few frames.
_SLOW, _FRAMES_TIMED = 1 / 15, 9
# Dice can be read from this many frames, once everything has stopped.
_FRAMES_OF_REST = 3
# A Pi Zero 2 W can spare this, which is 3.5 s at 640x480.
_MOST_BYTES = 48_000_000


class _Entry(NamedTuple):
    time: float
    queued: float
    size: int
    # How many frames in a row, ending with this one, have shown no movement.
    still_for: int


class Backlog(Generic[T]):
    """Frames in order, for one thread to `put` and another to `take`.

    A reader that falls behind first loses frames in which nothing moves, then every other frame, and at last
    all but those in which things have just come to rest. The frames' times show it each gap.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._waiting: deque[tuple[_Entry, T]] = deque()
        self._lock = threading.Lock()
        self._newest = self._taken = -math.inf
        self._still_for = 0
        self._busy_since: float | None = None
        self._was_slow: deque[bool] = deque(maxlen=_FRAMES_TIMED)

    def __len__(self) -> int:
        return len(self._waiting)

    def wants(self, time: float) -> bool:
        """Whether a frame taken at `time` is far enough from the last to be worth preparing."""
        return not 0 <= time - self._newest < SHORTEST_STEP

    def put(self, frame: T, time: float, size: int, *, still: bool) -> None:
        """Add a frame of `size` bytes, which is `still` if nothing has moved since the one before."""
        with self._lock:
            self._newest, self._still_for = time, self._still_for + 1 if still else 0
            self._waiting.append((_Entry(time, self._clock(), size, self._still_for), frame))
            if self._overfull(math.inf):
                self._thin()
            if self._overfull(LONGEST_WAIT):
                self._keep_only_rests()

    def take(self) -> T | None:
        """The next frame worth reading, or None if none is waiting. Call again as soon as it is read."""
        with self._lock:
            now = self._clock()
            if self._busy_since is not None:
                self._was_slow.append(now - self._busy_since > _SLOW)
            self._busy_since = now if self._waiting else None
            if not self._waiting:
                return None
            entry, frame = self._waiting.popleft()
            while self._waiting and self._may_skip(entry, self._waiting[0][0]):
                entry, frame = self._waiting.popleft()
            self._taken = entry.time
            return frame

    def _may_skip(self, entry: _Entry, following: _Entry) -> bool:
        step = following.time - self._taken
        if entry.still_for and following.still_for:
            return step <= STILL_STEP
        patience = _HURRY_SLOW_READER_AFTER if sum(self._was_slow) > _FRAMES_TIMED / 2 else _HURRY_AFTER
        return step <= HURRIED_STEP and self._clock() - entry.queued > patience

    def _overfull(self, seconds: float) -> bool:
        waited = self._clock() - self._waiting[0][0].queued
        return waited > seconds or sum(entry.size for entry, _ in self._waiting) > _MOST_BYTES

    def _thin(self) -> None:
        """Large frames fill the memory early, so skip now those that a hurry would skip later."""
        kept, last = [], self._taken
        for (entry, frame), (following, _) in pairwise(self._waiting):
            if following.time - last > HURRIED_STEP:
                kept.append((entry, frame))
                last = entry.time
        self._waiting = deque([*kept, self._waiting[-1]])

    def _keep_only_rests(self) -> None:
        """One long gap, since a tumble seen in snatches can pass for a hand's work, and the reverse."""
        newest = self._waiting.pop()
        self._waiting = deque(each for each in self._waiting if 0 < each[0].still_for <= _FRAMES_OF_REST)
        self._waiting.append(newest)
        while len(self._waiting) > 1 and self._overfull(2 * LONGEST_WAIT):
            self._waiting.popleft()
