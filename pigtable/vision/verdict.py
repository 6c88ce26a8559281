"""From the dice in a picture to a verdict on the picture."""

from collections.abc import Sequence

from pigtable.vision.dice import Die, Doubt, Reading


def verdict(dice: Sequence[Die], count: int | None = None) -> Reading:
    """`ok` only if no die is in doubt and, where `count` is known, there are that many."""
    found = tuple(sorted(dice, key=lambda die: (die.value, die.x)))
    if not found:
        return Reading("empty")
    doubt = min((die.doubt for die in found if die.doubt), key=list(Doubt).index, default=None)
    if count is not None and len(found) != count and doubt not in (Doubt.COCKED, Doubt.STACKED):
        reason = f"{len(found)} of {count} dice" if len(found) < count else f"{len(found)} dice, not {count}"
        return Reading("unsure", found, reason)
    return Reading("unsure", found, doubt.value) if doubt else Reading("ok", found)
