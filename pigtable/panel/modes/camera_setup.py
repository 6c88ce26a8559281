"""Camera set-up at the panel: its steps, its ten throws, and the offer of it. The app says how they stand."""

from abc import abstractmethod
from functools import partial

from pigtable.messages import camera, camera_setup
from pigtable.messages.language import _
from pigtable.panel.inputs import Action, TypedFace
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.entry import FacePicker
from pigtable.panel.modes.menus import Prompt
from pigtable.panel.view import CameraSetup, Item, Menu, Page, Question
from pigtable.rules import Roll
from pigtable.rules.pieces import Pieces
from pigtable.vision.setup.advice import ViewProblem
from pigtable.vision.setup.progress import SetupNews, SetupProgress, SetupStep
from pigtable.vision.setup.trial import THROWS, Reply, TrialAnswer, TrialProgress


def show_setup(ui: Ui, news: SetupNews) -> None:
    """Bring the pages of set-up into line with the `news`, leaving any others where they are."""
    modes = ui.overlays.modes
    if isinstance(news, ViewProblem):
        if not modes:
            modes.append(_Offer(ui, news))
        return
    shown = next((mode for mode in modes if isinstance(mode, SetupMode)), None)
    if shown and shown.follow(news):
        return
    # A new mode, so that a press meant for the last page does not land on this one.
    modes[:] = [mode for mode in modes if not isinstance(mode, SetupMode | _Picker)]
    if news:
        modes.append(_Steps(ui, news) if isinstance(news, SetupProgress) else _Throws(ui, news))


def _page(words: camera_setup.SetupWords, faces_seen: tuple[int, ...] | None = None) -> CameraSetup:
    checks = tuple(Item(line, checked=passed) for line, passed in words.checks)
    return CameraSetup(words.title, words.text, checks, faces_seen)


class SetupMode(Mode):
    """A page of camera set-up. Dice thrown while it shows are no part of the game."""

    @abstractmethod
    def follow(self, news: SetupNews) -> bool:
        """Show the `news`, if it is for this page."""


class _Steps(SetupMode):
    def __init__(self, ui: Ui, progress: SetupProgress) -> None:
        super().__init__(ui)
        self.progress = progress

    def follow(self, news: SetupNews) -> bool:
        if isinstance(news, SetupProgress):
            self.progress = news
        return self.progress is news

    def page(self) -> Page:
        progress = self.progress
        faces = progress.faces_seen if progress.step is SetupStep.FACES else None
        return _page(camera_setup.step(progress), faces)

    def bindings(self) -> Bindings:
        words, press = camera_setup.step(self.progress), self.ui.appliance.press_setup
        back = _("Leave") if self.progress.step is SetupStep.TRAY else _("Back")
        return Bindings(
            Binding(words.hold, partial(press, Action.HOLD), harmless=True),
            Binding(words.next, partial(press, Action.NEXT), harmless=True),
            Binding(back, partial(press, Action.LONG_NEXT)),
        )


class _Picker(FacePicker):
    """For what one of the ten throws really showed."""


class _Throws(SetupMode):
    def __init__(self, ui: Ui, progress: TrialProgress) -> None:
        super().__init__(ui)
        self.progress = progress

    def follow(self, news: SetupNews) -> bool:
        if isinstance(news, TrialProgress) and news.step == self.progress.step:
            self.progress = news
        return self.progress is news

    def page(self) -> Page:
        words, guess = camera_setup.trial(self.progress), self.progress.guess
        return Question(words.title, (words.text,), guess.values, guess.picture) if guess else _page(words)

    def bindings(self) -> Bindings:
        progress = self.progress
        words, guess = camera_setup.trial(progress), progress.guess
        if progress.over:
            close = partial(self._reply, Reply.CLOSE)
            early = len(progress.marks) < THROWS
            more = partial(self._reply, Reply.THROW_ON) if early else self.ui.appliance.start_setup
            return Bindings(Binding(words.hold, close), Binding(words.next, more), Binding(_("Leave"), close))
        enter = Binding(words.next, self._enter, harmless=True, icon="pencil")
        leave = Binding(_("Leave"), partial(self._reply, Reply.STOP))
        if guess is None:
            return Bindings(Binding(words.hold, leave.act), enter, leave)
        no_throw = Binding(_("Not a throw"), partial(self._reply, Reply.NO_THROW), icon="cross")
        if guess.values:
            return Bindings(
                Binding(words.hold, partial(self._reply, Reply.FACES, guess.values)), enter, no_throw
            )
        return Bindings(Binding(words.hold, self._enter, icon="pencil"), no_throw, leave)

    def type_face(self, typed: TypedFace) -> None:
        if not self.progress.over:
            self._enter().type_face(typed)

    def _reply(self, reply: Reply, faces: tuple[int, ...] = ()) -> None:
        self.ui.feedback.click()
        self.ui.appliance.answer_trial(TrialAnswer(self.progress.step, reply, faces))

    def _enter(self) -> FacePicker:
        def entered(roll: Roll) -> None:
            self._reply(Reply.FACES, tuple(map(int, roll.values)))

        pieces, guess = Pieces(self.progress.counts), self.progress.guess
        heading = Menu(camera.what_is_shown(pieces), (), picture=guess.picture if guess else None)
        picker = _Picker(self.ui, pieces, heading, entered, guess.values if guess else ())
        self.ui.overlays.open(picker)
        return picker


class _Offer(Prompt):
    """It holds up no game: the next throw closes it."""

    pauses = False

    def __init__(self, ui: Ui, problem: ViewProblem) -> None:
        question = Question(_("Set up the camera?"), (camera_setup.problem(problem),))
        yes = Binding(_("Camera set-up"), ui.appliance.start_setup, icon="camera")
        super().__init__(ui, question, yes, Binding(_("Not now"), icon="cross"))
