"""Computer players' games, move by move through the rules engine. The solvers are held to these."""

import random
from collections.abc import Sequence

from pigtable.coach.adviser import Adviser
from pigtable.coach.throws import random_throw
from pigtable.rules import Hold, Move, Origin, Roll, Sit, State
from pigtable.rules.engine import apply


def play_out(state: State, strategies: Sequence[str], adviser: Adviser, rng: random.Random) -> State:
    """The end of the game, with a strategy for each seat."""
    while not state.over:
        state = apply(state, computer_move(state, strategies, adviser, rng))
    return state


def computer_move(state: State, strategies: Sequence[str], adviser: Adviser, rng: random.Random) -> Move:
    dice = state.dice[0]
    if state.current is None:
        for player, strategy in zip(state.players, strategies, strict=True):
            if player.standing and adviser.decide(state, strategy, player.name).hold:
                return Sit(player.name)
    else:
        decision = adviser.decide(state, strategies[state.seat])
        if decision.hold:
            return Hold()
        dice = decision.dice
    return Roll(random_throw(state.rules, rng, dice), Origin.COMPUTER)
