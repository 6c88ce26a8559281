"""A pupil's rule for when to hold, as a tree that is judged for one moment of a game or for millions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pigtable.coach.throws import Bools

Quantity: TypeAlias = Literal["turn", "throws", "me", "them", "target"]


class Moment(NamedTuple):
    """All that a rule may look at. Each is a number, or an array that broadcasts with the others."""

    turn: ArrayLike  # the turn total
    throws: ArrayLike  # so far in this turn
    me: ArrayLike  # the player's bank
    them: ArrayLike  # the highest of the other banks
    target: ArrayLike


@dataclass(frozen=True)
class Operation:
    sign: str  # a key of OPERATIONS
    operands: tuple["Term", ...]


Term: TypeAlias = int | Quantity | Operation

OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "or": np.logical_or,
    "and": np.logical_and,
    "not": np.logical_not,
    ">=": np.greater_equal,
    ">": np.greater,
    "<=": np.less_equal,
    "<": np.less,
    "=": np.equal,
    "!=": np.not_equal,
    "+": np.add,
    "-": np.subtract,
    # In floats, where no line within the limits can overflow.
    "*": lambda left, right: np.multiply(left, right, dtype=np.float64),
    "/": np.divide,
}


@dataclass(frozen=True)
class Rule:
    """A condition for holding. `text` is the line that it was parsed from, and is all that need be stored."""

    text: str
    condition: Term

    def holds(self, moment: Moment) -> Bools:
        return np.asarray(_value(self.condition, moment))

    @cached_property
    def quantities(self) -> frozenset[str]:
        """Those that it looks at."""
        return _quantities(self.condition)


def _value(term: Term, moment: Moment) -> Any:
    if isinstance(term, Operation):
        return OPERATIONS[term.sign](*(_value(operand, moment) for operand in term.operands))
    return getattr(moment, term) if isinstance(term, str) else term


def _quantities(term: Term) -> frozenset[str]:
    if isinstance(term, Operation):
        return frozenset().union(*map(_quantities, term.operands))
    return frozenset([term] if isinstance(term, str) else [])
