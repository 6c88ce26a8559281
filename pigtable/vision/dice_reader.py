"""What the tracker needs of a reader, whether plain, learning or for pigs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from pigtable.vision.dice import Die, Image, Reading, Region
from pigtable.vision.judge import Spot


class DiceReader(Protocol):
    def read(
        self,
        image: Image,
        count: int | None = None,
        region: Region | None = None,
        die_size: float | None = None,
    ) -> Reading: ...

    def find(
        self,
        image: Image,
        region: Region | None = None,
        die_size: float | None = None,
        wanted: Callable[[Spot], bool] = ...,
    ) -> list[Die]: ...

    def recheck(self, image: Image, dice: Sequence[Die]) -> list[Die | None]: ...

    def measure_lean(self, image: Image, die: Die) -> Die: ...
