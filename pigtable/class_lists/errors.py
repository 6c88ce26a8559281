"""Why a class list is refused."""

from enum import Enum, auto

from pigtable.errors import PigtableError
from pigtable.rules.phrase import N_, Phrase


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
    """A class list that cannot be read. `phrase` is the text, for translating."""

    def __init__(self, problem: Problem, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.problem, self.phrase = problem, phrase


def too_large() -> ClassListError:
    return ClassListError(Problem.TOO_LARGE, N_("This is too large for a class list. Export one class."))


def not_a_list() -> ClassListError:
    message = N_("This file cannot be read. Save it as .xlsx, .ods or CSV UTF-8, or paste the names.")
    return ClassListError(Problem.NOT_TEXT, message)
