"""From the judge's chance to a true one. The judge claims too much of the spots that the finder picks out."""

import json
import math
from operator import mul
from pathlib import Path
from typing import NamedTuple, Self

from pigtable.vision.network import damaged_model

FILE = "confidence.json"
# In log odds. Middling claims are the most overstated.
_BEND_AT = 2


def terms(chance: float) -> tuple[float, float, float]:
    """What a `Scaling`'s numbers multiply."""
    log_odds = math.log((chance + 1e-6) / (1 - chance + 1e-6))
    return log_odds, 1, max(0, log_odds - _BEND_AT)


class Scaling(NamedTuple):
    """Platt scaling: a line, with one bend, from claimed log odds to true ones."""

    slope: float = 1
    offset: float = 0
    bend: float = 0

    @classmethod
    def load(cls, model: Path) -> Self:
        try:
            return cls(**json.loads((model / FILE).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise damaged_model(model / FILE) from error

    def save(self, model: Path) -> None:
        (model / FILE).write_text(json.dumps(self._asdict()) + "\n", encoding="utf-8")

    def __call__(self, claimed: float) -> float:
        return 1 / (1 + math.exp(-sum(map(mul, self, terms(claimed)))))
