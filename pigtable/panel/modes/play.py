"""What the pages of a game in progress have in common."""

from abc import abstractmethod
from collections.abc import Sequence

from pigtable.coach.advice import Advice
from pigtable.match.commands import Play
from pigtable.messages import coach
from pigtable.messages.language import _, say
from pigtable.panel import boards
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Mode, Ui
from pigtable.panel.modes.entry import FacePicker, ask_roll
from pigtable.panel.modes.menus import Choice
from pigtable.panel.modes.table_menu import menu_binding
from pigtable.panel.view import Menu
from pigtable.rules import Move
from pigtable.rules.state import EventKind


class PlayMode(Mode):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._sum_shown: object = None
        self._advice: Advice | None = None

    @abstractmethod
    def other_moves(self) -> Sequence[Choice]:
        """What Next would do, were it not needed for entering rolls."""

    @property
    def menu(self) -> Binding:
        return menu_binding(self.ui, self.enter_roll)

    @property
    def entering(self) -> Binding:
        return Binding(say(self.now.state.pieces.enter), self.enter_roll, harmless=True)

    @property
    def asking_sum(self) -> bool:
        """Whether the child has yet to ask for the total of the last throw."""
        now = self.now
        last = now.state.last
        fresh = last is not None and last.kind is EventKind.ADD and last is not self._sum_shown
        return now.settings.sum_first and fresh and len(boards.terms(now)) > 1 and not now.robots_turn

    @property
    def answering_sum(self) -> Binding:
        def answer() -> None:
            self._sum_shown = self.now.state.last
            self.ui.feedback.click()

        return Binding(_("Show the answer"), answer, harmless=True)

    def coaching(self) -> tuple[dict[str, float], str]:
        """Each player's chance to win, and what to do. Both are empty while the coach is off."""
        if not self.now.settings.coach or self.asking_sum:
            return {}, ""
        advice = self.ui.match.coach.advice(self.now.game)
        # While the coach thinks, its place on the page stays filled, so that nothing jumps.
        self._advice = advice or self._advice
        return self._advice.chances if self._advice else {}, coach.coaching(advice) if advice else _(
            "Thinking..."
        )

    def play(self, move: Move) -> None:
        self.ui.match.send(Play(move))

    def type_face(self, typed: TypedFace) -> None:
        if picker := self.enter_roll():
            picker.type_face(typed)

    def enter_roll(self) -> FacePicker | None:
        now, state = self.now, self.now.state
        if now.robot_throws:
            self.ui.feedback.refuse(_("{name} throws for itself.").format(name=state.actors[0]))
            return None
        title = _("What did {name} throw?") if state.current else _("What was thrown?")
        text = _("So far: {points}").format(points=state.turn_total) if state.turn else ""
        heading = Menu(title.format(name=state.current), (), text=text)
        return ask_roll(self.ui, heading, extra=() if now.camera_scores else self.other_moves())
