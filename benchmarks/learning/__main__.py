"""Teach three examples of a face, and count how many of its others are then read.

Always on drawn dice; with FOLDER, as filled by `python -m benchmarks.photos FOLDER`, on real photos too.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.learning import real
from benchmarks.learning.drawn import PictureDie
from benchmarks.learning.tally import Sample, in_words, marked, taught
from benchmarks.photos.sources import load_sources
from pigtable.errors import PigtableError
from pigtable.resources import ASSETS
from pigtable.vision.learning.examples import VALUES
from pigtable.vision.learning.memory import MOST_EXAMPLES, Memory
from pigtable.vision.reader import Reader


def _throws(seed: int, each: int) -> list[Sample]:
    """The six faces in turn, `each` times over."""
    die, rng = PictureDie.random(seed), np.random.default_rng(seed)
    return [Sample(*die.thrown(value, rng), value) for _ in range(each) for value in VALUES]


def _drawn(seeds: range) -> Iterator[str]:
    own: Counter[str] = Counter()
    strangers: Counter[str] = Counter()
    for seed in seeds:
        throws = _throws(seed, 7)
        lessons, exam = throws[:18], throws[18:]
        own += marked(taught(lessons), exam)
        half = taught(each for each in lessons if each.value <= 3)
        strangers += marked(half, [each for each in exam if each.value > 3])
    yield f"drawn six-picture dice: {in_words(own)}"
    yield f"with three pictures taught, the others misread: {strangers['wrong']}/{strangers.total()}"


def _costs(seed: int) -> str:
    throws = [each for die in range(MOST_EXAMPLES // 24 + 2) for each in _throws(seed + die, 4)]
    with TemporaryDirectory() as folder:
        memory = Memory(path := Path(folder) / "faces.json")
        memory.learn("", [example for each in throws for example in each.examples()])
        exam, times = throws[-24:], [time.process_time()]
        marked(memory, exam)
        times.append(time.process_time())
        for key, each in enumerate(exam):
            memory.learn(str(key), each.examples())
        times.append(time.process_time())
        Memory(path)
        recall, learn, load = np.diff([*times, time.process_time()]) * 1e3 / (len(exam), len(exam), 1)
    return (
        f"CPU with {len(memory)} examples: recall {recall:.1f} ms, learn {learn:.1f} ms, load {load:.0f} ms"
    )


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.learning", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", metavar="FOLDER", help="where photos are kept")
    parser.add_argument("--dice", type=int, default=40, metavar="N", help="how many to draw")
    parser.add_argument("--seed", type=int, default=1000, help="of the first")
    parser.add_argument("--model", type=Path, default=ASSETS / "model", metavar="DIR", help="other weights")
    args = parser.parse_args(argv)
    if args.folder and not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    if args.dice:
        print(*_drawn(range(args.seed, args.seed + args.dice)), _costs(args.seed), sep="\n", flush=True)
    if args.folder:
        for line in real.report(load_sources(), args.folder, Reader(model=args.model)):
            print(line, flush=True)
    return 0


if __name__ == "__main__":
    cv2.setNumThreads(1)
    try:
        sys.exit(main())
    except (PigtableError, OSError) as error:
        sys.exit(str(error))
