"""The faces thrown against what fair dice would give, and what can honestly be said about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from pigtable.rules import Origin
from pigtable.rules.pieces import FACES, PIG_SHARES, Face

_LEAST_EXPECTED = 5  # of each face; with fewer, Pearson's test cannot be trusted
FEWEST_DICE = _LEAST_EXPECTED * len(FACES)
ODD, VERY_ODD = 0.05, 0.001
# The non-centrality that the test finds four times in five, at the 5% level with five degrees of freedom.
_FOUND_BIAS = 12.83


@dataclass(frozen=True)
class FaceRow:
    face: Face
    count: int
    expected: float


class Fairness(StrEnum):
    TOO_FEW = auto()
    FAIR = auto()
    UNEVEN = auto()
    UNFAIR = auto()


@dataclass(frozen=True)
class FaceReport:
    """A test of whether some throws were fair.

    `p_value` is how often fair dice stray at least this far. It is None when there are too few to tell.
    """

    origin: str
    rows: tuple[FaceRow, ...]
    toys: bool  # toy pigs, not dice
    p_value: float | None

    @property
    def total(self) -> int:
        return sum(row.count for row in self.rows)

    @property
    def finding(self) -> Fairness:
        if self.p_value is None:
            return Fairness.TOO_FEW
        if self.p_value >= ODD:
            return Fairness.FAIR
        return Fairness.UNEVEN if self.p_value >= VERY_ODD else Fairness.UNFAIR

    @property
    def worst(self) -> FaceRow:
        """The face that is furthest from its share."""
        return max(self.rows, key=lambda row: (row.count - row.expected) ** 2 / (row.expected or 1))

    @property
    def could_hide(self) -> float:
        """The bias towards one face that this many dice would fail to reveal one time in five."""
        return math.sqrt(_FOUND_BIAS * (len(FACES) - 1) / (self.total or 1))


def face_reports(counts: Mapping[Origin, Mapping[Face, int]]) -> list[FaceReport]:
    """A report for the dice, and one for the toy pigs, of each origin that has any."""
    reports = []
    for origin in Origin:
        for faces in (FACES, PIG_SHARES):
            thrown = {face: count for face, count in counts.get(origin, {}).items() if face in faces}
            if any(thrown.values()):
                reports.append(face_report(thrown, origin))
    return reports


def face_report(counts: Mapping[Face, int], origin: str) -> FaceReport:
    """Judge the dice of one origin, or its toy pigs if `counts` has no pips."""
    pigs = any(counts.get(name) for name in PIG_SHARES) and not any(counts.get(face) for face in FACES)
    shares: dict[Face, float] = dict.fromkeys(FACES, 1.0)
    if pigs:
        shares = dict(PIG_SHARES.items())
    total = sum(counts.get(face, 0) for face in shares)
    scale = total / sum(shares.values())
    rows = tuple(FaceRow(face, counts.get(face, 0), share * scale) for face, share in shares.items())
    return FaceReport(str(origin), rows, pigs, _p_value(rows) if total >= FEWEST_DICE else None)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-squared value at least this large."""
    half = statistic / 2
    tail, power = (math.erfc(math.sqrt(half)), 0.5) if freedom % 2 else (0.0, 0.0)
    while power < freedom / 2:
        tail += math.exp(-half) * half**power / math.gamma(power + 1)
        power += 1
    return min(tail, 1.0)


def _p_value(rows: Sequence[FaceRow]) -> float:
    """Pearson's test. The rarest positions of a toy pig are pooled until enough are expected."""
    cells = sorted((row.expected, row.count) for row in rows)
    while cells[0][0] < _LEAST_EXPECTED - 1e-9:
        (expected, count), (more_expected, more), *rest = cells
        cells = sorted([(expected + more_expected, count + more), *rest])
    return chi_squared_tail(sum((count - due) ** 2 / due for due, count in cells), len(cells) - 1)
