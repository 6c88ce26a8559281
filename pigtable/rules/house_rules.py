"""Rules that look beyond the throw, at the bank or the turn so far, and may lose a turn that would score."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import islice, takewhile

from pigtable.rules.outcomes import Cause
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import Face
from pigtable.rules.turn import Turn
from pigtable.rules.variants import Line, Variant


class HouseRule:
    """The base of the house rules. It changes nothing, and each overrides what it needs."""

    def __init__(self, variant: Variant, target: int, bad: int) -> None:
        self.variant, self.target, self.bad = variant, target, bad

    def objects_to_throw(self, turn: Turn, values: Sequence[Face]) -> Cause | None:
        """Why this throw, which would have scored, loses the turn when it follows these."""
        return None

    def objects_to_score(self, score: int) -> Cause | None:
        """Why a throw that takes bank and turn total to this score loses the turn."""
        return None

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
    """The bank must land right on the target."""

    _NEAR = 25

    def objects_to_score(self, score: int) -> Cause | None:
        if score > self.target:
            return Cause.PAST_TARGET
        return None if self.target - score in self._fillable else Cause.DEAD_END

    @cached_property
    def _fillable(self) -> frozenset[int]:
        return _fillable_gaps(self.variant, self.bad, self.target)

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


@lru_cache(maxsize=16)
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
    """A third throw running that shows a 6 loses the turn."""

    def objects_to_throw(self, turn: Turn, values: Sequence[Face]) -> Cause | None:
        return Cause.THIRD_SIX if 6 in values and self.memory(turn) == 2 else None

    def memory(self, turn: Turn) -> int:
        return len(list(takewhile(lambda throw: 6 in throw.values, islice(reversed(turn), 2))))

    def lines(self) -> list[Line]:
        return [Line(N_("A third throw running that shows a 6 loses the turn."), (6, 6, 6))]

    def note(self, bank: int, turn: Turn) -> Phrase | None:
        return N_("Two sixes running: one more loses the turn") if self.memory(turn) == 2 else None

    def explain(self, cause: Cause) -> Phrase | None:
        return N_("That is the third 6 running.") if cause is Cause.THIRD_SIX else None
