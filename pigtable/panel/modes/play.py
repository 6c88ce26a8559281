"""What the pages of a game in progress have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from pigtable.coach.advice import Advice
from pigtable.match.commands import AnswerSum, Play
from pigtable.messages import coach, family
from pigtable.messages.language import _, say
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.entry import ask_roll
from pigtable.panel.modes.menus import Choice
from pigtable.panel.modes.table_menu import menu_binding
from pigtable.panel.view import Menu, SumPad
from pigtable.rules import Move


class PlayMode(Mode):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._answer_aimed: tuple[int | None, object] = (None, None)
        self._advice: Advice | None = None

    @abstractmethod
    def other_moves(self) -> Sequence[Choice]:
        """What Next would do, were it not needed for entering rolls."""

    @property
    def advice(self) -> Advice | None:
        """The coach's, while it speaks and once it has thought."""
        now = self.now
        return self.ui.match.coach.advice(now.game) if now.coached and not now.sum_asked else None

    @property
    def menu(self) -> Binding:
        return menu_binding(self.ui, self.enter_roll)

    @property
    def entering(self) -> Binding:
        return Binding(say(self.now.state.pieces.enter), self.enter_roll, harmless=True, icon="die")

    @property
    def pad(self) -> SumPad | None:
        now = self.now
        return (
            SumPad(now.sum_choices, now.guesses, self._answer, self._first_answer) if now.sum_asked else None
        )

    def sum_bindings(self, hold: Binding) -> Bindings:
        """Next walks along the answers and off their end. Until it is on one, Hold does as usual."""
        pad = self.pad
        if pad is None or pad.selected is None:
            return Bindings(
                hold, Binding(_("Answer"), self._next_answer, harmless=True, icon="plus"), self.menu
            )
        give = partial(self.pick, pad.first_pick + pad.selected)
        return Bindings(
            Binding(family.sum_answer(pad.aimed_at), give, icon="" if pad.aimed_at else "bulb"),
            Binding(_("Another"), self._next_answer, harmless=True),
            self.menu,
        )

    def pick(self, index: int) -> None:
        answers = (*self.now.sum_choices, None)
        if self.now.sum_asked and 0 <= index - self._first_answer < len(answers):
            self.ui.match.send(AnswerSum(answers[index - self._first_answer]))

    @property
    def _first_answer(self) -> int:
        """Lower Picks are seats."""
        return len(self.now.seats)

    @property
    def _answer(self) -> int | None:
        at, throw = self._answer_aimed
        if at is None or throw is not self.now.state.last:
            return None
        choices, tried = self.now.sum_choices, self.now.guesses
        return next(each for each in range(at, len(choices) + 1) if not set(choices[each:][:1]) & set(tried))

    def _next_answer(self) -> None:
        at = 0 if self._answer is None else self._answer + 1
        self._answer_aimed = (at if at <= len(self.now.sum_choices) else None, self.now.state.last)
        self.ui.feedback.click()

    def coaching(self) -> tuple[dict[str, float], str]:
        """Each player's chance to win, and what to do. Both are empty while the coach is off."""
        if not self.now.coached or self.now.sum_asked:
            return {}, ""
        advice = self.advice
        # While the coach thinks, its place on the page stays filled, so that nothing jumps.
        self._advice = advice or self._advice
        return self._advice.chances if self._advice else {}, coach.coaching(advice) if advice else _(
            "Thinking..."
        )

    def play(self, move: Move) -> None:
        # A move that waits for the dice may change nothing on the page.
        if self.ui.match.send(Play(move)) and move in self.now.waiting:
            self.ui.feedback.click()

    def type_face(self, typed: TypedFace) -> None:
        self.enter_roll(typed=typed)

    def enter_roll(self, dice: int | None = None, typed: TypedFace | None = None) -> None:
        """Open the page that asks for a throw: of so many `dice`, if that is known."""
        now, state = self.now, self.now.state
        if now.robot_throws:
            self.ui.feedback.refuse(_("{name} throws for itself.").format(name=state.actors[0]))
            return
        title = _("What did {name} throw?") if state.current else _("What was thrown?")
        text = _("So far: {points}").format(points=state.turn_total) if state.turn and not state.keeps else ""
        heading = Menu(title.format(name=state.current), (), text=text)
        extra = () if now.camera_scores and now.uses_dice else self.other_moves()
        ask_roll(self.ui, heading, extra=extra, dice=dice, typed=typed)
