"""Chooses the exact solution or an estimate for each position, and remembers what it has worked out."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from pigtable.coach import duel
from pigtable.coach.advice import Advice, Reason, final_advice, skunk_advice, turn_advice
from pigtable.coach.cache import solved_table
from pigtable.coach.keep_advice import keep_advice, keep_choices
from pigtable.coach.prospects import ESTIMATE_SERVES, Outlook, Prospects, start_of_turn
from pigtable.coach.race import RaceEstimate
from pigtable.coach.skunk import skunk_of
from pigtable.coach.solo import SoloSolver
from pigtable.coach.strategies import Decision, decide_by_aim, decide_by_rule, strategy_of
from pigtable.coach.throws import Floats, throws_of
from pigtable.rules import Rules, State
from pigtable.rules.variants import Flow


def has_exact_solution(rules: Rules, players: int = 2) -> bool:
    if rules.keeps_dice or rules.goal is None or rules.goal > duel.MAX_TARGET:
        return False
    return players == 1 or (players == 2 and not rules.finishes_round)


def is_exact(state: State) -> bool:
    return has_exact_solution(state.rules, sum(not player.out for player in state.players))


class Adviser:
    """Works out advice and the robots' moves. It may take seconds, so the table asks through a Coach."""

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._cache_dir = cache_dir
        self.table: Callable[[Rules], Floats] = lru_cache(maxsize=4)(self._table)
        self._turn = lru_cache(maxsize=128)(self._work_out_turn)

    def advise(self, state: State, estimate: bool = False) -> Advice:
        """What the player to throw should do. With `estimate`, it does not wait for the exact solution."""
        if state.over:
            return final_advice(state)
        if state.rules.flow is Flow.TOGETHER:
            return skunk_advice(state)
        if state.rules.keeps_dice:
            return Advice({}, "roll", True, Reason.ROLL_OFF) if state.roll_off else keep_advice(state)
        if state.roll_off:
            return Advice(self._before_the_start(state, estimate), "roll", False, Reason.ROLL_OFF)
        advice = turn_advice(state, self.prospects(state, estimate), is_exact(state) and not estimate)
        return (
            replace(advice, turns=None)
            if state.rules.alone and not _solo_solver(state.rules).settled
            else advice
        )

    def decide(
        self, state: State, strategy: str, player: str | None = None, estimate: bool = False
    ) -> Decision:
        """What a computer player does now. In Skunk, `player` says which of them is meant."""
        rule = strategy_of(strategy)
        if state.over or state.roll_off:
            return Decision(hold=False, dice=1)
        if rule is not None:
            return decide_by_rule(state, rule, player)
        if state.rules.flow is Flow.TOGETHER:
            skunk = skunk_of(state.rules)
            if player is None:
                return decide_by_aim(state, skunk.sits_at(state.round, 0))
            return Decision(skunk.should_sit(state, state.seat_of(player)), state.dice[0])
        if state.rules.keeps_dice:
            dice = keep_choices(state).best_dice
        else:
            dice = self.prospects(state, estimate).best_dice(throws_of(state.rules).slot(state))
        return Decision(hold=dice is None, dice=dice or state.dice[0])

    def prospects(self, state: State, estimate: bool = False) -> Prospects:
        exact = is_exact(state) and not estimate
        if exact or state.turn_total < ESTIMATE_SERVES:
            state = start_of_turn(state)
        return self._turn(state, exact)

    def outlook(self, rules: Rules, exact: bool) -> Outlook:
        if rules.alone:
            return _solo_solver(rules).after_turn
        return partial(duel.after_turn, self.table(rules)) if exact else _race_estimate(rules).after_turn

    def _table(self, rules: Rules) -> Floats:
        if self._cache_dir is None:
            return duel.solve(throws_of(rules), rules.target)
        return solved_table(throws_of(rules), rules.target, self._cache_dir)

    def _work_out_turn(self, state: State, exact: bool) -> Prospects:
        return Prospects(state, self.outlook(state.rules, exact), exact)

    def _before_the_start(self, state: State, estimate: bool) -> dict[str, float]:
        """Everyone still in the roll-off is taken to be equally likely to start."""
        contenders = state.roll_off.contenders if state.roll_off else ()
        starts = [replace(state, roll_off=None, seat=state.seat_of(name)) for name in contenders]
        chances = [self.prospects(start, estimate).at_best(0) for start in starts]
        return {name: sum(each[name] for each in chances) / len(chances) for name in state.names}


@lru_cache(maxsize=2)
def _solo_solver(rules: Rules) -> SoloSolver:
    return SoloSolver(throws_of(rules), rules.target)


@lru_cache(maxsize=2)
def _race_estimate(rules: Rules) -> RaceEstimate:
    return RaceEstimate(throws_of(rules), rules.target)
