"""Several readings of one die, pooled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from pigtable.vision.dice import Die, Doubt

# More frames cannot lay a die flat or uncover it.
_OUT_OF_PLACE = (Doubt.COCKED, Doubt.STACKED, Doubt.HIDDEN)
_ENOUGH_TO_SETTLE = 3
_FAIRLY_SURE = 0.6


def pooled(readings: Sequence[Die | None]) -> Die:
    """What the readings say together. None is a frame in which no die was seen; at least one is a die."""
    seen = [die for die in readings if die is not None]
    weights: Counter[int] = Counter()
    for die in seen:
        weights[die.value] += 1 if die.doubt else 3
    value = weights.most_common(1)[0][0]
    agreeing = [die for die in seen if die.value == value]
    clear = sum(die.doubt is None for die in agreeing)
    confidence = fmean(die.confidence for die in agreeing)
    doubts = Counter(die.doubt if die else Doubt.MAYBE_NOT_A_DIE for die in readings if not die or die.doubt)
    doubt: Doubt | None = doubts.most_common(1)[0][0] if doubts else Doubt.UNCLEAR

    contradicted = any(die.value != value and die.doubt is None for die in seen)
    unanimous = len(agreeing) == len(readings) >= _ENOUGH_TO_SETTLE
    out_of_place = sum(doubts[kind] for kind in _OUT_OF_PLACE)
    mostly_clear = clear > len(readings) / 2 and not contradicted
    if mostly_clear or (unanimous and confidence >= _FAIRLY_SURE and out_of_place < len(readings) / 3):
        doubt = None
    return replace(agreeing[-1], confidence=confidence, doubt=doubt)
