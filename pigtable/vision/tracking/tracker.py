"""The tracker: frames in, one verdict for each throw out."""

import math
from collections.abc import Mapping
from statistics import median
from typing import Any

from pigtable.vision.dice import Image, Region
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.tracking.decision import Habits
from pigtable.vision.tracking.events import Activity, SpoiltThrow, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.scorer import Scorer
from pigtable.vision.tracking.status import StatusReporter
from pigtable.vision.tracking.thumbnail import Thumbnail
from pigtable.vision.tracking.timing import MOMENT, REST
from pigtable.vision.tracking.tray import Tray

# In seconds. Frames that come faster than this add cost and no evidence.
_SHORTEST_STEP = 0.045


class Tracker:
    """Scores each throw once. `count` is the number of dice in a throw, or None for any number.

    `count`, `region` and `die_size` may be changed at any time. `die_size` is also learned from each throw.
    Pieces that are not `cubes` are never taken to be cocked.
    """

    def __init__(
        self,
        reader: DiceReader,
        count: int | None = 1,
        region: Region | None = None,
        die_size: float | None = None,
        cubes: bool = True,
    ) -> None:
        self._reader = reader
        self.count, self.region, self.die_size = count, region, die_size
        self._view: tuple[tuple[int, ...], Region | None] | None = None
        self._scorer = Scorer(cubes)
        self.reset()

    @property
    def habits(self) -> Habits:
        """What answers have taught. Only `answer` changes it."""
        return self._scorer.habits

    @habits.setter
    def habits(self, habits: Habits) -> None:
        self._scorer.habits = habits

    @property
    def experience(self) -> dict[str, Any]:
        """What else earlier throws have taught, as JSON data. A clip needs it to replay alike."""
        return self._scorer.experience

    @experience.setter
    def experience(self, data: Mapping[str, Any]) -> None:
        self._scorer.experience = data

    def reset(self) -> None:
        """Start afresh: whatever lies in the tray now is not a throw. The table's habits are kept."""
        self.status = TrayStatus()
        self._tray: Tray | None = None
        self._time = -math.inf
        self._reporter = StatusReporter()

    def answer(self, was_throw: bool) -> None:
        """Say whether the dice of the latest `PossibleThrow`, or untumbled `Throw`, were thrown."""
        self._scorer.answer(was_throw)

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
            self._tray = Tray(self._reader, frame, image, self.die_size)
            return []
        tray = self._tray
        if not tray.now.still and t - tray.now.t < MOMENT + REST and frame.repeats(tray.now.frame):
            # A stalled camera repeats a frame, and a die in mid-air then seems to rest.
            return []
        tray.die_size = tray.die_size or self.die_size
        tray.update(frame, image, self.count)
        event = self._scorer.judge(tray, self.count)
        if event is None and self._reporter.lost_a_die(tray, self._scorer.waiting):
            event = SpoiltThrow(t=t, dice=(), image=image, expected=self.count)
        if isinstance(event, Throw):
            self.die_size = tray.die_size = median(die.size for die in event.dice)
        self.status = self._reporter.describe(tray, self._scorer.waiting, self.count, event)
        return [event] if event else []


def _within(region: Region | None, image: Image) -> Region:
    """The part of `region` inside the image; all of the image if that leaves nothing to look at."""
    height, width = image.shape[:2]
    if region is not None:
        left, top = max(region.x, 0), max(region.y, 0)
        right, bottom = min(region.x + region.width, width), min(region.y + region.height, height)
        if min(right - left, bottom - top) >= 16:
            return Region(left, top, right - left, bottom - top)
    return Region(0, 0, width, height)
