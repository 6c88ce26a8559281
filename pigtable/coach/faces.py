"""The faces thrown against what fair dice would give, and what can honestly be said about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from pigtable.coach.words import counted, dice_words
from pigtable.rules import Origin
from pigtable.rules.pieces import FACES, PIG_SHARES, Face

_LEAST_EXPECTED = 5  # of each face; with fewer, Pearson's test cannot be trusted
FEWEST_DICE = _LEAST_EXPECTED * len(FACES)
ODD, VERY_ODD = 0.05, 0.001
# The non-centrality that the test finds four times in five, at the 5% level with five degrees of freedom.
_FOUND_BIAS = 12.83
_ORIGINS: Mapping[str, str] = {
    Origin.CAMERA: "read by the camera",
    Origin.ENTERED: "entered by hand",
    Origin.SIMULATED: "thrown by the simulator",
    Origin.COMPUTER: "thrown by computer players",
}


@dataclass(frozen=True)
class FaceRow:
    face: Face
    count: int
    expected: float


class Finding(StrEnum):
    TOO_FEW = auto()
    FAIR = auto()
    UNEVEN = auto()
    UNFAIR = auto()


@dataclass(frozen=True)
class FaceReport:
    """`p_value` is how often fair dice stray at least this far. It is None when there are too few to tell."""

    origin: str
    rows: tuple[FaceRow, ...]
    toys: bool  # toy pigs, not dice
    p_value: float | None

    @property
    def total(self) -> int:
        return sum(row.count for row in self.rows)

    @property
    def finding(self) -> Finding:
        if self.p_value is None:
            return Finding.TOO_FEW
        return (
            Finding.FAIR
            if self.p_value >= ODD
            else Finding.UNEVEN
            if self.p_value >= VERY_ODD
            else Finding.UNFAIR
        )

    @property
    def worst(self) -> FaceRow:
        """The face that is furthest from its share."""
        return max(self.rows, key=lambda row: (row.count - row.expected) ** 2 / (row.expected or 1))

    @property
    def could_hide(self) -> float:
        """The bias towards one face that this many dice would fail to reveal one time in five."""
        return math.sqrt(_FOUND_BIAS * (len(FACES) - 1) / (self.total or 1))

    @property
    def title(self) -> str:
        things = counted(self.total, "toy pig") if self.toys else dice_words(self.total)
        return f"{things} {_ORIGINS.get(self.origin, self.origin)}"

    @property
    def verdict(self) -> str:
        return _verdict(self)[0]

    @property
    def detail(self) -> str:
        return _verdict(self)[1]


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


def _verdict(report: FaceReport) -> tuple[str, str]:
    p_value, pigs, worst = report.p_value, report.toys, report.worst
    if p_value is None:
        return "Too few to tell.", f"It takes {FEWEST_DICE} to say anything, and hundreds to say much."
    fair = "Usual pigs" if pigs else "Fair dice"
    if p_value >= ODD:
        verdict = "No sign of unusual pigs." if pigs else "No sign of an unfair die."
        detail = f"{fair} stray this far {_how_often(p_value)}."
        return verdict, detail if pigs else f"{detail} {_could_hide(report.could_hide)}"
    if p_value >= VERY_ODD:
        return (
            "A little uneven. Keep throwing.",
            f"It may be luck: {fair.lower()} stray this far {_how_often(p_value)}.",
        )
    lean = f"{worst.face} comes up too {'often' if worst.count > worst.expected else 'seldom'}"
    verdict = f"{'Unusual pigs' if pigs else 'This does not look fair'}: {lean}."
    return verdict, f"{fair} stray this far less than 1 time in {1 / VERY_ODD:,.0f}."


def _how_often(chance: float) -> str:
    if chance >= 0.95:
        return "nearly every time"
    if chance >= 0.15:
        return f"about {round(chance * 10)} times in 10"
    return f"about 1 time in {float(f'{1 / chance:.2g}'):.0f}"


def _could_hide(excess: float) -> str:
    bias = "twice as often" if excess >= 1 else f"{excess:.0%} too often" if excess >= 0.01 else ""
    return f"This many dice can miss a face that comes up {bias}." if bias else "Any bias is tiny."
