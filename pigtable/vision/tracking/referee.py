"""Turns dice at rest into a verdict, or decides to wait."""

from dataclasses import dataclass

from pigtable.vision.dice import Doubt, Image
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw, TrayEvent
from pigtable.vision.tracking.followed import Role
from pigtable.vision.tracking.level import Level
from pigtable.vision.tracking.tray import Tray
from pigtable.vision.verdict import verdict

# Seconds to wait: for more frames of a doubtful die, for a blurred one to stop, and for the rest of the dice.
_FOR_A_CLEAR_VIEW, _FOR_A_SPIN, _FOR_THE_REST = 0.7, 2.0, 4.0
# With no count to go by, only time tells that no more dice are coming.
_FOR_STRAGGLERS, _FOR_THE_HAND = 0.3, 1.0
_LONGEST_WAIT, _FOR_A_FOUND_DIE = 8.0, 30.0


@dataclass(frozen=True)
class Ruling:
    """With no `event`, wait and show `note`. `then` is the role that the fresh dice take on."""

    event: TrayEvent | None = None
    note: tuple[int, int] | None = None
    then: Role | None = None


def rule(tray: Tray, level: Level, count: int | None, image: Image, t: float) -> Ruling:
    """The tray holds at least one die that was, or may have been, thrown."""
    fresh = tray.fresh
    old = [one.die for one in tray.lying if one.role is Role.DEALT_WITH and one.convincing]
    rested = t - max(one.found for one in fresh)
    left_alone = rested if rested > _LONGEST_WAIT else min(rested, t - tray.hand_seen)
    reading = verdict(level.checked([one.die for one in fresh], (image.shape[1], image.shape[0])), count)
    dice, doubts = reading.dice, {die.doubt for die in reading.dice if die.doubt}
    thrown = sum(one.role is Role.THROWN for one in fresh)

    def unsure(reason: str, then: Role = Role.DEALT_WITH) -> Ruling:
        doubt = next((doubt for doubt in Doubt if doubt == reason), None)
        shown = (*dice, *old) if count and not doubt else dice
        doubt = doubt or (None if count else Doubt.HIDDEN)
        return Ruling(SpoiltThrow(t=t, dice=shown, image=image, doubt=doubt, expected=count), then=then)

    if count is not None and len(dice) < count and len(dice) + len(old) <= count:
        if not thrown:
            return Ruling(then=Role.DEALT_WITH if rested > _FOR_A_FOUND_DIE else None)
        if doubts & {Doubt.STACKED, Doubt.COCKED} and left_alone > _FOR_A_CLEAR_VIEW:
            return unsure(verdict(dice).reason)
        if left_alone < _FOR_THE_REST:
            return Ruling(note=(len(dice), count))
        # The next die may complete this throw or begin another, so the table will have to ask.
        return unsure(reading.reason, then=Role.PERHAPS_THROWN)
    if old or reading.status != "ok":
        if rested < (_FOR_A_SPIN if Doubt.BLURRED in doubts else _FOR_A_CLEAR_VIEW):
            return Ruling()
        if old and not thrown:
            return Ruling(then=Role.DEALT_WITH)
        if old and count is None:
            return unsure(f"only {len(dice)} of the {len(dice) + len(old)} dice in the tray were thrown")
        return unsure(verdict([*dice, *old], count).reason)
    if count is None and tray.holding:
        return Ruling() if rested < _LONGEST_WAIT else unsure("some dice are still in a hand")
    if count is None and t - tray.last_stirred < _FOR_STRAGGLERS and rested < _LONGEST_WAIT:
        return Ruling()
    if count is None and rested < _FOR_THE_HAND and tray.hand_seen == t:
        return Ruling()
    return Ruling(
        (Throw if thrown == len(fresh) else PossibleThrow)(t=t, dice=dice, image=image), then=Role.DEALT_WITH
    )
