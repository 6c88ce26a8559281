"""What to keep and whether to throw, in games where dice are set aside.

The aim is the most points a turn. It becomes the chance to win once Hold would be the player's last move of
the game: in the last round, or with enough to reach the target.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pigtable.coach.advice import Advice, Aim, Reason
from pigtable.coach.keep_solver import KeepSolver, KeepThrows, for_points, keep_throws_of
from pigtable.coach.throws import Floats, Ints
from pigtable.rules import State

# Points. Less than one turn in a million million makes so many, so no plan looks further.
_OUT_OF_REACH = 30_000
_OVERSHOOT = 10_000  # how far past the leader it could be worth throwing on, with others still to throw
_NEXT_TO_NOTHING = 1e-12


@dataclass(frozen=True)
class KeepChoices:
    """What each choice is worth, by its `aim`: the turn's points on average, or the chance to win."""

    aim: Aim
    exact: bool
    holding: float  # 0 where Hold is refused, or would lose the game
    throwing: Mapping[int, float]  # by the number of dice thrown next

    @property
    def best_throw(self) -> int:
        return max(self.throwing, key=self.throwing.__getitem__)

    @property
    def best_dice(self) -> int | None:
        """How many dice to throw now, or None to hold."""
        return None if self.holding and self.holding >= self.throwing[self.best_throw] else self.best_throw

    @property
    def best(self) -> float:
        return max(self.holding, *self.throwing.values())


class _Ending(NamedTuple):
    """The table, as one whose turn may be their last sees it."""

    target: int
    bank: int
    opening: int  # the least that they may hold
    finished: tuple[int, ...]  # the banks of those who will not throw again
    to_throw: tuple[int, ...]  # and of those who will


def aim_of(state: State) -> Aim:
    reaches_target = state.players[state.seat].score + state.turn_total >= state.rules.target
    return Aim.WIN if state.last_round or reaches_target else Aim.POINTS


def points_solver(state: State) -> KeepSolver:
    return for_points(keep_throws_of(state.rules), state.least_to_hold)


def choices_for_points(state: State, dice: int | None = None) -> KeepChoices:
    """As `keep_choices`, but by points even where the game may end."""
    return _weighed(state, dice, points_solver(state), Aim.POINTS, exact=True)


def keep_choices(state: State, dice: int | None = None) -> KeepChoices:
    """`dice` is the number left to throw, for a position that has a turn total but no throw."""
    if aim_of(state) is Aim.POINTS:
        return choices_for_points(state, dice)
    throws, ending = keep_throws_of(state.rules), _ending_of(state)
    lost = 0 if state.last_round else _after_losing_the_turn(throws, ending)
    return _weighed(state, dice, _for_the_win(throws, ending, lost), Aim.WIN, exact=not ending.to_throw)


def keep_advice(state: State, dice: int | None = None) -> Advice:
    choices, throws = keep_choices(state, dice), keep_throws_of(state.rules)
    hold = choices.best_dice is None
    # With Hold, the risk is that of throwing on with all of it at stake.
    dice = next(iter(choices.throwing)) if hold else choices.best_throw
    keep = state.keep_for(dice)
    points = state.total_with(keep) if keep else state.turn_total
    ending = _ending_of(state)
    behind = max((*ending.finished, *ending.to_throw), default=0) - ending.bank - points
    if hold and choices.aim is Aim.WIN and behind < 0:
        reason = Reason.AHEAD if ending.to_throw else Reason.WINS
    elif hold:
        reason = Reason.TOO_GOOD
    elif choices.aim is Aim.POINTS:
        reason = Reason.MORE_TO_WIN if points else Reason.NOTHING_TO_LOSE
    else:
        reason = Reason.NEED_TO_LEAD if state.last_round and behind >= 0 else Reason.CATCHABLE
    return Advice(
        {},
        "hold" if hold else "roll",
        choices.exact,
        reason,
        dice,
        points=points,
        need=(behind // throws.step + 1) * throws.step,
        risk=throws.risk(dice),
        aim=choices.aim,
        keep=None if hold else keep,
    )


def _weighed(state: State, dice: int | None, solver: KeepSolver, aim: Aim, exact: bool) -> KeepChoices:
    stakes = {keep.left: state.total_with(keep) for keep in state.keeps}
    stakes = stakes or {dice or state.dice[0]: state.turn_total}
    throwing = {left: solver.throwing(left, total) for left, total in stakes.items()}
    return KeepChoices(aim, exact, solver.holding(state.turn_total), throwing)


def _ending_of(state: State) -> _Ending:
    rivals = [player for seat, player in enumerate(state.players) if seat != state.seat]
    return _Ending(
        state.rules.target,
        state.players[state.seat].score,
        state.least_to_hold,
        tuple(rival.score for rival in rivals if rival.finished),
        tuple(rival.score for rival in rivals if not rival.finished),
    )


@lru_cache(maxsize=4)
def _for_the_win(throws: KeepThrows, ending: _Ending, lost: float) -> KeepSolver:
    """Play a last turn: to pass those who have finished, and to stay ahead of those still to throw."""
    mark = max((ending.target, *ending.finished))

    def winning(totals: Ints) -> Floats:
        banks = ending.bank + totals
        sharers = 1 + sum((banks == rival for rival in ending.finished), np.zeros(len(banks)))
        chances: Floats = ((banks >= mark) & (totals >= ending.opening)) / sharers
        for rival in ending.to_throw:
            chances *= 1 - np.interp(banks - rival, *_catching(throws))
        return chances

    depth = max(mark - ending.bank, ending.opening) + _OVERSHOOT * bool(ending.to_throw)
    return KeepSolver(throws, winning, min(depth, _OUT_OF_REACH), lost)


@lru_cache(maxsize=4)
def _after_losing_the_turn(throws: KeepThrows, ending: _Ending) -> float:
    """A rough chance to win, from adding up the odds against beating each rival."""
    if not ending.to_throw:
        return 0  # alone, the turn itself is what is lost
    chances = (max(_beating(throws, ending, rival), _NEXT_TO_NOTHING) for rival in ending.to_throw)
    return 1 / (1 + sum((1 - chance) / chance for chance in chances))


def _beating(throws: KeepThrows, ending: _Ending, rival: int) -> float:
    """Both have average turns, the rival first, until one nears the target. Then comes a last turn."""
    average = round(for_points(throws, 0).whole_turn)
    gained = (ending.target - 1 - max(ending.bank, rival)) // average * average
    rival += gained + average
    finished, to_throw = ((rival,), ()) if rival >= ending.target else ((), (rival,))
    later = ending._replace(bank=ending.bank + gained, finished=finished, to_throw=to_throw)
    return _for_the_win(throws, later, 0).whole_turn


@lru_cache(maxsize=2)
def _catching(throws: KeepThrows) -> tuple[Ints, Floats]:
    """Gaps, and the best chance of making up each in one turn. A tie counts half."""
    chase = KeepSolver(throws, lambda totals: (np.sign(totals - _OUT_OF_REACH) + 1) / 2, _OUT_OF_REACH)
    gaps = range(0, _OUT_OF_REACH + 1, throws.step)
    return np.array(gaps), np.array([chase.throwing(throws.most_dice, _OUT_OF_REACH - gap) for gap in gaps])
