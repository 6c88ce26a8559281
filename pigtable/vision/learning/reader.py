"""Any reader, with a memory applied to what it finds."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pigtable.vision.dice import Die, Image, Reading, Region
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.judge import Spot
from pigtable.vision.learning.memory import Memory
from pigtable.vision.pixels import as_bgr
from pigtable.vision.verdict import verdict


class LearningReader:
    """Reads as `reader` does, but knows the faces that `memory` was taught."""

    def __init__(self, reader: DiceReader, memory: Memory) -> None:
        self._reader, self._memory = reader, memory

    def read(
        self,
        image: Image,
        count: int | None = None,
        region: Region | None = None,
        die_size: float | None = None,
    ) -> Reading:
        image = as_bgr(image)
        reading = self._reader.read(image, count, region, die_size)
        dice = tuple(self._memory.recall(image, die) for die in reading.dice)
        if dice == reading.dice:
            return reading
        # An objection that does not come from the dice, such as too many to search, still stands.
        if reading.reason != verdict(reading.dice, count).reason:
            return replace(reading, dice=dice)
        return verdict(dice, count)

    def find(
        self,
        image: Image,
        region: Region | None = None,
        die_size: float | None = None,
        wanted: Callable[[Spot], bool] = lambda spot: True,
    ) -> list[Die]:
        return [self._memory.recall(image, die) for die in self._reader.find(image, region, die_size, wanted)]

    def recheck(self, image: Image, dice: Sequence[Die]) -> list[Die | None]:
        return [die and self._memory.recall(image, die) for die in self._reader.recheck(image, dice)]

    def measure_lean(self, image: Image, die: Die) -> Die:
        return self._reader.measure_lean(image, die)
