"""The scoring throws of one turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import overload

from pigtable.rules.pieces import Face


@dataclass(frozen=True, slots=True)
class ScoredThrow:
    values: tuple[Face, ...]
    points: int


class Turn(Sequence[ScoredThrow]):
    """Reads and compares as a tuple of throws.

    A game keeps every state, so tuples would make a turn cost the square of its length. Each Turn holds only
    its last throw, and shares the rest with the one before.
    """

    __slots__ = ("_length", "_link", "total")

    def __init__(self) -> None:
        self._link: tuple[Turn, ScoredThrow] | None = None
        self._length = self.total = 0

    @staticmethod
    def of(throws: Iterable[ScoredThrow]) -> "Turn":
        turn = Turn()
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

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[ScoredThrow]:
        turn = self
        while turn._link:
            turn, throw = turn._link
            yield throw

    def __iter__(self) -> Iterator[ScoredThrow]:
        return reversed(list(reversed(self)))

    @overload
    def __getitem__(self, index: int) -> ScoredThrow: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ScoredThrow, ...]: ...
    def __getitem__(self, index: int | slice) -> ScoredThrow | tuple[ScoredThrow, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        return next(islice(reversed(self), self._length - 1 - range(self._length)[index], None))

    def __add__(self, other: Iterable[ScoredThrow]) -> tuple[ScoredThrow, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[ScoredThrow]) -> tuple[ScoredThrow, ...]:
        return (*other, *self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Turn | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and tuple(self) == tuple(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return Turn.of, (tuple(self),)


NO_THROWS = Turn()


def as_sum(turn: Iterable[ScoredThrow]) -> str:
    """A turn written out: '3 + 5 + 2 = 10', or '3' after one throw."""
    points = [throw.points for throw in turn]
    terms = " + ".join(map(str, points))
    return f"{terms} = {sum(points)}" if len(points) > 1 else terms
