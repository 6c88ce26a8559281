"""What is thrown: dice or toy pigs, how many, and how they can land."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import ClassVar

from pigtable.rules.errors import InvalidMoveError, Refusal, suggestion
from pigtable.rules.phrase import N_, Phrase, verbatim

# The pips of a die, or the position of a toy pig.
Face = int | str
FACES = range(1, 7)

# How often a pig lands each way: Kern, J. Statistics Education 14(3), 2006. Rounded, they add up to 99.91%.
PIG_SHARES = {
    "side": 0.349,
    "dot": 0.302,
    "razorback": 0.224,
    "trotter": 0.088,
    "snouter": 0.030,
    "jowler": 0.0061,
}
_TOUCHING_SHARE = 0.004
_POSITION_NAMES = {
    "side": N_("side"),
    "dot": N_("dot"),
    "razorback": N_("razorback"),
    "trotter": N_("trotter"),
    "snouter": N_("snouter"),
    "jowler": N_("jowler"),
    "touching": N_("touching"),
    "piggyback": N_("piggyback"),
}


class PieceKind(StrEnum):
    """What the camera is to look for."""

    DICE = "dice"
    PIGS = "pigs"


def is_whole(value: object) -> bool:
    """True for a plain int. True and 1.0 equal 1, but are not stored or printed as 1."""
    return type(value) is int


def face_name(face: Face) -> Phrase:
    return _POSITION_NAMES.get(str(face)) or verbatim(str(face))


@dataclass(frozen=True, slots=True)
class Pieces:
    """The throw that a game expects. These are dice; `counts` holds how many a throw may have, in order."""

    counts: Sequence[int]
    faces: ClassVar[tuple[Face, ...]] = tuple(FACES)
    whole_throws: ClassVar[tuple[Face, ...]] = ()  # single words that describe all the pieces
    kind: ClassVar[PieceKind] = PieceKind.DICE
    enter: ClassVar[Phrase] = N_("Enter a roll")

    def numbered(self, numbers: Iterable[int]) -> tuple[Face, ...]:
        """The camera knows each face by its number, from 1."""
        return tuple(self.faces[number - 1] for number in numbers)

    def numbers(self, faces: Iterable[Face]) -> list[int]:
        return [self.faces.index(face) + 1 for face in faces]

    def offered(self, chosen: Sequence[Face] = ()) -> tuple[Face, ...]:
        """What may come next in a throw that is entered piece by piece."""
        if self.is_full(chosen):
            return ()
        return self.faces if chosen else self.faces + self.whole_throws

    def is_full(self, chosen: Sequence[Face]) -> bool:
        return len(chosen) >= self.counts[-1] or any(face in self.whole_throws for face in chosen)

    def step(self, number: int) -> Phrase:
        """Which piece is being entered. Empty where there is only one."""
        if len(self.counts) > 1:
            return N_("Die {number}", number=number)
        if self.counts[0] == 1:
            return verbatim("")
        return N_("Die {number} of {total}", number=number, total=self.counts[0])

    def check(self, values: Sequence[Face], where: str) -> None:
        """Refuse what is not a throw of these pieces. `where` names the game in the refusal."""
        for value in values:
            if not is_whole(value) or value not in FACES:
                raise InvalidMoveError(
                    f"A die shows 1 to 6, not {value!r}.", cause=Refusal.NO_SUCH_FACE, face=value
                )
        self.check_count(len(values), where)

    def check_count(self, count: int, where: str) -> None:
        if count not in self.counts:
            least, most = self.counts[0], self.counts[-1]
            wanted = f"{least} to {most} dice" if least < most else "1 die" if most == 1 else f"{most} dice"
            raise self._miscounted(f"A throw in {where} has {wanted}, not {count}.", count)

    def throws(self, count: int) -> Iterator[tuple[tuple[Face, ...], float]]:
        """Each distinct throw of `count` pieces, with its probability."""
        for faces in combinations_with_replacement(FACES, count):
            orders = factorial(count) // prod(factorial(alike) for alike in Counter(faces).values())
            yield faces, orders / 6**count

    def _miscounted(self, message: str, count: int) -> InvalidMoveError:
        least, most = self.counts[0], self.counts[-1]
        return InvalidMoveError(message, cause=Refusal.PIECE_COUNT, least=least, most=most, count=count)


class Pigs(Pieces):
    __slots__ = ()
    faces = tuple(PIG_SHARES)
    whole_throws = ("touching", "piggyback")
    kind = PieceKind.PIGS
    enter = N_("Enter the pigs")

    def step(self, number: int) -> Phrase:
        return N_("Pig {number} of {total}", number=number, total=self.counts[0])

    def check(self, values: Sequence[Face], where: str) -> None:
        for word in map(str, values):
            if word not in _POSITION_NAMES:
                cure = suggestion(word, list(_POSITION_NAMES))
                raise InvalidMoveError(
                    f"{word!r} is not a pig's position. {cure}", cause=Refusal.NO_SUCH_FACE, face=word
                )
            if word in self.whole_throws:
                if len(values) > 1:
                    raise self._miscounted(f"{word!r} describes both pigs, so it stands alone.", len(values))
                return
        if len(values) not in self.counts:
            raise self._miscounted(
                f"A toss has 2 positions, one for each pig, not {len(values)}.", len(values)
            )

    def throws(self, count: int) -> Iterator[tuple[tuple[Face, ...], float]]:
        """A piggyback is too rare to have been measured, and is left out."""
        scale = (1 - _TOUCHING_SHARE) / sum(PIG_SHARES.values()) ** 2
        for first, second in product(PIG_SHARES, repeat=2):
            yield (first, second), PIG_SHARES[first] * PIG_SHARES[second] * scale
        yield ("touching",), _TOUCHING_SHARE


ONE_DIE = Pieces(range(1, 2))


def one_of(counts: Sequence[int]) -> Phrase:
    """Numbers as a choice: '2, 3 or 5'."""
    *others, last = map(str, counts)
    return N_("{others} or {last}", others=", ".join(others), last=last) if others else verbatim(last)
