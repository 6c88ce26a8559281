"""What happens in a film, as kept beside it in film-N.json."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

SPOILT = "spoilt"
FARKLE_DICE = 6


@dataclass(frozen=True)
class Table:
    count: int
    fps: int
    surface: str
    tray: bool
    dim: bool

    @property
    def dice_expected(self) -> int | None:
        """Five dice are Hog, where the table is not told how many."""
        return self.count if self.count <= 2 else None


@dataclass(frozen=True)
class Act:
    """A throw, whose `values` are still and in sight from `rest` seconds on, or a fidget, with neither.

    In Farkle, a throw says what became of the dice that were `kept` before it, if any were.
    """

    kind: str
    start: float
    rest: float | None = None
    values: list[int] | None = None
    kept: str | None = None


@dataclass(frozen=True)
class Truth:
    table: Table
    acts: list[Act]

    @staticmethod
    def load(path: Path) -> "Truth":
        record = json.loads(path.read_bytes())
        return Truth(Table(**record["table"]), [Act(**act) for act in record["acts"]])

    def as_json(self) -> str:
        acts = [{key: value for key, value in asdict(act).items() if value is not None} for act in self.acts]
        return json.dumps({"table": asdict(self.table), "acts": acts}, indent=1)
