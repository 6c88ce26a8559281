"""The list of photos: where each comes from, and what it shows."""

import csv
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).with_name("sources.csv")
BESIDE_THE_CHECKOUT = Path(__file__).resolve().parents[3] / "shared" / "dice" / "photos"


@dataclass(frozen=True)
class Source:
    """`label_by` is `source` where the label is the repository's own, and `model` where model-labelled."""

    file: str
    values: str
    tier: str
    label_by: str
    repo: str
    commit: str
    path: str
    licence: str
    notes: str

    @property
    def faces(self) -> list[int]:
        """A toy pig's label is the way it lies, so it has none."""
        return [int(word) for word in self.values.split() if word.isdigit()]

    @property
    def is_timed(self) -> bool:
        return self.tier in ("top", "oblique")


def load_sources(path: Path = SOURCES) -> list[Source]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Source(**row) for row in csv.DictReader(file)]
