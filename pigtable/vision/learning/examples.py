"""From a picture and what a person said of it to small labelled pictures of single faces."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from pigtable.errors import PigtableError
from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.pixels import as_bgr

# The sides of a crop and of the face in its middle, in pixels. Both are part of the stored format.
CROP, FACE = 40, 28
VALUES = range(1, 7)
# A toy pig's `size` is half its length, and its legs and snout tell most about how it lies.
PIG_SPAN = 2.0
# Any other doubt is about how the die lies or was seen, which knowing its face does not settle.
_OF_THE_FACE = (None, Doubt.UNCLEAR, Doubt.MAYBE_NOT_A_DIE)


class LearningError(PigtableError):
    """An example is not one, or the memory's file cannot be read or changed."""


def in_plain_view(die: Die) -> bool:
    return die.doubt in _OF_THE_FACE


def crop(image: Image, die: Die, span: float = 1) -> Image:
    """`span` is how many times its `size` the thing is across."""
    zoom = max(1, round(span * die.size / FACE))
    side, step = CROP * zoom, span * die.size / (FACE * zoom)
    left, top = (middle - 0.5 - step * (side - 1) / 2 for middle in (die.x, die.y))
    near = cv2.warpAffine(
        image,
        np.array([[step, 0, left], [0, step, top]]),
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(near, (CROP, CROP), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class Example:
    """A face and its true `value`. `read_as` is what the table took it for, if it had no doubt."""

    picture: Image
    value: int
    read_as: int | None = None

    def __post_init__(self) -> None:
        for value in (self.value, self.value if self.read_as is None else self.read_as):
            if value not in VALUES:
                raise LearningError(f"A face is worth 1 to 6, not {value!r}.")


class Cutting(NamedTuple):
    """A die as it was seen, small enough to keep until somebody says what it was."""

    die: Die
    picture: Image

    def worth(self, value: int) -> Example:
        return Example(self.picture, value, None if self.die.doubt else self.die.value)


def cut_out(image: Image, dice: Sequence[Die], *, span: float = 1) -> list[Cutting]:
    image = as_bgr(image)
    return [Cutting(die, crop(image, die, span)) for die in dice]


def paired(cuttings: Sequence[Cutting], values: Sequence[int], *, guessing: bool = False) -> list[Example]:
    """An example of each die whose value follows from `values`, which are in any order.

    Clear dice keep their values where they can, and the rest are known if the values left are all alike.
    With `guessing`, a doubted die's guess is as good as a clear one's.
    """
    if len(cuttings) != len(values):
        return []
    claims = [die.value if guessing or not die.doubt else None for die, _ in cuttings]
    # Of two dice that claim the only 3, nobody knows which has it.
    upheld = {value for value in values if claims.count(value) <= values.count(value)}
    left = Counter(values) - Counter(claim for claim in claims if claim and claim in upheld)
    if len(left) > 1:
        return []
    return [
        cutting.worth(cutting.die.value if claim in upheld else min(left))
        for cutting, claim in zip(cuttings, claims, strict=True)
        if in_plain_view(cutting.die)
    ]
