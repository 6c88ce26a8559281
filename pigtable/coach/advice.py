"""What to do now, and why."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pigtable.coach.prospects import Prospects
from pigtable.coach.skunk import skunk_of
from pigtable.coach.throws import throws_of
from pigtable.coach.words import counted, dice_words, listed, risk_words
from pigtable.rules import State


@dataclass(frozen=True)
class Advice:
    """`action` is None once the game is over. In Skunk, "hold" means that those in `sit` should sit."""

    chances: dict[str, float]
    action: Literal["roll", "hold"] | None
    exact: bool
    words: str = ""
    dice: int = 1
    risk: float = 0
    risk_words: str = ""
    sit: tuple[str, ...] = ()


def final_advice(state: State) -> Advice:
    shares = {name: 1 / len(state.winners) if name in state.winners else 0.0 for name in state.names}
    return Advice(shares, None, exact=True)


def turn_advice(state: State, prospects: Prospects, exact: bool) -> Advice:
    points = state.turn_total
    best = prospects.best_dice(points)
    dice = best or state.dice[0]
    words = _why_hold(state, prospects) if best is None else _why_roll(state, prospects, dice)
    risk, warning = _risk(state, dice, state.players[state.seat].score > 0)
    action: Literal["roll", "hold"] = "hold" if best is None else "roll"
    return Advice(prospects.at_best(points), action, exact, words, dice, risk, warning)


def skunk_advice(state: State) -> Advice:
    skunk, points = skunk_of(state.rules), state.turn_total
    sit = tuple(name for seat, name in enumerate(state.names) if skunk.should_sit(state, seat))
    hold = bool(sit)
    if not state.turn:
        words = "Everyone stands for the first throw."
    elif not state.players:
        hold = points >= skunk.sits_at(state.round, 0)
        words = _skunk_words_for_a_class(state)
    elif sit:
        words = f"Time to sit{'' if sit == state.standing else ', ' + listed(sit)}! Keep your {points}."
    else:
        words = "Stay standing! Another throw is worth the risk."
    dice = state.dice[0]
    risk, warning = _risk(state, dice, state.round > 0)
    return Advice(skunk.chances(state), "hold" if hold else "roll", False, words, dice, risk, warning, sit)


def _skunk_words_for_a_class(state: State) -> str:
    """Pupils keep their own sheets, so the advice says what total makes it time to sit."""
    bank = skunk_of(state.rules).bank_to_sit(state.round, state.turn_total)
    if bank == 0:
        return f"Time to sit! Keep your {state.turn_total}."
    if bank is None or state.round == 0:
        return "Stay standing! Another throw is worth the risk."
    return f"Sit if your earlier rounds add up to {bank} or more."


def _risk(state: State, dice: int, has_bank: bool) -> tuple[float, str]:
    throws = throws_of(state.rules)
    row = throws.dice.index(dice)
    risk = float(throws.risks[row])
    return risk, risk_words(state.rules, risk, has_bank * float(throws.wipes[row]), state.turn_total)


def _why_hold(state: State, prospects: Prospects) -> str:
    player, points = state.players[state.seat], state.turn_total
    if player.score + points >= state.rules.target and prospects.holding(points)[player.name] == 1:
        return "Hold and you win!"
    if points < _usual_hold(state) and player.score + points > _best_rival(state):
        return "Hold! You are ahead, so play safe."
    return f"Hold! {counted(points, 'point')} {'is' if points == 1 else 'are'} too good to risk."


def _why_roll(state: State, prospects: Prospects, dice: int) -> str:
    points, bank = state.turn_total, state.players[state.seat].score
    roll = f"Roll {dice_words(dice)}!" if len(state.dice) > 1 else "Roll again!" if points else "Roll!"
    need = max(state.rules.target, _best_rival(state) + 1) - bank - points
    if state.rules.game.one_throw:
        return f"{roll} That is your best chance."
    if not points:
        return f"{roll} You have nothing to lose yet." if not bank or not _can_wipe(state) else roll
    if need <= 0:
        return f"{roll} The others could still catch you."
    if state.last_round or (need <= 12 and prospects.best_dice(points + need - 1)):
        return f"{roll} You need {need} more to {'lead' if state.last_round else 'get home'}."
    if points < _usual_hold(state):
        return f"{roll} You have more to win than to lose."
    if _best_rival(state) > bank + points:
        return f"{roll} You are behind, so be brave."
    return (
        f"{roll} It is worth a try for the finish." if need <= 40 else f"{roll} It is still worth the risk."
    )


def _can_wipe(state: State) -> bool:
    return bool(throws_of(state.rules).wipes.any())


def _best_rival(state: State) -> int:
    return max(p.score for seat, p in enumerate(state.players) if seat != state.seat and not p.out)


def _usual_hold(state: State) -> float:
    """The turn total at which one more throw gains nothing on average: 20 in classic Pig."""
    throws = throws_of(state.rules)
    gain = throws.mean_scores[0] * (1 - throws.risks[0])
    return float(np.round(gain / (1 - throws.adds[0].sum()), 9))
