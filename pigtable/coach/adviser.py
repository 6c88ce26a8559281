"""Chooses the exact solution or an estimate for each position, and remembers what it has worked out."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from pigtable.coach import duel
from pigtable.coach.advice import Advice, final_advice, skunk_advice, turn_advice
from pigtable.coach.cache import solved_table
from pigtable.coach.prospects import ESTIMATE_SERVES, Prospects, start_of_turn
from pigtable.coach.race import Race
from pigtable.coach.skunk import skunk_of
from pigtable.coach.strategies import Decision, aim_of, decide_by_aim
from pigtable.coach.throws import Floats, throws_of
from pigtable.rules import Rules, State


def has_exact_solution(rules: Rules, players: int = 2) -> bool:
    return (
        players == 2 and rules.game.has_target and not rules.fair_finish and rules.target <= duel.MAX_TARGET
    )


def is_exact(state: State) -> bool:
    return has_exact_solution(state.rules, sum(not player.out for player in state.players))


class Adviser:
    """Its answers may take seconds. The table asks through a Coach, which never makes it wait."""

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._cache_dir = cache_dir
        self.table: Callable[[Rules], Floats] = lru_cache(maxsize=4)(self._table)
        self._turn = lru_cache(maxsize=128)(self._work_out_turn)

    def advise(self, state: State, estimate: bool = False) -> Advice:
        """With `estimate`, it does not wait for the exact solution."""
        if state.over:
            return final_advice(state)
        if state.rules.game.rounds:
            return skunk_advice(state)
        if state.roll_off:
            return Advice(self._before_the_start(state, estimate), "roll", False, "The highest throw starts.")
        return turn_advice(state, self.prospects(state, estimate), is_exact(state) and not estimate)

    def decide(
        self, state: State, strategy: str, player: str | None = None, estimate: bool = False
    ) -> Decision:
        """What a computer player does now. In Skunk, `player` says which of them is meant."""
        aim = aim_of(strategy)
        if state.over or state.roll_off:
            return Decision(hold=False, dice=1)
        if aim is not None:
            return decide_by_aim(state, aim)
        if state.rules.game.rounds:
            skunk = skunk_of(state.rules)
            if player is None:
                return decide_by_aim(state, skunk.sits_at(state.round, 0))
            return Decision(skunk.should_sit(state, state.seat_of(player)), state.dice[0])
        dice = self.prospects(state, estimate).best_dice(state.turn_total)
        return Decision(hold=dice is None, dice=dice or state.dice[0])

    def prospects(self, state: State, estimate: bool = False) -> Prospects:
        exact = is_exact(state) and not estimate
        if exact or state.turn_total < ESTIMATE_SERVES:
            state = start_of_turn(state)
        return self._turn(state, exact)

    def _table(self, rules: Rules) -> Floats:
        if self._cache_dir is None:
            return duel.solve(throws_of(rules), rules.target)
        return solved_table(throws_of(rules), rules.target, self._cache_dir)

    def _work_out_turn(self, state: State, exact: bool) -> Prospects:
        outlook = (
            partial(duel.after_turn, self.table(state.rules)) if exact else _race(state.rules).after_turn
        )
        return Prospects(state, outlook, exact)

    def _before_the_start(self, state: State, estimate: bool) -> dict[str, float]:
        """Everyone still in the roll-off is taken to be equally likely to start."""
        contenders = state.roll_off.contenders if state.roll_off else ()
        starts = [replace(state, roll_off=None, seat=state.seat_of(name)) for name in contenders]
        chances = [self.prospects(start, estimate).at_best(0) for start in starts]
        return {name: sum(each[name] for each in chances) / len(chances) for name in state.names}


@lru_cache(maxsize=2)
def _race(rules: Rules) -> Race:
    return Race(throws_of(rules), rules.target)
