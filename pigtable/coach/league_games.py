"""Simulated two-player games, thousands at a time, for leagues that cannot be solved."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from pigtable.coach.policies import Moments, Policy
from pigtable.coach.rule import Moment, Rule
from pigtable.coach.skunk import skunk_of
from pigtable.coach.throws import Floats, Ints, Throws, throws_of
from pigtable.coach.turn import HOLD
from pigtable.rules import Rules

_ADDS, _ENDS, _WIPES = range(3)
_SKUNK_MOVES = 60
_REPORT_EVERY = 20  # moves


def usual_moves(rules: Rules) -> float:
    """Roughly how long a game is."""
    if rules.goal is None:
        return _SKUNK_MOVES
    throws = throws_of(rules)
    needed = rules.goal / (0.6 * float(throws.mean_scores[0]))
    wipes = needed * float(throws.wipes[0])
    return 2 * needed * (math.expm1(wipes) / wipes if wipes else 1)


def most_moves(rules: Rules) -> int:
    """A game that lasts longer is given up."""
    return 30 * max(rules.target, 200)


class _Dice:
    def __init__(self, throws: Throws, rng: np.random.Generator) -> None:
        memories, self._rows, adds = throws.moves.shape
        wipes = np.broadcast_to(throws.wipes[:, np.newaxis], (memories, self._rows, 1))
        chances = np.concatenate([throws.moves, throws.endings, wipes], axis=2).reshape(
            memories * self._rows, -1
        )
        choice, column = np.nonzero(chances)
        # The chances of each choice add up to 1, so in a running total those of choice n lie from n to n + 1.
        self._edges, self._rng = np.cumsum(chances[choice, column])[:-1], rng
        effect = np.where(column < adds, _ADDS, np.where(column < chances.shape[1] - 1, _ENDS, _WIPES))
        points = np.choose(effect, [column // memories + 1, column - adds, np.zeros_like(column)])
        self._results = effect, points, column % memories

    def throw(self, rows: Ints, memory: Ints | int = 0) -> tuple[Ints, ...]:
        """The effect of each throw, its points, and the memory after it."""
        picked = np.searchsorted(self._edges, memory * self._rows + rows + self._rng.random(len(rows)))
        return tuple(result[picked] for result in self._results)


def play_in_turns(
    rules: Rules,
    policies: Sequence[Policy],
    seats: Ints,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> Floats:
    """A game in turns for each column of `seats`, which holds indexes into `policies`.

    Returns the starter's share of each win, or NaN for a game that was given up.
    """
    throws = throws_of(rules)
    dice, shares = _Dice(throws, rng), np.full(seats.shape[1], np.nan)
    game, mover, waiter = np.arange(len(shares)), seats[0], seats[1]
    turn, thrown, memory, me, them, seat = np.zeros((6, len(shares)), dtype=np.int64)
    for move in range(most_moves(rules)):
        rows = np.empty(len(game), dtype=np.int64)
        for index, policy in enumerate(policies):
            if (own := np.flatnonzero(mover == index)).size:
                rows[own] = policy.choose(
                    Moments(*(part[own] for part in (turn, thrown, memory, me, them, seat)))
                )
        holds = rows == HOLD
        effect, points, memory = dice.throw(rows.clip(0), memory)
        turn = np.where(holds, turn, turn * (effect == _ADDS) + points)
        lost = throws.forbidden(me, turn)
        goes_on = (effect == _ADDS) & ~holds & ~lost
        me = np.where(goes_on | lost, me, (me + turn) * (holds | (effect != _WIPES)))
        over = ~goes_on & (np.maximum(me, them) >= rules.target) & (seat >= rules.finishes_round)
        shares[game[over]] = (1 + np.sign(me[over] - them[over]) * (1 - 2 * seat[over])) / 2
        turn, thrown, memory, seat = turn * goes_on, (thrown + 1) * goes_on, memory * goes_on, seat ^ ~goes_on
        me, them = np.where(goes_on, me, them), np.where(goes_on, them, me)
        mover, waiter = np.where(goes_on, mover, waiter), np.where(goes_on, waiter, mover)
        if over.any():
            playing = np.flatnonzero(~over)
            game, mover, waiter, turn, thrown, memory, me, them, seat = (
                part[playing] for part in (game, mover, waiter, turn, thrown, memory, me, them, seat)
            )
        if not game.size:
            break
        if move % _REPORT_EVERY == 0:
            progress(1 - math.exp(-move / usual_moves(rules)))
    return shares


def play_skunk(
    rules: Rules, strategies: Sequence[Rule | None], seats: Ints, rng: np.random.Generator
) -> Floats:
    """As `play_in_turns`, for games of Skunk."""
    dice, skunk = _Dice(throws_of(rules), rng), skunk_of(rules)
    banks = np.zeros(seats.shape, dtype=np.int64)
    for round_ in range(len(rules.round_names)):
        standing, turn, thrown = np.ones(seats.shape, dtype=bool), np.zeros_like(banks[0]), 0
        while (games := np.flatnonzero(standing.any(axis=0))).size:
            effect, points, _ = dice.throw(np.zeros_like(games))
            turn[games] += points
            thrown += 1
            banks[:, games] *= ~(standing[:, games] & (effect == _WIPES))
            standing[:, games] &= effect == _ADDS
            for seat in (0, 1, 0):  # each sees the other sit, and may follow before the next throw
                up = games[standing[seat, games]]
                strategy = seats[seat, up]
                for index, rule in enumerate(strategies):
                    own = up[strategy == index]
                    me, them = banks[seat, own], banks[1 - seat, own]
                    if rule is None:
                        sits = skunk.sits_against(round_, turn[own], me, them, standing[1 - seat, own])
                    else:
                        sits = rule.holds(Moment(turn[own], thrown, me, them, rules.target))
                    sitting = own[np.broadcast_to(sits, own.shape)]
                    banks[seat, sitting] += turn[sitting]
                    standing[seat, sitting] = False
    return np.asarray((1 + np.sign(banks[0] - banks[1])) / 2)
