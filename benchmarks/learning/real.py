"""Learning on real photos.

The photos' labels give no positions, so faces.csv roughly marks each odd face: model-labelled, as shares of
the photo's width. Faces of one set with the same name look alike.
"""

import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

from benchmarks.learning.tally import Sample, in_words, marked, taught
from benchmarks.photos.scoring import outcome
from benchmarks.photos.sources import Source
from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.images import load_photo
from pigtable.vision.learning.memory import Memory
from pigtable.vision.learning.reader import LearningReader
from pigtable.vision.reader import Reader

MARKS = Path(__file__).with_name("faces.csv")
_DRAWS = 10
Faces = dict[str, list[Sample]]


def marked_sets(folder: Path, marks: Path) -> dict[str, Faces]:
    """Each set's odd faces, where the marks put them."""
    photo = cache(lambda name: load_photo(folder / name).image)
    sets: dict[str, Faces] = defaultdict(lambda: defaultdict(list))
    with marks.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            if (folder / row["file"]).exists():
                image = photo(row["file"])
                x, y, size = (float(row[column]) * image.shape[1] for column in ("x", "y", "size"))
                sample = Sample(image, Die(1, x, y, size, 0, Doubt.UNCLEAR), int(row["value"]))
                sets[row["file"].rsplit("-", 1)[0]][row["face"]].append(sample)
    return sets


def _as_found(faces: Faces, reader: Reader) -> Faces:
    """Where the reader itself puts those that it finds, with its answer withheld."""
    seen: dict[int, Sequence[Die]] = {}

    def dice_at(image: Image, mark: Die) -> list[Die]:
        if id(image) not in seen:
            seen[id(image)] = reader.read(image).dice
        return [
            die for die in seen[id(image)] if abs(complex(die.x - mark.x, die.y - mark.y)) < mark.size / 2
        ]

    return {
        name: [
            Sample(image, replace(die, doubt=Doubt.UNCLEAR), value)
            for image, mark, value in samples
            for die in dice_at(image, mark)[:1]
        ]
        for name, samples in faces.items()
    }


def _trials(title: str, faces: Faces) -> Iterator[str]:
    """Each face with four or more samples is taught alone, from up to ten different threes."""
    own: Counter[str] = Counter()
    strangers: Counter[str] = Counter()
    for name, samples in faces.items():
        threes = list(combinations(range(len(samples)), 3)) if len(samples) > 3 else []
        tally: Counter[str] = Counter()
        for three in random.Random(0).sample(threes, min(_DRAWS, len(threes))):
            memory = taught(samples[index] for index in three)
            tally += marked(memory, [each for index, each in enumerate(samples) if index not in three])
            others = [each for face in faces.values() for each in face if each.value != samples[0].value]
            strangers += marked(memory, others)
        if tally:
            yield f"  {name}, {len(samples)} faces: {in_words(tally)}"
        own += tally
    yield f"{title}: {in_words(own)}; untaught faces misread: {strangers['wrong']}/{strangers.total()}"


def _top_tier(sources: Sequence[Source], folder: Path, reader: Reader, memory: Memory) -> str:
    learning, changes = LearningReader(reader, memory), Counter[tuple[str, str]]()
    for source in sources:
        if source.tier == "top" and (folder / source.file).exists():
            image = load_photo(folder / source.file).image
            changes[
                outcome(reader.read(image), source.faces), outcome(learning.read(image), source.faces)
            ] += 1
    exact = [sum(n for change, n in changes.items() if change[when] == "exact") for when in (0, 1)]
    lost = sum(n for (before, after), n in changes.items() if before != after != "exact")
    return (
        f"top tier, {changes.total()} photos: {exact[0]} exact untaught, {exact[1]} taught, {lost} made worse"
    )


def report(sources: Sequence[Source], folder: Path, reader: Reader, marks: Path = MARKS) -> Iterator[str]:
    sets = marked_sets(folder, marks)
    for name, faces in sets.items():
        found = _as_found(faces, reader)
        counts = [sum(map(len, each.values())) for each in (found, faces)]
        yield from _trials(f"{name}, the {counts[0]} of {counts[1]} that the reader finds", found)
    every_face = taught(each for faces in sets.values() for samples in faces.values() for each in samples[:3])
    yield _top_tier(sources, folder, reader, every_face)
