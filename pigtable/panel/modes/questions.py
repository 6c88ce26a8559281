"""What the panel shows while the match waits for a person: the camera's questions, and a bust on show."""

from dataclasses import replace
from functools import partial

from pigtable.match.commands import Answer, CarryOn, Play
from pigtable.match.questions import Asking, CameraQuestion
from pigtable.match.roster import avatar
from pigtable.messages import camera, play
from pigtable.messages.language import _
from pigtable.panel import boards
from pigtable.panel.debounce import QUIET_SECONDS
from pigtable.panel.inputs import TypedFace
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.clips import clip_binding, clip_choices
from pigtable.panel.modes.correction import RollChooser
from pigtable.panel.modes.entry import FacePicker, ask_roll, exactly
from pigtable.panel.modes.menus import choice, open_menu
from pigtable.panel.modes.table_menu import menu_binding
from pigtable.panel.view import Menu, Page, Question, SkunkRound


def _answer(ui: Ui, was_throw: bool) -> None:
    ui.feedback.click()
    ui.match.send(Answer(was_throw))


class CameraPrompt(Mode):
    @property
    def _asked(self) -> CameraQuestion:
        assert self.now.question is not None
        return self.now.question

    def page(self) -> Page:
        asked = self._asked
        title, *lines = camera.question(asked)
        keeps = boards.offers(asked.keeps if camera.fits_no_keep(asked) else ())
        return Question(title, tuple(lines), asked.faces if asked.yes_or_no else (), asked.picture, keeps)

    def bindings(self) -> Bindings:
        return self._answers()._replace(both=clip_binding(self.ui, self._asked.picture))

    def _answers(self) -> Bindings:
        yes, no = (partial(_answer, self.ui, was_throw) for was_throw in (True, False))
        score, back = Binding(_("Yes, score it"), yes), Binding(_("Back"), no)
        if self._asked.ask is Asking.THROWN:
            return Bindings(score, Binding(_("No, a nudge"), no, icon="cross"), back)
        if self._asked.ask is Asking.GUESS:
            change = Binding(_("No, change it"), self._enter, harmless=True, icon="pencil")
            return Bindings(score, change, Binding(_("Not a throw"), no, icon="cross"))
        mend = Binding(_("Enter it"), self._enter, icon="pencil")
        if camera.fits_no_keep(self._asked) and any(self.now.real_rolls()):
            mend = Binding(_("Put it right"), self._ask_what_is_wrong, icon="pencil")
        return Bindings(mend, Binding(_("OK"), no, icon="tick"), back)

    def _ask_what_is_wrong(self) -> None:
        """If it is the throw before that was misread, correcting that one scores this one too."""
        ui = self.ui
        choices = [
            choice(_("Enter it"), self._enter, _("The camera miscounted this throw"), icon="die"),
            choice(
                _("Correct a roll"),
                lambda: ui.overlays.open(RollChooser(ui)),
                _("It misread the throw before"),
                icon="pencil",
            ),
        ]
        open_menu(ui, Menu(_("What went wrong?"), ()), choices)

    def type_face(self, typed: TypedFace) -> None:
        if self._asked.ask is not Asking.THROWN:
            self._enter(typed)

    def _enter(self, typed: TypedFace | None = None) -> None:
        asked = self._asked
        heading = Menu(camera.what_is_shown(asked.pieces), (), picture=asked.picture)
        ask_roll(self.ui, heading, asked.second_guess, typed=typed)


class UnreadDice(FacePicker):
    """Asks at once for the faces that the camera could not read. Throwing again is an answer too."""

    settle_seconds = QUIET_SECONDS

    def __init__(self, ui: Ui) -> None:
        asked = ui.match.now.question
        assert asked is not None
        title, text = camera.question(asked)
        again = choice(_("Throw again"), partial(_answer, ui, False), icon="undo")
        super().__init__(
            ui,
            exactly(asked.pieces, len(asked.faces)) if asked.keeps else asked.pieces,
            Menu(title, (), text=text, picture=asked.picture),
            lambda roll: ui.match.send(Play(roll)),
            extra=[*clip_choices(ui, asked.picture), again],
            known=asked.sure_faces,
        )
        # A late Hold, meant to bank, must neither score a face nor teach it. And Next then counts the pips.
        self.select(-1)

    @property
    def back(self) -> Binding:
        return Binding(_("Back"), partial(_answer, self.ui, False))


class AfterBust(Mode):
    """Keeps a bust on show until someone presses Next. The game has already passed the die."""

    settle_seconds = 0.0

    def page(self) -> Page:
        page, last = boards.board(self.now), self.now.state.last
        if isinstance(page, SkunkRound):
            return replace(page, round=page.round - 1, headline=_("The round is over"))
        loser = last and last.player
        players = tuple(replace(player, current=player.name == loser) for player in page.players)
        return replace(page, players=players, headline=_("Pass the die"), recap="", reminder=None)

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
