"""The panel as the app sees it."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pigtable.charts.model import Bars
from pigtable.hardware.panel import ButtonEvent
from pigtable.match import events
from pigtable.match.commands import ChangeClass, ChangeSetting, NewGame, Pause, Undo
from pigtable.match.match import Match
from pigtable.match.questions import Asking
from pigtable.match.roster import Entrant
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera
from pigtable.messages.faults import Fault, warning
from pigtable.messages.language import _
from pigtable.panel.debounce import Debouncer
from pigtable.panel.feedback import Feedback
from pigtable.panel.inputs import Action, Input, Pick, TypedFace, TypedText
from pigtable.panel.link import MatchLink
from pigtable.panel.mode import Appliance, Bindings, Mode, Overlays, Ui
from pigtable.panel.modes.calling import calling_mode
from pigtable.panel.modes.camera_setup import SetupMode, show_setup
from pigtable.panel.modes.lesson import LessonPage
from pigtable.panel.modes.phones import InvitePage, show_camera_step
from pigtable.panel.modes.play import PlayMode
from pigtable.panel.modes.questions import AfterBust, CameraPrompt, UnreadDice
from pigtable.panel.modes.skunk import RoundPlay
from pigtable.panel.modes.table_menu import GameOver, Home, Paused
from pigtable.panel.modes.turns import RollOffPlay, TurnPlay
from pigtable.panel.modes.welcome import Welcome
from pigtable.panel.phones import CameraStep
from pigtable.panel.reactions import react
from pigtable.panel.view import (
    Buttons,
    CameraState,
    Cue,
    Message,
    RollOffBoard,
    Scoreboard,
    SkunkRound,
    View,
)
from pigtable.rules import Rules
from pigtable.rules.variants import Flow
from pigtable.vision.setup.progress import SetupNews
from pigtable.vision.tracking.events import Activity

_PLAY_MODES: Mapping[Flow, type[Mode]] = {Flow.TURNS: TurnPlay, Flow.TOGETHER: RoundPlay}
_USUAL_ICONS = ("tick", "onward", "undo", "backward")
_CAMERA_STATES = {
    Activity.READY: CameraState.READY,
    Activity.HAND: CameraState.HAND,
    Activity.ROLLING: CameraState.ROLLING,
    Activity.READ: CameraState.READ,
    Activity.NEEDS_A_LOOK: CameraState.NEEDS_LOOK,
    Activity.TOO_DARK: CameraState.DARK,
}


class TablePanel:
    """The two buttons and their pages.

    Tell it what is pressed with `handle`, and let time pass with `tick`; then draw `view` and its cues.
    """

    def __init__(self, match: Match, appliance: Appliance | None = None) -> None:
        feedback = Feedback()
        link = MatchLink(match, feedback)
        self._ui = Ui(link, Overlays(), feedback, appliance or Appliance())
        self._debouncer = Debouncer()
        self._inbox: deque[events.Update] = deque()
        match.subscribe(self._inbox.append)
        self._time = -math.inf
        self._root = self._shown = _mode_for(link.now)(self._ui)
        self._heard = link.now
        self._lesson: Bars | Message | None = None
        self._faults: Sequence[Fault] = ()
        self._store_notice_seen: object = None
        self._view: View | None = None

    def start(
        self, rules: Rules, names: Sequence[str], *, roll_off: bool = False, in_class: str | None = None
    ) -> None:
        """Begin a game at once, with names as on the command line. Raises if it cannot be played."""
        found = self._ui.match.store.class_named(in_class) if in_class else None
        if (class_id := found.id if found else "") != self._ui.match.now.class_id:
            self._ui.match.demand(ChangeClass(class_id))
        self._ui.match.demand(NewGame(rules, tuple(map(Entrant.typed, names)), roll_off))
        self._catch_up()
        self._debouncer.settle(self._time, 0)

    @property
    def settling(self) -> bool:
        """Whether a press made now could be dropped as mashing."""
        return self._debouncer.settling(self._time)

    @property
    def choosing_camera(self) -> bool:
        """Whether the welcome or the menu of cameras is open."""
        return any(mode.holds_cameras for mode in self._ui.overlays.modes)

    @property
    def view(self) -> View:
        if self._inbox:
            self._catch_up()
        if self._view is None:
            self._view = self._build_view()
        return self._view

    def take_cues(self) -> list[Cue]:
        """Every moment since the last call, in order."""
        return self._ui.feedback.take_cues()

    def show_faults(self, faults: Sequence[Fault]) -> None:
        self._faults, self._view = faults, None

    def show_setup(self, news: SetupNews) -> None:
        """Show this part of camera set-up, whose presses go to the appliance. None ends it."""
        show_setup(self._ui, news)
        self._catch_up()

    def show_lesson(self, page: Bars | Message | None) -> None:
        """Once dismissed, it comes back only under a new title. None takes it down."""
        was, self._lesson = self._lesson, page
        if page == was:
            return
        modes = self._ui.overlays.modes
        shown = next((mode for mode in modes if isinstance(mode, LessonPage)), None)
        if shown and page:
            shown.shown = page
        elif shown:
            modes.remove(shown)
        elif page and not (was and was.title == page.title):
            modes.append(LessonPage(self._ui, page))
        self._catch_up()

    def show_welcome(self) -> None:
        self._ui.overlays.open(Welcome(self._ui))
        self._catch_up()

    def show_camera_step(self, step: CameraStep | None) -> None:
        """Show this step of making a phone the camera. None ends it."""
        show_camera_step(self._ui, step)
        self._catch_up()

    def show_invitation(self) -> None:
        """The code for phones to scan, until someone presses on or the game moves."""
        self._catch_up()
        self._ui.overlays.open(InvitePage(self._ui))
        self._catch_up()

    def tick(self, now: float) -> None:
        self._time, self._view = max(self._time, now), None
        if self._inbox:
            self._catch_up()
        if press := self._debouncer.due(now):
            self._press(press)
        self._ui.feedback.age(self._time)

    def handle(self, event: Input, now: float) -> None:
        self.tick(now)
        press = self._debouncer.edge(event) if isinstance(event, ButtonEvent) else event
        if isinstance(press, Action):
            self._press(press)
        elif press is not None:
            self._ui.feedback.tell("")
            match press:
                case Pick(index):
                    self._top.pick(index)
                case TypedText(text):
                    self._top.type_text(text)
                case TypedFace():
                    self._top.type_face(press)
            self._catch_up(by_hand=isinstance(press, TypedFace))

    @property
    def _top(self) -> Mode:
        modes = self._ui.overlays.modes
        return modes[-1] if modes else self._root

    def _press(self, press: Action) -> None:
        ui, top = self._ui, self._top
        self._store_notice_seen = ui.match.now.store_notice
        ui.feedback.tell("")
        match press:
            case Action.BOTH if top.bindings().both.label:
                top.bindings().both.act()
            case Action.HOLD | Action.NEXT | Action.BOTH:
                self._press_button(1 if press is Action.NEXT else 0)
            case Action.LONG_NEXT:
                top.bindings().long_next.act()
            case Action.PREVIOUS:
                top.previous()
            case Action.ERASE:
                top.erase()
            case Action.MUTE:
                ui.match.send(ChangeSetting("sound", not ui.match.now.settings.sound))
            case Action.READ_ALOUD:
                ui.match.send(ChangeSetting("read_aloud", not ui.match.now.settings.read_aloud))
            case Action.UNDO if not isinstance(top, SetupMode):
                ui.match.send(Undo())
        self._catch_up()

    def _press_button(self, which: int) -> None:
        binding = self._top.bindings()[which]
        if not (binding.harmless or self._debouncer.admits(self._time)):
            self._ui.feedback.tell(_("Too quick! Wait a moment, then press again."))
            return
        binding.act()
        self._catch_up()
        if not binding.harmless or self._top.bindings()[which].label != binding.label:
            self._debouncer.settle(self._time, self._top.settle_seconds)

    def _catch_up(self, by_hand: bool = False) -> None:
        """Hear the match's events, and show the mode that they and the last press call for.

        `by_hand`: somebody has just thrown or typed, so their next press is not mashing.
        """
        ui = self._ui
        while self._inbox or self._pause_for_menus():
            update = self._inbox.popleft()
            react(ui, update, self._heard)
            self._heard = update.snapshot
            if isinstance(update.event, events.Moved):
                by_hand |= update.event.throw is not None
            elif isinstance(update.event, events.Asked | events.GameBegun | events.ClassChanged):
                self._root = _mode_for(ui.match.now)(ui)
        if type(self._root) is not (kind := _mode_for(ui.match.now)):
            self._root = kind(ui)
        top, shown, self._shown, self._view = self._top, self._shown, self._top, None
        top.refresh()
        if by_hand and (isinstance(top, PlayMode) or top is not self._root):
            self._debouncer.settle(self._time, 0)
        elif top is not shown:
            self._debouncer.settle(self._time, top.settle_seconds)

    def _pause_for_menus(self) -> bool:
        """The game waits while a menu lies over it. True if saying so has changed anything."""
        now, wanted = self._ui.match.now, any(mode.pauses for mode in self._ui.overlays.modes)
        if not now.paused if wanted else now.paused_for_menu:
            self._ui.match.send(Pause(wanted, for_menu=True))
        return bool(self._inbox)

    def _build_view(self) -> View:
        top, now = self._top, self._ui.match.now
        page, notice = top.page(), self._ui.feedback.notice
        if notice and isinstance(page, Scoreboard | RollOffBoard | SkunkRound):
            page, notice = replace(page, note=notice), ""
        repaired = None if now.store_notice == self._store_notice_seen else now.store_notice
        faults = tuple(filter(None, (now.save_problem, repaired, *self._faults)))
        scoring = now.in_play and not (now.paused or now.after_bust or now.robot_throws)
        return View(
            page,
            _buttons(top.bindings()),
            _CAMERA_STATES[now.tray.activity] if now.tray else CameraState.NONE,
            camera.status(now),
            tuple(filter(None, (notice, *map(warning, faults)))),
            muted=not now.settings.sound,
            large_print=now.settings.large_print,
            # Set-up asks to see each face, so the simulator's keys must work there too.
            takes_throws=scoring or bool(now.calling) or isinstance(top, SetupMode),
            notice=self._ui.feedback.notice,
            faults=faults,
        )


def _buttons(bindings: Bindings) -> Buttons:
    hold, next, long_next, both = (binding.label for binding in bindings)
    icons = (each.label and (each.icon or usual) for each, usual in zip(bindings, _USUAL_ICONS, strict=True))
    return Buttons(hold, next, long_next, both, tuple(icons))


def _mode_for(now: Snapshot) -> type[Mode]:
    if now.calling:
        return calling_mode(now)
    if now.saved is None:
        return Home
    if now.state.over:
        return GameOver
    if now.question:
        return UnreadDice if now.question.ask is Asking.FACES else CameraPrompt
    if now.paused and not now.paused_for_menu:
        return Paused
    if now.after_bust:
        return AfterBust
    return RollOffPlay if now.state.roll_off else _PLAY_MODES[now.state.rules.flow]
