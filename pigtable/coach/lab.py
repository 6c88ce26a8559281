"""A league: strategies against one another, two at a time. Exact where it can be, and else simulated."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from pigtable.coach import league_exact, league_games
from pigtable.coach.adviser import Adviser, has_exact_solution
from pigtable.coach.errors import StrategyError
from pigtable.coach.policies import policy_of
from pigtable.coach.strategies import OPTIMAL, STRATEGIES, is_name, strategy_of
from pigtable.coach.throws import Floats, Ints, throws_of
from pigtable.rules import Rules
from pigtable.rules.names import clean_name, name_key
from pigtable.rules.variants import Flow

MAX_ENTRANTS = 100
DEFAULT_GAMES = 1000

# Called with the share of the work that is done.
Progress: TypeAlias = Callable[[float], None]

_USUAL_MOVES = 1.5e7  # what a laptop simulates in a few seconds
_FEWEST_GAMES = 20
_GAMES_AT_ONCE = 200_000


class Contestant(NamedTuple):
    """A strategy, and the name under which it plays in a league."""

    name: str
    strategy: str

    @property
    def is_built_in(self) -> bool:
        """One of the computer players under its own name, and not someone's rule."""
        return self.name == self.strategy and is_name(self.strategy)


@dataclass(frozen=True)
class Pairing:
    """How often one entrant beats another, by name. A shared win counts half. `games` is 0 if exact."""

    strategy: str
    opponent: str
    win_first: float
    win_second: float
    games: int = 0
    unfinished: int = 0  # games that went on too long, and count as shared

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
        either_way = self.unfinished / 2 / self.games
        return 1.96 * math.sqrt(centre * (1 - centre) / (self.games + 4)) + either_way

    def swapped(self) -> "Pairing":
        return replace(
            self,
            strategy=self.opponent,
            opponent=self.strategy,
            win_first=1 - self.win_second,
            win_second=1 - self.win_first,
        )


@dataclass(frozen=True)
class Standing:
    """An entrant's result in a league.

    `win` is the mean over all the other entrants, give or take `margin`. Equals share a `place`.
    """

    strategy: str  # the entrant's name
    win: float
    margin: float
    text: str  # its strategy
    against_best: Pairing | None  # if optimal play took part
    place: int = 1


@dataclass(frozen=True)
class Contest:
    """A league's results. `pairings` has each pair once."""

    entrants: tuple[Contestant, ...]
    pairings: tuple[Pairing, ...]

    @property
    def games(self) -> int:
        """For each pair."""
        return self.pairings[0].games

    @property
    def exact(self) -> bool:
        return not self.games

    @property
    def unfinished(self) -> int:
        return sum(pairing.unfinished for pairing in self.pairings)

    @property
    def sides(self) -> tuple[Pairing, ...]:
        """Each pair from both sides; an entrant against itself, once."""
        return (*self.pairings, *(p.swapped() for p in self.pairings if p.strategy != p.opponent))

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """Best first."""
        sides, standings = self.sides, []
        best = next((name for name, strategy in self.entrants if strategy == OPTIMAL), None)
        for name, strategy in self.entrants:
            own = {side.opponent: side for side in sides if side.strategy == name}
            win = sum(side.win for side in own.values()) / len(own)
            margin = math.hypot(*(side.margin for side in own.values())) / len(own)
            standings.append(Standing(name, win, margin, strategy, own.get(best or "")))
        placed = [replace(s, place=1 + sum(o.win > s.win + 1e-6 for o in standings)) for s in standings]
        return tuple(sorted(placed, key=lambda standing: standing.place))


def has_league(rules: Rules) -> bool:
    """Whether the lab plays this game. Its rules say only when to hold, and not what to keep."""
    return not rules.keeps_dice


def check_league(rules: Rules) -> None:
    if not has_league(rules):
        raise StrategyError(
            f"The lab does not play {rules.name}: a rule cannot say what to keep. Try 'pigtable odds'."
        )


