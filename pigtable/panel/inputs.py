"""What a person can do at the panel. Each goes to `TablePanel.handle` with the time at which it happened."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from pigtable.hardware.panel import ButtonEvent
from pigtable.rules.pieces import Face


class Action(Enum):
    """A finished press, from a key or a touch."""

    HOLD = auto()
    NEXT = auto()
    LONG_NEXT = auto()
    BOTH = auto()
    PREVIOUS = auto()
    UNDO = auto()
    MUTE = auto()
    READ_ALOUD = auto()
    ERASE = auto()


@dataclass(frozen=True)
class Pick:
    """A click on a menu's item, or on a seat in Skunk."""

    index: int


@dataclass(frozen=True)
class TypedText:
    text: str


@dataclass(frozen=True)
class TypedFace:
    """One die or pig, entered by key. The panel gathers as many as a throw needs.

    One that is `made_up` was typed by the demo, and its throw must not count as real.
    """

    face: Face
    made_up: bool = False


Input: TypeAlias = ButtonEvent | Action | Pick | TypedText | TypedFace
