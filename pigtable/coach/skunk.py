"""Skunk: the play that scores most on average, and simulated chances to win.

All share the same dice, so what a player should do depends on what all the others will do, and there is
no exact answer. We advise the play that scores most, and in the last round whatever can still win.
"""

from functools import cached_property, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pigtable.coach.throws import Bools, Floats, Ints, throws_of
from pigtable.coach.turn import HOLD, TurnSolver
from pigtable.rules import Rules, State

_RICHEST = 400  # with this much in the bank, or more, one sits at once
_LONGEST_ROUND = 120  # points
_GAMES = 2000
_BUST, _WIPED = -1, -2
_BOLDNESS = 0.35  # simulated players differ: each sits this share, give or take, earlier or later


class SkunkSolver:
    """When to sit in each round, for the highest mean score."""

    def __init__(self, rules: Rules) -> None:
        self._throws, self._rounds = throws_of(rules), len(rules.round_names)
        rows = _LONGEST_ROUND + self._throws.reach
        final = np.arange(_RICHEST + 1 + self._rounds * (rows - 1), dtype=np.float64)
        self._gains: list[Floats] = []
        sits_at: list[Ints] = []
        for _ in range(self._rounds):
            ended = sliding_window_view(final, len(final) - rows + 1)
            turn = TurnSolver(self._throws, ended, np.full(ended.shape[1], final[0]), _LONGEST_ROUND)
            sits_at.insert(0, np.argmax(turn.best_plan()[:, : _RICHEST + 1] == HOLD, axis=0))
            stays = np.array([turn.rolling(total)[0, : _RICHEST + 1] for total in range(_LONGEST_ROUND)])
            self._gains.insert(0, stays - ended[:_LONGEST_ROUND, : _RICHEST + 1])
            final = turn.worth[0]
        self._sits_at: Ints = np.array(sits_at)
        self.mean_score = float(final[0])  # of the best play, over a whole game

    def sits_at(self, round_: int, bank: int) -> int:
        """The round's points at which sitting scores more, on average, than standing."""
        return int(self._sits_at[round_, min(bank, _RICHEST)])

    def bank_to_sit(self, round_: int, points: int) -> int | None:
        """The smallest bank with which it is time to sit on these points, if there is one."""
        banks = np.flatnonzero(self._sits_at[round_] <= points)
        return int(banks[0]) if banks.size else None

    def gain_by_standing(self, state: State, bank: int) -> float:
        """How many more points one more throw is worth, on average, by the end of the game."""
        gains = self._gains[state.round]
        return float(gains[min(state.turn_total, _LONGEST_ROUND - 1), min(bank, _RICHEST)])

    def should_sit(self, state: State, seat: int) -> bool:
        player, points = state.players[seat], state.turn_total
        if not (player.standing and state.linked_turn):
            return False
        if state.round + 1 < self._rounds:
            return points >= self.sits_at(state.round, player.score)
        behind = any(
            rival.score > player.score if rival.standing else rival.score >= player.score + points
            for rival in state.players
        )
        alone = state.standing == (player.name,)
        return not behind and (alone or points >= self.sits_at(state.round, player.score))

    def sits_against(self, round_: int, points: Ints, bank: Ints, rival: Ints, rival_stands: Bools) -> Bools:
        """`should_sit` for many two-player games at once."""
        enough = points >= self._sits_at[round_, bank.clip(max=_RICHEST)]
        if round_ + 1 < self._rounds:
            return np.asarray(enough)
        return np.where(rival_stands, enough & (bank >= rival), bank + points > rival)

    def chances(self, state: State) -> dict[str, float]:
        """Each player's share of the wins when the rest of the game is played out many times."""
        if not state.players:
            return {}
        rng = np.random.default_rng(0)
        banks = np.tile([player.score for player in state.players], (_GAMES, 1))
        standing = np.array([player.standing for player in state.players])
        points = state.turn_total
        for round_ in range(state.round, self._rounds):
            boldness = 1 + _BOLDNESS * rng.uniform(-1.5, 1.5, banks.shape)
            aims = (self._sits_at[round_, banks.clip(max=_RICHEST)] * boldness).astype(np.int64).clip(1)
            if round_ + 1 < self._rounds:
                banks = np.where(standing, self._stand_until(round_, banks, aims, points), banks)
            else:
                self._play_last_round(banks, standing, aims, points, rng)
            standing, points = np.ones_like(standing), 0
        wins = banks == banks.max(axis=1, keepdims=True)
        shares = (wins / wins.sum(axis=1, keepdims=True)).mean(axis=0)
        return dict(zip(state.names, shares.tolist(), strict=True))

    def _stand_until(self, round_: int, banks: Ints, aims: Ints, points: int) -> Ints:
        """[game, player]: the banks after standing until the round's points reach `aims`."""
        scored = np.take_along_axis(self._futures[round_], (aims - points).clip(0, _LONGEST_ROUND), axis=1)
        return np.where(scored == _WIPED, 0, banks + np.where(scored == _BUST, 0, points + scored))

    def _play_last_round(
        self, banks: Ints, standing: Ints, aims: Ints, points: int, rng: np.random.Generator
    ) -> None:
        """The last round, in place: from the richest down, each stands until past all who have sat."""
        games = np.arange(_GAMES)[:, np.newaxis]
        lead = np.where(standing, -1, banks).max(axis=1, keepdims=True)
        richest_first = np.argsort(np.where(standing, -banks - rng.random(banks.shape), np.inf), axis=1)
        for place in range(standing.sum()):
            who = games, richest_first[:, [place]]
            aim = np.maximum(aims[who], lead - banks[who] + 1)
            final = self._stand_until(self._rounds - 1, banks[who], aim, points)
            # Those behind can see this player standing, and so stand at least as long.
            lead = np.maximum(lead, np.maximum(final, banks[who] + aim - 1))
            banks[who] = final

    @cached_property
    def _futures(self) -> Ints:
        """[round, game, aim]: what the coming throws score for one who stands until they reach the aim."""
        rng = np.random.default_rng(1)
        adds = self._throws.adds[0]
        results = np.append(np.arange(1, len(adds) + 1), [_BUST, _WIPED])
        odds = np.append(adds, [self._throws.ends[0, 0], self._throws.wipes[0]])
        futures = np.zeros((self._rounds, _GAMES, _LONGEST_ROUND + 1), dtype=np.int64)
        scored = np.zeros((self._rounds, _GAMES), dtype=np.int64)
        for aim in range(1, _LONGEST_ROUND + 1):
            short = (scored >= 0) & (scored < aim)
            thrown = rng.choice(results, short.sum(), p=odds)
            scored[short] = np.where(thrown < 0, thrown, scored[short] + thrown)
            futures[..., aim] = scored
        return futures


@lru_cache(maxsize=2)
def skunk_of(rules: Rules) -> SkunkSolver:
    return SkunkSolver(rules)
