"""The reader's answers, marked against the labels."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.blob_pass import blob_pass
from benchmarks.photos.sources import Source
from pigtable.vision.dice import Reading
from pigtable.vision.images import load_photo
from pigtable.vision.reader import Reader

_COUNTS = range(1, 11)


def outcome(reading: Reading, faces: list[int]) -> str:
    if reading.status == ("ok" if faces else "empty") and reading.values == faces:
        return "exact"
    return "wrong" if reading.status == "ok" else "declined"


def report(sources: list[Source], folder: Path) -> Iterator[str]:
    """Each miss, and then the figures. Top photos are also read with a true count and false ones."""
    reader, seconds, passes = Reader(), [], []
    tiers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    fooled: list[bool] = []
    for source in sources:
        image, count = load_photo(folder / source.file).image, len(source.faces)
        start = time.thread_time()
        readings = {source.tier: reader.read(image)}
        if source.is_timed:
            seconds.append(time.thread_time() - start)
            passes.append(blob_pass([image]))
        if source.tier == "top":
            fooled += [reader.read(image, n).status == "ok" for n in (count - 1, count + 1) if n in _COUNTS]
            if count in _COUNTS:
                readings["top, count known"] = reader.read(image, count)
        for tier, reading in readings.items():
            tiers[tier][result := outcome(reading, source.faces)] += 1
            if result != "exact":
                yield f"{tier}: {source.file} {result}: {reading.values}, label {source.values or 'none'}"
    for tier, counts in tiers.items():
        yield f"{tier}: {counts['exact']}/{counts.total()} exact, {counts['wrong']} wrong"
    yield f"false count accepted: {sum(fooled)}/{len(fooled)}"
    if seconds:
        photo, unit = fmean(seconds), fmean(passes)
        yield f"Reader.read {photo * 1e3:.1f} ms a photo = {photo / unit:.2f} blob passes"
