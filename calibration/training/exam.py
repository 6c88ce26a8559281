"""How the whole reader does on fresh renders: is its confidence true, and does it decline spoilt dice?

python -m calibration.training.exam [MODEL_FOLDER]
"""

import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import numpy as np

from calibration.training.chance import Array
from calibration.training.labels import BORDERLINE
from calibration.training.scenes import render_scene
from pigtable.resources import ASSETS
from pigtable.vision.judge import CONDITIONS, NO_NUMBER, OTHER_SHAPE
from pigtable.vision.reader import Reader

Claim: TypeAlias = tuple[float, bool]
_SEED, _SCENES = 2**31 + 1, 1500
_BANDS = (0, 0.5, 0.8, 0.95, 0.99, 1.001)


def _kind(die: Array) -> str | None:
    if die["value"] == OTHER_SHAPE:
        return "other shape"
    if die["condition"] == BORDERLINE:
        return None
    if doubt := CONDITIONS[int(die["condition"])]:
        return doubt.name.lower()
    return "no number" if die["value"] == NO_NUMBER else "numeral" if die["numeral"] else "pips"


def mark(
    reader: Reader, scenes: Iterable[tuple[Array, Array]]
) -> tuple[list[Claim], dict[str, Counter[str]]]:
    """Each confidence with whether it was right, and what became of each kind of die."""
    claims: list[Claim] = []
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for picture, labels in scenes:
        truths, answers = labels[labels["value"] > 0], {}
        for die in reader.find(picture):
            apart = np.hypot(truths["x"] - die.x, truths["y"] - die.y) / truths["size"]
            if not len(truths) or apart.min() > 0.45:
                claims.append((die.confidence, False))
                outcomes["not a top face"]["declined" if die.doubt else "misread"] += 1
                continue
            truth = truths[apart.argmin()]
            right = die.value == truth["value"]
            answers[int(apart.argmin())] = "declined" if die.doubt else "read" if right else "misread"
            if truth["condition"] != BORDERLINE or truth["value"] == OTHER_SHAPE:
                claims.append((die.confidence, right and truth["condition"] == 0))
        for index, truth in enumerate(truths):
            if truth["seen"] > 0.4 and (kind := _kind(truth)):
                outcomes[kind][answers.get(index, "not found")] += 1
    return claims, outcomes


def examine(reader: Reader) -> None:
    claims, outcomes = mark(reader, (render_scene(_SEED, number) for number in range(_SCENES)))
    for kind, counts in sorted(outcomes.items()):
        print(f"{kind}: " + ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    for low, high in itertools.pairwise(_BANDS):
        if band := [claim for claim in claims if low <= claim[0] < high]:
            claimed, right = np.mean(band, 0)
            print(f"{low:.2f} to {high:.2f}: {len(band)} dice, claimed {claimed:.3f}, right {right:.3f}")


if __name__ == "__main__":
    examine(Reader(model=Path(sys.argv[1]) if sys.argv[1:] else ASSETS / "model"))
