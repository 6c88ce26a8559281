"""Building the table from its parts, and taking it down again in the right order."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pigtable import __version__
from pigtable.app.clock import Clock, RealClock
from pigtable.app.devices import Devices
from pigtable.app.host_tools import HostBackups
from pigtable.app.logs import log, logging_to
from pigtable.app.loop import App
from pigtable.app.monitor import Monitor
from pigtable.app.reports import MoveReport
from pigtable.app.speech import Speech
from pigtable.coach import Coach
from pigtable.config.settings import Config
from pigtable.config.table_settings import TableSettings
from pigtable.hardware.board import power_off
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


@dataclass(frozen=True)
class Plan:
    """A simulated table differs in `open_feed` and `mock_pins` alone. With no `data_dir` nothing is kept."""

    open_feed: Callable[[Clock], CameraFeed] | None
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


@contextlib.contextmanager
def assemble(plan: Plan) -> Iterator[App]:
    config = plan.config
    with contextlib.ExitStack() as parts:
        # The store comes first: a second copy must be refused before it touches the camera or the pins.
        store = parts.enter_context(Store(plan.data_dir, on_long_work=ServiceNotifier().be_patient))
        parts.enter_context(logging_to(plan.data_dir))
        log.info("pigtable %s is starting", __version__)
        coach = parts.enter_context(contextlib.closing(Coach(plan.cache_dir)))
        # On virtual time the coach answers inside each call, so that a seed always plays the same game.
        if not plan.clock.virtual:
            coach.start()
        devices = Devices(
            plan.clock,
            GpioPanel(config.wiring, mock=plan.mock_pins, clock=plan.clock.now),
            plan.mock_pins,
            plan.open_feed(plan.clock) if plan.open_feed else None,
            plan.monitor,
            plan.sounds,
            power_off=None if plan.mock_pins else power_off,
        )
        parts.callback(devices.close)
        settings.follow_file(store, config.table)
        simulated = devices.simulated is not None
        match = Match(
            store,
            settings=_table_settings(config),
            overrides=plan.overrides,
            rules=plan.rules,
            rules_asked_for=plan.rules_asked_for or settings.file_has_new_rules(store, config.game),
            coach=coach,
            simulated=simulated,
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
        app = App(devices, match, plan.report, plan.data_dir, plan.seed, config.phones, speech, backups)
        yield parts.enter_context(contextlib.closing(app))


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
