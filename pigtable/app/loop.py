"""The one loop. Each step lets the camera, the buttons and the match take their turn, and then draws."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from pigtable.app.camera_client import CameraClient
from pigtable.app.camera_switch import CameraSwitch
from pigtable.app.devices import Devices
from pigtable.app.host_tools import HostBackups, HostCamera, checks
from pigtable.app.keys import Keys
from pigtable.app.phones import PhonesClient
from pigtable.app.reports import MoveReport, reports
from pigtable.app.speech import Speech
from pigtable.app.stopping import RestartError
from pigtable.app.troubles import Troubles
from pigtable.config.settings import PhoneSettings
from pigtable.errors import PigtableError
from pigtable.hardware.panel import PinCue
from pigtable.match.events import SettingChanged, ThrowUnscored, Update
from pigtable.match.match import Match
from pigtable.messages import players
from pigtable.messages.faults import Trouble
from pigtable.messages.language import SOURCE_LANGUAGE, _, languages, set_language
from pigtable.panel.mode import Appliance
from pigtable.panel.panel import TablePanel
from pigtable.panel.view import Cue, CueKind, Message, View
from pigtable.screen.inputs import Quit
from pigtable.screen.tunes import LEVELS
from pigtable.store.pictures import PicturesError
from pigtable.vision.learning.memory import LearningError
from pigtable.web.machine import Machine

_STEP_SECONDS = 1 / 15
_LIVELY_STEP_SECONDS = 1 / 30
# For the host to be told of a restore, before the server closes.
_REPLY_SECONDS = 0.5
_NO_GAME = "A throw was seen, but no game has begun. Start one with --players, or use --caller."
_PIN_CUES = {
    CueKind.ROLL: PinCue.ROLL,
    CueKind.BUST: PinCue.BUST,
    CueKind.WIPEOUT: PinCue.BUST,
    CueKind.FARKLE: PinCue.BUST,
    CueKind.BANK: PinCue.BANK,
    CueKind.HOT_DICE: PinCue.BANK,
    CueKind.WIN: PinCue.WIN,
    CueKind.CHAMPION: PinCue.WIN,
}


class App:
    """The running table.

    `report` hears of each move once it is stored. With no `data_dir`, no picture or profile is kept.
    """

    def __init__(
        self,
        devices: Devices,
        match: Match,
        cameras: CameraSwitch,
        report: Callable[[MoveReport], None],
        data_dir: Path | None = None,
        seed: int = 0,
        phones: PhoneSettings | None = None,
        speech: Speech | None = None,
        backups: HostBackups | None = None,
    ) -> None:
        self.devices, self.match, self.speech, self.running = devices, match, speech, True
        self._report, self._troubles = report, Troubles()
        self._unreported: deque[MoveReport] = deque()
        self._shutting_down = self._sound_checked = self._thrown_in_vain = False
        self._backups, self._stop_at = backups, math.inf
        self._apply_settings()
        match.subscribe(self._hear)
        self._cameras = cameras
        self._on_welcomed: Callable[[], None] | None = None
        speakers = devices.sounds.outputs if devices.sounds else tuple
        self._machine = Machine(
            data_dir,
            self._host_camera(),
            lambda: checks(devices, self.camera, data_dir),
            speakers,
            backups,
        )
        self.phones = PhonesClient(match, self._machine, phones or PhoneSettings())
        appliance = Appliance(
            self._ask_to_shut_down,
            lambda: self.camera.start_setup() if self.camera else None,
            lambda action: self.camera.press_setup(action) if self.camera else None,
            speakers,
            self.phones,
            cameras.options,
            answer_trial=lambda answer: self.camera.trial.answer(answer) if self.camera else None,
            clips=lambda: self.camera.clips if self.camera and data_dir else None,
        )
        self.panel = TablePanel(match, appliance)
        self.keys = Keys(devices, match, self.panel, seed)

    @property
    def camera(self) -> CameraClient | None:
        """It may be another, or None, after any step."""
        return self._cameras.client

    @property
    def unattended(self) -> bool:
        """Whether real pictures are being scored with no button to press and no screen to read."""
        devices = self.devices
        return devices.mock_pins and devices.simulated is None and not devices.monitor.visible

    @property
    def restored(self) -> bool:
        """Whether it stops because a backup has been restored, and should be assembled again."""
        return self._backups is not None and self._backups.restored

    @property
    def talking(self) -> bool:
        return self.speech is not None and self.speech.talking

    def welcome(self, on_welcomed: Callable[[], None]) -> None:
        """Ask a first start's questions, and call back once they have been answered or skipped."""
        self._on_welcomed = on_welcomed
        self.panel.show_welcome()

    def run(self, until: Callable[[], bool]) -> None:
        self.step()
        self.devices.notifier.ready()
        while self.running and not until():
            self.step()
        if not self.restored:
            self.devices.notifier.stopping()

    def step(self) -> None:
        """Turn the loop once, then wait for the next turn."""
        devices, match, panel = self.devices, self.match, self.panel
        now = devices.clock.now()
        for event in devices.monitor.poll(self.keys.for_simulator):
            if isinstance(event, Quit):
                self.running = False
            else:
                self.keys.put(event, now)
        match.advance(now)
        # Frames come before presses: Hold must find out that dice are in the air.
        if self.camera:
            match.set_attended(not self.unattended)
            self.camera.report(panel.show_setup)
        self.keys.advance(now)
        for edge in devices.panel.poll():
            panel.handle(edge, edge.time)
        match.tick(now, self.talking)
        self._follow_camera()
        panel.show_lesson(self.phones.lesson_page)
        self.phones.follow_camera(self.camera, panel.show_camera_step, not self.unattended)
        panel.tick(now)
        while self._unreported:
            self._report(self._unreported.popleft())
        if self._shutting_down:
            self._shut_down(now)
        if self.restored:
            self._stop_at = min(self._stop_at, now + _REPLY_SECONDS)
            self.running &= now < self._stop_at
        self._watch_devices(now)
        if self.running:
            self._show(panel.view, panel.take_cues(), now)
            self.phones.tick(panel.view, now)
        devices.notifier.alive(now)
        lively = devices.monitor.animating or self.keys.busy or match.snapshot.waiting
        devices.clock.wait_until(now + (_LIVELY_STEP_SECONDS if lively else _STEP_SECONDS))

    def close(self) -> None:
        self.phones.close()
        self._cameras.close()

    def _follow_camera(self) -> None:
        choosing = self.panel.choosing_camera
        if self._on_welcomed and not choosing:
            self._on_welcomed()
            self._on_welcomed = None
        if self._cameras.follow(choosing):
            self._machine.camera = self._host_camera()
            self._troubles.set("camera", None)
            self._troubles.set("profile", None)

    def _host_camera(self) -> HostCamera | None:
        return HostCamera(self.camera) if self.camera else None

    def _hear(self, update: Update) -> None:
        # Printing can block or fail, which a subscriber must not, so it waits for the end of the step.
        self._unreported.extend(reports(update))
        if isinstance(update.event, SettingChanged):
            self._apply_settings()
        elif isinstance(update.event, ThrowUnscored) and update.snapshot.saved is None:
            # With no screen and no host, nothing else would say why no roll is printed.
            self._thrown_in_vain |= self.unattended and not self.phones.links

    def _apply_settings(self) -> None:
        settings = self.match.snapshot.settings
        set_language(settings.language if settings.language in languages() else SOURCE_LANGUAGE)
        self.match.set_words(players.words())
        if sounds := self.devices.sounds:
            sounds.volume, sounds.output = settings.volume, settings.sound_output

    def _ask_to_shut_down(self) -> None:
        self._shutting_down = True

    def _shut_down(self, now: float) -> None:
        self._shutting_down = False
        self.match.save_now()
        if self.devices.power_off:
            page = Message(_("Shutting down"), (_("Unplug once the green light stops."),))
            self.devices.monitor.draw(View(page), now)
            try:
                self.devices.power_off()
            except PigtableError as error:
                self._troubles.mention("power", Trouble.CANNOT_SHUT_DOWN, self.devices.clock.now(), error)
                return
        self.running = False

    def _watch_devices(self, now: float) -> None:
        devices, troubles, snapshot = self.devices, self._troubles, self.match.snapshot
        troubles.set("buttons", devices.panel.problem)
        troubles.set("screen", Trouble.SCREEN if devices.monitor.problem else None, devices.monitor.problem)
        troubles.set("phones", self.phones.trouble, self.phones.cause)
        troubles.show("view", self.camera.adviser.cause if self.camera else None)
        if camera := self.camera:
            try:
                camera.learn()
            except PicturesError as error:
                troubles.mention("pictures", Trouble.PICTURE_UNSAVED, now, error)
            except LearningError as error:
                troubles.mention("learning", Trouble.LEARNING_UNSAVED, now, error)
            if problem := camera.learner.take_problem():
                troubles.mention("learning", Trouble.LEARNING_UNREADABLE, now, problem)
            troubles.set(
                "camera", camera.feed.problem or (Trouble.RECORDING_ENDED if camera.finished else None)
            )
            troubles.set("profile", camera.watcher.keeper.trouble, camera.watcher.keeper.fault)
            if camera.feed.hopeless and devices.notifier.supervised:
                raise RestartError("The camera's driver has hung, so the table is starting again.")
        if self.speech and (silenced := self.speech.take_problem()):
            troubles.mention(
                "voice", Trouble.NO_VOICE if self.speech.silent else Trouble.PLAIN_VOICE, now, silenced
            )
        troubles.log("game", self._thrown_in_vain and _NO_GAME)
        # The panel shows these itself.
        troubles.log("saving", snapshot.save_problem)
        troubles.log("repair", snapshot.store_notice)
        self.panel.show_faults(troubles.current(now))

    def _show(self, view: View, cues: Sequence[Cue], now: float) -> None:
        devices, camera = self.devices, self.camera
        live, pictures = (camera.live, camera.clips.picture) if camera else (None, None)
        devices.monitor.draw(view, now, live, pictures, self.keys.hint, cues)
        kinds = dict.fromkeys(cue.kind for cue in cues)
        for kind in kinds:
            if kind in _PIN_CUES:
                devices.panel.play(_PIN_CUES[kind], sound=not view.muted)
        if kinds and devices.sounds and not view.muted:
            # Moments that come together make one sound: that of the biggest.
            devices.sounds.play(max(kinds, key=LEVELS.__getitem__))
            if not (self._sound_checked or devices.sounds.available):
                self._sound_checked = True
                self._troubles.mention("sound", Trouble.NO_SOUND, now)
        if self.speech:
            self.speech.step(view, cues, now)
