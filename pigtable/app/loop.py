"""The one loop. Each step hands the table what has happened, and acts on what the table says."""

from collections.abc import Callable, Iterable
from pathlib import Path

from pigtable.app.devices import Devices
from pigtable.app.eye import Eye
from pigtable.app.keys import Keys, edge
from pigtable.app.logs import log
from pigtable.app.troubles import Troubles
from pigtable.errors import PigtableError
from pigtable.hardware.panel import Cue
from pigtable.screen.inputs import Quit
from pigtable.store.journal import Store
from pigtable.store.pictures import Misread, Pictures, PicturesError
from pigtable.table import outputs
from pigtable.table.inputs import Input
from pigtable.table.table import Table
from pigtable.table.view import CueKind, Message, View

_STEP_SECONDS = 1 / 15
_LIVELY_STEP_SECONDS = 1 / 30
_PANEL_CUES = {
    CueKind.ROLL: Cue.ROLL,
    CueKind.BUST: Cue.BUST,
    CueKind.WIPEOUT: Cue.BUST,
    CueKind.BANK: Cue.BANK,
    CueKind.WIN: Cue.WIN,
}


class RestartError(PigtableError):
    """Only a new process can help. systemd starts one, and it resumes the game."""


class App:
    """`report` hears of each move once it is stored. With no `data_dir`, no picture or profile is kept."""

    def __init__(
        self,
        devices: Devices,
        table: Table,
        store: Store,
        report: Callable[[outputs.Moved], None],
        data_dir: Path | None = None,
        seed: int = 0,
    ) -> None:
        self.devices, self.table = devices, table
        self.eye = Eye(devices.feed, data_dir) if devices.feed else None
        self.keys = Keys(devices, table, seed)
        self.running = True
        self._store, self._report = store, report
        self._pictures = Pictures(data_dir) if data_dir else None
        self._troubles = Troubles()
        self._store_said: tuple[object, ...] = (None, None)
        self._last_cue = 0
        self._sound_checked = False

    def run(self, until: Callable[[], bool]) -> None:
        self.step()
        self.devices.notifier.ready()
        while self.running and not until():
            self.step()
        self.devices.notifier.stopping()

    def step(self) -> None:
        """Turn the loop once, then wait for the next turn."""
        devices, table, eye = self.devices, self.table, self.eye
        now = devices.clock.now()
        for event in devices.monitor.poll(self.keys.for_simulator):
            if isinstance(event, Quit):
                self.running = False
            else:
                self.keys.put(event, now)
        # Frames come before presses: Hold must find out that dice are in the air.
        if eye:
            self._tell(eye.look(now, table.dice_expected), now)
        self.keys.advance(now)
        for press in devices.panel.poll():
            table.handle(edge(press.button, press.down), press.time)
        table.tick(now)
        for output in table.take_outputs():
            self._act_on(output, now)
        self._watch_devices(now)
        self._show(table.view, now)
        devices.notifier.alive(now)
        lively = devices.monitor.animating or self.keys.busy
        devices.clock.wait_until(now + (_LIVELY_STEP_SECONDS if lively else _STEP_SECONDS))

    def _tell(self, news: Iterable[Input], now: float) -> None:
        for event in news:
            self.table.handle(event, now)

    def _act_on(self, output: outputs.Output, now: float) -> None:
        eye = self.eye
        match output:
            case outputs.Moved():
                self._report(output)
            case outputs.ShutDown():
                self._shut_down(now)
            case outputs.ForgetDice() if eye:
                eye.tracker.reset()
            case outputs.KeepPicture() if eye:
                self._keep_picture(eye, output, now)
            case outputs.StartSetup() if eye:
                eye.start_setup()
            case outputs.SetupPress(action) if eye and eye.setup:
                eye.setup.press(action)

    def _keep_picture(self, eye: Eye, wanted: outputs.KeepPicture, now: float) -> None:
        if self._pictures and (jpeg := eye.snapshots.get(wanted.picture)):
            try:
                self._pictures.keep(
                    jpeg, Misread(wanted.values, wanted.read, wanted.reason, eye.feed.name or "")
                )
            except PicturesError as error:
                self._troubles.mention("pictures", error, now)

    def _shut_down(self, now: float) -> None:
        if self.devices.power_off:
            self.devices.monitor.draw(
                View(Message("Shutting down", ("Unplug once the green light stops.",))), now
            )
            try:
                self.devices.power_off()
            except PigtableError as error:
                self._troubles.mention("power", error, self.devices.clock.now())
                return
        self.running = False

    def _watch_devices(self, now: float) -> None:
        devices, troubles = self.devices, self._troubles
        troubles.set("buttons", devices.panel.problem)
        troubles.set("screen", devices.monitor.problem)
        if eye := self.eye:
            troubles.set("camera", eye.problem)
            troubles.set("profile", eye.fitting.warning)
            if eye.feed.hopeless and devices.notifier.supervised:
                raise RestartError("The camera's driver has hung, so the table is starting again.")
        self._tell(troubles.take_changes(now), now)
        # The table shows these itself.
        said, self._store_said = self._store_said, (self._store.problem, self._store.notice)
        for text in self._store_said:
            if text and text not in said:
                log.warning("%s", text)

    def _show(self, view: View, now: float) -> None:
        if not self.running:
            return
        live, pictures = (self.eye.live, self.eye.snapshots.get) if self.eye else (None, None)
        self.devices.monitor.draw(view, now, live, pictures, self.keys.hint)
        if view.cue is None or view.cue.serial == self._last_cue:
            return
        self._last_cue = view.cue.serial
        if cue := _PANEL_CUES.get(view.cue.kind):
            self.devices.panel.play(cue, sound=not view.muted)
        if (sounds := self.devices.sounds) and not view.muted:
            sounds.play(view.cue.kind)
            if not (sounds.available or self._sound_checked):
                self._sound_checked = True
                self._troubles.mention("sound", "No sound: there is no speaker or audio device.", now)
