"""What the panel shows while the match waits for a person: the camera's questions, and a bust on show."""

from dataclasses import replace
from functools import partial

from pigtable.match.commands import Answer, CarryOn
from pigtable.match.roster import avatar
from pigtable.match.snapshot import CameraQuestion
from pigtable.messages import camera, play
from pigtable.messages.language import _
from pigtable.panel import boards
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Bindings, Mode
from pigtable.panel.modes.entry import FacePicker, ask_roll
from pigtable.panel.modes.table_menu import menu_binding
from pigtable.panel.view import Menu, Page, Question, SkunkRound


class CameraPrompt(Mode):
    @property
    def _asked(self) -> CameraQuestion:
        assert self.now.question is not None
        return self.now.question

    def page(self) -> Page:
        asked = self._asked
        title, *lines = camera.question(asked)
        return Question(
            title, tuple(lines), tuple(asked.throw.values) if asked.yes_or_no else (), asked.picture
        )

    def bindings(self) -> Bindings:
        yes, no = (partial(self._answer, was_throw) for was_throw in (True, False))
        if self._asked.yes_or_no:
            return Bindings(
                Binding(_("Yes, score it"), yes),
                Binding(_("No, a nudge"), no, icon="cross"),
                Binding(_("Back"), no),
            )
        return Bindings(
            Binding(_("Enter it"), self._enter, icon="pencil"),
            Binding(_("OK"), no, icon="tick"),
            Binding(_("Back"), no),
        )

    def type_face(self, typed: TypedFace) -> None:
        if not self._asked.yes_or_no:
            self._enter().type_face(typed)

    def _answer(self, was_throw: bool) -> None:
        self.ui.feedback.click()
        self.ui.match.send(Answer(was_throw))

    def _enter(self) -> FacePicker:
        heading = Menu(_("What do the dice show?"), (), picture=self._asked.picture)
        return ask_roll(self.ui, heading, self._asked.throw.values)


class AfterBust(Mode):
    """Keeps a bust on show until someone presses Next. The game has already passed the die."""

    settle_seconds = 0.0

    def page(self) -> Page:
        page, last = boards.board(self.now), self.now.state.last
        if isinstance(page, SkunkRound):
            return replace(page, round=page.round - 1, headline=_("The round is over"))
        loser = last and last.player
        players = tuple(replace(player, current=player.name == loser) for player in page.players)
        return replace(page, players=players, headline=_("Pass the die"), recap="")

    def bindings(self) -> Bindings:
        current = self.now.state.current
        return Bindings(
            Binding(act=partial(self.ui.feedback.refuse, _("Press Next to carry on.")), harmless=True),
            Binding(
                play.whose_turn(current) if current else _("Next round"),
                self._carry_on,
                harmless=True,
                icon=avatar(self.now.seat(current)) if current else "",
            ),
            menu_binding(self.ui),
        )

    def _carry_on(self) -> None:
        self.ui.feedback.click()
        self.ui.match.send(CarryOn())
