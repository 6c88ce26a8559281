"""From the judge's chance to a true one. The judge claims too much of the spots that the finder picks out."""

import json
import math
from pathlib import Path
from typing import NamedTuple, Self

from pigtable.vision.network import damaged_model

FILE = "confidence.json"


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))


class Scaling(NamedTuple):
    """Platt scaling: a straight line from claimed log odds to true ones."""

    slope: float = 1
    offset: float = 0

    @classmethod
    def load(cls, model: Path) -> Self:
        try:
            return cls(**json.loads((model / FILE).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise damaged_model(model / FILE) from error

    def save(self, model: Path) -> None:
        (model / FILE).write_text(json.dumps(self._asdict()) + "\n", encoding="utf-8")

    def __call__(self, claimed: float) -> float:
        return 1 / (1 + math.exp(-self.slope * log_odds(claimed) - self.offset))
