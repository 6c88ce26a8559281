"""Calls each throw while no game is on the table, and stores how often each face has come up."""

from collections import Counter
from dataclasses import replace
from itertools import count
from typing import assert_never

from pigtable.match import events
from pigtable.match.calls import (
    MOST_DICE,
    AnswerCall,
    Call,
    CallDice,
    Called,
    Calling,
    CallingChanged,
    CallRequest,
    CallStatus,
    EnterCall,
    StopCalling,
    note_calling,
)
from pigtable.match.organiser import Organiser
from pigtable.match.publisher import Publisher
from pigtable.match.questions import Asking, CameraQuestion, CameraReport
from pigtable.match.referee import Referee
from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules import Origin
from pigtable.store.journal import Store
from pigtable.vision.tracking.events import PossibleThrow, Throw, TrayEvent

_CALLS_KEPT = 6


class DiceCaller:
    """Calls the dice. Nothing holds up the next throw: a doubt that nobody answers stays a doubt."""

    def __init__(self, store: Store, publisher: Publisher, organiser: Organiser, referee: Referee) -> None:
        self._store, self._out, self._organiser, self._referee = store, publisher, organiser, referee
        self._numbers = count(1)

    @property
    def _origin(self) -> Origin:
        return Origin.SIMULATED if self._referee.simulated else Origin.CAMERA

    @property
    def _calling(self) -> Calling:
        if self._out.now.calling is None:
            raise RefusedError(Objection.NOT_NOW)
        return self._out.now.calling

    def carry_out(self, request: CallRequest) -> None:
        match request:
            case CallDice(dice):
                self._begin(dice)
            case StopCalling():
                if self._out.now.calling:
                    saved = self._store.resume()
                    self._organiser.show(events.GameResumed() if saved else CallingChanged(), saved)
            case AnswerCall(number, yes):
                if (latest := self._calling.latest) is None or latest.number != number:
                    raise RefusedError(Objection.STALE)
                self._answer(latest, yes)
            case EnterCall(values):
                self._calling.pieces.check(values, "this game")
                self._add(Call(next(self._numbers), tuple(sorted(values)), CallStatus.STANDS, Origin.ENTERED))
            case _:
                assert_never(request)

    def see(self, report: CameraReport) -> None:
        throw = report.throw
        self._add(Call(next(self._numbers), tuple(throw.values), self._status(throw), self._origin, report))

    def undo(self) -> None:
        if (latest := self._calling.latest) is None or not latest.stands:
            raise RefusedError(Objection.NOTHING_TO_UNDO)
        self._answer(latest, False)

    def _begin(self, dice: int | None) -> None:
        if dice is not None and dice not in range(1, MOST_DICE + 1):
            raise RefusedError(Objection.BAD_SETTING, "dice")
        if calling := self._out.now.calling:
            note_calling(self._store, calling := replace(calling, dice=dice))
            self._out.publish(CallingChanged(), calling=calling)
        else:
            calling = Calling(dice, game_waits=self._store.resume() is not None)
            self._organiser.show(CallingChanged(), None, calling=calling)

    def _status(self, throw: TrayEvent) -> CallStatus:
        if isinstance(throw, Throw):
            return CallStatus.STANDS
        if isinstance(throw, PossibleThrow):
            return CallStatus.MAYBE_NUDGED
        if not throw.dice or throw.expected not in (None, len(throw.dice)):
            return CallStatus.SPOILT
        latest = self._calling.latest
        follows = latest is not None and latest.stands and latest.origin is self._origin
        return (
            CallStatus.MAYBE_LATE if throw.late and follows and not throw.doubt else CallStatus.MAYBE_MISREAD
        )

    def _add(self, call: Call) -> None:
        kept = [
            replace(each, status=CallStatus.UNANSWERED) if each.asks else each
            for each in self._calling.calls
            if each.status not in (CallStatus.TAKEN_BACK, CallStatus.SPOILT)
        ]
        self._tell(Called(call), [*kept, call])

    def _answer(self, call: Call, yes: bool) -> None:
        *earlier, _ = self._calling.calls
        if call.status is (CallStatus.STANDS if yes else CallStatus.TAKEN_BACK):
            return
        if call.status is CallStatus.SPOILT and yes:
            raise RefusedError(Objection.NOT_NOW)
        if call.status is CallStatus.MAYBE_NUDGED and call.report:
            # As in a game, the answer teaches the tracker this table's habits.
            self._out.publish(events.Answered(CameraQuestion(*call.report, ask=Asking.THROWN), yes))
        if call.status is CallStatus.MAYBE_LATE:
            joined = earlier.pop() if yes else None
            values = sorted((*call.values, *(joined.values if joined else ())))
            call = replace(call, values=tuple(values), status=CallStatus.STANDS)
            self._tell(Called(call, answer=True, replaces=joined), [*earlier, call])
            return
        answered = replace(call, status=CallStatus.STANDS if yes else CallStatus.TAKEN_BACK)
        # A call that stood stays on show, so that a stray press can be undone. A refused guess just goes.
        calls = [*earlier, answered] if yes or call.stands else earlier
        self._tell(Called(answered, answer=True, replaces=call if call.stands else None), calls)

    def _tell(self, event: Called, calls: list[Call]) -> None:
        call, gone = event.call, event.replaces
        faces = Counter(call.values if call.stands else ())
        faces.subtract(gone.values if gone else ())
        if faces:
            self._store.count_called_faces(call.origin, faces)
        # Only the latest can be asked about, and each report holds a whole frame.
        calls = [*(replace(each, report=None) for each in calls[-_CALLS_KEPT:-1]), *calls[-1:]]
        self._out.publish(event, calling=replace(self._calling, calls=tuple(calls)))
