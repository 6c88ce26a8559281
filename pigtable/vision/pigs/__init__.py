"""Reads toy pigs. Each is reported as a `Die` whose value is its place in `POSITIONS`, from 1."""

from pigtable.vision.pigs.judge import POSITIONS
from pigtable.vision.pigs.reader import MAY_TOUCH, PigReader

__all__ = ["MAY_TOUCH", "POSITIONS", "PigReader"]
