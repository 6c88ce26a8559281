"""What the tracker said, marked against what happened."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from benchmarks.films.truth import SPOILT, Act

# Seconds from rest. A die shows its face a little before it is quite still.
EARLY, LATE = 0.35, 0.5
LEAST_IN_TIME, MOST_FALSE_OR_MISSED, MOST_FIDGETS_ASKED = 0.98, 0.003, 0.2


class Verdict(StrEnum):
    RIGHT = "right"
    LATE = "late"
    ASKED = "asked"
    MISSED = "MISSED"
    FALSE = "FALSE"


@dataclass(frozen=True)
class Said:
    """A roll, or with a `question` a doubt, about the frame at `t`. It came `lag` seconds after that."""

    t: float
    values: list[int]
    question: str = ""
    lag: float = 0.0


@dataclass(frozen=True)
class Mark:
    act: Act
    said: list[Said]
    verdict: Verdict
    delay: float | None = None

    def __str__(self) -> str:
        act, said = self.act, [(round(each.t, 2), each.question or each.values) for each in self.said]
        return f"{act.kind} at {act.rest or act.start:.2f} s {act.values or ''}: {self.verdict} {said}"


def mark_film(acts: Sequence[Act], said: Sequence[Said]) -> list[Mark]:
    """Each act answers for what was said until the next begins. Spoilt throws are not judged."""
    ends = [*(act.start for act in acts[1:]), math.inf]
    return [
        _mark(act, [each for each in said if act.start <= each.t < end])
        for act, end in zip(acts, ends, strict=True)
        if act.kind != SPOILT
    ]


def _mark(act: Act, said: list[Said]) -> Mark:
    rolls = [each for each in said if not each.question]
    rest = math.inf if act.rest is None else act.rest
    hits = (roll for roll in rolls if roll.values == act.values and roll.t - rest >= -EARLY)
    delay = next((roll.t + roll.lag - rest for roll in hits), None)
    if len(rolls) > (delay is not None):
        verdict = Verdict.FALSE
    elif delay is not None and not (act.kept and len(said) > 1):
        verdict = Verdict.LATE if delay > LATE else Verdict.RIGHT
    elif said:
        verdict = Verdict.ASKED
    else:
        verdict = Verdict.MISSED if act.values else Verdict.RIGHT
    return Mark(act, said, verdict, delay)


class Figures:
    def __init__(self, marks: Sequence[Mark]) -> None:
        self._marks = marks
        self.throws = Counter(mark.verdict for mark in marks if mark.act.values)
        self.fidgets = Counter(mark.verdict for mark in marks if not mark.act.values)
        self.false_rolls = self.throws[Verdict.FALSE] + self.fidgets[Verdict.FALSE]

    @property
    def meet_targets(self) -> bool:
        throws, fidgets = self.throws, self.fidgets
        return (
            throws[Verdict.RIGHT] >= LEAST_IN_TIME * throws.total()
            and self.false_rolls + throws[Verdict.MISSED] <= MOST_FALSE_OR_MISSED * throws.total()
            and fidgets[Verdict.ASKED] <= MOST_FIDGETS_ASKED * fidgets.total()
        )

    def scored_within(self, seconds: float) -> int:
        right = (mark for mark in self._marks if mark.verdict is not Verdict.FALSE)
        return sum(mark.delay is not None and mark.delay <= seconds for mark in right)

    def by_kind(self) -> Iterator[str]:
        kinds: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        for mark in self._marks:
            kinds[mark.act.kind][mark.verdict] += 1
        for kind, counts in sorted(kinds.items()):
            yield f"{kind:13} " + ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())

    def __str__(self) -> str:
        throws, fidgets = self.throws, self.fidgets
        delay = median([mark.delay for mark in self._marks if mark.delay is not None] or [math.nan])
        return (
            f"{throws[Verdict.RIGHT]}/{throws.total()} throws in time, {throws[Verdict.LATE]} late, "
            f"{throws[Verdict.ASKED]} asked, {throws[Verdict.MISSED]} missed in silence; "
            f"{self.false_rolls} false rolls; "
            f"{fidgets[Verdict.ASKED]}/{fidgets.total()} fidgets asked about; median delay {delay:.2f} s"
        )