def checked_entrants(entrants: Sequence[Contestant | str]) -> tuple[Contestant, ...]:
    """A league's contestants.

    A bare strategy is its own name. Repeats are dropped. Raises StrategyError or RulesError.
    """
    named: dict[str, Contestant] = {}
    for entrant in entrants:
        name, strategy = (entrant, entrant) if isinstance(entrant, str) else entrant
        strategy_of(strategy)
        name = name if name == strategy else clean_name(name)
        if named.setdefault(name_key(name), Contestant(name, strategy)).strategy != strategy:
            raise StrategyError(f"Two strategies are called {name}. Give each a different name.")
        if len(named) > MAX_ENTRANTS:
            raise StrategyError(f"A league has at most {MAX_ENTRANTS} strategies.")
    if not named:
        raise StrategyError("A league needs at least one strategy.")
    return tuple(named.values())


def compare(
    rules: Rules,
    adviser: Adviser,
    entrants: Sequence[Contestant | str] = STRATEGIES,
    games: int | None = None,
    seed: int = 0,
    progress: Progress = lambda done: None,
    moves: float = _USUAL_MOVES,
) -> Contest:
    """Play a league.

    Every pair meets, or a lone entrant meets itself. Giving `games` a pair asks for a simulation.

    Otherwise a simulation plays DEFAULT_GAMES a pair, or fewer if they would take more than about `moves`.
    """
    check_league(rules)
    rules, league = rules.for_players(2), checked_entrants(entrants)
    pairs = list(combinations(range(len(league)), 2)) or [(0, 0)]
    strategies = [strategy_of(entrant.strategy) for entrant in league]
    in_turns = rules.flow is Flow.TURNS
    policies = [policy_of(rule, rules, adviser) for rule in strategies if in_turns]
    throws, rng = throws_of(rules), np.random.default_rng([abs(seed), seed < 0])
    solvable = games is None and has_exact_solution(rules)
    if solvable and league_exact.can_solve(throws, rules.target, policies):
        starting = league_exact.solve(throws, rules.target, policies, progress)
        results = [(starting[a, b], 1 - starting[b, a], 0, 0) for a, b in pairs]
    else:

        def play(seats: Ints, progress: Progress) -> Floats:
            if in_turns:
                return league_games.play_in_turns(rules, policies, seats, rng, progress)
            return league_games.play_skunk(rules, strategies, seats, rng)

        affordable = 10 * int(moves / league_games.usual_moves(rules) / len(pairs) / 10)
        each_way = math.ceil((games or min(max(affordable, _FEWEST_GAMES), DEFAULT_GAMES)) / 2)
        wins, unfinished = _simulate(np.array(pairs), each_way, play, progress)
        results = [
            (win[0], 1 - win[1], 2 * each_way, int(n)) for win, n in zip(wins, unfinished, strict=True)
        ]
    progress(1)
    pairings = (
        Pairing(league[a].name, league[b].name, float(first), float(second), played, given_up)
        for (a, b), (first, second, played, given_up) in zip(pairs, results, strict=True)
    )
    return Contest(league, tuple(pairings))


def _simulate(
    pairs: Ints, each_way: int, play: Callable[[Ints, Progress], Floats], progress: Progress
) -> tuple[Floats, Ints]:
    """[pair, which of them starts]: the starter's share of the wins. And [pair]: the games given up."""
    seats = np.stack([pairs, pairs[:, ::-1]], axis=1).reshape(-1, 2).T
    wins, unfinished = np.zeros((len(pairs), 2)), np.zeros(len(pairs), dtype=np.int64)
    played = batch = 0

    def batch_progress(done: float) -> None:
        progress((played + done * batch) / each_way)

    while batch := min(each_way - played, _GAMES_AT_ONCE // seats.shape[1] or 1):
        shares = play(seats.repeat(batch, axis=1), batch_progress).reshape(len(pairs), 2, batch)
        wins += np.nan_to_num(shares, nan=0.5).sum(axis=2)
        unfinished += np.isnan(shares).sum(axis=(1, 2))
        batch_progress(1)
        played += batch
    return wins / each_way, unfinished
