"""Fetch labelled photos of dice from their public repositories, and mark the reader against them.

Needs git. Photos already in FOLDER are reused. Most state no licence: measure with them, but neither publish
them nor train on them. Exits 1 if any could not be had.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2

from benchmarks.photos.fetching import fetch
from benchmarks.photos.scoring import report
from benchmarks.photos.sources import SOURCES, load_sources
from pigtable.errors import PigtableError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.photos", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where photos are kept")
    parser.add_argument("--sources", type=Path, default=SOURCES, metavar="FILE", help="another list")
    parser.add_argument("--host", default="https://github.com", metavar="URL", help="a mirror")
    args = parser.parse_args(argv)
    sources = load_sources(args.sources)
    args.folder.mkdir(parents=True, exist_ok=True)
    for problem in fetch(sources, args.folder, args.host):
        print(f"Cannot fetch {problem}", file=sys.stderr)
    present = [source for source in sources if (args.folder / source.file).exists()]
    for line in report(present, args.folder):
        print(line, flush=True)
    print(f"These figures are of {len(present)} of the {len(sources)} photos.")
    return int(len(present) < len(sources))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    try:
        sys.exit(main())
    except (PigtableError, OSError) as error:
        sys.exit(str(error))
