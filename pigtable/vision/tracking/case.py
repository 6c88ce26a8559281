"""Which of the new dice make up a throw, and what the decision table says of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pigtable.vision.dice import Die, Doubt
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.decision import Habits, Verdict
from pigtable.vision.tracking.evidence import (
    Departure,
    Evidence,
    accounts_for,
    lined_up,
    long_hidden,
    origins,
    set_aside,
    weigh,
)
from pigtable.vision.tracking.thumbnail import ONE_DIE, sides_apart
from pigtable.vision.tracking.timing import TUMBLE
from pigtable.vision.tracking.track import MISSING, NEW, Track, TrackState
from pigtable.vision.tracking.tray import Tray


@dataclass(frozen=True)
class Case:
    """The verdict that the landed dice would get now. `dice` are those of them that make up the throw."""

    landed: list[Track]
    came_from: dict[Track, Track]
    dice: list[Track]
    readings: list[Die]
    evidence: Evidence
    verdict: Verdict

    @property
    def doubt(self) -> Doubt | None:
        return min((die.doubt for die in self.readings if die.doubt), key=list(Doubt).index, default=None)

    @property
    def landed_at(self) -> float:
        return max(track.landing.t for track in self.dice)


def make_case(tray: Tray, count: int | None, habits: Habits, last_throw: Sequence[Spot]) -> Case | None:
    """None if no die has landed. `last_throw` is where those of the latest verdict lay."""
    landed = _landed(tray)
    if not (plausible := [track for track in landed if track.plausible]):
        return None
    came_from = origins(landed, tray.tracks(*MISSING))
    aside = set_aside(plausible, came_from, tray.history) if len(plausible) > (count or 0) else []
    # The dice that a hand has put where they lie.
    lying = aside + [
        old
        for old in tray.tracks(TrackState.LYING, TrackState.HIDDEN)
        if old.plausible and old.landing.arrival <= Arrival.LET_FALL
        if old not in came_from.values() and not _lay_in(old, last_throw)
    ]
    as_before = [t for t in plausible if t in came_from and came_from[t].die.value == t.die.value]
    alone = {track: weigh([track], came_from, tray.history) for track in landed if track not in aside}
    handled = [track for track in alone if not _only_jostled(track, alone[track], came_from, last_throw)]
    fell = any(track.plausible and track.landing.arrival >= Arrival.DROPPED for track in alone)
    # If the throw has knocked into lying dice, it is no sign that one lies next to them.
    if fell and len(handled) == len(alone) > (count or 0):
        # The arm that set these down hid them until the throw.
        row = lined_up([t for t in as_before if t in alone and long_hidden(t, tray.history)], lying)
        handled = [track for track in handled if track not in row]
        alone = {track: alone[track] for track in handled}
    dice = _in_the_throw(alone, handled, habits, count)
    others = [
        old
        for old in tray.tracks(TrackState.LYING, TrackState.HIDDEN, TrackState.GONE)
        if all(came_from.get(track) is not old for track in dice)
    ]
    # One that has gone may be about to follow.
    partial = len(dice) < (count or 0) and any(old.state is not TrackState.GONE for old in others)
    # Some may be being kept. A finger may turn one over meanwhile, but several new faces are a throw.
    if len(last_throw) > (count or 0) and sum(alone[track].changed for track in dice) < 2:
        partial |= any(_lay_in(old, last_throw) for old in others)
    evidence = weigh(dice, came_from, tray.history, partial)
    if partial and len(lined_up([t for t in dice if t in as_before], lying)) == len(dice):
        # A die that is flicked into the row looks as if it flew.
        evidence = replace(evidence, arrival=min(evidence.arrival, Arrival.DROPPED))
    verdict = habits.decide(evidence)
    departures = (alone[track].departure for track in dice)
    if count is None and verdict is Verdict.THROW and Departure.STAYED in departures:
        # One of them was only knocked rolling, by the others or by a finger.
        verdict = Verdict.ASK
    return Case(landed, came_from, dice, [track.die for track in dice], evidence, verdict)


def _in_the_throw(
    alone: dict[Track, Evidence], handled: list[Track], habits: Habits, count: int | None
) -> list[Track]:
    """Not a die that was merely pushed aside; and what may be no die, only if there is room for it."""
    plausible = [track for track in alone if track.plausible]
    moved = [track for track in plausible if habits.decide(alone[track]) is not Verdict.NOTHING]
    for dice in (
        [track for track in moved if alone[track].departure is not Departure.STAYED],
        moved,
        [track for track in moved if not track.die.doubt],
        [track for track in handled if track.plausible],
    ):
        if len(dice) == count:
            return dice
    return handled if any(track.plausible for track in handled) else plausible


def _only_jostled(
    track: Track, evidence: Evidence, came_from: dict[Track, Track], last_throw: Sequence[Spot]
) -> bool:
    """Whether it is a die that lay there, on its old face, and was never picked up."""
    if evidence.changed or not accounts_for(track, origin := came_from[track]):
        return False
    if evidence.departure is not Departure.COVERED or not evidence.near:
        return evidence.departure is Departure.STAYED
    # Under a hand, it may have been picked up and have fallen just so. But not if it was being kept.
    others = [old.last_seen for old in came_from.values() if old is not origin]
    left_lying = origin.last_seen > max(others, default=math.inf) + TUMBLE
    return left_lying or (bool(last_throw) and not _lay_in(origin, last_throw))


def _lay_in(track: Track, throw: Sequence[Spot]) -> bool:
    return any(sides_apart(track.die, place) < ONE_DIE for place in throw)


def _landed(tray: Tray) -> list[Track]:
    """A thrown die that a hand has since hidden still counts, unless it may have turned up elsewhere."""
    landed = [track for track in tray.tracks(*NEW) if track.state is not TrackState.SETTLING]
    newest = max((track.landing.t for track in landed if track.plausible), default=0)
    thrown = any(t.landing.arrival is Arrival.FLEW or (t.landing.tumbled and not t.die.doubt) for t in landed)
    # Nor may one that came while there were no frames be lost without a word.
    thrown |= any(track.landing.arrival is Arrival.UNSEEN and not track.die.doubt for track in landed)
    return [
        track
        for track in landed
        if track.state is TrackState.LANDED or (thrown and track.plausible and track.last_seen >= newest)
    ]
