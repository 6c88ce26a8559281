"""The questions that the table asks when the camera is not sure."""

from collections.abc import Callable

from pigtable.table.inputs import MaybeThrow, Sighting, Throw, UnsureThrow
from pigtable.table.modes.base import Answer, Mode, Prompt
from pigtable.table.modes.entry import FacePicker
from pigtable.table.outputs import KeepPicture
from pigtable.table.stage import Stage
from pigtable.table.view import Face, Menu, Question


class UnsureQuestion(Prompt):
    """Nothing is scored. A new throw answers it as well as any button."""

    def __init__(
        self, stage: Stage, unsure: UnsureThrow, play: Mode, score: Callable[[tuple[Face, ...]], None]
    ) -> None:
        reason = unsure.reason[:1].upper() + unsure.reason[1:].removesuffix(".")
        question = Question("Please throw again", (reason, "Nothing was scored."), picture=unsure.picture)
        super().__init__(stage, question, Answer("Enter it", self._enter), Answer("OK", self._keep_picture))
        self._unsure, self._play, self._score = unsure, play, score

    @property
    def takes_throws(self) -> bool:
        return True

    def see(self, sighting: Sighting) -> None:
        self.long_next()
        self._play.see(sighting)

    def long_next(self) -> None:
        self.stage.close()
        self._keep_picture()

    def type_face(self, face: Face) -> None:
        self.stage.close()
        self._enter().type_face(face)

    def _enter(self) -> FacePicker:
        heading = Menu("What do the dice show?", (), picture=self._unsure.picture)
        picker = FacePicker(self.stage, self.session.state, heading, self._entered, self._unsure.guess)
        self.stage.open(picker)
        return picker

    def _entered(self, faces: tuple[Face, ...]) -> None:
        self._keep_picture(tuple(sorted(face for face in faces if isinstance(face, int))))
        self._score(faces)

    def _keep_picture(self, values: tuple[int, ...] = ()) -> None:
        if self._unsure.picture:
            self.stage.send(
                KeepPicture(self._unsure.picture, values, self._unsure.guess, self._unsure.reason)
            )


class NudgeQuestion(Prompt):
    """Only a person can answer it, so throws made meanwhile wait their turn."""

    def __init__(self, stage: Stage, maybe: MaybeThrow) -> None:
        question = Question("Was that a throw?", ("Or was it only a nudge?",), maybe.values, maybe.picture)
        yes = Answer("Yes, score it", self._yes)
        super().__init__(stage, question, yes, Answer("No, a nudge", self._no))
        self._maybe = maybe
        self._later: list[Sighting] = []

    @property
    def takes_throws(self) -> bool:
        return True

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, UnsureThrow):
            self._later.append(sighting)
            self.stage.refuse("Answer this first. Your new throw is kept.")

    def long_next(self) -> None:
        self.next()

    def _yes(self) -> None:
        self.stage.sightings.extend([Throw(self._maybe.values, self._maybe.picture), *self._later])

    def _no(self) -> None:
        if self._maybe.picture:
            self.stage.send(KeepPicture(self._maybe.picture, (), self._maybe.values, "a nudge, not a throw"))
        self.stage.sightings.extend(self._later)
