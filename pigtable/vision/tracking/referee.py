"""Decides when the new dice are all there and can be read, and then gives their verdict."""

from collections.abc import Sequence

from pigtable.vision.dice import Doubt, Image
from pigtable.vision.tracking.decision import Habits, Verdict
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw, TrayEvent
from pigtable.vision.tracking.evidence import Departure, Evidence, origins, weigh
from pigtable.vision.tracking.tilt import GroundPlane
from pigtable.vision.tracking.track import Arrival, Track
from pigtable.vision.tracking.tray import Tray

# Seconds to wait: for a hand to move off any other dice, for a better look, and for the rest of the dice.
_FOR_THE_HAND, _FOR_A_BETTER_LOOK, _FOR_THE_REST = 0.25, 0.8, 4.0
_LONGEST_WAIT = 8.0
# The share of the ground round a die that may be hand: as a rule, and once any die has left the hand.
_CLEAR, _CLEAR_ENOUGH = 0.25, 0.7
# A die with a pip under a finger reads as another face, but less surely than this.
_BEYOND_DOUBT = 0.85


class Referee:
    def __init__(self, cubes: bool = True) -> None:
        self._habits, self._ground, self._cubes = Habits(), GroundPlane(), cubes
        self._last_evidence: Evidence | None = None
        self._last_count = 0
        # Dice that look thrown and have no verdict yet.
        self.waiting: list[Track] = []

    def answer(self, was_throw: bool) -> None:
        if self._last_evidence:
            self._habits.learn(self._last_evidence, was_throw)
        self._last_evidence = None

    def judge(self, tray: Tray, image: Image, count: int | None) -> TrayEvent | None:
        t, self.waiting = tray.now.t, []
        landed = _landed(tray)
        if not landed:
            return None
        came_from = origins(landed, tray.missing)
        dice = self._in_the_throw(landed, came_from, count)
        left_lying = [track for track in tray.old if track not in came_from.values() and not track.bare_at]
        partial = count is None and bool(left_lying) and len(dice) < self._last_count
        evidence = weigh(dice, came_from, partial)
        verdict = self._habits.decide(evidence)
        readings = [track.die for track in dice]
        if self._cubes:
            readings = self._ground.checked(readings, (image.shape[1], image.shape[0]))
        doubt = min((die.doubt for die in readings if die.doubt), key=list(Doubt).index, default=None)
        spoilt, too_few = bool(doubt) or len(dice) != (count or len(dice)), len(dice) < (count or 0)
        if not self._ready(tray, dice, count, thrown=verdict is Verdict.THROW, spoilt=spoilt):
            self.waiting = dice if verdict is Verdict.THROW else []
            return None

        untouched = tuple(track.die for track in tray.lying if track not in dice and not track.die.doubt)
        if verdict is Verdict.NOTHING or (verdict is Verdict.ASK and too_few):
            tray.settle(landed, replaced=list(came_from.values()))
            return None
        tray.settle(landed, replaced=[*came_from.values(), *(old for old in tray.missing if old.bare_at)])
        self._ground.learn(readings)
        self._last_count, self._last_evidence = len(dice), None if spoilt else evidence
        shown = tuple(sorted(readings, key=lambda die: (die.value, die.x)))
        if spoilt:
            return SpoiltThrow(t=t, dice=shown, untouched=untouched, image=image, doubt=doubt, expected=count)
        if verdict is Verdict.ASK:
            return PossibleThrow(t=t, dice=shown, untouched=untouched, image=image)
        return Throw(
            t=t, dice=shown, untouched=untouched, image=image, tumbled=any(track.tumbled for track in dice)
        )

    def _in_the_throw(
        self, landed: list[Track], came_from: dict[Track, Track], count: int | None
    ) -> list[Track]:
        """A die that was merely pushed aside is no part of the others' throw."""
        alone = {track: weigh([track], came_from) for track in landed}
        moved = [track for track in landed if self._habits.decide(alone[track]) is not Verdict.NOTHING]
        handled = [track for track in landed if alone[track].departure is not Departure.STAYED]
        return moved if len(moved) == count else handled or landed

    def _ready(
        self, tray: Tray, dice: Sequence[Track], count: int | None, *, thrown: bool, spoilt: bool
    ) -> bool:
        """Whether waiting longer would tell no more."""
        t = tray.now.t
        rested = t - max(track.arrived for track in dice)
        if rested >= _LONGEST_WAIT:
            return True
        if thrown and not spoilt:
            return _well_read(tray, dice, rested) and self._complete(tray, dice, count, rested)
        if thrown and len(dice) < (count or 0):
            return min(rested, t - tray.history.last_moved) > _FOR_THE_REST or _taken_up(tray, dice)
        return (rested > _FOR_A_BETTER_LOOK and not tray.now.loose) or _taken_up(tray, dice)

    def _complete(self, tray: Tray, dice: Sequence[Track], count: int | None, rested: float) -> bool:
        """Whether no more dice are to come. With no count to go by, none may be under a hand either."""
        arrived = tray.now.t - rested
        rolling = tray.history.last_quiet < arrived or tray.last_restless == tray.now.t
        if count is None:
            rolling |= tray.search.last < tray.last_restless or tray.holds_something_unread()
        # A die that spins may keep the others waiting; a thing that lies still and is never read may not.
        spinning = (
            count is None and tray.now.t - max(tray.history.last_loose, tray.last_restless) < _FOR_THE_HAND
        )
        if rolling and (spinning or rested < _FOR_A_BETTER_LOOK):
            return False
        if count is not None or not all(track.in_place for track in dice):
            return True
        fewer = len(dice) < self._last_count
        if not tray.now.foreground.solid.any():
            searched_since = tray.search.last > max(tray.history.last_hand, arrived)
            return searched_since or rested > (_FOR_A_BETTER_LOOK if fewer else _FOR_THE_HAND)
        beside_a_hand = any(tray.now.arm_round(track.die, shadows=False) > _CLEAR for track in dice)
        return rested > (2 * _FOR_A_BETTER_LOOK if fewer or beside_a_hand else _FOR_THE_HAND)


