"""Invalid is what could never be right; illegal is what is not allowed just now."""

from pigtable.errors import PigtableError


class RulesError(PigtableError):
    """The rules refused something. Nothing has changed."""


class InvalidRulesError(RulesError):
    """Impossible settings or players: a bad number of 7, two players called Ada."""


class InvalidMoveError(RulesError):
    """Not a move of this game at any time: a face of 7, two dice in classic Pig."""


class IllegalMoveError(RulesError):
    """A real move at the wrong time: Hold before a throw, a throw after the game has ended."""
