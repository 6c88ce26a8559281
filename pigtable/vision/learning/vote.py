"""Which kept examples are the face in question, and whether they agree on its value."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, Self

from pigtable.vision.dice import Image
from pigtable.vision.learning.examples import Example
from pigtable.vision.learning.likeness import Template, distances

AGREEING = 3
# Pictures this close are one face. A marbled, shiny or tiny face strays further, as its own examples show.
_SAME, _FURTHEST, _STRAYING = 0.3, 0.55, 1.4
# The examples that bear out the nearest may have been seen less well.
_SIMILAR, _FURTHEST_SIMILAR, _LESS_WELL = 0.47, 0.75, 1.9
# One that names another value counts only if it fits about as well as the nearest.
_AS_WELL = 1.25


class Lesson(NamedTuple):
    key: str
    example: Example
    template: Template

    @classmethod
    def of(cls, key: str, example: Example) -> Self:
        return cls(key, example, Template(example.picture))


def _around(picture: Image, lessons: Sequence[Lesson]) -> dict[Lesson, float]:
    found = distances(picture, [each.template for each in lessons], [each.example.value for each in lessons])
    return {lessons[index]: distance for index, distance in found.items()}


def alike(picture: Image, lessons: Sequence[Lesson]) -> list[Lesson]:
    """Those that plainly show this face, oldest first."""
    return [lesson for lesson, distance in _around(picture, lessons).items() if distance <= _SAME]


def settled(picture: Image, lessons: Sequence[Lesson]) -> int | None:
    """The latest word on this face, if three of the last four agree: so right answers mend wrong ones."""
    near = {lesson: far for lesson, far in _around(picture, lessons).items() if far <= _FURTHEST_SIMILAR}
    said = [lesson.example.value for lesson in _witnesses(near)][-AGREEING - 1 :]
    if not said or said.count(said[-1]) < AGREEING:
        return None
    # Later answers may be about a near twin, such as a B beside an R.
    gap = min(far for lesson, far in near.items() if lesson.example.value == said[-1])
    return said[-1] if gap <= _AS_WELL * min(near.values()) else None


def _witnesses(near: Mapping[Lesson, float]) -> list[Lesson]:
    if len(near) < AGREEING or min(near.values()) > _FURTHEST:
        return []
    nearest = min(near, key=near.__getitem__)
    value, gap = nearest.example.value, near[nearest]
    kin = [lesson for lesson in near if lesson.example.value == value and lesson is not nearest]
    if gap > _SAME:
        spread = sorted(_around(nearest.example.picture, kin).values())[: AGREEING - 1]
        if not spread or gap > _STRAYING * fmean(spread):
            return []
    support, dissent = max(_SIMILAR, _LESS_WELL * gap), max(_SAME, _AS_WELL * gap)
    limits = {lesson: support if lesson.example.value == value else dissent for lesson in near}
    # The nearest example is a second view of this face, for those that the first only just missed.
    missed = [lesson for lesson, far in near.items() if limits[lesson] < far < 2 * limits[lesson]]
    second = _around(nearest.example.picture, missed)
    return [lesson for lesson, far in {**near, **second}.items() if far <= limits[lesson]]
