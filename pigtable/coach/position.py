"""A position described by its scores alone, as `pigtable odds` is asked about one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pigtable.coach.throws import throws_of
from pigtable.errors import PigtableError
from pigtable.rules import Rules, State
from pigtable.rules.pieces import Face
from pigtable.rules.state import Player
from pigtable.rules.turn import ScoredThrow, Turn
from pigtable.rules.variants import Flow

MOST_POINTS = 2000


class PositionError(PigtableError):
    """A position that cannot occur."""


def position(
    rules: Rules, names: Sequence[str], banks: Sequence[int], turn: int, after_me: int = 0, round_: int = 0
) -> State:
    """The first of `names` is to decide, with `turn` points at stake.

    In a last round, the next `after_me` players still have their turn to come. In Skunk,
    `round_` counts from 0 and everyone is standing. Any bank below the target is possible, by a head start.
    """
    most = MOST_POINTS * rules.scale
    for what, points in [*(("A bank", bank) for bank in banks), ("A turn total", turn)]:
        if points < 0:
            raise PositionError(f"{what} cannot be negative, and {points} is.")
        if points > most:
            raise PositionError(f"{what} of {points} is more than the {most} that the coach can judge.")
    _check_turn(rules, turn)
    rules = rules.for_players(len(names))
    for score in (*banks, banks[0] + turn):
        if not rules.allows_score(score):
            raise PositionError(f"Nobody can be on {score} in {rules.title}: that throw loses the turn.")
    players = tuple(Player(name, bank) for name, bank in zip(names, banks, strict=True))
    state = State(rules, players, turn=Turn.of([ScoredThrow((), turn)] if turn else []))
    if rules.flow is Flow.TOGETHER:
        return replace(state, round=round_)
    waiting = 1 + after_me if rules.finishes_round or rules.last_turns else len(players)
    for player in players[:waiting]:
        if player.score >= rules.target:
            raise PositionError(_already_won(rules, player.score, mine=player is players[0]))
    done = (replace(player, turns=1, finished=rules.last_turns) for player in players[waiting:])
    return replace(state, players=(*players[:waiting], *done))


def after_throw(state: State, values: Sequence[Face]) -> State:
    """The position with this throw on the table as well, in a game where dice are kept."""
    keeps = state.rules.keeps(values)
    if not keeps:
        raise PositionError(f"Nothing in {' '.join(map(str, values))} scores, so the turn is lost.")
    return state.changed(
        turn=state.linked_turn.then(ScoredThrow(tuple(values), keeps[0].points, keeps[0].faces))
    )


def _already_won(rules: Rules, bank: int, mine: bool) -> str:
    reached = f"A bank of {bank} has reached the target of {rules.target}"
    if rules.last_turns:
        return f"{reached}, so you have no turn to come."
    if not rules.finishes_round:
        return f"{reached}, so the game is over. Banks run from 0 to {rules.target - 1}."
    whose = "you have" if mine else "that player has"
    return f"{reached}, so {whose} no turn to come, even in a fair finish."


def _check_turn(rules: Rules, turn: int) -> None:
    if rules.keeps_dice:
        if turn % rules.step:
            raise PositionError(
                f"A turn total in {rules.variant} is a multiple of {rules.step}, and {turn} is not."
            )
        return
    throws = throws_of(rules)
    if turn and not throws.can_hold:
        raise PositionError(f"The turn total is always 0 in {rules.variant}: each throw banks by itself.")
    scores = (np.flatnonzero(throws.adds.any(axis=0)) + 1).tolist()
    totals = {0}
    for total in range(1, turn + 1):
        if any(total - score in totals for score in scores):
            totals.add(total)
    if turn not in totals:
        raise PositionError(
            f"No throws add up to a turn total of {turn} in {rules.variant}, where the least is {scores[0]}"
            + ("." if turn < scores[0] else f" and the next is {scores[1]}.")
        )
