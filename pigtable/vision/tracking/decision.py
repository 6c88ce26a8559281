"""The decision table: from the evidence to "a throw", "nothing" or "ask"."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.evidence import Departure, Evidence


class Verdict(Enum):
    NOTHING = auto()
    ASK = auto()
    THROW = auto()


@dataclass(frozen=True)
class Row:
    """One story that the evidence may tell. None matches anything. Habits are stored under its `name`."""

    name: str
    departure: Departure | None
    arrivals: tuple[Arrival, ...] | None
    near: bool | None
    changed: bool | None
    partial: bool | None
    verdict: Verdict
    # Whether the players' answers may change the verdict.
    learns: bool = False

    def matches(self, evidence: Evidence) -> bool:
        return evidence.arrival in (self.arrivals or Arrival) and all(
            getattr(self, name) in (None, value)
            for name, value in vars(evidence).items()
            if name != "arrival"
        )


_STAYED, _COVERED, _LIFTED, _AWAY = Departure
_UNCOVERED, _BURIED, _CUPPED, _UNSEEN, _LET_FALL, _DROPPED, _FLEW = ((arrival,) for arrival in Arrival)
_NOTHING, _ASK, _THROW = Verdict

# The first row that matches decides.
# fmt: off
TABLE = (
    #   name                departure arrivals                near   changed partial verdict   learns
    Row("knocked rolling",  _STAYED,  None,                   False, True,   None,   _ASK),
    Row("slid or tipped",   _STAYED,  None,                   None,  None,   None,   _NOTHING),
    Row("thrown",           None,     _FLEW,                  None,  None,   None,   _THROW),
    Row("unseen",           None,     _UNSEEN,                None,  None,   None,   _ASK),
    Row("cup",              _AWAY,    _CUPPED,                None,  None,   None,   _THROW,   True),
    Row("a few moved",      None,     None,                   None,  False,  True,   _NOTHING),
    Row("perhaps a cup",    _AWAY,    _BURIED,                None,  None,   None,   _ASK,     True),
    Row("perhaps a cup",    _LIFTED,  _CUPPED,                None,  None,   None,   _ASK,     True),
    Row("perhaps a cup",    None,     _CUPPED,                None,  None,   False,  _ASK,     True),
    Row("nudged",           _COVERED, _UNCOVERED + _BURIED,   True,  False,  None,   _NOTHING),
    Row("tipped",           _COVERED, None,                   True,  True,   None,   _ASK,     True),
    Row("dropped",          None,     _DROPPED,               None,  None,   None,   _THROW),
    Row("let fall",         None,     _LET_FALL,              None,  True,   False,  _THROW,   True),
    Row("a few turned",     None,     None,                   None,  True,   True,   _ASK),
    Row("set down",         None,     None,                   None,  True,   None,   _ASK,     True),
    Row("carried",          None,     None,                   None,  False,  None,   _ASK,     True),
)
# fmt: on

# How many more answers one way than the other make a habit.
_HABIT = 2
_VERSION = 1


def row_for(evidence: Evidence) -> Row:
    return next(row for row in TABLE if row.matches(evidence))


class Habits:
    """What this table's answers have taught, row by row, about dice that appear from under cover."""

    def __init__(self) -> None:
        self._yes_less_no: dict[str, int] = {}

    def decide(self, evidence: Evidence) -> Verdict:
        row = row_for(evidence)
        lead = self._yes_less_no.get(row.name, 0)
        if lead >= _HABIT:
            return Verdict.THROW
        if lead <= -_HABIT:
            # Only what leaves the faces as they were may pass without a word.
            return Verdict.ASK if evidence.changed or row.verdict is Verdict.THROW else Verdict.NOTHING
        return row.verdict

    def learn(self, evidence: Evidence, was_throw: bool) -> None:
        row = row_for(evidence)
        if row.learns:
            # Bounded, so that one answer against a habit brings the question back.
            lead = self._yes_less_no.get(row.name, 0) + (1 if was_throw else -1)
            self._yes_less_no[row.name] = max(-_HABIT, min(lead, _HABIT))

    def to_data(self) -> dict[str, object]:
        """The habits, fit to be stored as JSON."""
        return {"version": _VERSION, "rows": dict(self._yes_less_no)}

    @classmethod
    def from_data(cls, data: object) -> Self:
        """The habits that `to_data` gave. Anything else is a ValueError; an unknown row is passed over."""
        rows = data.get("rows") if isinstance(data, dict) and data.get("version") == _VERSION else None
        if not isinstance(rows, dict) or not all(type(n) is int and abs(n) <= _HABIT for n in rows.values()):
            raise ValueError(f"these are not throwing habits of version {_VERSION}")
        habits = cls()
        habits._yes_less_no = {row.name: rows[row.name] for row in TABLE if row.learns and row.name in rows}
        return habits
