"""Every simulated mishap on many tables: `python -m benchmarks.mishaps FIRST_SEED TABLES`.

The physics films have no spoilt throws to judge, no palms and no darkness. This has.
"""

import argparse
from collections import Counter
from enum import StrEnum

import cv2

from pigtable.sim import Look, Mishap, Simulator
from pigtable.sim.mishaps import AWKWARD_THROWS, SPOILT_THROWS
from pigtable.vision import SpoiltThrow, Throw, TrayEvent
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.tracker import Tracker

# No camera can tell these from a throw, or from a nudge.
_FOR_A_PERSON = (Mishap.KNOCK, Mishap.CARRY, Mishap.HAND_OVER, Mishap.TURN_OVER, Mishap.SHAKE)


class Mark(StrEnum):
    RIGHT = "right"
    ASKED = "asked about"
    WRONG = "wrong or silent"


def mark(events: list[TrayEvent], thrown: list[int], mishap: Mishap | None = None) -> Mark:
    """How well these events tell of a mishap, or of a plain throw."""
    rolls = [event.values for event in events if isinstance(event, Throw)]
    due = [thrown] if mishap is None or mishap in AWKWARD_THROWS else []
    if rolls not in ([], due) or (thrown and not events):
        return Mark.WRONG
    if mishap in SPOILT_THROWS:
        return Mark.RIGHT if [type(event) for event in events] == [SpoiltThrow] else Mark.ASKED
    return Mark.RIGHT if len(events) == len(rolls) or mishap in _FOR_A_PERSON else Mark.ASKED


def play(mishap: Mishap, seed: int, reader: Reader) -> tuple[Mark, str]:
    """The mark for a throw followed by `mishap` on this seed's table, and what was said."""
    count = 2 if mishap is Mishap.STACKED else 1 + seed % 2
    camera, tracker = Simulator(seed, look=Look.random(seed)), Tracker(reader, count)

    def watch(frames_after: int) -> list[TrayEvent]:
        events = []
        while not camera.idle or (frames_after := frames_after - 1) >= 0:
            frame = camera.read()
            events += tracker.update(frame.image, frame.time)
        return events

    thrown = camera.throw(count=count)
    if (result := mark(events := watch(6), thrown)) is Mark.RIGHT:
        thrown = camera.act(mishap, thrown if mishap in (Mishap.SAME_PLACE, Mishap.SHAKE) else None, count)
        result = mark(events := watch(15), thrown, mishap)
    return result, f"{mishap} {thrown} gave {[(type(event).__name__, event.values) for event in events]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("tables", type=int)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader, marks = Reader(), Counter[Mark]()
    for seed in range(args.first, args.first + args.tables):
        for mishap in Mishap:
            result, said = play(mishap, seed, reader)
            marks[result] += 1
            if result is not Mark.RIGHT:
                print(f"table {seed}, {result}: {said}", flush=True)
    print(f"Of {marks.total()}:", ", ".join(f"{marks[each]} {each}" for each in Mark))


if __name__ == "__main__":
    main()
