"""After the game: how the chances moved, which decisions cost most, and how much was luck."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from pigtable.coach.advice import Aim
from pigtable.coach.adviser import Adviser, is_exact
from pigtable.coach.keep_advice import aim_of, choices_for_points
from pigtable.coach.skunk import skunk_of
from pigtable.coach.throws import throws_of
from pigtable.rules import Game, Hold, Move, Next, Roll, Sit
from pigtable.rules.game import Step
from pigtable.rules.variants import Flow

_MISTAKES_SHOWN = 3
_SMALLEST_COST = 0.005  # of the chance to win
_SMALLEST_POINTS_COST = 0.5  # of the least that a throw can score


class Slip(StrEnum):
    """The kinds of mistake."""

    HELD = auto()
    PASSED = auto()
    ROLLED_ON = auto()
    WRONG_DICE = auto()
    SAT = auto()
    STOOD = auto()


@dataclass(frozen=True)
class Mistake:
    """A choice that cost its player something.

    `move` indexes the game's moves. `cost` is the chance to win given up or, `in_points`, the mean points.
    """

    move: int
    player: str
    cost: float
    slip: Slip
    points: int  # at stake
    round: int = 1
    dice: int = 0  # thrown
    best_dice: int | None = None  # None if it was best to hold
    best: float = 0  # the chance to win with the best choice
    chosen: float = 0  # and with this one
    in_points: bool = False


@dataclass(frozen=True)
class Split:
    """How far the dice, and everyone's choices, moved the prospects of the winner, or of the luckiest."""

    player: str
    won: bool
    luck: float
    choices: float


@dataclass(frozen=True)
class Review:
    """A finished game, judged.

    `chances` has a value at the start and after each move. `luck` is how far the dice moved them.
    A game in which dice are kept is judged in points, and has no `chances`.
    """

    chances: dict[str, tuple[float, ...]]
    mistakes: tuple[Mistake, ...]
    luck: dict[str, float]
    split: Split | None
    exact: bool


def review(game: Game, adviser: Adviser) -> Review:
    """Judge a game. The review is empty with one player, or with no names."""
    if len(game.state.players) < 2:
        return Review({}, (), {}, None, exact=False)
    if game.rules.keeps_dice:
        return _review_in_points(game)
    steps = game.steps()
    states = [*(step.before for step in steps), game.state]
    moments = [adviser.advise(state).chances for state in states]
    names = list(dict.fromkeys(name for moment in moments for name in moment))
    luck = dict.fromkeys(names, 0.0)
    choices: defaultdict[str, float] = defaultdict(float)
    mistakes: list[Mistake] = []
    for index, step in enumerate(steps):
        before, after = moments[index], moments[index + 1]
        chosen = _once_chosen(step, adviser, before, after)
        for name in chosen.keys() & before.keys() & after.keys():
            choices[name] += chosen[name] - before[name]
            if isinstance(step.move, Roll):
                luck[name] += after[name] - chosen[name]
        if game.rules.flow is Flow.TOGETHER:
            mistakes += _skunk_mistakes(index, step)
        elif chosen and not step.before.roll_off:
            mistakes += _mistakes(index, step, adviser, before, chosen)
    chances = {name: tuple(moment.get(name, 0.0) for moment in moments) for name in names}
    exact = all(is_exact(state) for state in states if not state.over)
    return Review(chances, _costliest(mistakes), luck, _split(game, luck, choices), exact)


def _costliest(mistakes: list[Mistake]) -> tuple[Mistake, ...]:
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)[:_MISTAKES_SHOWN])


def _split(game: Game, luck: Mapping[str, float], choices: Mapping[str, float]) -> Split:
    winners = game.state.winners
    star = winners[0] if len(winners) == 1 else max(luck, key=lambda name: luck[name])
    return Split(star, star in winners, luck[star], choices[star])


