"""The decision table: from the evidence to "a throw", "nothing" or "ask"."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from pigtable.vision.tracking.evidence import Departure, Evidence
from pigtable.vision.tracking.track import Arrival


class Verdict(Enum):
    NOTHING = auto()
    ASK = auto()
    THROW = auto()


@dataclass(frozen=True)
class Row:
    """None matches anything."""

    story: str
    departure: Departure | None
    arrival: Arrival | None
    near: bool | None
    changed: bool | None
    partial: bool | None
    verdict: Verdict

    def matches(self, evidence: Evidence) -> bool:
        return all(getattr(self, name) in (None, value) for name, value in vars(evidence).items())


_STAYED, _COVERED, _, _AWAY = Departure
_UNSEEN, _UNCOVERED, _LONG_COVERED, _DROPPED, _FLEW = Arrival

# The first row that matches decides.
# fmt: off
TABLE = (
    #   story                              departure arrival        near   changed partial
    Row("knocked rolling",                 _STAYED,  None,          False, True,   None, Verdict.ASK),
    Row("slid, flicked, tipped or bumped", _STAYED,  None,          None,  None,   None, Verdict.NOTHING),
    Row("thrown",                          None,     _FLEW,         None,  None,   None, Verdict.THROW),
    Row("nudged under a hand",             _COVERED, None,          True,  False,  None, Verdict.NOTHING),
    Row("moved while nothing was seen",    None,     _UNSEEN,       None,  None,   None, Verdict.ASK),
    Row("a few of many were moved",        None,     None,          None,  False,  True, Verdict.NOTHING),
    Row("a few of many were turned",       None,     None,          None,  True,   True, Verdict.ASK),
    Row("shaken on the spot",              _COVERED, _LONG_COVERED, True,  True,   None, Verdict.THROW),
    Row("tipped under a hand",             _COVERED, None,          True,  True,   None, Verdict.ASK),
    Row("dropped",                         None,     _DROPPED,      None,  None,   None, Verdict.THROW),
    Row("a cup",                           _AWAY,    _LONG_COVERED, None,  None,   None, Verdict.THROW),
    Row("brought back and set down",       _AWAY,    None,          None,  None,   None, Verdict.ASK),
    Row("a hidden drop",                   None,     None,          None,  True,   None, Verdict.THROW),
    Row("carried, or the same face again", None,     None,          None,  False,  None, Verdict.ASK),
)
# fmt: on

# How many more answers one way than the other make a habit.
_HABIT = 2


class Habits:
    """What this table's answers have taught: whether dice that appear from under cover were thrown."""

    def __init__(self) -> None:
        self._yes_less_no: Counter[Verdict] = Counter()

    def decide(self, evidence: Evidence) -> Verdict:
        verdict = _row(evidence).verdict
        if not _is_matter_of_habit(evidence):
            return verdict
        lead = self._yes_less_no[verdict]
        if verdict is Verdict.ASK and lead >= _HABIT:
            return Verdict.THROW
        if verdict is Verdict.ASK and lead <= -_HABIT and not evidence.changed:
            return Verdict.NOTHING
        return Verdict.ASK if verdict is Verdict.THROW and lead <= -_HABIT else verdict

    def learn(self, evidence: Evidence, was_throw: bool) -> None:
        if _is_matter_of_habit(evidence):
            verdict = _row(evidence).verdict
            # Bounded, so that one answer against a habit brings the question back.
            lead = self._yes_less_no[verdict] + (1 if was_throw else -1)
            self._yes_less_no[verdict] = max(-_HABIT, min(lead, _HABIT))


def _row(evidence: Evidence) -> Row:
    return next(row for row in TABLE if row.matches(evidence))


def _is_matter_of_habit(evidence: Evidence) -> bool:
    return evidence.arrival in (_UNCOVERED, _LONG_COVERED) and evidence.departure is not Departure.STAYED
