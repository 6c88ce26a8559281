"""The rules of the Pig family. Pure: no clock, no dice, no files.

>>> from pigtable.rules import Game, Hold, Roll, Rules
>>> Game(Rules("big-pig"), ["Ada", "Ben"]).play(Roll((5, 5)), Hold()).state.scores
{'Ada': 20, 'Ben': 0}
"""

from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, InvalidRulesError, RulesError
from pigtable.rules.family import VARIANTS
from pigtable.rules.game import Correction, Game
from pigtable.rules.moves import (
    HeadStart,
    Hold,
    Join,
    Leave,
    Move,
    Next,
    Origin,
    Reseat,
    Roll,
    Sit,
    SkipRollOff,
    Stand,
)
from pigtable.rules.outcomes import Effect, Outcome
from pigtable.rules.ruleset import Rules
from pigtable.rules.state import State
from pigtable.rules.throws import distribution, outcome

__all__ = [
    "VARIANTS",
    "Correction",
    "Effect",
    "Game",
    "HeadStart",
    "Hold",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidRulesError",
    "Join",
    "Leave",
    "Move",
    "Next",
    "Origin",
    "Outcome",
    "Reseat",
    "Roll",
    "Rules",
    "RulesError",
    "Sit",
    "SkipRollOff",
    "Stand",
    "State",
    "distribution",
    "outcome",
]
