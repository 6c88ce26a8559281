"""What the coach refuses."""

from pigtable.errors import PigtableError


class StrategyError(PigtableError):
    """Not a way of playing, or not a league that can be played."""
