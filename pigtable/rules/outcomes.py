"""What a throw does, and why."""

from dataclasses import dataclass, field
from enum import StrEnum


class Effect(StrEnum):
    ADD = "add"  # its points join the turn total
    BUST = "bust"  # the turn total is lost
    WIPE_OUT = "wipe-out"  # the turn total and the bank are lost
    BANK = "bank"  # the turn ends, and its points are banked in place of the turn total
    OUT = "out"  # the player is out of the game


class Cause(StrEnum):
    """Why a throw did something other than add its face value."""

    BAD_NUMBER = "bad-number"
    TWO_BAD = "two-bad"
    DOUBLE = "double"
    OPPOSITE_SIDES = "opposite-sides"
    TOUCHING = "touching"
    PIGGYBACK = "piggyback"
    PAST_TARGET = "past-target"
    DEAD_END = "dead-end"
    THIRD_SIX = "third-six"
    NOTHING_TO_KEEP = "nothing-to-keep"  # a farkle
    HOT_DICE = "hot-dice"  # every die of the throw scores


@dataclass(frozen=True, slots=True)
class Outcome:
    """Two outcomes that do the same are equal, whatever their causes."""

    effect: Effect
    points: int = 0
    cause: Cause | None = field(default=None, compare=False, repr=False)
