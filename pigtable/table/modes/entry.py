"""Entering a throw with the buttons, one die or pig at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pigtable.rules import State
from pigtable.rules.throws import POSITIONS, WHOLE_TOSSES
from pigtable.rules.variants import FACES
from pigtable.table.inputs import Action
from pigtable.table.modes.base import Chooser, Option, option
from pigtable.table.stage import Stage
from pigtable.table.view import Buttons, Face, Item, Menu


class FacePicker(Chooser):
    """Gathers a throw that would be legal in `state`, and hands it to `enter`.

    The cursor starts on each face of `guess` in turn. `extra` is offered until a face is chosen.
    """

    def __init__(
        self,
        stage: Stage,
        state: State,
        heading: Menu,
        enter: Callable[[tuple[Face, ...]], object],
        guess: Sequence[Face] = (),
        extra: Sequence[Option] = (),
    ) -> None:
        super().__init__(stage)
        self._counts = state.dice
        self._pigs = state.rules.game.pigs and not state.roll_off
        self._heading, self._enter, self._guess, self._extra = heading, enter, guess, extra
        self._faces: tuple[Face, ...] = ()
        self._aim()

    def heading(self) -> Menu:
        thing, number, most = "Pig" if self._pigs else "Die", len(self._faces) + 1, self._counts[-1]
        step = f"{thing} {number}" if len(self._counts) > 1 else f"{thing} {number} of {most}"
        text = " · ".join(filter(None, [step if most > 1 else "", self._heading.text]))
        return replace(self._heading, text=text, grid=True, faces=self._faces)

    def options(self) -> list[Option]:
        faces = [
            Option(Item(str(face).capitalize(), faces=(face,)), partial(self._add, face))
            for face in self._offered()
        ]
        if len(self._faces) in self._counts:
            return [option("That's all", self._finish, icon="play"), *faces]
        return faces if self._faces else [*faces, *self._extra]

    def buttons(self) -> Buttons:
        return replace(super().buttons(), long_next="Take one back" if self._faces else "Back")

    def type_face(self, face: Face) -> None:
        offered = self._offered()
        # Number keys stand for the pigs' positions, in the order shown.
        if isinstance(face, int) and 1 <= face <= len(offered):
            face = offered[face - 1]
        if face in offered:
            self._add(face)
            self.stage.heed(Action.HOLD)

    def long_next(self) -> None:
        if not self._faces:
            self.stage.close()
        self._faces = self._faces[:-1]
        self._aim()

    def _offered(self) -> list[Face]:
        if not self._pigs:
            return [*FACES]
        return [*POSITIONS] if self._faces else [*POSITIONS, *WHOLE_TOSSES]

    def _add(self, face: Face) -> None:
        self._faces = (*self._faces, face)
        if face in WHOLE_TOSSES or len(self._faces) == self._counts[-1]:
            self._finish()
        else:
            self._aim()

    def _aim(self) -> None:
        likely = tuple(self._guess[len(self._faces) :][:1])
        shown = [choice.item.faces for choice in self.options()]
        self.selected = shown.index(likely) if likely and likely in shown else 0
        # The cursor may now be on a 1, which one press too many must not turn into a bust.
        self.stage.ignore(Action.HOLD, seconds=0.3)

    def _finish(self) -> None:
        self.stage.close()
        self._enter(self._faces)
