"""Waits until every die in the tray is accounted for, and then gives the new ones their verdict."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pigtable.vision.dice import Die, Doubt
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.case import Case, make_case
from pigtable.vision.tracking.decision import Habits, Verdict
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw, TrayEvent
from pigtable.vision.tracking.evidence import Evidence, accounts_for
from pigtable.vision.tracking.readiness import is_ready
from pigtable.vision.tracking.stacks import is_stacked
from pigtable.vision.tracking.thumbnail import sides_apart
from pigtable.vision.tracking.tilt import GroundPlane
from pigtable.vision.tracking.timing import STRAGGLER
from pigtable.vision.tracking.track import IN_SIGHT, NEW, Track
from pigtable.vision.tracking.tray import Tray


class Scorer:
    """Turns a tray's tracks into events. Pieces that are not `cubes` are never taken to be cocked."""

    def __init__(self, cubes: bool = True) -> None:
        self.habits = Habits()
        # Dice that look thrown and have no verdict yet.
        self.waiting: list[Track] = []
        self._ground = GroundPlane() if cubes else None
        # What an answer would be about.
        self._open: Evidence | None = None
        # When the latest roll was, and where the dice of the latest verdict lay.
        self._rolled_at = -math.inf
        self._thrown: list[Spot] = []

    @property
    def experience(self) -> dict[str, Any]:
        """What earlier throws have left that bears on the next verdict, habits apart, as JSON data."""
        rolled_at = None if self._rolled_at == -math.inf else self._rolled_at
        ground = self._ground.to_data() if self._ground else {}
        return {"rolled_at": rolled_at, "thrown": [list(spot) for spot in self._thrown], **ground}

    @experience.setter
    def experience(self, data: Mapping[str, Any]) -> None:
        self._rolled_at = -math.inf if data.get("rolled_at") is None else float(data["rolled_at"])
        self._thrown = [Spot(*map(float, spot)) for spot in data.get("thrown", ())]
        self._ground = self._ground and GroundPlane.from_data(data)

    def answer(self, was_throw: bool) -> None:
        if self._open:
            self.habits.learn(self._open, was_throw)
        self._open = None

    def judge(self, tray: Tray, count: int | None) -> TrayEvent | None:
        case = make_case(tray, count, self.habits, self._thrown)
        if case and is_ready(tray, case, count):
            # No verdict rests on an old search, or on the reader alone.
            if tray.census.last <= tray.history.last_moved and tray.census.last < tray.now.t:
                tray.recount()
            if (
                case.verdict is Verdict.THROW
                and not _whole(tray, count)
                and tray.looked_closer < case.landed_at
            ):
                tray.recount(closer=True)
            case = make_case(tray, count, self.habits, self._thrown)
            case = case and replace(case, readings=self._checked(case.readings, tray, count))
            if case and is_ready(tray, case, count):
                self.waiting = []
                return self._pronounce(tray, case, count)
        self.waiting = case.dice if case and case.verdict is Verdict.THROW else []
        return None

    def _checked(self, dice: list[Die], tray: Tray, count: int | None) -> list[Die]:
        """With the doubts that only the table shows. With no count, nothing else tells of an unread die."""
        whole, checked = _whole(tray, count), []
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

    def _pronounce(self, tray: Tray, case: Case, count: int | None) -> TrayEvent | None:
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
        self._thrown, self._open = [Spot(t.die.x, t.die.y, t.die.size) for t in dice], None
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


def _whole(tray: Tray, count: int | None) -> bool:
    """Whether a die that was missed, or lay under another, would show: in the count, or as one too few."""
    return bool(count) or len(tray.tracks(*NEW)) == tray.lifted
