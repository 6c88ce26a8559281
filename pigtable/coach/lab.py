"""Strategies against one another, two at a time: exactly where that can be done, else by simulation."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from pigtable.coach import duel
from pigtable.coach.adviser import Adviser, has_exact_solution
from pigtable.coach.strategies import STRATEGIES, StrategyError, aim_of, planner_by_aim
from pigtable.coach.throws import random_throw, throws_of
from pigtable.rules import Hold, Move, Origin, Roll, Rules, Sit, State
from pigtable.rules.engine import apply, opening

DEFAULT_GAMES = 1000

# Called with the share of the work that is done.
Progress: TypeAlias = Callable[[float], None]

_PLAYERS = ("First", "Second")
_LONGEST_GAME = 200_000  # moves


@dataclass(frozen=True)
class Match:
    """How often `strategy` beats `opponent`; a shared win counts half. `games` is 0 when it is exact."""

    strategy: str
    opponent: str
    win_first: float
    win_second: float
    games: int = 0

    @property
    def win(self) -> float:
        """Taking turns to start."""
        return (self.win_first + self.win_second) / 2

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval of `win` (Agresti and Coull's, which holds near 0 and 1)."""
        if not self.games:
            return 0
        centre = (self.win * self.games + 2) / (self.games + 4)
        return 1.96 * math.sqrt(centre * (1 - centre) / (self.games + 4))

    def swapped(self) -> "Match":
        return Match(self.opponent, self.strategy, 1 - self.win_second, 1 - self.win_first, self.games)


@dataclass(frozen=True)
class Standing:
    """`win` is the mean over all the other strategies, give or take `margin`."""

    strategy: str
    win: float
    margin: float


@dataclass(frozen=True)
class Contest:
    """`matches` has each pair once."""

    matches: tuple[Match, ...]

    @property
    def exact(self) -> bool:
        return not self.matches[0].games

    @property
    def sides(self) -> tuple[Match, ...]:
        """Each pair from both sides; a strategy against itself, once."""
        return (*self.matches, *(m.swapped() for m in self.matches if m.strategy != m.opponent))

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Best first."""
        sides, standings = self.sides, []
        for strategy in dict.fromkeys(side.strategy for side in sides):
            own = [side for side in sides if side.strategy == strategy]
            margin = math.hypot(*(side.margin for side in own)) / len(own)
            standings.append(Standing(strategy, sum(side.win for side in own) / len(own), margin))
        return tuple(sorted(standings, key=lambda standing: -standing.win))

    @property
    def lines(self) -> tuple[str, ...]:
        what = "Games won against the others, taking turns to start."
        if self.exact:
            return what, "Worked out exactly."
        margin = max(standing.margin for standing in self.standings)
        return what, f"From {self.matches[0].games:,} simulated games a pair: give or take {margin:.1%}."


def compare(
    rules: Rules,
    adviser: Adviser,
    strategies: Sequence[str] = STRATEGIES,
    games: int | None = None,
    seed: int = 0,
    progress: Progress = lambda done: None,
) -> Contest:
    """Every pair meets, or a lone strategy meets itself. Giving `games` a pair asks for a simulation."""
    for strategy in strategies:
        aim_of(strategy)
    different = list(dict.fromkeys(strategies))
    pairs = list(combinations(different, 2)) or [(different[0], different[0])]
    matches: list[Match] = []

    def pair_progress(done: float) -> None:
        progress((len(matches) + done) / len(pairs))

    for pair in pairs:
        if games is None and has_exact_solution(rules):
            matches.append(_exact_match(rules, adviser, pair))
        else:
            rng = random.Random(f"{seed} {pair}")
            matches.append(_simulated_match(rules, adviser, pair, games or DEFAULT_GAMES, rng, pair_progress))
        pair_progress(0)
    return Contest(tuple(matches))


def play_out(state: State, strategies: Sequence[str], adviser: Adviser, rng: random.Random) -> State:
    """The end of the game, played through the rules engine with a strategy for each seat."""
    for _ in range(_LONGEST_GAME):
        if state.over:
            return state
        state = apply(state, computer_move(state, strategies, adviser, rng))
    raise StrategyError(
        f"A game between {' and '.join(strategies)} was still going after {_LONGEST_GAME:,} moves. "
        "Choose a lower target, or strategies that hold sooner."
    )


def computer_move(state: State, strategies: Sequence[str], adviser: Adviser, rng: random.Random) -> Move:
    dice = state.dice[0]
    if state.rules.game.rounds:
        for player, strategy in zip(state.players, strategies, strict=True):
            if player.standing and adviser.decide(state, strategy, player.name).hold:
                return Sit(player.name)
    else:
        decision = adviser.decide(state, strategies[state.seat])
        if decision.hold:
            return Hold()
        dice = decision.dice
    return Roll(random_throw(state.rules, rng, dice), Origin.COMPUTER)


def _exact_match(rules: Rules, adviser: Adviser, pair: tuple[str, str]) -> Match:
    throws = throws_of(rules)

    def planner(strategy: str) -> duel.Planner:
        aim = aim_of(strategy)
        return duel.best_planner(throws, adviser.table(rules)) if aim is None else planner_by_aim(throws, aim)

    starting, opponent_starting = duel.evaluate(throws, rules.target, planner(pair[0]), planner(pair[1]))
    return Match(*pair, starting, 1 - opponent_starting)


def _simulated_match(
    rules: Rules, adviser: Adviser, pair: tuple[str, str], games: int, rng: random.Random, progress: Progress
) -> Match:
    start, each_way = opening(rules, _PLAYERS), math.ceil(games / 2)
    wins = [0.0, 0.0]
    for played in range(each_way):
        for seat, strategies in enumerate((pair, pair[::-1])):
            winners = play_out(start, strategies, adviser, rng).winners
            wins[seat] += (_PLAYERS[seat] in winners) / len(winners)
        progress(played / each_way)
    return Match(*pair, wins[0] / each_way, wins[1] / each_way, 2 * each_way)
