"""After the game: how the chances moved, which decisions cost most, and how much was luck."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pigtable.coach.adviser import Adviser, is_exact
from pigtable.coach.skunk import skunk_of
from pigtable.coach.words import counted, dice_words, percent
from pigtable.rules import Game, Hold, Next, Roll, Sit, State
from pigtable.rules.game import Step

_MISTAKES_SHOWN = 3
_SMALLEST_COST = 0.005  # of the chance to win
_SMALLEST_SKUNK_COST = 0.5  # points


@dataclass(frozen=True)
class Mistake:
    """`move` indexes Review.chances. `cost` is the chance to win given up; in Skunk, the mean points."""

    move: int
    player: str
    cost: float
    words: str


@dataclass(frozen=True)
class Review:
    """`chances` has a value at the start and after each move. `luck` is how far the dice moved them."""

    chances: dict[str, tuple[float, ...]]
    mistakes: tuple[Mistake, ...]
    luck: dict[str, float]
    lines: tuple[str, ...]
    exact: bool


def review(game: Game, adviser: Adviser) -> Review:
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
        if game.rules.game.rounds:
            mistakes += _skunk_mistakes(index, step)
        elif chosen and not step.before.roll_off:
            mistakes += _mistakes(index, step, adviser, before, chosen)
    costliest = tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)[:_MISTAKES_SHOWN])
    lines = [*_luck_lines(game.state, luck, choices), *(mistake.words for mistake in costliest)]
    if names and not mistakes:
        lines.append("Nobody made a costly choice.")
    chances = {name: tuple(moment.get(name, 0.0) for moment in moments) for name in names}
    return Review(chances, costliest, luck, tuple(lines), all(is_exact(s) for s in states if not s.over))


def _once_chosen(
    step: Step, adviser: Adviser, before: dict[str, float], after: dict[str, float]
) -> dict[str, float]:
    """The chances once the move is decided on, before any dice land. Empty if it is not a move of play."""
    state, move = step.before, step.move
    if not isinstance(move, Roll | Hold | Next | Sit):
        return {}
    if state.rules.game.rounds or state.roll_off:
        return before if isinstance(move, Roll) else after
    prospects = adviser.prospects(state)
    if isinstance(move, Roll):
        return prospects.rolling(state.turn_total, len(move.values) if len(state.dice) > 1 else None)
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
    best = adviser.prospects(state).best_dice(points)
    if not isinstance(move, Roll):
        did = f"held at {points}" if isinstance(move, Hold) else f"gave up {counted(points, 'point')}"
    else:
        did = f"rolled on at {points}" if best is None else f"threw {dice_words(len(move.values))}"
    better = "Holding" if best is None else dice_words(best) if isinstance(move, Roll) else "Rolling"
    decimals = int(percent(before[name]) == percent(chosen[name]))
    gap = f"{percent(before[name], decimals)} to win, not {percent(chosen[name], decimals)}"
    yield Mistake(index, name, cost, f"{name} {did}. {better} gave {gap}.")


def _skunk_mistakes(index: int, step: Step) -> Iterator[Mistake]:
    """Choices against our advice that also lose points on average."""
    state, move = step.before, step.move
    if not state.turn or not isinstance(move, Roll | Hold | Sit):
        return
    skunk, sat = skunk_of(state.rules), not isinstance(move, Roll)
    for seat in [state.seat_of(move.name)] if isinstance(move, Sit) else range(len(state.players)):
        player = state.players[seat]
        cost = skunk.gain_by_standing(state, player.score) * (1 if sat else -1)
        if player.standing and skunk.should_sit(state, seat) != sat and cost >= _SMALLEST_SKUNK_COST:
            did = f"{'sat' if sat else 'stayed up'} at {state.turn_total} in round {state.round + 1}"
            yield Mistake(
                index, player.name, cost, f"{player.name} {did}: {cost:.1f} points worse on average."
            )


def _luck_lines(state: State, luck: Mapping[str, float], choices: Mapping[str, float]) -> Iterator[str]:
    """Splits the change in the winner's chance between the dice and everyone's choices."""
    if not luck:
        return
    name = state.winners[0] if len(state.winners) == 1 else max(luck, key=lambda name: luck[name])
    dice, skill = luck[name], choices[name]
    if dice <= 0 < skill:
        yield f"{name} had no luck: better choices made the difference."
    elif dice > 0:
        share = dice / (dice + max(skill, 0))
        what = f"{name}'s win" if name in state.winners else f"{name}'s gain"
        if share < 0.995:
            yield f"{what} was {share:.0%} luck and {1 - round(share, 2):.0%} better choices."
        else:
            yield f"{what} was all down to the dice."
