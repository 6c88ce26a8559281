"""What can be wrong with the saved games."""

from pigtable.errors import PigtableError


class StoreError(PigtableError):
    """The saved games cannot be used as asked."""


class AlreadyRunningError(StoreError):
    """Another table is using the same data folder."""


class NewerDataError(StoreError):
    """A later version of pigtable wrote the data."""


class DamagedDataError(StoreError):
    """The file is not a sound database of games."""
