"""Why the match itself says no. The rules and the store raise their own errors."""

from enum import Enum, auto

from pigtable.errors import PigtableError


class Objection(Enum):
    STALE = auto()
    REPEATED = auto()
    HOST_ONLY = auto()
    NOT_YOUR_SEAT = auto()
    NO_GAME = auto()
    NOTHING_TO_UNDO = auto()
    NO_QUESTION = auto()
    ANSWER_FIRST = auto()
    DICE_MOVING = auto()
    SAT_OUT = auto()
    ROBOT_DECIDES = auto()
    ROBOT_THROWS = auto()
    NAME_TAKEN = auto()
    NO_SUCH_PLAYER = auto()
    TWO_PEOPLE = auto()
    BAD_REGISTER = auto()
    GONE = auto()
    FULL = auto()
    NOT_NOW = auto()
    TOO_FEW_RULES = auto()
    TOO_LARGE = auto()
    NO_SUCH_ANIMAL = auto()
    ANIMAL_TAKEN = auto()
    NO_SUCH_MARATHON = auto()
    OTHER_MARATHON = auto()
    BAD_SETTING = auto()


class RefusedError(PigtableError):
    """Nothing has changed. `name` is the player, or whatever else it is about."""

    def __init__(self, objection: Objection, name: str = "") -> None:
        super().__init__(objection.name, name)
        self.objection, self.name = objection, name
