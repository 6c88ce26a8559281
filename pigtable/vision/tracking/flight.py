"""Remembers small objects that moved clear of any hand, which is what tells a throw from a nudge."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from pigtable.vision.tracking.scene import Point

_MEMORY_SECONDS = 3.0
# A die may be out of sight for this long, and travel this many of its sides a second, on one path.
_LONGEST_GAP, _TOP_SPEED = 0.35, 35
# A tumble covers this many sides, or lasts this long, or makes up one with the other.
_FAR, _LONG = 1.8, 0.5


@dataclass(frozen=True)
class Path:
    """How a die came to where it is. `reach` is the furthest that it was from there, in sides."""

    glimpses: int = 0
    reach: float = 0.0
    start: float = math.inf
    end: float = -math.inf

    @property
    def tumbled(self) -> bool:
        """Further, or for longer, than tipping over takes."""
        return self.glimpses >= 2 and self.reach / _FAR + (self.end - self.start) / _LONG >= 1


class Flight:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, Sequence[Point]]] = deque()
        # When the present spell of loose motion began, and when it was last seen.
        self.began = self.last_seen = -math.inf
        # The longest path that ended clear of every shadow, where a finger cannot pass for a die.
        self.longest = Path()

    @property
    def under_way(self) -> bool:
        """Something has moved that no die at rest yet accounts for."""
        return bool(self._frames)

    @property
    def frames(self) -> int:
        return len(self._frames)

    def record(self, t: float, points: Sequence[Point], side: float, in_the_open: bool) -> None:
        if t - self.last_seen > _LONGEST_GAP:
            self.began = t
        self._frames.append((t, points))
        self.last_seen = t
        while t - self._frames[0][0] > _MEMORY_SECONDS:
            self._frames.popleft()
        if in_the_open:
            self.longest = max(self.longest, self.path_to(points[0], side), key=lambda path: path.reach)

    def clear(self) -> None:
        self._frames.clear()
        self.longest = Path()

    def path_to(self, place: Point, side: float) -> Path:
        """Follow the glimpses backwards from `place`."""
        path, point = Path(), place
        for t, points in reversed(self._frames):
            gap = path.start - t if path.glimpses else 0.0
            if gap > _LONGEST_GAP:
                break
            distance, nearest = min((math.dist(other, point), other) for other in points)
            if distance < side * (1.6 + _TOP_SPEED * min(gap, 0.15)):
                point = nearest
                reach = max(path.reach, math.dist(point, place) / side)
                path = Path(path.glimpses + 1, reach, t, max(path.end, t))
        return path
