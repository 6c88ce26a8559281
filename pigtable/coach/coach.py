"""The odds and advice as the table uses them: worked out in the background, so that play never waits."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from pigtable.coach.advice import Advice
from pigtable.coach.adviser import Adviser, is_exact
from pigtable.coach.lab import Contest, Contestant, check_league, checked_entrants, compare
from pigtable.coach.review import Review, review
from pigtable.coach.strategies import STRATEGIES, Decision, strategy_of
from pigtable.coach.worker import Abandoned, Worker
from pigtable.rules import Game, Rules, State

_LAB_PATIENCE = 3  # seconds
_LAB_MOVES = 3e6  # what a Pi can simulate while someone waits


class Coach:
    """Gives advice, the robots' moves, reviews and leagues.

    Until `start`, it works each answer out inside the call. After that threads do the work, and every call
    returns at once: None means "ask again". While the exact solution is being found, advice and robots use
    an estimate. Without a `cache_dir` it writes nothing.
    """

    def __init__(self, cache_dir: Path | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self._adviser, self._clock = Adviser(cache_dir), clock
        # Apart, so that a question about this throw never queues behind a solve, nor a review behind the lab.
        self._quick, self._slow, self._lab = Worker("coach"), Worker("solver"), Worker("lab")
        self._workers = (self._slow, self._quick, self._lab)
        self._lab_progress: dict[Rules, float] = {}
        self._lab_asked: tuple[object, float] = None, 0

    def start(self) -> None:
        for worker in self._workers:
            worker.start()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def wait(self, seconds: float) -> bool:
        """Whether all that was asked got its answer, waiting up to `seconds` for each thread."""
        return all(worker.wait(seconds) for worker in self._workers)

    def advice(self, game: Game) -> Advice | None:
        return self.advice_at(game.state)

    def advice_at(self, state: State) -> Advice | None:
        estimate = self._still_solving(state)
        answer = self._quick.ask(("advice", state, estimate), lambda: self._adviser.advise(state, estimate))
        return answer or self._quick.known(("advice", state, True))

    def decide(self, game: Game, strategy: str, player: str | None = None) -> Decision | None:
        """A computer player's move. In Skunk, `player` says which of them is meant."""
        state = game.state
        estimate = strategy_of(strategy) is None and self._still_solving(state)
        return self._quick.ask(
            ("decision", state, strategy, player, estimate),
            lambda: self._adviser.decide(state, strategy, player, estimate),
        )

    def review(self, game: Game) -> Review | None:
        return self._slow.ask(("review", game), lambda: review(game, self._adviser))

    def lab(
        self,
        rules: Rules,
        entrants: Sequence[Contestant | str] = STRATEGIES,
        games: int | None = None,
        seed: int = 0,
    ) -> Contest | None:
        """Every entrant against every other. It gives up some seconds after it was last asked for.

        A league that cannot be played raises StrategyError at once.
        """
        check_league(rules)
        league = rules, checked_entrants(entrants), games, seed
        self._lab_asked = league, self._clock()

        def progress(done: float) -> None:
            wanted, when = self._lab_asked
            if self._lab.started and (wanted != league or self._clock() - when > _LAB_PATIENCE):
                self._lab_progress.pop(rules, None)
                raise Abandoned
            self._lab_progress[rules] = done

        return self._lab.ask(
            league,
            lambda: compare(
                rules, self._adviser, league[1], games, seed, progress=progress, moves=_LAB_MOVES
            ),
        )

    def lab_progress(self, rules: Rules) -> float:
        """From 0 to 1."""
        return self._lab_progress.get(rules, 0)

    def _still_solving(self, state: State) -> bool:
        rules = state.rules
        return (
            is_exact(state)
            and self._slow.ask(rules, lambda: bool(self._adviser.outlook(rules, True))) is None
        )
