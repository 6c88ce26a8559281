"""Sentences made for the ear. Most hold one number and no name, so that a slow voice can have them ready."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement

from pigtable.messages import play
from pigtable.messages.language import _, language, ngettext
from pigtable.rules import VARIANTS, Rules
from pigtable.rules.pieces import Face, PieceKind

_FACES = range(1, 7)
_MOST_DICE_IN_ONE_BREATH = 2


def greeting() -> str:
    return _("Let's play Pig!")


def throw(faces: Sequence[Face]) -> list[str]:
    listing = play.thrown(sorted(faces, key=str))
    if len(faces) > _MOST_DICE_IN_ONE_BREATH:
        return [ngettext("{n} die.", "{n} dice.", len(faces)).format(n=len(faces)), listing]
    if len(faces) > 1 or not isinstance(faces[0], int):
        # Translators: spoken; {faces} is "2 and 5", or how toy pigs lie.
        return [_("Rolled {faces}.").format(faces=listing)]
    # Translators: spoken. Begin with a word, or "20" and then "5" is heard as "25".
    return [_("It's a {face}.").format(face=listing)]


def counting(pips: int) -> str:
    return ", ".join(map(str, range(1, pips + 1))) + "!"


def total(points: int) -> str:
    return _("That makes {points}.").format(points=points)


def so_far(points: int) -> str:
    return _("This turn has made {points}.").format(points=points)


def sum_question(terms: Sequence[int]) -> str:
    # Translators: spoken; {sum} is "7 + 5".
    return _("What is {sum}?").format(sum=" + ".join(map(str, terms)))


def hold_to_win() -> str:
    return _("Hold to win!")


def to_open(points: int) -> str:
    return _("You need {points} more before you can hold.").format(points=points)


def roll_or_hold() -> str:
    return _("Roll again, or hold?")


def score(name: str, points: int) -> str:
    return _("{name} has {points}.").format(name=name, points=points)


def to_go(points: int) -> str:
    return ngettext("{n} point to go.", "{n} points to go.", points).format(n=points)


def takes_the_lead(name: str) -> str:
    return _("{name} takes the lead!").format(name=name)


def leads(name: str, points: int) -> str:
    return _("{name} leads with {points}.").format(name=name, points=points)


def level_with(names: Sequence[str]) -> str:
    return _("{names} are level.").format(names=play.some_names(names))


def fixed_phrases() -> list[str]:
    """What any game may say, the likeliest first. It holds no name, so it may be kept on disk."""
    return list(_fixed_phrases(language()))


@cache
def _fixed_phrases(_language: str) -> list[str]:
    throws = [throw(faces) for dice in (1, 2) for faces in combinations_with_replacement(_FACES, dice)]
    return [
        *(lines[0] for lines in throws),
        *map(total, range(2, 61)),
        hold_to_win(),
        roll_or_hold(),
        greeting(),
        *map(counting, _FACES),
        *(throw([1] * dice)[0] for dice in range(3, 11)),
        *(throw(faces)[0] for faces in _tosses()),
        _("Was that a throw?"),
        _("Please throw again"),
        _("Is this right?"),
        _("Who starts?"),
        _("Menu"),
    ]


def _tosses() -> Iterator[Sequence[Face]]:
    for pieces in {Rules(variant).pieces for variant in VARIANTS}:
        if pieces.kind is PieceKind.PIGS:
            yield from combinations_with_replacement(pieces.faces, pieces.counts[-1])
            yield from ([whole] for whole in pieces.whole_throws)
