"""Exact results of every strategy against every other, all worked out together.

A strategy is first boiled down to how its turn ends from each pair of banks. Banks only grow, so positions
are then solved from the highest sum of banks down, for every pairing at once. A bust leads from (mine,
theirs) to (theirs, mine) and back, which is two equations in two unknowns. Where a throw can wipe a bank
out, the sweep is repeated until it changes nothing.
"""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from pigtable.coach.fixed_point import settle
from pigtable.coach.policies import Moments, Policy
from pigtable.coach.throws import Floats, Ints, Throws

_MOST_BYTES = 300e6
_MOST_WORK = 4e9  # strategies squared, times the target cubed, times the sweeps: a few seconds on a laptop
_SWEEPS_WITH_WIPES = 20
_MOST_IN_FULL_PRECISION = 14  # strategies. More are solved in half the memory, still to five decimal places
_TOLERANCE = 1e-9
_NEGLIGIBLE = 1e-12


class TurnEnds(NamedTuple):
    """How a turn ends, by [my bank, their bank]."""

    gains: Floats  # [..., points - 1]: it banks these points, and is still short of the target
    wins: Floats
    wipes: Floats
    busts: Floats


def can_solve(throws: Throws, target: int, policies: Sequence[Policy]) -> bool:
    """Whether that is quick, and fits a small computer's memory."""
    many, wipes = len(policies), throws.wipes.any()
    numbers = 2 * (many * target) ** 2 + sum(policy.sees_them for policy in policies) * target**3
    work = many**2 * target**3 * (_SWEEPS_WITH_WIPES if wipes else 1)
    return bool(numbers * _precision(throws, many).itemsize <= _MOST_BYTES and work <= _MOST_WORK)


def solve(
    throws: Throws, target: int, policies: Sequence[Policy], progress: Callable[[float], None]
) -> Floats:
    """[strategy, opponent]: the chance that the strategy wins when it starts."""
    many, kind = len(policies), _precision(throws, len(policies))
    ends = []
    for policy in policies:
        ends.append(turn_ends(throws, target, policy, kind))
        progress(len(ends) / (many + 1))
    # [strategy, their bank, opponent, sum of banks]: the strategy's chance once its turn has ended there.
    passed = np.zeros((many, target, many, 2 * target), kind)

    def sweep(wiped: Floats) -> Floats:
        """Its rows are pairings: each one's chance after a wipe-out, by the other's bank."""
        progress(many / (many + 1))
        _sweep(ends, passed, wiped.reshape(many, many, 2, target)[:, :, 0].swapaxes(1, 2))
        banks = np.arange(target)
        mine = passed[:, banks, :, banks].transpose(1, 2, 0)
        return np.concatenate([mine, mine.swapaxes(0, 1)], axis=2).reshape(wiped.shape)

    even = np.full((many**2, 2 * target), 0.5)
    if throws.wipes.any():
        settle(sweep, even, _TOLERANCE)
    else:
        sweep(even)
    return np.asarray((1 - passed[:, 0, :, 0].T.astype(np.float64)).clip(0, 1))


def turn_ends(throws: Throws, target: int, policy: Policy, kind: DTypeLike = np.float64) -> TurnEnds:
    width = target if policy.sees_them else 1
    me, them = np.divmod(np.arange(target * width), width)
    banked, wipes = _play_turn(throws, target, policy, me, them)
    points = np.arange(len(banked))[:, np.newaxis]
    lost = throws.forbidden(me, points) | (points == 0)
    home = me + points >= target
    busts, wins = banked.sum(axis=0, where=lost), banked.sum(axis=0, where=home & ~lost)
    banked[lost | home] = 0
    most = int(np.flatnonzero(banked.any(axis=1)).max(initial=1))

    def by_banks(values: Floats) -> Floats:
        return np.broadcast_to(
            values.reshape(target, width, *values.shape[1:]), (target, target, *values.shape[1:])
        )

    gains = np.ascontiguousarray(banked[1 : most + 1].T, kind)
    return TurnEnds(*map(by_banks, (gains, wins, wipes, busts)))


def _precision(throws: Throws, strategies: int) -> np.dtype:
    return np.dtype(np.float64 if strategies <= _MOST_IN_FULL_PRECISION or throws.wipes.any() else np.float32)


def _play_turn(throws: Throws, target: int, policy: Policy, me: Ints, them: Ints) -> tuple[Floats, Floats]:
    """[points, position]: the chance of stopping on them. And [position]: that of a wipe-out.

    The chances flow up the turn totals. For a policy that counts throws, they do so once for each throw.
    """
    memories, rows = len(throws.memories), np.arange(len(throws.dice))[:, np.newaxis]
    totals = target + throws.reach
    banked, wipes = np.zeros((totals, len(me))), np.zeros(len(me))
    here = np.zeros((totals * memories, len(me)))
    following = np.zeros_like(here) if policy.counts_throws else here
    here[0] = 1
    slots = range(1 if policy.counts_throws or not throws.can_hold else target * memories)
    for thrown in count():
        reached = []
        for slot in slots:
            total, memory = divmod(slot, memories)
            racing = np.s_[: int(np.searchsorted(me, target - total))]  # positions are in order of `me`
            chance = here[slot, racing]
            if chance.max(initial=0) > _NEGLIGIBLE:
                chosen = policy.choose(Moments(total, thrown, memory, me[racing], them[racing]))
                throwing = chance * ((chosen == rows) & ~throws.forbidden(me[racing], total))
                chance -= throwing.sum(axis=0)
                used = throwing.any(axis=1)
                if not used.any():
                    continue
                moves = throws.moves[memory, used]
                first, moves = (
                    (total + 1) * memories,
                    moves[:, : np.flatnonzero(moves.any(axis=0)).max(initial=-1) + 1],
                )
                following[first : first + moves.shape[1], racing] += moves.T @ throwing[used]
                banked[: throws.endings.shape[2], racing] += throws.endings[memory].T @ throwing
                wipes[racing] += throws.wipes @ throwing
                reached += [first, first + moves.shape[1]]
        for slot in slots if policy.counts_throws else range(len(here)):
            banked[slot // memories] += here[slot]
            here[slot] = 0
        if not (policy.counts_throws and reached):
            break
        here, following, slots = following, here, range(min(reached), max(reached))
    return banked, wipes


def _sweep(ends: Sequence[TurnEnds], passed: Floats, wiped: Floats) -> None:
    """Fill in `passed`. The arrays here are [strategy, their bank, opponent], for one sum of banks."""
    target = passed.shape[1]

    def mirrored(chances: Floats) -> Floats:
        return chances.transpose(2, 1, 0)[:, ::-1]

    for total in reversed(range(2 * target - 1)):
        low, high = max(0, total - target + 1), min(total, target - 1) + 1
        them = np.arange(low, high)
        at = total - them, them
        unless_bust = np.empty((len(ends), len(them), len(ends)))
        for index, end in enumerate(ends):
            gains = end.gains[..., : target - 1 - low][at]
            later = passed[index, low:high, :, total + 1 : total + 1 + gains.shape[1]]
            unless_bust[index] = (later @ gains[..., np.newaxis])[..., 0]
        wins, wipes, busts = (
            np.array([end[part][at] for end in ends])[..., np.newaxis] for part in (1, 2, 3)
        )
        unless_bust += wins + wipes * wiped[:, low:high]
        their_busts = mirrored(busts)
        either_scores = (1 - busts * their_busts).clip(_NEGLIGIBLE)
        chances = (unless_bust + busts * (1 - mirrored(unless_bust) - their_busts)) / either_scores
        passed[:, low:high, :, total] = 1 - mirrored(chances)
