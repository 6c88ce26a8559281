"""How often toy pigs are guessed right, on shapes that training never saw.

Simulated tosses go through the real tracker. Slanted renders and real cut-outs are read as single pictures.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np

from benchmarks.photos.sources import BESIDE_THE_CHECKOUT, load_sources
from calibration.pigs.scenes import render_scenes
from pigtable.sim import Look, Simulator
from pigtable.sim.pigs.resting import SHARES
from pigtable.vision.dice import Doubt
from pigtable.vision.images import load_photo
from pigtable.vision.pigs import MAY_TOUCH, POSITIONS, PigReader
from pigtable.vision.tracking.events import Throw, TrayEvent
from pigtable.vision.tracking.tracker import Tracker

_TOSSES_A_TABLE = 10
_BANDS = (0.5, 0.8, 0.95, 0.99, 1.0)
_LABELS = {"sider": "side", "sider-dot": "dot", "leaning-jowler": "jowler"}


def _watch(camera: Simulator, tracker: Tracker) -> list[TrayEvent]:
    """Everything that the tracker says of the queued toss, given a moment to make up its mind."""
    events: list[TrayEvent] = []
    while not camera.idle or tracker.status.in_flight:
        frame = camera.read()
        events += tracker.update(frame.image, frame.time)
    return events


def tosses(reader: PigReader, seeds: range) -> Iterator[str]:
    """Each table has its own pigs, cloth and hand. After its tosses comes one that is made to touch."""
    tally: Counter[str] = Counter()
    for seed in seeds:
        camera, tracker = (
            Simulator(seed, look=Look.random(seed), pigs=True),
            Tracker(reader, count=2, cubes=False),
        )
        for _ in range(_TOSSES_A_TABLE):
            thrown, events = camera.throw(count=2), _watch(camera, tracker)
            touch = max((reader.touching(event.image, event.dice) for event in events), default=0)
            right = [event.values for event in events] == [thrown] and touch < 0.5
            sure = len(events) == 1 and isinstance(events[0], Throw) and touch < MAY_TOUCH
            tally.update(tosses=1, once=len(events) == 1, right=right, sure=sure, fooled=sure and not right)
            if not right:
                seen = [(type(event).__name__, event.values) for event in events]
                yield f"table {seed}: {thrown} seen as {seen}"
        camera.throw_touching()
        events = _watch(camera, tracker)
        touch = max((reader.touching(event.image, event.dice) for event in events), default=0)
        slipped = touch < MAY_TOUCH and any(isinstance(event, Throw) for event in events)
        tally.update(touching=touch > 0.5, slipped=slipped)
    count = tally["tosses"]
    yield f"simulated tosses guessed right: {tally['right']}/{count} = {tally['right'] / count:.1%}"
    yield f"  one verdict for {tally['once']}; sure of {tally['sure']}, {tally['fooled']} of them wrong"
    yield f"  touching pairs guessed: {tally['touching']}/{len(seeds)}; scored as apart: {tally['slipped']}"


def renders(reader: PigReader, seed: int, count: int) -> Iterator[str]:
    """The training renderer's clutter, glare and slants, with other pigs that fall in the real shares."""
    shares = np.array(list(SHARES.values())) / sum(SHARES.values())
    marks: dict[str, list[bool]] = {}
    for picture, pigs in render_scenes([seed, 3], count, shares):
        found = reader.find(picture)
        for pig in pigs[pigs["seen"] > 0.9]:
            near = [die for die in found if np.hypot(die.x - pig["x"], die.y - pig["y"]) < 0.5 * pig["size"]]
            right = bool(near) and near[0].value == pig["value"]
            slant = next(most for most in (20, 45, 90) if np.degrees(pig["slant"]) <= most)
            keys = [f"camera up to {slant} degrees off overhead"]
            keys += [f"overhead {POSITIONS[pig['value'] - 1]}"] if slant == 20 else []
            keys += [f"confidence up to {next(b for b in _BANDS if die.confidence <= b)}" for die in near[:1]]
            for key in keys:
                marks.setdefault(key, []).append(right)
    yield "single pigs in hard renders:"
    for key in sorted(marks):
        yield f"  {key}: {fmean(marks[key]):.1%} of {len(marks[key])}"


def _guess(reader: PigReader, path: Path) -> str:
    image = load_photo(path).image
    pigs = [pig for pig in reader.read(image).dice if pig.doubt is not Doubt.MAYBE_NOT_A_DIE]
    if reader.touching(image, pigs) > 0.5:
        return "touching"
    return " ".join(POSITIONS[pig.value - 1] for pig in pigs) or "nothing"


def photos(reader: PigReader, folder: Path) -> Iterator[str]:
    sources = [source for source in load_sources() if (folder / source.file).exists()]
    if not sources:
        yield f"real photos: none in {folder}; python -m benchmarks.photos fetches them"
        return
    pigs, others = ([each for each in sources if (each.tier == "pigs") == want] for want in (True, False))
    pairs = [(_LABELS.get(pig.values, pig.values), _guess(reader, folder / pig.file)) for pig in pigs]
    yield f"real cut-outs guessed right: {sum(label == guess for label, guess in pairs)}/{len(pairs)}"
    yield from (
        f"  {pig.file}: {label}, guessed {guess}" for pig, (label, guess) in zip(pigs, pairs, strict=True)
    )
    fooled = [each.file for each in others if _guess(reader, folder / each.file) != "nothing"]
    yield f"real photos with no pig in which one was seen: {len(fooled)}/{len(others)} {' '.join(fooled)}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.pigs", description=__doc__)
    parser.add_argument("--seed", type=int, default=9000, help="the first table's")
    parser.add_argument("--tables", type=int, default=50, help=f"of {_TOSSES_A_TABLE} tosses each")
    parser.add_argument("--renders", type=int, default=1500)
    parser.add_argument("--photos", type=Path, default=BESIDE_THE_CHECKOUT, metavar="FOLDER")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader = PigReader()
    for report in (
        tosses(reader, range(args.seed, args.seed + args.tables)) if args.tables else (),
        renders(reader, args.seed, args.renders) if args.renders else (),
        photos(reader, args.photos),
    ):
        for line in report:
            print(line, flush=True)


if __name__ == "__main__":
    main()
