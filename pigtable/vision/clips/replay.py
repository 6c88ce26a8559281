"""Showing a clip to a new tracker that knows what the table's knew."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pigtable.vision.clips.clip import Clip, ClipError, Conditions, Judgement
from pigtable.vision.learning.examples import PIG_SPAN
from pigtable.vision.learning.memory import Memory
from pigtable.vision.learning.reader import LearningReader
from pigtable.vision.pigs import PigReader
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.decision import Habits
from pigtable.vision.tracking.events import TrayEvent
from pigtable.vision.tracking.tracker import Tracker


def replay(
    clip: Clip, count: int | None = None, go_on: Callable[[], bool] = lambda: True
) -> Iterator[TrayEvent]:
    """The clip's events, timed from its start. With no `count`, the table's own is used.

    `go_on` is asked before each frame, and may wait.
    """
    known, start = clip.conditions, clip.shots[0].t
    memory = Memory(guessing=known.pigs, span=PIG_SPAN if known.pigs else 1)
    memory.examples = known.taught
    reader = LearningReader(PigReader() if known.pigs else Reader(), memory)
    tracker = Tracker(reader, count or known.count, known.region, cubes=not known.pigs)
    _teach(tracker, known)
    for index, (t, image) in enumerate(clip.frames()):
        if not go_on():
            return
        for event in tracker.update(image, t):
            if index >= clip.warm_up:
                yield replace(event, t=event.t - start)


def gives_its_verdict(clip: Clip, go_on: Callable[[], bool]) -> bool:
    said = [Judgement.of(event) for event in replay(clip, go_on=go_on)]
    return said == ([clip.verdict] if clip.verdict else [])


def _teach(tracker: Tracker, known: Conditions) -> None:
    try:
        tracker.die_size = known.die_size
        tracker.habits = Habits.from_data(known.habits) if known.habits else Habits()
        tracker.experience = known.experience
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ClipError(
            "What the table knew cannot be read from the clip. Upgrade, or copy it again."
        ) from None
