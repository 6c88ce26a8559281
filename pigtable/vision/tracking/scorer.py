"""Waits until every die in the tray is accounted for, and then gives the new ones their verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pigtable.vision.dice import Die, Doubt
from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.decision import Habits, Verdict
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw, TrayEvent
from pigtable.vision.tracking.evidence import Departure, Evidence, accounts_for, origins, set_aside, weigh
from pigtable.vision.tracking.motion import MOSTLY_CLEAR
from pigtable.vision.tracking.stacks import is_stacked
from pigtable.vision.tracking.thumbnail import BESIDE, NEARBY, sides_apart
from pigtable.vision.tracking.tilt import GroundPlane
from pigtable.vision.tracking.timing import LONGEST_WAIT, MOMENT, REST, STRAGGLER, TUMBLE
from pigtable.vision.tracking.track import IN_SIGHT, MISSING, NEW, Track, TrackState
from pigtable.vision.tracking.tray import Tray


@dataclass(frozen=True)
class _Case:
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


class Scorer:
    """Turns a tray's tracks into events. Pieces that are not `cubes` are never taken to be cocked."""

    def __init__(self, cubes: bool = True) -> None:
        self.habits = Habits()
        # Dice that look thrown and have no verdict yet.
        self.waiting: list[Track] = []
        self._ground = GroundPlane() if cubes else None
        # What an answer would be about.
        self._open: Evidence | None = None
        # When the latest roll was, and when each die of the latest verdict landed.
        self._rolled_at = -math.inf
        self._thrown: list[float] = []

    @property
    def experience(self) -> dict[str, Any]:
        """What earlier throws have left that bears on the next verdict, habits apart, as JSON data."""
        rolled_at = None if self._rolled_at == -math.inf else self._rolled_at
        ground = self._ground.to_data() if self._ground else {}
        return {"rolled_at": rolled_at, "landed_at": list(self._thrown), **ground}

    @experience.setter
    def experience(self, data: Mapping[str, Any]) -> None:
        self._rolled_at = -math.inf if data.get("rolled_at") is None else float(data["rolled_at"])
        self._thrown = [float(t) for t in data.get("landed_at", ())]
        self._ground = self._ground and GroundPlane.from_data(data)

    def answer(self, was_throw: bool) -> None:
        if self._open:
            self.habits.learn(self._open, was_throw)
        self._open = None

    def judge(self, tray: Tray, count: int | None) -> TrayEvent | None:
        case = self._case(tray, count)
        if case and self._ready(tray, case, count):
            # No verdict rests on an old search, or on the reader alone.
            if tray.census.last <= tray.history.last_moved and tray.census.last < tray.now.t:
                tray.recount()
                case = self._case(tray, count)
            case = case and replace(case, readings=self._checked(case.readings, tray, count))
            if case and self._ready(tray, case, count):
                self.waiting = []
                return self._pronounce(tray, case, count)
        self.waiting = case.dice if case and case.verdict is Verdict.THROW else []
        return None

    def _case(self, tray: Tray, count: int | None) -> _Case | None:
        landed = _landed(tray)
        if not any(track.plausible for track in landed):
            return None
        came_from = origins(landed, tray.tracks(*MISSING))
        plausible = [track for track in landed if track.plausible]
        aside = set_aside(plausible, came_from, tray.history) if len(plausible) > (count or 0) else []
        alone = {track: weigh([track], came_from, tray.history) for track in landed if track not in aside}
        dice = self._in_the_throw(alone, came_from, count)
        evidence = weigh(dice, came_from, tray.history, self._only_some(tray, dice, came_from, count))
        if count is None and evidence.changed and len(dice) > 1:
            # A finger may turn one die over. Several are a throw of those that were not kept.
            evidence = replace(evidence, partial=False)
        verdict = self.habits.decide(evidence)
        departures = (alone[track].departure for track in dice)
        if count is None and verdict is Verdict.THROW and Departure.STAYED in departures:
            # One of them was only knocked rolling, by the others or by a finger.
            verdict = Verdict.ASK
        return _Case(landed, came_from, dice, [track.die for track in dice], evidence, verdict)

    def _only_some(
        self, tray: Tray, dice: list[Track], came_from: dict[Track, Track], count: int | None
    ) -> bool:
        """Whether other dice, which a whole throw would include, are no part of this."""
        in_play = tray.tracks(TrackState.LYING, TrackState.HIDDEN, TrackState.GONE)
        others = [old for old in in_play if all(came_from.get(track) is not old for track in dice)]
        if count:
            # One that has gone may be about to follow.
            return len(dice) < count and any(old.state is not TrackState.GONE for old in others)
        return any(old.landing.t in self._thrown for old in others)

    def _checked(self, dice: list[Die], tray: Tray, count: int | None) -> list[Die]:
        """With the doubts that only the table shows. With no count, nothing else tells of an unread die."""
        # A stack hides a die, and none is hidden if as many have come down as were picked up.
        whole = bool(count) or len(tray.tracks(*NEW)) == _lifted(tray)
        checked = []
        for die in dice:
            if self._out_of_place(die, dice, tray, whole=whole):
                # Both doubts rest on the lean, which a quick look gives only roughly.
                die = tray.reader.measure_lean(tray.image, die)
                die = replace(die, doubt=self._out_of_place(die, dice, tray, whole=whole))
            checked.append(die)
        return checked if count else checked + tray.unread()

    def _out_of_place(self, die: Die, throw: list[Die], tray: Tray, *, whole: bool) -> Doubt | None:
        in_sight = [track.die for track in tray.tracks(*IN_SIGHT)]
        others = [other for other in in_sight if sides_apart(other, die) > 0]
        if not self._ground or die.doubt or len(others) == len(in_sight):
            return None
        fellows = [other for other in throw if sides_apart(other, die) > 0]
        if self._ground.is_cocked(die, fellows, others, tray.image):
            return Doubt.COCKED
        lean = self._ground.flat_lean(die, fellows, tray.image)
        return Doubt.STACKED if not whole and is_stacked(die, lean, others, tray.image, tray.table) else None

    def _in_the_throw(
        self, alone: dict[Track, Evidence], came_from: dict[Track, Track], count: int | None
    ) -> list[Track]:
        """Not a die that was merely pushed aside; and what may be no die, only if there is room for it."""
        plausible = [track for track in alone if track.plausible]
        moved = [track for track in plausible if self.habits.decide(alone[track]) is not Verdict.NOTHING]
        handled = [track for track in alone if not self._only_jostled(track, alone[track], came_from)]
        for dice in (
            [track for track in moved if alone[track].departure is not Departure.STAYED],
            moved,
            [track for track in moved if not track.die.doubt],
            [t for t in handled if t.plausible],
        ):
            if len(dice) == count:
                return dice
        return handled if any(track.plausible for track in handled) else plausible

    def _only_jostled(self, track: Track, evidence: Evidence, came_from: dict[Track, Track]) -> bool:
        """Whether it is a die that lay there, on its old face, and was never picked up."""
        if evidence.changed or not accounts_for(track, origin := came_from[track]):
            return False
        if evidence.departure is not Departure.COVERED or not evidence.near:
            return evidence.departure is Departure.STAYED
        # Under a hand, it may have been picked up and have fallen just so. But not if it was being kept.
        others = [old.last_seen for old in came_from.values() if old is not origin]
        left_lying = origin.last_seen > max(others, default=math.inf) + TUMBLE
        return left_lying or (origin.landing.t > -math.inf and origin.landing.t not in self._thrown)

    def _ready(self, tray: Tray, case: _Case, count: int | None) -> bool:
        """Whether waiting longer would tell no more."""
        history, t = tray.history, tray.now.t
        rested = t - case.landed_at
        if rested >= LONGEST_WAIT:
            return True
        restless = t - history.last_rolling < MOMENT or _settling(tray)
        if any(track.state is TrackState.TAKEN and t - track.last_seen > MOMENT for track in case.dice):
            return not restless or rested > STRAGGLER
        if case.verdict is not Verdict.NOTHING and len(case.dice) < (count or 0):
            wait = STRAGGLER if case.verdict is Verdict.THROW else TUMBLE
            return min(rested, t - history.last_moved) > wait
        if case.verdict is not Verdict.THROW or case.doubt or len(case.dice) != (count or len(case.dice)):
            return rested > TUMBLE and not (restless and rested < STRAGGLER)
        if rested < TUMBLE and not all(track.sure or track.state not in IN_SIGHT for track in case.dice):
            return False
        if count:
            return rested > TUMBLE or (history.last_quiet >= case.landed_at and not _settling(tray))
        return self._none_to_come(tray, case, restless=restless)

    def _none_to_come(self, tray: Tray, case: _Case, *, restless: bool) -> bool:
        """With no count to go by, there must have been a moment with no die rolling or under a hand."""
        history, rested = tray.history, tray.now.t - case.landed_at
        if any(track.plausible for track in tray.tracks(TrackState.SETTLING)) or _rolls_on(
            tray, case.landed_at
        ):
            return False
        quiet = [step for step in history.back_to(case.landed_at) if not step.may_hide_a_roll(tray.side)]
        if any(not step.in_use and (step.still or rested > MOMENT) for step in quiet):
            return True
        if not quiet or tray.now.rolling:
            return rested > 2 * TUMBLE and not restless
        if not all(track.state in IN_SIGHT for track in case.dice):
            return True
        solid = tray.now.foreground.solid
        if any(tray.now.round_about(solid, track.die) > MOSTLY_CLEAR for track in case.dice):
            return rested > 2 * TUMBLE
        # Fewer have come down than were picked up, and the hand is where they might be.
        close = any(tray.now.frame.share(solid, track.die, NEARBY) for track in case.dice)
        return rested > (TUMBLE if close and len(case.landed) < _lifted(tray) else MOMENT)

    def _pronounce(self, tray: Tray, case: _Case, count: int | None) -> TrayEvent | None:
        t, dice = tray.now.t, case.dice
        replaced = [old for track, old in case.came_from.items() if accounts_for(track, old)]
        untouched = tuple(
            track.die for track in tray.tracks(*IN_SIGHT) if track not in dice and not track.die.doubt
        )
        # One die of two cannot be a throw while the other lies as before, so there is nothing to ask.
        only_some = len(dice) < (count or 0) <= len(dice) + len(untouched)
        if case.verdict is Verdict.NOTHING or (case.verdict is Verdict.ASK and only_some):
            tray.settle(case.landed, replaced, thrown=False)
            return None
        straggler = min(track.landing.appeared for track in dice) - self._rolled_at < STRAGGLER
        late = count is None and straggler and not any(track in case.came_from for track in dice)
        tray.settle(case.landed, replaced, thrown=True)
        if self._ground:
            self._ground.learn(case.readings)
        shown = tuple(sorted(case.readings, key=lambda die: (die.value, die.x)))
        self._thrown, self._open = [track.landing.t for track in dice], None
        if late or case.doubt or len(dice) != (count or len(dice)):
            return SpoiltThrow(
                t=t,
                dice=shown,
                untouched=untouched,
                image=tray.image,
                doubt=case.doubt,
                expected=count,
                late=late,
            )
        self._open = case.evidence
        if case.verdict is Verdict.ASK:
            return PossibleThrow(t=t, dice=shown, untouched=untouched, image=tray.image)
        self._rolled_at, tumbled = t, case.evidence.arrival >= Arrival.DROPPED
        return Throw(t=t, dice=shown, untouched=untouched, image=tray.image, tumbled=tumbled)


