"""The faces thrown against what fair dice would give, and what can honestly be said about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pigtable.coach.words import counted, dice_words
from pigtable.rules import Origin
from pigtable.rules.pieces import FACES, PIG_SHARES, Face

_LEAST_EXPECTED = 5  # of each face; with fewer, Pearson's test cannot be trusted
_ODD, _VERY_ODD = 0.05, 0.001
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


@dataclass(frozen=True)
class FaceReport:
    """`p_value` is how often fair dice stray at least this far. It is None when there are too few to tell."""

    origin: str
    title: str
    rows: tuple[FaceRow, ...]
    verdict: str
    detail: str
    p_value: float | None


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
    title = f"{counted(total, 'toy pig') if pigs else dice_words(total)} {_ORIGINS.get(origin, origin)}"
    if total < _LEAST_EXPECTED * len(FACES):
        detail = f"It takes {_LEAST_EXPECTED * len(FACES)} to say anything, and hundreds to say much."
        return FaceReport(str(origin), title, rows, "Too few to tell.", detail, None)
    p_value = _p_value(rows)
    return FaceReport(str(origin), title, rows, *_verdict(rows, p_value, pigs), p_value)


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


def _verdict(rows: Sequence[FaceRow], p_value: float, pigs: bool) -> tuple[str, str]:
    fair = "Usual pigs" if pigs else "Fair dice"
    if p_value >= _ODD:
        verdict = "No sign of unusual pigs." if pigs else "No sign of an unfair die."
        detail = f"{fair} stray this far {_how_often(p_value)}."
        return verdict, detail if pigs else f"{detail} {_could_hide(sum(row.count for row in rows))}"
    if p_value >= _VERY_ODD:
        return (
            "A little uneven. Keep throwing.",
            f"It may be luck: {fair.lower()} stray this far {_how_often(p_value)}.",
        )
    worst = max(rows, key=lambda row: (row.count - row.expected) ** 2 / row.expected)
    lean = f"{worst.face} comes up too {'often' if worst.count > worst.expected else 'seldom'}"
    verdict = f"{'Unusual pigs' if pigs else 'This does not look fair'}: {lean}."
    return verdict, f"{fair} stray this far less than 1 time in {1 / _VERY_ODD:,.0f}."


def _how_often(chance: float) -> str:
    if chance >= 0.95:
        return "nearly every time"
    if chance >= 0.15:
        return f"about {round(chance * 10)} times in 10"
    return f"about 1 time in {float(f'{1 / chance:.2g}'):.0f}"


def _could_hide(total: int) -> str:
    """The bias towards one face that this many dice would fail to reveal one time in five."""
    excess = math.sqrt(_FOUND_BIAS * (len(FACES) - 1) / total)
    bias = "twice as often" if excess >= 1 else f"{excess:.0%} too often" if excess >= 0.01 else ""
    return f"This many dice can miss a face that comes up {bias}." if bias else "Any bias is tiny."
