"""The coach's errors."""

from pigtable.errors import PigtableError


class StrategyError(PigtableError):
    """A strategy that cannot be read, or a league that cannot be played."""
