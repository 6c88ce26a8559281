"""The table as the app sees it."""

import random
from collections.abc import Sequence
from dataclasses import replace

from pigtable.coach import Coach
from pigtable.rules import Game, Origin, Rules
from pigtable.store.journal import Store
from pigtable.table import inputs
from pigtable.table.inputs import Action, Input
from pigtable.table.modes.base import Mode
from pigtable.table.modes.settings import SetupStep
from pigtable.table.modes.skunk import SkunkPlay
from pigtable.table.modes.table_menu import GameOver, Home
from pigtable.table.modes.turns import RollOffPlay, TurnPlay
from pigtable.table.outputs import Output
from pigtable.table.preferences import Preferences
from pigtable.table.presses import Presses
from pigtable.table.session import Session
from pigtable.table.stage import Camera, Stage
from pigtable.table.undo import undo
from pigtable.table.view import CameraState, RollOff, Scoreboard, SkunkRound, View

# A camera that has stalled in mid-throw must not keep Hold waiting for ever.
LONGEST_TUMBLE_SECONDS = 15.0
RETRY_SAVING_SECONDS = 5.0


class Table:
    """Tell it what happens with `handle`, and let time pass with `tick`; then draw `view`.

    `defaults` and `preferences` apply until the players choose otherwise. `simulated` keeps the camera's
    throws apart from real ones in the statistics. `seed` fixes the computer players' own dice.
    """

    def __init__(
        self,
        store: Store,
        *,
        camera: CameraState = CameraState.READY,
        simulated: bool = False,
        defaults: Rules | None = None,
        preferences: Preferences | None = None,
        coach: Coach | None = None,
        seed: int | None = None,
    ) -> None:
        self._session = Session(store, defaults or Rules(), preferences or Preferences(), simulated)
        self._stage = Stage(self._session, Camera(camera), coach or Coach(), random.Random(seed))
        self._presses = Presses()
        self._root: Mode = Home(self._stage)
        self._troubles: dict[str, str] = {}
        self._store_notice_seen = False
        self._started = False
        self._retried_at = 0.0
        self._tumbling_since = 0.0
        self._throw_owed = False
        self._view: View | None = None

    def start(self, rules: Rules, players: Sequence[str], *, roll_off: bool = False) -> None:
        """Begin a game at once. Raises InvalidRulesError, and changes nothing, if these players cannot."""
        self._session.begin(Game(rules, players, roll_off=roll_off))
        self._stage.close_all()
        self._stage.end_tumble(scored=False)
        self._stage.heed(*Action)
        self._settle()

    def resume(self, asked_for: Rules | None = None) -> None:
        """Carry on with the last game, if it was not finished. The next new game offers `asked_for`."""
        self._session.asked_for = asked_for
        self._session.resume()
        self._settle()

    @property
    def game(self) -> Game | None:
        return self._session.game if self._session.playing else None

    @property
    def dice_expected(self) -> int | None:
        """How many dice the camera should wait for. None is any number."""
        counts = self._session.state.dice if self._session.playing else range(1, 2)
        return counts[0] if len(counts) == 1 else None

    @property
    def wary(self) -> bool:
        """Whether a press made now could be dropped as mashing."""
        return bool(self._stage.ignored) or self._presses.pending

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = self._build_view()
        return self._view

    def take_outputs(self) -> list[Output]:
        outputs, self._session.outputs = self._session.outputs, []
        return outputs

    def tick(self, now: float) -> None:
        stage = self._stage
        self._advance(now)
        if stage.camera.in_flight and stage.now - self._tumbling_since > LONGEST_TUMBLE_SECONDS:
            self._camera_changed(inputs.CameraChanged(stage.camera.state, stage.camera.note))
        if stage.now - self._retried_at >= RETRY_SAVING_SECONDS:
            self._retried_at = stage.now
            self._session.store.retry()
        self._top.tick()
        self._settle()

    def handle(self, event: Input, now: float) -> None:
        stage = self._stage
        self._advance(now)
        match event:
            case inputs.ButtonDown(button):
                self._press(self._presses.down(button, now))
            case inputs.ButtonUp(button):
                self._presses.up(button, now)
            case Action():
                self._press(event)
            case inputs.Pick(index):
                self._top.pick(index)
            case inputs.TypedText(text):
                self._top.type_text(text)
            case inputs.TypedFace(face):
                self._top.type_face(face)
            case inputs.MadeUpToss():
                stage.entry_origin = Origin.SIMULATED
            case inputs.Throw() | inputs.UnsureThrow() | inputs.MaybeThrow():
                if self._throw_owed and not self._top.takes_throws:
                    stage.close_all()
                self._throw_owed, self._tumbling_since = False, stage.now
                stage.sightings.append(event)
            case inputs.CameraChanged():
                self._camera_changed(event)
            case inputs.Trouble(source, text):
                self._troubles[source] = text
            case inputs.ShowSetup() | inputs.EndSetup():
                stage.overlays[:] = [mode for mode in stage.overlays if not isinstance(mode, SetupStep)]
                if isinstance(event, inputs.ShowSetup):
                    stage.open(SetupStep(stage, event))
        self._settle()

    @property
    def _top(self) -> Mode:
        return self._stage.overlays[-1] if self._stage.overlays else self._root

    def _advance(self, now: float) -> None:
        stage = self._stage
        if not self._started:
            self._started = True
            stage.now = stage.moved_at = now
        stage.now = max(stage.now, now)
        if press := self._presses.due(now):
            self._press(press)
            self._settle()

    def _press(self, press: Action | None) -> None:
        stage, top = self._stage, self._top
        if press is None or stage.ignores(press):
            return
        self._store_notice_seen = True
        match press:
            case Action.HOLD:
                top.hold()
            case Action.NEXT:
                top.next()
            case Action.LONG_NEXT:
                top.long_next()
            case Action.PREVIOUS:
                top.previous()
            case Action.ERASE:
                top.erase()
            case Action.MUTE:
                self._session.toggle("sound")
            case Action.UNDO if not isinstance(top, SetupStep):
                undo(stage)
        if top is not self._root and not stage.overlays and press in (Action.HOLD, Action.NEXT):
            # One press too many in a menu must not become a move.
            stage.ignore(press)

    def _camera_changed(self, change: inputs.CameraChanged) -> None:
        stage = self._stage
        if change.in_flight and not stage.camera.in_flight:
            self._tumbling_since = stage.now
            # Dice thrown for the game still count if a menu opens before they land.
            self._throw_owed = self._top.takes_throws
        stage.camera = Camera(change.state, change.note, change.in_flight)
        if not change.in_flight:
            self._throw_owed = False
            stage.end_tumble(scored=True)

    def _settle(self) -> None:
        """Give the game the mode that its state calls for, and hand that any throws."""
        while True:
            kind = _mode_for(self._session)
            if type(self._root) is not kind:
                self._root = kind(self._stage)
            if not self._stage.sightings:
                break
            self._top.see(self._stage.sightings.pop(0))
        self._view = None

    def _build_view(self) -> View:
        stage, store, top = self._stage, self._session.store, self._top
        page, notice = top.page(), stage.notice
        if notice and isinstance(page, Scoreboard | RollOff | SkunkRound):
            page, notice = replace(page, note=notice), ""
        repaired = None if self._store_notice_seen else store.notice
        warnings = (notice, store.problem, repaired, *self._troubles.values())
        camera = stage.camera if self._session.uses_dice else Camera(CameraState.NONE, "Toss the pigs")
        return View(
            page,
            top.buttons(),
            camera.state,
            camera.note,
            tuple(str(warning) for warning in warnings if warning),
            stage.cue,
            muted=not self._session.preferences.sound,
            takes_throws=top.takes_throws,
        )


def _mode_for(session: Session) -> type[Mode]:
    if not session.playing:
        return Home
    if session.state.over:
        return GameOver
    if session.state.roll_off:
        return RollOffPlay
    return SkunkPlay if session.rules.game.rounds else TurnPlay
