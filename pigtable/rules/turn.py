"""The scoring throws of one turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import overload

from pigtable.rules.pieces import Face


@dataclass(frozen=True, slots=True)
class ScoredThrow:
    """A throw that scored. `kept` has the dice that its points are for, in a game that keeps some."""

    values: tuple[Face, ...]
    points: int
    kept: tuple[Face, ...] = ()


class Turn(Sequence[ScoredThrow]):
    """A turn's scoring throws, as a linked list that shares its earlier ones.

    A game keeps every state, so a tuple in each would make a turn cost the square of its length.
    """

    __slots__ = ("_length", "_link", "total")

    def __init__(self) -> None:
        self._link: tuple[Turn, ScoredThrow] | None = None
        self._length = self.total = 0

    @staticmethod
    def of(throws: Iterable[ScoredThrow]) -> "Turn":
        if isinstance(throws, Turn):
            return throws
        turn = NO_THROWS
        for throw in throws:
            turn = turn.then(throw)
        return turn

    def then(self, throw: ScoredThrow) -> "Turn":
        longer = Turn()
        longer._link, longer._length, longer.total = (
            (self, throw),
            self._length + 1,
            self.total + throw.points,
        )
        return longer

    @property
    def latest(self) -> ScoredThrow | None:
        return self._link[1] if self._link else None

    @property
    def earlier(self) -> "Turn":
        """The turn without its latest throw."""
        return self._link[0] if self._link else self

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[ScoredThrow]:
        turn = self
        while turn._link:
            turn, throw = turn._link
            yield throw

    def __iter__(self) -> Iterator[ScoredThrow]:
        return iter(_as_tuple(self))

    @overload
    def __getitem__(self, index: int) -> ScoredThrow: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ScoredThrow, ...]: ...
    def __getitem__(self, index: int | slice) -> ScoredThrow | tuple[ScoredThrow, ...]:
        return _as_tuple(self)[index]


NO_THROWS = Turn()


@lru_cache(maxsize=8)
def _as_tuple(turn: Turn) -> tuple[ScoredThrow, ...]:
    return tuple(reversed(turn))[::-1]


class HasTurn:
    """A mixin for a dataclass whose field `turn` reads as a plain tuple and is kept as a Turn.

    `linked_turn` costs the same however long the turn is, so use it in whatever runs for each move.
    """

    __slots__ = ("linked_turn",)
    linked_turn: Turn

    def __init_subclass__(cls) -> None:
        # `dataclass(slots=True)` makes the class a second time, and only then has it read the default.
        if "__slots__" in vars(cls):
            cls.turn = property(HasTurn._get_turn, HasTurn._set_turn)  # type: ignore[attr-defined]

    def _get_turn(self) -> tuple[ScoredThrow, ...]:
        return _as_tuple(self.linked_turn) if self.linked_turn else ()

    def _set_turn(self, throws: Iterable[ScoredThrow]) -> None:
        object.__setattr__(self, "linked_turn", Turn.of(throws))


def as_sum(turn: Iterable[ScoredThrow]) -> str:
    """A turn written out: '3 + 5 + 2 = 10', or '3' after one throw."""
    points = [throw.points for throw in turn]
    terms = " + ".join(map(str, points))
    return f"{terms} = {sum(points)}" if len(points) > 1 else terms
