"""Why a class list is refused."""

from enum import Enum, auto

from pigtable.errors import PigtableError
from pigtable.rules.phrase import Phrase


class Problem(Enum):
    TOO_LARGE = auto()
    NOT_TEXT = auto()
    ENCODING = auto()
    EMPTY = auto()
    BAD_LINE = auto()
    TITLE_OR_PUPIL = auto()
    WHICH_COLUMNS = auto()
    UNEVEN = auto()
    NAME_ORDER = auto()  # read it again with an order
    SAME_NAME = auto()


class ClassListError(PigtableError):
    """`phrase` is its text, for translating."""

    def __init__(self, problem: Problem, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.problem, self.phrase = problem, phrase