def _review_in_points(game: Game) -> Review:
    """Luck and choices are each player's against the others' average.

    Choices made for the win, at the game's end, are not judged.
    """
    luck, choices = dict.fromkeys(game.state.names, 0.0), dict.fromkeys(game.state.names, 0.0)
    mistakes = []
    for index, (state, move, after) in enumerate(game.steps()):
        name, points = state.players[state.seat].name, state.turn_total
        # Skipping a player is nobody's mistake.
        if state.roll_off or name not in luck or not isinstance(move, Roll | Hold | Next if points else Roll):
            continue
        worth, dice = choices_for_points(state), len(move.values) if isinstance(move, Roll) else 0
        chosen = worth.throwing[dice] if dice else points * isinstance(move, Hold)
        if dice:
            luck[name] += (choices_for_points(after).best if after.linked_turn else 0) - chosen
        cost, best = worth.best - chosen, worth.best_dice
        if aim_of(state) is Aim.POINTS:
            choices[name] -= cost
            if cost >= _SMALLEST_POINTS_COST * state.rules.step:
                slip = _slip(move, best)
                mistakes.append(
                    Mistake(index, name, cost, slip, points, dice=dice, best_dice=best, in_points=True)
                )
    luck, choices = _against_the_others(luck), _against_the_others(choices)
    return Review({}, _costliest(mistakes), luck, _split(game, luck, choices), exact=True)


def _against_the_others(points: Mapping[str, float]) -> dict[str, float]:
    total, others = sum(points.values()), len(points) - 1
    return {name: own - (total - own) / others for name, own in points.items()}


def _once_chosen(
    step: Step, adviser: Adviser, before: dict[str, float], after: dict[str, float]
) -> dict[str, float]:
    """The chances once the move is decided on, before any dice land. Empty if it is not a move of play."""
    state, move = step.before, step.move
    if not isinstance(move, Roll | Hold | Next | Sit):
        return {}
    if state.rules.flow is Flow.TOGETHER or state.roll_off:
        return before if isinstance(move, Roll) else after
    prospects = adviser.prospects(state)
    if isinstance(move, Roll):
        return prospects.rolling(
            throws_of(state.rules).slot(state), len(move.values) if len(state.dice) > 1 else None
        )
    return prospects.holding(state.turn_total if isinstance(move, Hold) else 0)


def _mistakes(
    index: int, step: Step, adviser: Adviser, before: Mapping[str, float], chosen: Mapping[str, float]
) -> Iterator[Mistake]:
    state, move = step.before, step.move
    name, points = state.players[state.seat].name, state.turn_total
    cost = before[name] - chosen[name]
    # Skipping a player who has left the room is nobody's mistake.
    if cost < _SMALLEST_COST or (isinstance(move, Next) and not points):
        return
    best = adviser.prospects(state).best_dice(throws_of(state.rules).slot(state))
    slip, dice = _slip(move, best), len(move.values) if isinstance(move, Roll) else 0
    yield Mistake(
        index, name, cost, slip, points, dice=dice, best_dice=best, best=before[name], chosen=chosen[name]
    )


def _slip(move: Move, best_dice: int | None) -> Slip:
    if isinstance(move, Roll):
        return Slip.ROLLED_ON if best_dice is None else Slip.WRONG_DICE
    return Slip.HELD if isinstance(move, Hold) else Slip.PASSED


def _skunk_mistakes(index: int, step: Step) -> Iterator[Mistake]:
    """Choices against our advice that also lose points on average."""
    state, move = step.before, step.move
    if not state.linked_turn or not isinstance(move, Roll | Hold | Sit):
        return
    skunk, sat = skunk_of(state.rules), not isinstance(move, Roll)
    for seat in [state.seat_of(move.name)] if isinstance(move, Sit) else range(len(state.players)):
        player = state.players[seat]
        cost = skunk.gain_by_standing(state, player.score) * (1 if sat else -1)
        if player.standing and skunk.should_sit(state, seat) != sat and cost >= _SMALLEST_POINTS_COST:
            slip = Slip.SAT if sat else Slip.STOOD
            yield Mistake(index, player.name, cost, slip, state.turn_total, state.round + 1, in_points=True)
