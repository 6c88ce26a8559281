"""Film seeded tables, and mark the tracker against what the physics says happened.

Prints each fault, the figures by kind of act, and the tracker's CPU time. Exits 1 unless 98% of throws are
scored within 0.5 s of rest, false rolls and silent misses together are at most 0.3% of throws, and at most
20% of fidgets are asked about. Only new films need MuJoCo.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

from benchmarks.blob_pass import blob_pass
from benchmarks.films.marking import Figures, Verdict
from benchmarks.films.watching import Viewing, watch_film
from benchmarks.photos.sources import BESIDE_THE_CHECKOUT, load_sources
from pigtable.errors import PigtableError
from pigtable.vision.images import load_photo


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.films", description=__doc__)
    parser.add_argument("first", type=int, metavar="FIRST", help="the first seed")
    parser.add_argument("count", type=int, metavar="COUNT", help="how many films, of 12 throws each")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where films are kept and reused")
    parser.add_argument("--farkle", action="store_true", help="film whole turns of Farkle")
    parser.add_argument("--jobs", type=int, default=2, metavar="N", help="films at once (default: 2)")
    parser.add_argument(
        "--photos",
        type=Path,
        default=BESIDE_THE_CHECKOUT,
        metavar="DIR",
        help="photos to time a blob pass on",
    )
    args = parser.parse_args()
    if args.first < 0 or min(args.count, args.jobs) < 1:
        parser.error("FIRST is 0 or more, and COUNT and --jobs are 1 or more")
    return args


def _cost(viewings: list[Viewing], photos: Path) -> str:
    files = [photos / source.file for source in load_sources() if source.is_timed]
    if all(file.exists() for file in files):
        unit, taken_on = blob_pass(load_photo(file).image for file in files), "the photos"
    else:
        unit, taken_on = fmean(viewing.blob_pass for viewing in viewings), "the films' own frames"
    frame = sum(viewing.tracking for viewing in viewings) / sum(viewing.frames for viewing in viewings)
    return (
        f"tracker {frame * 1e3:.2f} ms a frame = {frame / unit:.2f} blob passes "
        f"({unit * 1e3:.1f} ms on {taken_on})"
    )


def main() -> int:
    args, viewings = _arguments(), []
    args.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        for viewing in pool.map(
            partial(watch_film, args.folder, farkle=args.farkle), range(args.first, args.first + args.count)
        ):
            viewings.append(viewing)
            for mark in viewing.marks:
                if mark.verdict is not Verdict.RIGHT:
                    print(viewing.name, mark, flush=True)
    figures = Figures([mark for viewing in viewings for mark in viewing.marks])
    print(*figures.by_kind(), figures, _cost(viewings, args.photos), sep="\n")
    return int(not figures.meet_targets)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (PigtableError, OSError) as error:
        sys.exit(str(error))
