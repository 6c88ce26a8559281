"""The computer players. A strategy is a text: one of the names here, hold-at-N, or a pupil's rule."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from pigtable.coach.errors import StrategyError
from pigtable.coach.rule import Moment, Rule
from pigtable.coach.rule_text import MAX_NUMBER, parse_rule
from pigtable.coach.throws import Throws, throws_of
from pigtable.coach.turn import HOLD, Plan
from pigtable.rules import Rules, State
from pigtable.rules.errors import suggestion

OPTIMAL = "optimal"
_AIMS: Mapping[str, int] = {"cautious": 10, "hold-at-20": 20, "hold-at-25": 25}
STRATEGIES = (*_AIMS, OPTIMAL)
_NO_LIMIT = 10**9
# Rules are written for Pig to 100. Where dice are kept, this many points of a turn count as one: Pig's sound
# "hold at 20" becomes 400, from which three dice are no longer worth throwing in Farkle.
_PIG_TARGET, _KEPT_POINTS = 100, 20


@dataclass(frozen=True)
class Decision:
    """A robot's move: to hold (in Skunk, to sit), or else to throw so many `dice`."""

    hold: bool
    dice: int


def is_name(strategy: str) -> bool:
    """Whether it is one word, and so not meant as a rule."""
    return bool(re.fullmatch(r"[\w-]*", strategy))


@lru_cache(maxsize=128)
def strategy_of(text: str) -> Rule | None:
    """The rule that a strategy plays by, or None for optimal play. Raises StrategyError."""
    if not is_name(text):
        return parse_rule(text)
    if text == OPTIMAL:
        return None
    number = str(_AIMS.get(text, text.removeprefix("hold-at-")))
    if number == text:
        cure = suggestion(text[:40], [*STRATEGIES, "hold-at-N"])
        raise StrategyError(f"There is no strategy called {text[:40]!r}. {cure}")
    if number not in map(str, range(1, MAX_NUMBER + 1)):
        raise StrategyError(f"{text[:40]!r} must end in a number from 1 to {MAX_NUMBER}, as in hold-at-15.")
    return parse_rule(f"hold at {number}")


def holds_at(strategy: str, rules: Rules) -> int | None:
    """The turn total at which one of STRATEGIES holds in this game. None for optimal play."""
    aim = _AIMS.get(strategy)
    return aim * _KEPT_POINTS if aim and rules.keeps_dice else aim


def choose(rule: Rule, throws: Throws, moment: Moment, need: ArrayLike, obeys: ArrayLike = True) -> Plan:
    """The row of `throws` to throw at each moment, or HOLD.

    It holds at a turn total of `need` whatever the rule says, and only there unless it `obeys`. Given a
    choice of dice, it takes the fewest whose average score would let it hold.
    """

    def holds(when: Moment) -> ArrayLike:
        return np.greater_equal(when.turn, need) | np.logical_and(rule.holds(when), obeys)

    # If no one throw would do, a rule that counts throws means them to be small ones.
    rows = np.array(0 if "throws" in rule.quantities else len(throws.dice) - 1)
    if len(throws.dice) > 1:
        scores = (throws.mean_scores + 1e-9).astype(int).reshape(-1, *[1] * np.broadcast(*moment).ndim)
        enough = holds(moment._replace(turn=np.add(scores, moment.turn), throws=np.add(moment.throws, 1)))
        rows = np.where(np.any(enough, axis=0), np.argmax(enough, axis=0), rows)
    return np.where(np.greater(moment.turn, 0) & holds(moment), HOLD, rows).astype(np.int8)


def decide_by_rule(state: State, rule: Rule, player: str | None = None) -> Decision:
    """A rule's move.

    It also holds on reaching the target; in the last round, only once in the lead.
    """
    rules, name = state.rules, player or state.current
    seat = state.seat_of(name) if name else None
    bank = 0 if seat is None else state.players[seat].score
    best = max((p.score for other, p in enumerate(state.players) if other != seat and not p.out), default=0)
    need = rules.goal - bank if rules.goal else _NO_LIMIT
    if state.last_round:
        need = best + rules.allows_score(best + 1) - bank
    moment = Moment(state.turn_total, len(state.linked_turn), bank, best, rules.target)
    if rules.keeps_dice:
        return _keep_by_rule(state, rule, moment, need)
    throws = throws_of(rules)
    row = int(choose(rule, throws, moment, need, not state.last_round))
    return Decision(row == HOLD, throws.dice[max(row, 0)])


def _keep_by_rule(state: State, rule: Rule, moment: Moment, need: int) -> Decision:
    """It keeps all that scores, and throws hot dice whatever the rule says."""
    if not state.keeps:
        return Decision(hold=False, dice=state.dice[0])
    keep, total = state.keeps[0], state.turn_total
    me, them = (np.multiply(bank, _PIG_TARGET) // state.rules.target for bank in (moment.me, moment.them))
    as_in_pig = Moment(total // _KEPT_POINTS, moment.throws, me, them, _PIG_TARGET)
    content = not (keep.hot or state.last_round) and bool(rule.holds(as_in_pig))
    return Decision((content or total >= need) and total >= state.least_to_hold, keep.left)


def decide_by_aim(state: State, aim: int) -> Decision:
    return decide_by_rule(state, parse_rule(f"hold at {aim}"))