def _well_read(tray: Tray, dice: Sequence[Track], rested: float) -> bool:
    """With no tumble seen, the verdict rests on the faces alone."""
    plain = any(track.tumbled for track in dice) or all(
        track.die.confidence > _BEYOND_DOUBT for track in dice
    )
    enough = _FOR_A_BETTER_LOOK if tray.now.foreground.arms.any() else _FOR_THE_HAND
    return all(track.sure or not track.in_place for track in dice) and (plain or rested > enough)


def _taken_up(tray: Tray, dice: Sequence[Track]) -> bool:
    """A die has gone for good, and was not just knocked on by another."""
    gone = any(track.bare_at and tray.now.t - track.bare_at > _FOR_THE_HAND for track in dice)
    return gone and not tray.now.loose and all(track.at_rest for track in tray.new)


def _landed(tray: Tray) -> list[Track]:
    """The new dice that have come to rest on the table, and not in a hand."""
    resting = [track for track in tray.new if track.at_rest]
    clear = _CLEAR_ENOUGH if any(track.tumbled or track.landed for track in resting) else _CLEAR
    for track in resting:
        overdue = tray.now.t - track.arrived > _LONGEST_WAIT
        if track.in_place and (
            track.arrival is Arrival.FLEW or overdue or tray.now.arm_round(track.die) < clear
        ):
            track.landed = True
    landed = [track for track in resting if track.landed and track.plausible]
    # A thrown die that a hand has since hidden still counts, unless it may be one that has turned up since.
    newest = max((track.arrived for track in landed), default=0)
    thrown = any(track.tumbled for track in landed)
    return [track for track in landed if track.in_place or (thrown and track.last_seen >= newest)]
