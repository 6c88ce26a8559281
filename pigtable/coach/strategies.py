"""The computer players."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pigtable.coach.duel import Band, Planner
from pigtable.coach.throws import Ints, Throws, throws_of
from pigtable.coach.turn import HOLD, Plan
from pigtable.errors import PigtableError
from pigtable.rules import State
from pigtable.rules.errors import suggestion
from pigtable.rules.variants import TARGETS

OPTIMAL = "optimal"
_AIMS: Mapping[str, int] = {"cautious": 10, "hold-at-20": 20, "hold-at-25": 25}
STRATEGIES = (*_AIMS, OPTIMAL)


class StrategyError(PigtableError):
    pass


@dataclass(frozen=True)
class Decision:
    """In Skunk, to hold is to sit."""

    hold: bool
    dice: int


def aim_of(strategy: str) -> int | None:
    """The turn total at which a strategy holds, or None for optimal play. Any 'hold-at-N' is understood."""
    if strategy in STRATEGIES:
        return _AIMS.get(strategy)
    number = strategy.removeprefix("hold-at-")
    if number == strategy:
        cure = suggestion(strategy, [*STRATEGIES, "hold-at-N"])
        raise StrategyError(f"There is no strategy called {strategy!r}. {cure}")
    if number not in map(str, range(1, TARGETS.stop)):
        raise StrategyError(f"{strategy!r} must end in a number from 1 to {TARGETS[-1]}, as in hold-at-15.")
    return int(number)


def decide_by_aim(state: State, aim: int) -> Decision:
    """Throw until the turn reaches `aim` or the target; in a fair finish's last round, until in the lead."""
    wanted = aim
    if state.rules.game.has_target:
        bank = state.players[state.seat].score
        wanted = min(aim, state.rules.target - bank)
        if state.last_round:
            wanted = max(player.score for player in state.players if not player.out) + 1 - bank
    wanted -= state.turn_total
    dice = state.dice[0]
    if wanted > 0 and len(state.dice) > 1:
        throws = throws_of(state.rules)
        dice = throws.dice[int(_rows_for(throws, np.array(wanted)))]
    return Decision(hold=bool(state.turn) and wanted <= 0, dice=dice)


def planner_by_aim(throws: Throws, aim: int) -> Planner:
    """`decide_by_aim` for every position at once."""

    def plan(band: Band) -> Plan:
        aims = np.minimum(aim, band.needs)
        wanted = aims - np.arange(aims.max() if throws.can_hold else 1)[:, np.newaxis]
        return np.where(wanted > 0, _rows_for(throws, wanted), HOLD).astype(np.int8)

    return plan


def _rows_for(throws: Throws, wanted: Ints) -> Ints:
    """The fewest dice that score `wanted` on average when they score, or else all there are."""
    return np.asarray(np.searchsorted(throws.mean_scores[:-1], wanted - 1e-9))
