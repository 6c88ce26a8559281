"""Every simulated mishap on many tables: `python -m benchmarks.mishaps FIRST_SEED TABLES`.

The physics films have no spoilt throws to judge, no palms and no darkness. This has.
"""

import argparse
from collections import Counter

import cv2

from pigtable.sim import Look, Mishap, Simulator
from pigtable.sim.mishaps import AWKWARD_THROWS, SPOILT_THROWS
from pigtable.vision import PossibleThrow, SpoiltThrow, Throw, TrayEvent
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.tracker import Tracker

_MAY_BE_ASKED_ABOUT = (Mishap.KNOCK, Mishap.CARRY)


def fault(mishap: Mishap, seed: int, reader: Reader) -> str | None:
    """What went wrong when a throw was followed by `mishap`, on this seed's table."""
    count = 2 if mishap is Mishap.STACKED else 1 + seed % 2
    camera, tracker = Simulator(seed, look=Look.random(seed)), Tracker(reader, count)

    def watch(frames_after: int) -> list[TrayEvent]:
        events = []
        while not camera.idle or (frames_after := frames_after - 1) >= 0:
            frame = camera.read()
            events += tracker.update(frame.image, frame.time)
        return events

    first = camera.throw(count=count)
    if (said := [(type(event), event.values) for event in watch(0)]) != [(Throw, first)]:
        return f"the plain throw {first} gave {said}"
    thrown = camera.act(mishap, first if mishap is Mishap.SAME_PLACE else None, count)
    said = [(type(event), event.values) for event in watch(15)]
    kinds = [kind for kind, _ in said]
    if mishap in AWKWARD_THROWS:
        right = said == [(Throw, thrown)]
    elif mishap in SPOILT_THROWS:
        right = kinds == [SpoiltThrow]
    else:
        right = not said or (mishap in _MAY_BE_ASKED_ABOUT and kinds == [PossibleThrow])
    return None if right else f"after {first}, {mishap} {thrown} gave {said}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("tables", type=int)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader, faults = Reader(), Counter[Mishap]()
    for seed in range(args.first, args.first + args.tables):
        for mishap in Mishap:
            if found := fault(mishap, seed, reader):
                faults[mishap] += 1
                print(f"table {seed}: {found}", flush=True)
    stories = args.tables * len(Mishap)
    print(
        f"{stories - faults.total()} of {stories} right",
        *(f"{kind}: {n}" for kind, n in faults.items()),
        sep="; ",
    )


if __name__ == "__main__":
    main()
