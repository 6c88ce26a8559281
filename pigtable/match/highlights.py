"""A game's big moments, and the kind award that each player has earned by its end. The moves say it all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from pigtable.rules import Game, State
from pigtable.rules.game import Step
from pigtable.rules.state import LOSSES, Event, EventKind

# Points here are Pig's, and `Rules.scale` fits them to the game.
# One throw's points: with a bonus beyond its pips, and from pips alone.
_JACKPOT, _HEAP_OF_PIPS = 20, 35
# Scoring throws in one turn: of one die, and of more.
_LONG_RUN, _LONG_RUN_OF_MANY = 8, 5
# A comeback makes up a third of the target, and at least this much.
_LEAST_COMEBACK, _COMEBACK_WITH_NO_TARGET = 15, 35
_BANKINGS = (EventKind.BANK, EventKind.SIT)


class Feat(Enum):
    JACKPOT = auto()
    LONG_RUN = auto()
    COMEBACK = auto()
    BEST_TURN = auto()
    BEST_SCORE = auto()
    FEWEST_TURNS = auto()


class Badge(StrEnum):
    """Each is won once, and kept. The values are stored."""

    FIRST_WIN = "first-win"
    JACKPOT = "jackpot"
    LONG_RUN = "long-run"
    BIG_BANK = "big-bank"
    COMEBACK = "comeback"
    SUMS = "sums"
    CHAMPION = "champion"


@dataclass(frozen=True)
class Highlight:
    """`name` is None where the throw was everyone's. `figure` counts points, throws or turns."""

    kind: Feat | Badge
    name: str | None
    figure: int = 0


def bankers(step: Step) -> tuple[str, ...]:
    """Who banked by this move."""
    event = step.after.last
    if event is None or event.kind not in _BANKINGS:
        return ()
    return (event.player,) if event.player else step.before.actors


def feats(game: Game) -> Iterator[Highlight]:
    """Those of the last move."""
    (step,) = game.steps(game.move_count - 1)
    state, event = step.after, step.after.last
    if event is None:
        return
    if _is_jackpot(event, state.rules.scale):
        yield Highlight(Feat.JACKPOT, event.player, event.points)
    long_run = _LONG_RUN if state.pieces.counts[-1] == 1 else _LONG_RUN_OF_MANY
    if event.kind is EventKind.ADD and len(state.linked_turn) == long_run:
        yield Highlight(Feat.LONG_RUN, event.player, long_run)
    goal = state.rules.goal
    far = max(_LEAST_COMEBACK * state.rules.scale, goal // 3) if goal else _COMEBACK_WITH_NO_TARGET
    for name in bankers(step):
        if _behind(state, name) < 0 and (made_up := _worst_since_leading(game.undo(), name)) >= far:
            yield Highlight(Feat.COMEBACK, name, made_up)


def _is_jackpot(event: Event, scale: int) -> bool:
    pips = sum(face for face in event.values if isinstance(face, int))
    enough = scale * (_JACKPOT if event.points > pips else _HEAP_OF_PIPS)
    return bool(event.values) and event.points >= enough and event.points > event.lost


def _behind(state: State, name: str) -> int:
    scores = state.scores
    own = scores.pop(name)
    return max(scores.values(), default=own) - own


def _worst_since_leading(game: Game, name: str) -> int:
    worst = 0
    while name in game.state.scores and (behind := _behind(game.state, name)) >= 0:
        worst = max(worst, behind)
        if not game.move_count:
            break
        game = game.undo()
    return worst


class Merit(Enum):
    BIG_TURN = auto()
    BRAVE = auto()
    STEADY = auto()
    BIG_THROW = auto()
    KEPT_GOING = auto()
    GOOD_SPORT = auto()


@dataclass(frozen=True)
class Award:
    name: str
    merit: Merit
    figure: int = 0


# Anything less would be faint praise.
_WORTH_PRAISE = {Merit.BIG_TURN: 10, Merit.BRAVE: 3, Merit.STEADY: 2, Merit.BIG_THROW: 6, Merit.KEPT_GOING: 1}
_IN_POINTS = (Merit.BIG_TURN, Merit.BIG_THROW)


def awards(game: Game) -> tuple[Award, ...]:
    """One for each seat, and all different while that can be. Whoever came last picks first."""
    done, state = _merits(game), game.state
    worth = _WORTH_PRAISE | {merit: _WORTH_PRAISE[merit] * state.rules.scale for merit in _IN_POINTS}
    given: dict[str, Award] = {}
    used: Counter[Merit] = Counter()
    for name in sorted(state.names, key=lambda name: (name in state.winners, state.scores[name])):
        earned = {merit: done[merit][name] for merit, least in worth.items() if done[merit][name] >= least}
        ranks = {
            merit: (used[merit], -figure / max(done[merit].values())) for merit, figure in earned.items()
        }
        merit = min(ranks, key=ranks.__getitem__, default=Merit.GOOD_SPORT)
        used[merit] += 1
        given[name] = Award(name, merit, earned.get(merit, 0))
    return tuple(given[name] for name in state.names)


def _merits(game: Game) -> dict[Merit, Counter[str]]:
    done: dict[Merit, Counter[str]] = defaultdict(Counter)
    banked: dict[str, list[int]] = defaultdict(list)
    losses: Counter[str] = Counter()

    def reach(merit: Merit, name: str, figure: int) -> None:
        done[merit][name] = max(done[merit][name], figure)

    for step in game.steps():
        if (event := step.after.last) is None:
            continue
        for name in (event.player,) if event.player else step.before.actors:
            if event.values:
                # A loss counts once they have thrown again.
                done[Merit.KEPT_GOING][name] = losses[name]
                reach(Merit.BIG_THROW, name, event.points)
                reach(Merit.BRAVE, name, len(step.after.linked_turn))
            losses[name] += event.kind in LOSSES
            if event.kind is EventKind.STAND:
                del banked[name][-1:]
        for name in bankers(step):
            banked[name].append(event.points)
    for name, turns in banked.items():
        reach(Merit.BIG_TURN, name, max(turns, default=0))
        reach(Merit.STEADY, name, len(turns) if len(turns) > losses[name] else 0)
    return done