def _lifted(tray: Tray) -> int:
    """How many dice have left their places."""
    return sum(track.plausible for track in tray.tracks(TrackState.GONE, TrackState.AWAY))


def _rolls_on(tray: Tray, since: float) -> bool:
    """Whether something that was moving at one place then still is, as a die does that spins."""
    history, then = tray.history, max(since, tray.now.t - TUMBLE)
    before = [spot for step in history.back_to(then - MOMENT) if step.t <= then for spot in step.loose]
    spots = (spot for step in history.back_to(tray.now.t - REST) if step.rolling for spot in step.loose)
    return any(sides_apart(spot, earlier) < BESIDE for spot in spots for earlier in before)


def _settling(tray: Tray) -> bool:
    """Whether a die that is clear of any hand has yet to come to rest."""
    return any(
        track.plausible and not tray.now.covers(track.die) for track in tray.tracks(TrackState.SETTLING)
    )


def _landed(tray: Tray) -> list[Track]:
    """A thrown die that a hand has since hidden still counts, unless it may have turned up elsewhere."""
    landed = [track for track in tray.tracks(*NEW) if track.state is not TrackState.SETTLING]
    newest = max((track.landing.t for track in landed if track.plausible), default=0)
    thrown = any(t.landing.arrival is Arrival.FLEW or (t.landing.tumbled and not t.die.doubt) for t in landed)
    return [
        track
        for track in landed
        if track.state is TrackState.LANDED or (thrown and track.plausible and track.last_seen >= newest)
    ]
