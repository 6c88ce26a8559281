"""Shared by the coach's tests, so that each game is solved once."""

from pigtable.coach.adviser import Adviser
from pigtable.coach.position import position
from pigtable.rules import VARIANTS, Game, Hold, Roll

ADVISER = Adviser()
NAMES = ("Ada", "Ben", "Cy", "Di", "Eve", "Fay")
PIG_GAMES = [name for name, variant in VARIANTS.items() if not variant.keeps_dice]
TURN_GAMES = [name for name, variant in VARIANTS.items() if variant.has_target and not variant.keeps_dice]


def at(rules, banks, turn=0, **where):
    """Ada is to decide."""
    return position(rules, NAMES[: len(banks)], banks, turn, **where)


def advice(rules, banks, turn=0, **where):
    return ADVISER.advise(at(rules, banks, turn, **where))


def game_of(rules, moves, players=("Ada", "Ben")):
    """`moves` as in '5, 3, hold, 2 6'."""
    words = [move.split() for move in moves.split(",") if move.strip()]
    return Game(rules, players).play(
        *(Hold() if move == ["hold"] else Roll(tuple(map(int, move))) for move in words)
    )
