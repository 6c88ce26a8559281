"""Building the table from its parts, and taking it down again in the right order."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pigtable import __version__
from pigtable.app.camera_switch import CameraSwitch
from pigtable.app.clock import Clock, RealClock
from pigtable.app.devices import Devices
from pigtable.app.feeds import OpenFeed, chosen_feed
from pigtable.app.host_tools import HostBackups
from pigtable.app.logs import log, logging_to
from pigtable.app.loop import App
from pigtable.app.monitor import Monitor
from pigtable.app.reports import MoveReport
from pigtable.app.speech import Speech
from pigtable.coach import Coach
from pigtable.config.settings import Config
from pigtable.config.table_settings import NO_CAMERA, PHONE, SIMULATED, TableSettings
from pigtable.hardware.board import power_off
from pigtable.hardware.discovery import is_plugged_in_kind
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.gpio import GpioPanel
from pigtable.hardware.service import ServiceNotifier
from pigtable.match import settings
from pigtable.match.events import GameBegun, Update
from pigtable.match.match import Match
from pigtable.messages.language import system_language
from pigtable.rules import Rules
from pigtable.screen.sounds import Sounds
from pigtable.store.journal import Store
from pigtable.voice.library import VoiceLibrary

# A table of any release has left at least one of these in its data folder.
_TRACES = ("games.*", "backups", "pigtable.log*", "cameras", "learned", "misreads")


@dataclass(frozen=True)
class Plan:
    """A simulated table differs in `open_feed` and `mock_pins` alone. With no `data_dir` nothing is kept."""

    open_feed: OpenFeed
    mock_pins: bool
    report: Callable[[MoveReport], None]
    clock: Clock = field(default_factory=RealClock)
    monitor: Monitor = field(default_factory=Monitor)
    sounds: Sounds | None = None
    config: Config = field(default_factory=Config)
    rules: Rules = field(default_factory=Rules)
    data_dir: Path | None = None
    cache_dir: Path | None = None
    seed: int = 0
    rules_asked_for: bool = False
    overrides: Mapping[str, object] = field(default_factory=dict)
    """The table's settings that flags have named."""
    voices: VoiceLibrary | None = None
    recording: Path | None = None
    """A folder for what is spoken."""
    settings_file: Path | None = None
    """The one that backups hold and replace."""
    camera: str = "auto"
    """What `open_feed` opens, as a value of the `camera` setting."""
    camera_asked_for: bool = True
    """If not, one that was chosen at the table comes before it."""
    welcomes: bool = False
    """Whether a table that has never been used asks its first questions."""


@contextlib.contextmanager
def assemble(plan: Plan) -> Iterator[App]:
    config = plan.config
    fresh = not (plan.data_dir and any(any(plan.data_dir.glob(trace)) for trace in _TRACES))
    with contextlib.ExitStack() as parts:
        # The store comes first: a second copy must be refused before it touches the camera or the pins.
        store = parts.enter_context(Store(plan.data_dir, on_long_work=ServiceNotifier().be_patient))
        parts.enter_context(logging_to(plan.data_dir))
        log.info("pigtable %s is starting", __version__)
        coach = parts.enter_context(contextlib.closing(Coach(plan.cache_dir)))
        # On virtual time the coach answers inside each call, so that a seed always plays the same game.
        if not plan.clock.virtual:
            coach.start()
        settings.follow_file(store, config.table)
        # A Pi is often started once before anyone is looking, so the welcome stays due until it is seen.
        welcome = plan.welcomes and (fresh or settings.welcome_is_due(store))
        settings.set_welcome_due(store, welcome)
        camera = _first_camera(plan, store)
        devices = Devices(
            plan.clock,
            GpioPanel(config.wiring, mock=plan.mock_pins, clock=plan.clock.now),
            plan.mock_pins,
            None if welcome else _open_feed(plan, camera),
            plan.monitor,
            plan.sounds,
            power_off=None if plan.mock_pins else power_off,
        )
        parts.callback(devices.close)
        match = Match(
            store,
            settings=_table_settings(config),
            overrides={**plan.overrides, "camera": camera},
            rules=plan.rules,
            rules_asked_for=plan.rules_asked_for or settings.file_has_new_rules(store, config.game),
            file_rules=config.rules(),
            coach=coach,
            simulated=devices.simulated is not None,
            seed=plan.seed,
            wake=plan.clock.wake,
        )
        plan.monitor.turn(match.snapshot.settings.rotation)
        match.subscribe(partial(_follow, plan, store))
        speech = None
        if plan.sounds or plan.recording:
            speech = Speech(match, plan.voices, plan.sounds, plan.recording, plan.clock.wake)
            parts.callback(speech.close)
        backups = HostBackups(store.disk, plan.data_dir, plan.settings_file) if plan.data_dir else None
        opener, opened = partial(_open_feed, plan), None if welcome else camera
        cameras = CameraSwitch(devices, match, config, plan.data_dir, opener, opened)
        app = App(
            devices, match, cameras, plan.report, plan.data_dir, plan.seed, config.phones, speech, backups
        )
        if welcome:
            app.welcome(partial(settings.set_welcome_due, store, False))
        yield parts.enter_context(contextlib.closing(app))


def _first_camera(plan: Plan, store: Store) -> str:
    """A stream or a video is never remembered: only the settings file or a flag has its whole address."""
    chosen: str = "" if plan.camera_asked_for else settings.chosen(store).get("camera", "")
    return chosen if chosen in (PHONE, SIMULATED, NO_CAMERA) or is_plugged_in_kind(chosen) else plan.camera


def _open_feed(plan: Plan, camera: str) -> CameraFeed | None:
    opener = plan.open_feed if camera == plan.camera else chosen_feed(camera, plan.config, plan.data_dir)
    return opener(plan.clock) if opener else None


def _table_settings(config: Config) -> TableSettings:
    language = config.table.get("language", "auto")
    return TableSettings(
        **{**config.table, "language": system_language() if language == "auto" else language}
    )


def _follow(plan: Plan, store: Store, update: Update) -> None:
    """Turn the screen as it is set, and record that the file's rules have had their game."""
    plan.monitor.turn(update.snapshot.settings.rotation)
    if isinstance(update.event, GameBegun):
        settings.note_file_rules(store, plan.config.game)
