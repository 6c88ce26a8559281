"""Farkle: six dice, of which those that score are kept and the rest thrown again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any, Self

from pigtable.rules.keeps import Combination, Keep
from pigtable.rules.outcomes import Cause, Effect, Outcome
from pigtable.rules.phrase import N_, Phrase
from pigtable.rules.pieces import Face
from pigtable.rules.variants import Line, Targets, Variant, stored_count


@dataclass(frozen=True)
class Farkle(Variant):
    """The scoring of the boxed game."""

    singles: tuple[int, ...] = (100, 0, 0, 0, 50, 0)  # by face
    triples: tuple[int, ...] = (300, 200, 300, 400, 500, 600)  # by face
    more_alike: tuple[int, ...] = (1000, 2000, 3000)  # four, five and six of a kind
    all_six: tuple[int, ...] = (1500, 1500, 1500, 2500)  # as in _SETS_OF_SIX

    targets = Targets(range(1000, 20001), 10000, (1000, 2000, 3000, 4000, 5000, 7500, 10000, 15000, 20000))
    scoring, scale, step = "farkle", 100, 50
    keeps_dice = last_turns = True
    ignores_other_options = False
    players_per_page, turns_per_page = 4, 30

    @property
    def has_bad_number(self) -> bool:
        return False

    @property
    def emblem(self) -> tuple[Face, ...]:
        return (1, 5, 5)

    def keeps(self, values: Sequence[Face]) -> tuple[Keep, ...]:
        return _keeps(self, tuple(sorted(map(int, values))))

    def score(self, values: Sequence[Face], bad: int) -> Outcome:
        if not (keeps := self.keeps(values)):
            return Outcome(Effect.BUST, cause=Cause.NOTHING_TO_KEEP)
        return Outcome(Effect.ADD, keeps[0].points, Cause.HOT_DICE if keeps[0].hot else None)

    def explain(self, cause: Cause, points: int, bad: int) -> Phrase | None:
        return {
            Cause.NOTHING_TO_KEEP: N_("Farkle!"),
            Cause.HOT_DICE: N_("Hot dice!"),
        }.get(cause)

    def how_to_play(self, bad: int) -> list[Line]:
        four, five, six = self.more_alike
        singles = N_("A 1 is {one} and a 5 is {five}.", one=self.singles[0], five=self.singles[4])
        triples = N_("Three alike: 100 times the face. Three 1s: {ones}.", ones=self.triples[0])
        more = N_("Four, five or six alike: {four}, {five}, {six}.", four=four, five=five, six=six)
        sets = N_(
            "1 to 6, or any three pairs: {pairs}. Two triples: {triples}.",
            pairs=self.all_six[1],
            triples=self.all_six[3],
        )
        return [
            Line(N_("Keep dice that score and throw the rest. All six kept? Throw all six."), icon="die"),
            Line(singles, (1, 5)),
            Line(triples, (4, 4, 4)),
            Line(more, (3, 3, 3, 3)),
            Line(sets, (2, 2, 4, 4, 6, 6)),
            Line(N_("A throw with nothing to keep loses the turn's points."), (2, 3, 6)),
        ]

    def parameters(self) -> dict[str, Any]:
        tables = {name: list(getattr(self, name)) for name in _TABLES}
        return {**super().parameters(), **tables}

    def with_parameters(self, data: Mapping[str, Any]) -> Self:
        tables: dict[str, Any] = {name: tuple(map(stored_count, data[name])) for name in _TABLES}
        stored = replace(super().with_parameters(data), **tables)
        if stored.dice != self.dice or any(len(tables[name]) != len(getattr(self, name)) for name in tables):
            raise ValueError("the scoring is not for six dice")
        return stored


_TABLES = ("singles", "triples", "more_alike", "all_six")
# In the order of `Farkle.all_six`: how many of each face, and the name.
_SETS_OF_SIX = (
    ([1, 1, 1, 1, 1, 1], N_("a straight")),
    ([2, 2, 2], N_("three pairs")),
    ([2, 4], N_("four of a kind and a pair")),
    ([3, 3], N_("two triples")),
)
_DISTINCT_THROWS = 924  # of up to six dice


@lru_cache(maxsize=_DISTINCT_THROWS)
def _keeps(variant: Farkle, thrown: tuple[int, ...]) -> tuple[Keep, ...]:
    keeps = []
    for count in range(1, len(thrown) + 1):
        ways = (_scored(variant, kept) for kept in sorted(set(combinations(thrown, count))))
        if best := max(ways, key=_points):
            left = len(thrown) - count
            keeps.append(Keep(best, _points(best), left or variant.dice[-1], hot=not left))
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, -len(keep.faces))))


@lru_cache(maxsize=_DISTINCT_THROWS)
def _scored(variant: Farkle, kept: tuple[int, ...]) -> tuple[Combination, ...]:
    """How these dice score most, the best combination first. Empty unless every one of them scores."""
    counts = Counter(kept)
    apart = [_alike(variant, face, count) for face, count in counts.items()]
    ways = [sorted(apart, key=lambda each: -each.points)] if all(each.points for each in apart) else []
    for (shape, name), points in zip(_SETS_OF_SIX, variant.all_six, strict=True):
        if sorted(counts.values()) == shape:
            ways.append([Combination(kept, points, name)])
    return tuple(max(ways, key=_points, default=[]))


@lru_cache(maxsize=36)
def _alike(variant: Farkle, face: int, count: int) -> Combination:
    single = variant.singles[face - 1]
    points = (single, 2 * single, variant.triples[face - 1], *variant.more_alike)
    names = (
        N_("a {face}", face=face),
        N_("two {face}s", face=face),
        N_("three {face}s", face=face),
        N_("four {face}s", face=face),
        N_("five {face}s", face=face),
        N_("six {face}s", face=face),
    )
    return Combination((face,) * count, points[count - 1], names[count - 1])


def _points(scored: Sequence[Combination]) -> int:
    return sum(each.points for each in scored)
