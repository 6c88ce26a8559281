"""Which kept examples are the face in question, and whether they agree on its value."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from statistics import fmean
from typing import NamedTuple, Self

from pigtable.vision.dice import Image
from pigtable.vision.learning.examples import Example
from pigtable.vision.learning.likeness import Template, distances

AGREEING = 3
# Pictures this close are one face. A marbled, shiny or tiny face strays further, as its own examples show.
_SAME, _FURTHEST, _STRAYING = 0.3, 0.55, 1.5
# The examples that bear out the nearest may have been seen less well.
_SIMILAR, _FURTHEST_SIMILAR, _LESS_WELL = 0.55, 0.8, 1.9
# One that names another value counts only if it fits about as well as the nearest.
_AS_WELL = 1.25


class Specimen(NamedTuple):
    key: str
    example: Example
    template: Template

    @classmethod
    def of(cls, key: str, example: Example) -> Self:
        return cls(key, example, Template(example.picture))


def _around(picture: Image, specimens: Sequence[Specimen]) -> dict[Specimen, float]:
    found = distances(
        picture, [each.template for each in specimens], [each.example.value for each in specimens]
    )
    return {specimens[index]: distance for index, distance in found.items()}


def alike(picture: Image, specimens: Sequence[Specimen]) -> list[Specimen]:
    """Those that plainly show this face, oldest first."""
    return [specimen for specimen, distance in _around(picture, specimens).items() if distance <= _SAME]


def settled(picture: Image, specimens: Sequence[Specimen]) -> int | None:
    """The latest word on this face, if three of the last four agree: so right answers mend wrong ones."""
    near = {
        specimen: far for specimen, far in _around(picture, specimens).items() if far <= _FURTHEST_SIMILAR
    }
    said = [specimen.example.value for specimen in _witnesses(near)][-AGREEING - 1 :]
    if not said or said.count(said[-1]) < AGREEING:
        return None
    # Later answers may be about a near twin, such as a B beside an R.
    gap = min(far for specimen, far in near.items() if specimen.example.value == said[-1])
    return said[-1] if gap <= _AS_WELL * min(near.values()) else None


def _witnesses(near: Mapping[Specimen, float]) -> list[Specimen]:
    if len(near) < AGREEING or min(near.values()) > _FURTHEST:
        return []
    nearest = min(near, key=near.__getitem__)
    value, gap = nearest.example.value, near[nearest]
    kin = [specimen for specimen in near if specimen.example.value == value and specimen is not nearest]
    if gap > _SAME:
        spread = nsmallest(AGREEING - 1, _around(nearest.example.picture, kin).values())
        # A faint example is near to everything, so the face must be as like the others as that example is.
        gaps = nsmallest(AGREEING - 1, (near[each] for each in kin))
        if not spread or fmean(gaps) > _STRAYING * fmean(spread):
            return []
    support, dissent = max(_SIMILAR, _LESS_WELL * gap), max(_SAME, _AS_WELL * gap)
    limits = {specimen: support if specimen.example.value == value else dissent for specimen in near}
    # The nearest example is a second view of this face, for those that the first only just missed.
    missed = [specimen for specimen, far in near.items() if limits[specimen] < far < 2 * limits[specimen]]
    second = _around(nearest.example.picture, missed)
    return [specimen for specimen, far in {**near, **second}.items() if far <= limits[specimen]]
