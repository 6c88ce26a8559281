"""Whether clips replay to the verdicts that they had: `python -m benchmarks.clips FIRST_SEED TABLES`.

Each table plays an evening with every simulated mishap, and keeps a clip of whatever it says or passes over.
The clips are exported as `pigtable misreads` does, and watched as `pigtable watch` does.
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2

from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import Clock, VirtualClock
from pigtable.app.devices import SimulatedFeed
from pigtable.match.commands import Access, Answer, Command, Sender
from pigtable.rules import Rules
from pigtable.sim import Look, Mishap, Simulator
from pigtable.store.pictures import Pictures, clip_of
from pigtable.vision import throws
from pigtable.vision.clips.clip import Judgement, load_clip
from pigtable.vision.setup.profile import Profile, Profiles
from pigtable.vision.setup.tray import TrayBounds

_VARIANTS = ("classic", "two-dice", "hog")
_HOST = Sender("host", Access.HOST)


class Replayed(NamedTuple):
    """What the table said after a `mishap`, or a plain throw, and what was said of its clip."""

    mishap: Mishap | None
    at_table: list[Judgement]
    again: list[Judgement]
    seconds: float
    megabytes: float


def evening(folder: Path, seed: int, acts: Sequence[Mishap | None]) -> Iterator[Replayed]:
    """Seeds take turns at the number of dice, and every other one has its tray marked."""
    rules = Rules(_VARIANTS[seed % 3], target=1000)
    count, luck = 1 + seed % 3, random.Random(seed)
    simulator = Simulator(seed, look=Look.random(seed))
    if seed % 2:
        Profiles(folder).save(Profile(simulator.name, TrayBounds(0.025, 0.04, 0.975, 0.96)))

    def open_feed(clock: Clock) -> SimulatedFeed:
        feed = SimulatedFeed(clock)
        feed.simulator = simulator
        return feed

    with assemble(Plan(open_feed, True, lambda _: None, VirtualClock(), data_dir=folder)) as app:
        assert app.camera is not None
        app.panel.start(rules, ("Ada", "Ben"))
        clips, match, kept = app.camera.clips, app.match, set[str]()
        for number, mishap in enumerate(acts):
            if mishap is None or (mishap is Mishap.STACKED and count == 1):
                simulator.throw(count=count)
            else:
                simulator.act(mishap, count=count)
            steps_after = 20
            while not simulator.idle or (steps_after := steps_after - 1):
                app.step()
            if match.snapshot.question:
                match.send(Command(_HOST, match.snapshot.revision, Answer(luck.random() < 0.7)))
            for offer in reversed(clips.offers()):
                if offer.key not in kept:
                    kept |= {offer.key} if offer.read is not None else set()
                    clips.keep_offered(offer.key)
            yield from _export_and_watch(folder, folder / f"report-{number}", mishap)


def _export_and_watch(folder: Path, out: Path, mishap: Mishap | None) -> Iterator[Replayed]:
    for picture in Pictures(folder).export(out):
        if (path := clip_of(picture)) and (clip := load_clip(path)):
            again = [Judgement.of(event) for event in throws(path, clip.conditions.count)]
            seconds, at_table = clip.shots[-1].t - clip.shots[0].t, [clip.verdict] if clip.verdict else []
            yield Replayed(mishap, at_table, again, seconds, path.stat().st_size / 1e6)
            if again == at_table:
                path.unlink()
    Pictures(folder).erase()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("tables", type=int)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the clips that differ here")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    results: list[Replayed] = []
    for seed in range(args.first, args.first + args.tables):
        mishaps = random.Random(seed).sample(list(Mishap), len(Mishap))
        acts = [act for index, mishap in enumerate(mishaps) for act in (None, mishap)[index % 3 > 0 :]]
        with tempfile.TemporaryDirectory() as scratch:
            for each in evening(args.keep / str(seed) if args.keep else Path(scratch), seed, acts):
                results.append(each)
                if each.again != each.at_table:
                    print(f"table {seed}, {each.mishap}: {each.at_table} became {each.again}", flush=True)
    kinds = Counter(
        "nothing" if not each.at_table else "unsure" if each.at_table[0].reason else "roll"
        for each in results
    )
    same = sum(each.again == each.at_table for each in results)
    print(f"{same} of {len(results)} clips replay to their verdict: {dict(kinds)}")
    for name in ("seconds", "megabytes"):
        sizes = sorted(getattr(each, name) for each in results)
        print(f"{name}: median {sizes[len(sizes) // 2]:.1f}, at most {sizes[-1]:.1f}")
    return same < len(results)


if __name__ == "__main__":
    raise SystemExit(main())
