"""Turns dice at rest into a verdict, or decides to wait."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.tracking.events import Event, Question, Roll, Unsure
from pigtable.vision.tracking.followed import Followed, Role
from pigtable.vision.verdict import verdict

# Seconds to wait: for more frames of a doubtful die, for a blurred one to stop, and for the rest of the dice.
_FOR_A_CLEAR_VIEW, _FOR_A_SPIN, _FOR_THE_REST = 0.7, 2.0, 2.5
# With no count to go by, only time tells that no more dice are coming.
_FOR_STRAGGLERS, _FOR_THE_HAND = 0.15, 1.0


@dataclass(frozen=True)
class Ruling:
    """With no `event`, wait and show `note`. If not `final`, the dice still count towards a throw."""

    event: Event | None = None
    note: str = ""
    final: bool = False


def rule(lying: Sequence[Followed], count: int | None, image: Image, t: float, hand_seen: float) -> Ruling:
    """`lying` holds at least one die that was, or may have been, thrown."""
    fresh = [one for one in lying if one.role is not Role.DEALT_WITH]
    old = [one.die for one in lying if one.role is Role.DEALT_WITH and one.convincing]
    rested = t - max(one.found for one in fresh)
    left_alone = min(rested, t - hand_seen)
    reading = verdict([one.die for one in fresh], count)
    dice, doubts = reading.dice, {die.doubt for die in reading.dice if die.doubt}
    certainly_thrown = [one.role is Role.THROWN for one in fresh]

    def unsure(reason: str, shown: Sequence[Die] = dice, final: bool = True) -> Ruling:
        return Ruling(Unsure(t, tuple(shown), image, reason), final=final)

    if count is not None and len(dice) < count and len(dice) + len(old) <= count:
        if not any(certainly_thrown):
            return Ruling(final=left_alone > _FOR_THE_REST)
        if doubts & {Doubt.STACKED, Doubt.COCKED} and left_alone > _FOR_A_CLEAR_VIEW:
            return unsure(verdict(dice).reason)
        if left_alone < _FOR_THE_REST:
            return Ruling(note=f"{len(dice)} of {count}")
        return unsure(reading.reason, final=False)
    if old or reading.status != "ok":
        if rested < (_FOR_A_SPIN if Doubt.BLURRED in doubts else _FOR_A_CLEAR_VIEW):
            return Ruling()
        if not any(certainly_thrown):
            return Ruling(final=True) if old else unsure(reading.reason)
        if old and count is None:
            return unsure(f"only {len(dice)} of the {len(dice) + len(old)} dice in the tray were thrown")
        return unsure(verdict([*dice, *old], count).reason)
    if count is None and rested < (_FOR_THE_HAND if hand_seen == t else _FOR_STRAGGLERS):
        return Ruling()
    return Ruling(Roll(t, dice, image) if all(certainly_thrown) else Question(t, dice, image), final=True)
