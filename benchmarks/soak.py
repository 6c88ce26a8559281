"""Simulated throws mixed with every mishap, through the real reader and tracker."""

import argparse
import random
import resource
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import cv2

from pigtable.sim import Look, Mishap, Simulator
from pigtable.sim.mishaps import DISTURBANCES, SPOILT_THROWS
from pigtable.vision.reader import Reader
from pigtable.vision.tracking import Throw, Tracker, TrayEvent

_THROWS_A_TABLE = 25
_MISHAP_SHARE = 0.4
_FRAME_RATES = (10, 15, 15, 15, 30)
# None is Hog, where each throw has any number of dice.
_COUNTS = (1, 1, 1, 2, 2, 2, 3, None)
_FAULTS = ("wrong", "doubled", "phantom", "missed")
_MOST_ASKED, _MOST_GROWTH_MB = 0.01, 10


@dataclass
class Tally:
    """How often each action (None is a clean throw) had each outcome."""

    outcomes: Counter[tuple[Mishap | None, str]] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    @property
    def faults(self) -> int:
        return sum(times for (_, outcome), times in self.outcomes.items() if outcome in _FAULTS)

    @property
    def clean_asked(self) -> float:
        clean = sum(times for (action, _), times in self.outcomes.items() if action is None)
        return self.outcomes[None, "asked"] / max(clean, 1)


def outcome_of(action: Mishap | None, thrown: list[int], events: list[TrayEvent]) -> str:
    rolls = [event.values for event in events if isinstance(event, Throw)]
    if rolls and (action in DISTURBANCES or action in SPOILT_THROWS):
        return "phantom"
    if rolls:
        return "doubled" if len(rolls) > 1 else "scored" if rolls[0] == thrown else "wrong"
    if events:
        return "asked"
    return "ignored" if action in DISTURBANCES else "missed"


def _actions_for(count: int | None) -> list[Mishap]:
    # With no count, dice thrown singly or a die too many or too few are simply another throw.
    needs_a_count = (Mishap.ONE_AT_A_TIME, Mishap.LOST, Mishap.SPARE)
    return [mishap for mishap in Mishap if count or mishap not in needs_a_count]


def play_table(tracker: Tracker, seed: int, throws: int, tally: Tally) -> None:
    """One set of dice, surface, hand and frame rate, all chosen by `seed`."""
    rng = random.Random(f"soak {seed}")
    count = rng.choice(_COUNTS)
    camera = Simulator(seed, fps=rng.choice(_FRAME_RATES), look=Look.random(seed))
    tracker.reset()
    tracker.count = count
    while throws:
        action = rng.choice(_actions_for(count)) if rng.random() < _MISHAP_SHARE else None
        dice = count or rng.randint(1, 10)
        thrown = camera.act(action, count=dice) if action else camera.throw(count=dice)
        throws -= bool(thrown)
        events: list[TrayEvent] = []
        while not camera.idle or tracker.status.in_flight:
            frame = camera.read()
            events += tracker.update(frame.image, frame.time)
        outcome = outcome_of(action, thrown, events)
        tally.outcomes[action, outcome] += 1
        if outcome in _FAULTS or (outcome == "asked" and action not in (*SPOILT_THROWS, Mishap.KNOCK)):
            said = "; ".join(f"{event.values} {getattr(event, 'reason', 'roll')}" for event in events)
            tally.notes.append(
                f"table {seed} at {frame.time:.1f} s, {action or 'throw'} {thrown}: {outcome} {said}"
            )


def _resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first table's seed; the next has one more")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    tracker, tally, memory = Tracker(Reader()), Tally(), []
    for table, done in enumerate(range(0, args.throws, _THROWS_A_TABLE)):
        play_table(tracker, args.seed + table, min(_THROWS_A_TABLE, args.throws - done), tally)
        memory.append(_resident_megabytes())
        while tally.notes:
            print(tally.notes.pop(0), flush=True)
    for action in (None, *Mishap):
        results = (
            f"{times} {outcome}" for (kind, outcome), times in tally.outcomes.items() if kind is action
        )
        print(f"{action or 'clean throw':<18} {', '.join(results)}")
    # The simulator's drawings differ in size from table to table, so compare typical figures.
    quarter = max(1, len(memory) // 4)
    early, late = median(memory[-3 * quarter :][:quarter]), median(memory[-quarter:])
    print(
        f"{args.throws} throws: {tally.faults} faults; asked about {tally.clean_asked:.2%} of clean throws; "
        f"memory {early:.0f} MB in the second quarter and {late:.0f} MB in the last; "
        f"{time.process_time():.0f} s of CPU"
    )
    return int(tally.faults > 0 or tally.clean_asked > _MOST_ASKED or late - early > _MOST_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
