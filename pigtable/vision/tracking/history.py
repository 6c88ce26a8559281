"""The last few seconds of motion."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from pigtable.vision.judge import Spot
from pigtable.vision.tracking.background import Foreground
from pigtable.vision.tracking.motion import TRACE, Motion
from pigtable.vision.tracking.thumbnail import NEARBY, Place, Thumbnail, all_over, any_of
from pigtable.vision.tracking.timing import HANDLING, MOMENT, REST, STRAGGLER, TUMBLE

# In sides of a die: how far one flies in a second at most.
_TOP_SPEED = 60
# In seconds: how far back `revise` may reach. Older steps keep only their masks, which saves 5 MB.
REVISABLE = TUMBLE + MOMENT


@dataclass(frozen=True)
class Flight:
    """A run of frames in which something moved by itself. `length` is in sides of a die."""

    began: float
    ended: float
    length: float
    # From then on it was no larger than one die and its shadow.
    single_since: float

    @property
    def rolled(self) -> bool:
        """It went too far, for too long, to be a glimpse of a finger."""
        return self.length > NEARBY and self.ended - self.began > REST


class History:
    """Each frame's `Motion`, and the times of the last frames of some kinds."""

    def __init__(self, first: Thumbnail) -> None:
        blank = first.blank()
        self._steps = deque(
            [Motion(first, Foreground(blank, blank, blank, ~blank, blank), blank, blank, (), True, first.t)]
        )
        self._whole: deque[Thumbnail] = deque()
        # With any motion; with nothing rolling.
        self.last_moved = self.last_quiet = first.t
        # With something rolling; with a hand on the move; with a hand well inside the tray.
        self.last_rolling = self.last_hand = self.last_in_use = -math.inf

    @property
    def now(self) -> Motion:
        return self._steps[-1]

    def add(self, step: Motion) -> None:
        t = step.t
        if t - self.now.fresh_at > HANDLING:
            # A hand may have come and gone.
            step = replace(step, loose=())
        if not step.still:
            self.last_moved = t
        if step.rolling:
            self.last_rolling = t
        else:
            self.last_quiet = t
        if any_of(step.hand):
            self.last_hand = t
        if step.in_use:
            self.last_in_use = t
        self._steps.append(step)
        while len(self._steps) > 2 and t - self._steps[1].t > STRAGGLER:
            self._steps.popleft()
        if not self._whole or t > self._whole[-1].t:
            self._whole.append(step.frame)
        # The step before those that may be revised is compared with the first of them.
        while len(self._whole) > 2 and t - self._whole[1].t > REVISABLE:
            self._whole.popleft().drop_pixels()

    def revise(self, since: float, anew: Callable[[Motion], Motion]) -> None:
        """Put a better account in the place of each step since then."""
        steps = [self._steps.pop() for _ in list(self.back_to(since))[: len(self._steps) - 1]]
        for step in reversed(steps):
            self.add(anew(step))

    def back_to(self, t: float) -> Iterator[Motion]:
        """The newest first."""
        return takewhile(lambda step: step.t >= t, reversed(self._steps))

    def has_rested(self, since: float) -> bool:
        """Whether enough time and frames have passed to tell a die at rest from one that teeters."""
        frames = sum(1 for _ in self.back_to(since))
        return self.now.t - since >= (REST if frames > 2 else MOMENT)

    def handled(self, place: Place, since: float) -> bool:
        return any(step.frame.share(step.hand, place, 1) for step in self.back_to(since))

    def showed_empty(self, places: Sequence[Place], since: float) -> bool:
        """Whether any one frame since then shows bare table at all of these places."""
        return any(
            all(step.shows_bare(place) and step.hidden(place, 1 / 2) < TRACE for place in places)
            for step in self.back_to(since)
        )

    def longest_gap(self, start: float, end: float) -> float:
        """The longest time between these two in which the picture changed while no fresh frames came."""
        gaps = (
            step.t - before.fresh_at
            for before, step in pairwise(self._steps)
            if start < step.t <= end and not step.still
        )
        return max(gaps, default=0)

    def camera_moved(self, since: float) -> bool:
        """Whether the whole picture has kept changing since then, for longer than a lamp takes to switch."""
        return sum(a.t - b.t for a, b in pairwise(self.back_to(since)) if all_over(a.changed)) > MOMENT

    def flight_to(self, place: Place, since: float, until: float = math.inf) -> Flight | None:
        """Follow back something loose that was at `place` between these times."""
        path: list[tuple[float, Spot]] = []
        for step in (step for step in reversed(self._steps) if step.t <= until):
            later, there = path[-1] if path else (step.t, place)
            if (not path and step.t < since) or later - step.t > HANDLING:
                break
            nearest = min(step.loose, key=lambda spot: _distance(spot, there), default=None)
            reach = (later - step.t) * _TOP_SPEED * place.size
            if nearest and _distance(nearest, there) < nearest.size / 2 + reach:
                path.append((step.t, nearest))
            elif later - step.t > REST:
                break
        if not path:
            return None
        farthest = max(_distance(spot, place) + (spot.size - place.size) / 2 for _, spot in path)
        single = [t for t, _ in takewhile(lambda seen: seen[1].size < NEARBY * place.size, path)]
        return Flight(path[-1][0], path[0][0], farthest / place.size, min(single, default=path[0][0]))


def _distance(a: Place, b: Place) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)
