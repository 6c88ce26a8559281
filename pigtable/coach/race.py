"""Estimates for any number of players, any target and the fair finish.

Each player is taken to run alone. For every bank and number of turns we know the best chance of getting home
within that many, and whoever needs the fewest wins. That flatters each player, who does not really know the
deadline, but it flatters them all alike.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pigtable.coach.throws import Floats, Ints, Throws
from pigtable.coach.turn import TurnSolver
from pigtable.rules import State

_LONGEST_TURN = 150  # points; a longer turn is too unlikely to matter
_MOST_TURNS = 400  # races that last longer have been wiped out so often that they are level
_ALL_HOME = 1e-7
# In a fair finish, how often the later of two players who get home in one round is the winner.
# Chosen to fit the exact solutions in benchmarks/coach_estimates.py.
_LAST_WORD = 0.85


class RaceEstimate:
    """Estimated chances, from how many turns each player needs to reach the target."""

    def __init__(self, throws: Throws, target: int) -> None:
        self._throws, self._target = throws.worth_solving(), target
        self._running = self._still_running()

    def after_turn(self, state: State, banks: int) -> Floats:
        """[bank, seat]: everyone's chance if the turn of `state` ends with that bank."""
        seats = len(state.players)
        order = [(state.seat + step) % seats for step in range(1, seats + 1)]
        order = [seat for seat in order if not state.players[seat].out]
        turns = state.players[state.seat].turns
        home = [state.players[seat].turns for seat in order if state.players[seat].score >= self._target]
        owed = [seat for seat in order[:-1] if state.players[seat].turns < min(home, default=turns + 1)]
        if not state.rules.finishes_round:
            owed = []
        chances = self._last_round(state, banks, owed)
        if not home:
            racing = self._first_home(state, order, ahead=[])
            if state.rules.finishes_round:
                whole_round = [seat for seat in order if seat not in owed] + owed
                racing += _LAST_WORD * (self._first_home(state, whole_round[::-1], owed) - racing)
            chances[: self._target] = racing[:banks]
        return chances

    def _still_running(self) -> Floats:
        """[turns, bank]: the chance of not being home after that many turns."""
        throws, target = self._throws, self._target
        depth = min(target, _LONGEST_TURN)
        home = [np.zeros(target)]
        while 1 - home[-1][0] > _ALL_HOME and len(home) <= _MOST_TURNS:
            ended = sliding_window_view(np.append(home[-1], np.ones(depth + throws.reach - 1)), target)
            home.append(
                TurnSolver(throws, ended, np.full(target, home[-1][0]), depth, np.arange(target)).play_best()
            )
        return (1 - np.array(home)).clip(0, 1)

    def _first_home(self, state: State, order: Sequence[int], ahead: Sequence[int]) -> Floats:
        """[bank, seat]: who gets home first. Those `ahead` have a turn more; `order` settles a dead heat."""
        running = np.vstack([np.ones(self._target), self._running])
        # The thrower's bank is still open, so each of the thrower's curves has a column for every bank.
        mine = running[:-1]
        theirs = {
            seat: (running[1:] if seat in ahead else running[:-1])[:, state.players[seat].score]
            for seat in order
            if seat != state.seat
        }
        chances = np.zeros((self._target, len(state.players)))
        for place, seat in enumerate(order):
            unbeaten = np.ones(len(mine) - 1)
            for rival, curve in theirs.items():
                if rival != seat:
                    unbeaten *= curve[1:] if rival in order[:place] else curve[:-1]
            if seat == state.seat:
                chances[:, seat] = unbeaten @ (mine[:-1] - mine[1:])
            else:
                arrives = (theirs[seat][:-1] - theirs[seat][1:]) * unbeaten
                chances[:, seat] = arrives @ (mine[1:] if state.seat in order[:place] else mine[:-1])
        chances[:, order] += (1 - chances.sum(axis=1, keepdims=True)).clip(0) / len(order)
        return chances

    def _last_round(self, state: State, banks: int, owed: Sequence[int]) -> Floats:
        """[bank, seat]: the chances if only the players `owed` a turn throw again."""
        totals = np.tile([-1 if player.out else player.score for player in state.players], (banks, 1))
        totals[:, state.seat] = np.arange(banks)
        best = totals.max(axis=1)
        leaders = totals == best[:, np.newaxis]
        chances: Floats = leaders / leaders.sum(axis=1, keepdims=True)
        for seat in owed:
            overtakes = self._catching(best - state.players[seat].score)
            if self._throws.forbids_scores:  # the leader can only be matched
                overtakes = np.full(
                    banks, (1 - self._running[1, min(state.players[seat].score, self._target - 1)]) / 2
                )
            chances *= 1 - overtakes[:, np.newaxis]
            chances[:, seat] += overtakes
        return chances

    def _catching(self, gaps: Ints) -> Floats:
        """The chance of making up each gap in one turn, where a tie counts half."""
        catches = self._catches
        # Beyond the longest turn, each point costs the same share as the last ten did.
        fading = (catches[-1] / catches[-11]) ** 0.1 if catches[-1] else 0
        return np.asarray(catches[gaps.clip(max=_LONGEST_TURN)] * fading ** (gaps - _LONGEST_TURN).clip(0))

    @cached_property
    def _catches(self) -> Floats:
        gaps = np.arange(_LONGEST_TURN + 1)
        ended = (np.sign(np.subtract.outer(np.arange(len(gaps) + self._throws.reach), gaps)) + 1) / 2
        return TurnSolver(self._throws, ended, np.zeros(len(gaps)), len(gaps)).play_best()
