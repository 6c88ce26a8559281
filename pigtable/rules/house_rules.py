"""Rules that look beyond the throw, at the bank or the turn so far, and may lose a turn that would score."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, takewhile

from pigtable.rules.outcomes import Cause, Effect, Outcome
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import Face
from pigtable.rules.turn import Turn
from pigtable.rules.variants import Line, Variant


class HouseRule:
    """Changes nothing. Each rule overrides what it needs."""

    def __init__(self, variant: Variant, target: int, bad: int) -> None:
        self.variant, self.target, self.bad = variant, target, bad

    def objects(self, bank: int, turn: Turn, values: Sequence[Face], scored: Outcome) -> Cause | None:
        """Why this throw, which would have scored, loses the turn."""
        return None

    def allows_score(self, score: int) -> bool:
        """Whether a player may stand on this score."""
        return True

    def memory(self, turn: Turn) -> int:
        """All that matters about the turn so far, but for its total. Solvers tell turns apart by it."""
        return 0

    def lines(self) -> list[Line]:
        """For how to play."""
        return []

    def note(self, bank: int, turn: Turn) -> Phrase | None:
        """For the scoreboard, while it matters to the player who has the die."""
        return None

    def explain(self, cause: Cause) -> Phrase | None:
        return None


class ExactFinish(HouseRule):
    _NEAR = 25

    def objects(self, bank: int, turn: Turn, values: Sequence[Face], scored: Outcome) -> Cause | None:
        score = bank + scored.points + (turn.total if scored.effect is Effect.ADD else 0)
        if self.allows_score(score):
            return None
        return Cause.PAST_TARGET if score > self.target else Cause.DEAD_END

    def allows_score(self, score: int) -> bool:
        return self.target - score in _fillable_gaps(self.variant, self.bad, self.target)

    def lines(self) -> list[Line]:
        text = N_(
            "Land on {target} exactly. Going past it, or too near to finish, loses the turn.",
            target=self.target,
        )
        return [Line(text, icon="flag")]

    def note(self, bank: int, turn: Turn) -> Phrase | None:
        gap = self.target - bank - turn.total
        return N_("Exactly {gap} to go", gap=gap) if 0 < gap <= self._NEAR else None

    def explain(self, cause: Cause) -> Phrase | None:
        return {
            Cause.PAST_TARGET: N_("That is past {target}.", target=self.target),
            Cause.DEAD_END: N_("No throw could land on {target} from there.", target=self.target),
        }.get(cause)


@cache
def _fillable_gaps(variant: Variant, bad: int, most: int) -> frozenset[int]:
    pieces = variant.pieces
    throws = (values for count in pieces.counts for values, _ in pieces.throws(count))
    steps = {variant.score(values, bad).points for values in throws}
    gaps = {0}
    for gap in range(1, most + 1):
        if any(gap - step in gaps for step in steps):
            gaps.add(gap)
    return frozenset(gaps)


class ThreeSixes(HouseRule):
    def objects(self, bank: int, turn: Turn, values: Sequence[Face], scored: Outcome) -> Cause | None:
        return Cause.THIRD_SIX if 6 in values and self.memory(turn) == 2 else None

    def memory(self, turn: Turn) -> int:
        return len(list(takewhile(lambda throw: 6 in throw.values, islice(reversed(turn), 2))))

    def lines(self) -> list[Line]:
        return [Line(N_("A third throw running that shows a 6 loses the turn."), (6, 6, 6))]

    def note(self, bank: int, turn: Turn) -> Phrase | None:
        return N_("Two sixes running: one more loses the turn") if self.memory(turn) == 2 else None

    def explain(self, cause: Cause) -> Phrase | None:
        return N_("That is the third 6 running.") if cause is Cause.THIRD_SIX else None
