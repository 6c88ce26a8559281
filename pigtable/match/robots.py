"""Computer players. They move slowly enough to be watched."""

import random

from pigtable.coach import Coach
from pigtable.coach.throws import random_throw
from pigtable.match.snapshot import Snapshot, WantsThrow
from pigtable.rules import Hold, Move, Origin, Roll, Sit

THINKING_SECONDS = 1.4
LISTENING_SECONDS = 5.0


class Robots:
    """Decides and throws for computer players. `seed` fixes their own dice."""

    def __init__(self, coach: Coach, seed: int | None) -> None:
        self._coach, self._dice = coach, random.Random(seed)

    def plan(self, now: Snapshot) -> Hold | Sit | WantsThrow | None:
        """What the robots whose throw is next want. None while one of them is thinking."""
        state = now.state
        dice = state.pieces.counts[0]
        if state.roll_off or (state.current is None and not state.turn):
            return WantsThrow(dice)
        for seat in now.seats:
            if seat.strategy and seat.name in state.actors:
                decision = self._coach.decide(now.game, seat.strategy, None if state.current else seat.name)
                if decision is None:
                    return None
                if decision.hold and state.turn:
                    return Hold() if state.current else Sit(seat.name)
                dice = decision.dice
        return WantsThrow(dice)

    def move(self, now: Snapshot, since_last_move: float, talking: bool) -> Move | None:
        """The move that is due, if one is."""
        plan, state = self.plan(now), now.state
        # The class will not wait for a robot to sit.
        if isinstance(plan, Sit):
            return plan
        if plan is None or since_last_move < (LISTENING_SECONDS if talking else THINKING_SECONDS):
            return None
        if isinstance(plan, Hold):
            return plan
        if not now.robot_throws:
            return None
        if state.roll_off:
            return Roll((self._dice.randint(1, 6),), Origin.COMPUTER)
        return Roll(random_throw(state.rules, self._dice, plan.dice), Origin.COMPUTER)
