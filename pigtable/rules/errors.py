"""The rules' errors. Invalid is what could never be right; illegal is what is not allowed just now."""

import difflib
from collections.abc import Sequence
from enum import StrEnum, auto

from pigtable.errors import PigtableError


class Refusal(StrEnum):
    """Why the rules said no. The comments name the `details` that come with each."""

    GAME_OVER = auto()
    ROLL_OFF_FIRST = auto()
    NO_ROLL_OFF = auto()
    THROW_FIRST = auto()  # name
    NO_HOLD = auto()
    UNDER_OPENING = auto()  # name, opening
    NO_PASSING = auto()
    NO_SITTING = auto()
    SIT_BEFORE_THROW = auto()
    ALREADY_SITTING = auto()  # name
    ALREADY_STANDING = auto()  # name
    NO_SUCH_PLAYER = auto()  # name
    NO_ROSTER = auto()
    PLAYER_COUNT = auto()  # least, most, count
    TOO_FEW_LEFT = auto()  # name, least
    NAME_EMPTY = auto()
    NAME_UNPRINTABLE = auto()  # name
    NAME_TOO_LONG = auto()  # most
    NAME_TAKEN = auto()  # name
    HEAD_START_RANGE = auto()  # most
    HEAD_START_DECIDES = auto()  # name
    NO_SUCH_SEAT = auto()  # most
    MID_ROUND = auto()
    PIECE_COUNT = auto()  # least, most, count
    NO_SUCH_KEEP = auto()  # counts, count
    NO_SUCH_FACE = auto()  # face
    NOTHING_TO_UNDO = auto()
    NO_SUCH_MOVE = auto()
    NOT_A_ROLL = auto()
    NOT_A_MOVE = auto()
    BAD_OPTION = auto()  # option; least and most, if it has a range
    NO_SUCH_OPTION = auto()  # option
    OTHER = auto()


class RulesError(PigtableError):
    """The rules refused something. Nothing has changed.

    Its text is English. `cause` and `details` hold what is needed to say it in another language.
    """

    def __init__(self, *message: object, cause: Refusal = Refusal.OTHER, **details: object) -> None:
        super().__init__(*message)
        self.cause, self.details = cause, details


class InvalidRulesError(RulesError):
    """Impossible settings or players: a bad number of 7, two players called Ada."""


class InvalidMoveError(RulesError):
    """Not a move of this game at any time: a face of 7, two dice in classic Pig."""


class IllegalMoveError(RulesError):
    """A real move at the wrong time: Hold before a throw, a throw after the game has ended."""


def suggestion(word: str, choices: Sequence[str]) -> str:
    """The nearest right spelling if there is one, else all the choices."""
    nearest = difflib.get_close_matches(word, choices, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from {', '.join(choices)}."
