"""What the table talks to."""

from pathlib import Path

from pigtable.coach.advice import Advice
from pigtable.coach.adviser import Adviser, is_exact
from pigtable.coach.lab import Contest, compare
from pigtable.coach.review import Review, review
from pigtable.coach.strategies import Decision, aim_of
from pigtable.coach.worker import Worker
from pigtable.rules import Game, Rules, State


class Coach:
    """As built, it works each answer out inside the call, and never returns None.

    After `start`, threads do the work and every call returns at once: None means "ask again". While the exact
    solution is being found, advice and computer players use an estimate.
    """

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._adviser = Adviser(cache_dir)
        # Apart, so that a question about this throw never queues behind a solve, nor a review behind the lab.
        self._quick, self._slow, self._lab = Worker("coach"), Worker("solver"), Worker("lab")
        self._workers = (self._slow, self._quick, self._lab)
        self._lab_progress: dict[Rules, float] = {}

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
        state = game.state
        estimate = self._still_solving(state)
        return self._quick.ask(("advice", state, estimate), lambda: self._adviser.advise(state, estimate))

    def decide(self, game: Game, strategy: str, player: str | None = None) -> Decision | None:
        """A computer player's move. In Skunk, `player` says which of them is meant."""
        state = game.state
        estimate = aim_of(strategy) is None and self._still_solving(state)
        return self._quick.ask(
            ("decision", state, strategy, player, estimate),
            lambda: self._adviser.decide(state, strategy, player, estimate),
        )

    def review(self, game: Game) -> Review | None:
        return self._slow.ask(("review", game), lambda: review(game, self._adviser))

    def lab(self, rules: Rules) -> Contest | None:
        """Every strategy against every other."""

        def progress(done: float) -> None:
            self._lab_progress[rules] = done

        return self._lab.ask(rules, lambda: compare(rules, self._adviser, progress=progress))

    def lab_progress(self, rules: Rules) -> float:
        """From 0 to 1."""
        return self._lab_progress.get(rules, 0)

    def _still_solving(self, state: State) -> bool:
        rules = state.rules
        return (
            is_exact(state) and self._slow.ask(rules, lambda: self._adviser.table(rules) is not None) is None
        )
