"""Advice: whether to roll or hold now, and why."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

import numpy as np

from pigtable.coach.prospects import Prospects
from pigtable.coach.skunk import skunk_of
from pigtable.coach.solo import turns_needed
from pigtable.coach.throws import throws_of
from pigtable.rules import State
from pigtable.rules.keeps import Keep


class Aim(StrEnum):
    """What advice makes the most of."""

    WIN = auto()  # the chance to win
    POINTS = auto()  # this turn's points, on average


class Reason(StrEnum):
    """Why the coach advises as it does."""

    ROLL_OFF = auto()
    # To hold
    WINS = auto()
    AHEAD = auto()
    TOO_GOOD = auto()
    # To roll
    BEST_CHANCE = auto()  # the only choice is how many dice
    NOTHING_TO_LOSE = auto()
    MUST_THROW = auto()
    CATCHABLE = auto()
    NEED_TO_LEAD = auto()
    NEED_TO_FINISH = auto()
    MORE_TO_WIN = auto()
    BEHIND = auto()
    TRY_FOR_FINISH = auto()
    WORTH_RISK = auto()
    # Skunk
    FIRST_THROW = auto()
    ALL_SIT = auto()
    SOME_SIT = auto()
    STAY_STANDING = auto()
    SIT_IF_BANK = auto()


@dataclass(frozen=True)
class Advice:
    """Whether to roll or hold now, with the chances behind it.

    `action` is None once the game is over. In Skunk, "hold" means that those in `sit` should sit.
    """

    chances: dict[str, float]  # to win; empty where there is nobody to beat, and where dice are kept
    action: Literal["roll", "hold"] | None
    exact: bool
    reason: Reason | None = None
    dice: int = 1
    chooses_dice: bool = False
    points: int = 0  # at stake
    need: int = 0  # more, to reach the target and the lead
    risk: float = 0  # that the next throw loses the turn
    wipe: float = 0  # that it also empties a bank with something in it
    sit: tuple[str, ...] = ()
    bank_to_sit: int | None = None  # with SIT_IF_BANK: the least that makes it time to sit
    turns: float | None = None  # alone: how many are still needed on average, with this one
    aim: Aim | None = None  # only where dice are kept, since it changes in the course of such a game
    keep: Keep | None = None  # what to set aside before throwing


def final_advice(state: State) -> Advice:
    shares = {name: 1 / len(state.winners) if name in state.winners else 0.0 for name in state.names}
    return Advice({} if state.rules.alone else shares, None, exact=True)


def turn_advice(state: State, prospects: Prospects, exact: bool) -> Advice:
    throws, player = throws_of(state.rules), state.players[state.seat]
    slot, alone = throws.slot(state), state.rules.alone
    best, chances = prospects.best_dice(slot), prospects.at_best(slot)
    dice = best or state.dice[0]
    rival = _best_rival(state)
    need = (
        max(state.rules.target, rival + state.rules.allows_score(rival + 1)) - player.score - state.turn_total
    )
    return Advice(
        {} if alone else chances,
        "hold" if best is None else "roll",
        exact,
        _why_hold(state, prospects) if best is None else _why_roll(state, prospects, need),
        dice,
        chooses_dice=len(state.dice) > 1,
        points=state.turn_total,
        need=need,
        risk=throws.risk(state, dice),
        wipe=float(throws.wipes[throws.dice.index(dice)]) if player.score else 0,
        turns=turns_needed(chances[player.name]) if alone else None,
    )


def skunk_advice(state: State) -> Advice:
    skunk, throws, points = skunk_of(state.rules), throws_of(state.rules), state.turn_total
    sit = tuple(name for seat, name in enumerate(state.names) if skunk.should_sit(state, seat))
    hold, reason, bank = bool(sit), Reason.STAY_STANDING, None
    if not state.linked_turn:
        reason = Reason.FIRST_THROW
    elif sit:
        reason = Reason.ALL_SIT if sit == state.standing else Reason.SOME_SIT
    elif not state.players:
        # Pupils keep their own sheets, so the advice says what total makes it time to sit.
        hold, bank = points >= skunk.sits_at(state.round, 0), skunk.bank_to_sit(state.round, points)
        if bank == 0:
            reason = Reason.ALL_SIT
        elif bank is not None and state.round:
            reason = Reason.SIT_IF_BANK
    return Advice(
        skunk.chances(state),
        "hold" if hold else "roll",
        False,
        reason,
        state.dice[0],
        points=points,
        risk=throws.risk(state, state.dice[0]),
        wipe=float(throws.wipes[0]) if state.round else 0,
        sit=sit,
        bank_to_sit=bank,
    )


def _why_hold(state: State, prospects: Prospects) -> Reason:
    player, points = state.players[state.seat], state.turn_total
    if player.score + points >= state.rules.target and prospects.holding(points)[player.name] == 1:
        return Reason.WINS
    ahead = not state.rules.alone and player.score + points > _best_rival(state)
    return Reason.AHEAD if ahead and points < _usual_hold(state) else Reason.TOO_GOOD


def _why_roll(state: State, prospects: Prospects, need: int) -> Reason:
    throws, points, bank = throws_of(state.rules), state.turn_total, state.players[state.seat].score
    if not throws.can_hold:
        return Reason.BEST_CHANCE
    if not points:
        return Reason.MUST_THROW if bank and throws.wipes.any() else Reason.NOTHING_TO_LOSE
    if need <= 0:
        return Reason.CATCHABLE
    if state.last_round and state.rules.allows_score(state.rules.target + 1):
        return Reason.NEED_TO_LEAD
    if state.last_round or (need <= 12 and prospects.best_dice((points + need - 1) * len(throws.memories))):
        return Reason.NEED_TO_FINISH
    if points < _usual_hold(state):
        return Reason.MORE_TO_WIN
    if _best_rival(state) > bank + points:
        return Reason.BEHIND
    return Reason.TRY_FOR_FINISH if need <= 40 else Reason.WORTH_RISK


def _best_rival(state: State) -> int:
    return max(
        (p.score for seat, p in enumerate(state.players) if seat != state.seat and not p.out), default=0
    )


def _usual_hold(state: State) -> float:
    """The turn total at which one more throw gains nothing on average: 20 in classic Pig."""
    throws = throws_of(state.rules)
    gain = throws.mean_scores[0] * (1 - throws.risks[0])
    return float(np.round(gain / (1 - throws.adds[0].sum()), 9))
