"""Entering a throw with the buttons, one die or pig at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pigtable.match.commands import Play
from pigtable.match.snapshot import WantsThrow
from pigtable.messages import play
from pigtable.messages.language import _, captions, ngettext, say
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.menus import Choice, Chooser, choice
from pigtable.panel.view import Item, Menu
from pigtable.rules import Origin, Roll, State
from pigtable.rules.pieces import Face, Pieces, one_of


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
        elif self._enough:
            self.select(len(faces))
        else:
            # A handful that is entered from low to high then takes five Nexts at most.
            stay = self._faces and self._pieces.counts[-1] > 2
            self.select(faces.index(self._faces[-1]) if stay else 0)

    def _finish(self) -> None:
        if self in self.ui.overlays.modes:
            self.ui.overlays.close()
        self._enter(Roll(self._faces, self._origin))


class CountPicker(Chooser):
    """Asks how many dice were thrown, of the numbers that the keeps of this `state` leave."""

    hold_is_harmless = False
    settle_seconds = FacePicker.settle_seconds

    def __init__(
        self,
        ui: Ui,
        state: State,
        heading: Menu,
        ask_faces: Callable[[Pieces], FacePicker],
        likely: int,
        extra: Sequence[Choice],
    ) -> None:
        super().__init__(ui)
        self._state, self._heading, self._ask_faces, self._extra = state, heading, ask_faces, extra
        self.select(next((at for at, keep in enumerate(state.keeps) if keep.left == likely), 0))

    def heading(self) -> Menu:
        title = _("How many dice did {name} throw?").format(name=self._state.current)
        return Menu(title, (), picture=self._heading.picture)

    def offer(self) -> list[Choice]:
        choices = [
            Choice(
                Item(
                    ngettext("{n} die", "{n} dice", keep.left).format(n=keep.left),
                    # Translators: the dice that were set aside are drawn after these words.
                    _("after keeping"),
                    keep.faces,
                ),
                partial(self._ask_faces, exactly(self._state.pieces, keep.left)),
            )
            for keep in self._state.keeps
        ]
        return [*choices, *self._extra]

    def type_face(self, typed: TypedFace) -> None:
        """A number key answers the question."""
        lefts = [keep.left for keep in self._state.keeps]
        if isinstance(typed.face, int) and typed.face in lefts:
            self.pick(lefts.index(typed.face))
        else:
            self.ui.feedback.refuse(_("Choose {counts}.").format(counts=say(one_of(self._state.dice))))


def exactly(pieces: Pieces, count: int) -> Pieces:
    return replace(pieces, counts=(count,))


def ask_throw(
    ui: Ui,
    state: State,
    heading: Menu,
    enter: Callable[[Roll], object],
    guess: Sequence[Face] = (),
    extra: Sequence[Choice] = (),
    dice: int | None = None,
    typed: TypedFace | None = None,
) -> None:
    """Ask for the throw that follows this `state`: first for its number of `dice`, where keeps differ.

    Someone who has `typed` a face goes straight on to the others, and says when that is all.
    """

    def ask_faces(pieces: Pieces, extra: Sequence[Choice] = ()) -> FacePicker:
        ui.overlays.open(picker := FacePicker(ui, pieces, heading, enter, guess, extra))
        return picker

    if typed:
        ask_faces(state.pieces, extra).type_face(typed)
    elif dice or len(state.keeps) < 2:
        ask_faces(exactly(state.pieces, dice) if dice else state.pieces, extra)
    else:
        plan = ui.match.now.robot_plan
        likely = len(guess) or (plan.dice if isinstance(plan, WantsThrow) else 0)
        ui.overlays.open(CountPicker(ui, state, heading, ask_faces, likely, extra))


def ask_roll(
    ui: Ui,
    heading: Menu,
    guess: Sequence[Face] = (),
    extra: Sequence[Choice] = (),
    dice: int | None = None,
    typed: TypedFace | None = None,
) -> None:
    """Ask for the game's next throw, and play it."""
    now = ui.match.now
    ask_throw(
        ui,
        now.state,
        heading,
        lambda roll: ui.match.send(Play(roll), now.revision),
        guess,
        extra,
        dice,
        typed,
    )
