"""Everything that can happen in a game. `str(move)` is the move as it would be typed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, ClassVar, get_args

from pigtable.rules.errors import InvalidMoveError, Refusal
from pigtable.rules.pieces import Face


class Origin(StrEnum):
    """Where a roll's values came from, so that statistics can keep them apart."""

    CAMERA = "camera"
    ENTERED = "entered"
    SIMULATED = "simulated"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Roll:
    """One throw. `picture` is the caller's own reference to a picture of it."""

    event: ClassVar[str] = "roll"
    values: tuple[Face, ...]
    origin: Origin = Origin.ENTERED
    picture: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))
        object.__setattr__(self, "origin", Origin(self.origin))

    def __str__(self) -> str:
        return " ".join(map(str, self.values))


class _Words:
    __slots__: tuple[str, ...] = ()
    event: ClassVar[str]

    def __str__(self) -> str:
        return " ".join([self.event, *(str(getattr(self, field)) for field in self.__slots__)])


@dataclass(frozen=True, slots=True)
class Hold(_Words):
    """Bank the turn total. In Skunk, everyone still standing sits."""

    event: ClassVar[str] = "hold"


@dataclass(frozen=True, slots=True)
class Next(_Words):
    """Pass the die without banking."""

    event: ClassVar[str] = "next"


@dataclass(frozen=True, slots=True)
class SkipRollOff(_Words):
    """End the roll-off; the first named starts."""

    event: ClassVar[str] = "skip-roll-off"


@dataclass(frozen=True, slots=True)
class Sit(_Words):
    """Skunk: bank the round's points and sit out the rest of it."""

    event: ClassVar[str] = "sit"
    name: str


@dataclass(frozen=True, slots=True)
class Stand(_Words):
    """Skunk: put right a player who was seated by mistake in this round."""

    event: ClassVar[str] = "stand"
    name: str


@dataclass(frozen=True, slots=True)
class Join(_Words):
    """Take the last seat at the table."""

    event: ClassVar[str] = "join"
    name: str


@dataclass(frozen=True, slots=True)
class Leave(_Words):
    event: ClassVar[str] = "leave"
    name: str


@dataclass(frozen=True, slots=True)
class HeadStart(_Words):
    """Set a player's head start, in place of any earlier one."""

    event: ClassVar[str] = "head-start"
    name: str
    points: int


@dataclass(frozen=True, slots=True)
class Reseat(_Words):
    """Move a player to another place in the order, counted from 1. The die stays with whoever has it."""

    event: ClassVar[str] = "reseat"
    name: str
    place: int


Move = Roll | Hold | Next | SkipRollOff | Sit | Stand | Join | Leave | HeadStart | Reseat
_BY_EVENT: Mapping[str, type[Move]] = {kind.event: kind for kind in get_args(Move)}


def move_to_json(move: Move) -> dict[str, Any]:
    """A move as plain data: `{"event": "roll", "values": [5], "origin": "camera"}`."""
    if isinstance(move, Roll):
        picture = {"picture": move.picture} if move.picture else {}
        return {"event": move.event, "values": list(move.values), "origin": move.origin.value, **picture}
    return {"event": move.event, **{field.name: getattr(move, field.name) for field in fields(move)}}


def move_from_json(record: Mapping[str, Any]) -> Move:
    try:
        details = dict(record)
        return _BY_EVENT[details.pop("event")](**details)
    except (KeyError, TypeError, ValueError):
        raise InvalidMoveError(f"{record!r} is not a move.", cause=Refusal.NOT_A_MOVE) from None
