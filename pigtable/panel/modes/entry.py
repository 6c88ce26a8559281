"""Entering a throw with the buttons, one die or pig at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pigtable.match.commands import Play
from pigtable.messages import play
from pigtable.messages.language import _, captions, say
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.menus import Choice, Chooser, choice
from pigtable.panel.view import Item, Menu
from pigtable.rules import Origin, Roll
from pigtable.rules.pieces import Face, Pieces


class FacePicker(Chooser):
    """Gathers a throw of these `pieces`, and hands it to `enter`.

    The cursor starts on each face of `guess` in turn. The `known` faces count as chosen already, except
    for someone who types, who types them all. `extra` can be chosen until a face has been.
    """

    # The cursor may be on a 1, which one press too many must not turn into a bust.
    hold_is_harmless = False
    settle_seconds = 0.3

    def __init__(
        self,
        ui: Ui,
        pieces: Pieces,
        heading: Menu,
        enter: Callable[[Roll], object],
        guess: Sequence[Face] = (),
        extra: Sequence[Choice] = (),
        known: tuple[Face, ...] = (),
    ) -> None:
        super().__init__(ui)
        self._pieces, self._heading, self._enter = pieces, heading, enter
        self._guess, self._extra = guess, extra
        self._faces = self._known = known
        self._origin = Origin.ENTERED
        self._aim()

    def heading(self) -> Menu:
        text = captions([say(self._pieces.step(len(self._faces) + 1)), self._heading.text])
        return replace(self._heading, text=text, grid=True, faces=self._faces)

    def offer(self) -> list[Choice]:
        offered, begun = self._pieces.offered(self._faces), _("Finish this throw first.")
        choices = [
            Choice(Item(play.face(face).capitalize(), faces=(face,)), partial(self._add, face)).unless(
                face not in offered, begun
            )
            for face in self._pieces.offered()
        ]
        if len(self._pieces.counts) > 1:
            finish = choice(_("That's all"), self._finish, icon="play")
            choices.append(finish.unless(not self._enough, _("Choose a face first.")))
        return [*choices, *(each.unless(self._begun, begun) for each in self._extra)]

    def bindings(self) -> Bindings:
        bindings = super().bindings()
        return (
            bindings._replace(long_next=Binding(_("Take one back"), self._drop)) if self._begun else bindings
        )

    def type_face(self, typed: TypedFace) -> None:
        if not self._begun:
            self._faces = self._known = ()
        offered, face = self._pieces.offered(self._faces), typed.face
        # Number keys stand for the pigs' positions, in the order shown.
        if isinstance(face, int) and 1 <= face <= len(offered):
            face = offered[face - 1]
        if typed.made_up:
            self._origin = Origin.SIMULATED
        if face in offered:
            self._add(face)

    @property
    def _begun(self) -> bool:
        return self._faces != self._known

    @property
    def _enough(self) -> bool:
        return len(self._faces) in self._pieces.counts

    def _add(self, face: Face) -> None:
        self._faces = (*self._faces, face)
        if self._pieces.is_full(self._faces):
            self._finish()
        else:
            self._aim()

    def _drop(self) -> None:
        self._faces = self._faces[:-1]
        self._aim()

    def _aim(self) -> None:
        faces, likely = self._pieces.offered(), list(self._guess)
        for face in self._faces:
            at = likely.index(face) if face in likely else 0
            del likely[at : at + 1]
        if likely and likely[0] in faces:
            self.select(faces.index(likely[0]))
        else:
            self.select(len(faces) if self._enough else 0)

    def _finish(self) -> None:
        if self in self.ui.overlays.modes:
            self.ui.overlays.close()
        self._enter(Roll(self._faces, self._origin))


def ask_roll(ui: Ui, heading: Menu, guess: Sequence[Face] = (), extra: Sequence[Choice] = ()) -> FacePicker:
    """Open a picker for the game's next throw."""
    now = ui.match.now
    picker = FacePicker(
        ui, now.state.pieces, heading, lambda roll: ui.match.send(Play(roll), now.revision), guess, extra
    )
    ui.overlays.open(picker)
    return picker
