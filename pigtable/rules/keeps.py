"""What can be kept from a throw, in games where scoring dice are set aside and the rest thrown again."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pigtable.rules.phrase import Phrase
from pigtable.rules.pieces import Face


class Combination(NamedTuple):
    """Dice that score together, and what they are called: 'three 4s'."""

    faces: tuple[int, ...]
    points: int
    name: Phrase


class Keep(NamedTuple):
    """The best way to keep one number of a throw's dice."""

    combinations: tuple[Combination, ...]
    points: int
    left: int  # the dice to throw next
    hot: bool  # every die is kept, so the whole set is thrown again

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for each in self.combinations for face in each.faces)

    def places_in(self, values: Sequence[Face]) -> tuple[int, ...]:
        """Where its dice are among these faces of the throw, in whatever order those are given."""
        wanted: Counter[Face] = Counter(self.faces)
        return tuple(at for at, face in enumerate(values) if values[:at].count(face) < wanted[face])
