"""What can be wrong with the saved games."""

from pigtable.errors import PigtableError
from pigtable.store.reports import SaveProblem


class StoreError(PigtableError):
    """The saved games cannot be used as asked."""


class AlreadyRunningError(StoreError):
    """Another table is using the same data folder."""


class NewerDataError(StoreError):
    """A later version of pigtable wrote the data."""


class DamagedDataError(StoreError):
    """The file is not a sound database of games."""


class BackupError(StoreError):
    """A backup cannot be made, used or put back."""


class NameTakenError(StoreError):
    def __init__(self, name: str) -> None:
        super().__init__(f"Another player is already called {name}.")
        self.name = name


class CannotForgetError(StoreError):
    def __init__(self, problem: SaveProblem) -> None:
        super().__init__(f"Not everything could be erased: {problem.value}. Put that right and try again.")
        self.problem = problem
