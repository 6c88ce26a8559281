"""Watch the table play by itself, through the simulated camera, the real reader and mock buttons.

It stores nothing unless it is given --data-dir.
"""

import argparse
import itertools
import random
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pigtable.app.stopping import StopSignals
from pigtable.cli import table_flags
from pigtable.cli.language_flags import add_voice_flags, overrides_from
from pigtable.cli.output import add_json_flag
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.settings_flags import add_settings_flags, config_from, data_dir_from, path_flag
from pigtable.config.settings import Config
from pigtable.errors import PigtableError
from pigtable.rules import Rules

if TYPE_CHECKING:
    from pigtable.app.monitor import Monitor
    from pigtable.app.reports import MoveReport
    from pigtable.voice.library import VoiceLibrary

EXAMPLE = "pigtable demo --headless --seed 7 --games 3 --json"


@dataclass(frozen=True)
class Programme:
    rules: Rules
    players: Sequence[str] | None
    seed: int
    games: int = 1
    as_json: bool = False
    headless: bool = True
    config: Config = field(default_factory=Config)
    data_dir: Path | None = None
    screenshots: Path | None = None
    speech: Path | None = None
    overrides: Mapping[str, object] = field(default_factory=dict)
    voices: "VoiceLibrary | None" = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same games")
    parser.add_argument("--games", type=_games, default=1, metavar="N", help="how many to play (default: 1)")
    parser.add_argument("--headless", action="store_true", help="no window, and no waiting: time is virtual")
    table_flags.add_screen_flags(parser)
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save the screen after each move")
    parser.add_argument("--speech", type=path_flag, metavar="DIR", help="save what is spoken, and its words")
    add_voice_flags(parser)
    add_rule_flags(parser)
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from pigtable.voice.library import VoiceLibrary

    config, rules, overrides = config_from(args), rules_from(args), overrides_from(args)
    if args.speech:
        # Whoever asks for a recording wants one, however quiet the settings are.
        level = "chatty" if config.table.get("voice") == "chatty" else "short"
        overrides = {"sound": True, "voice": level, **overrides}
    overrides["phones"] = False
    programme = Programme(
        rules,
        players_from(args, rules),
        random.randrange(1 << 30) if args.seed is None else args.seed,
        args.games,
        args.json,
        args.headless,
        Config(screen=table_flags.screen_from(args, config), table=config.table, game=config.game),
        args.data_dir and data_dir_from(args),
        args.screenshots,
        args.speech,
        overrides,
        VoiceLibrary.in_data_dir(data_dir_from(args)),
    )
    with StopSignals() as stop:
        perform(programme, stop)
        return stop.exit_status


def perform(programme: Programme, stop: StopSignals) -> None:
    from pigtable.app.assembly import Plan, assemble
    from pigtable.app.autoplayer import Autoplayer
    from pigtable.app.clock import RealClock, VirtualClock
    from pigtable.app.devices import SimulatedFeed
    from pigtable.screen.sounds import Sounds

    def report(moved: "MoveReport") -> None:
        ours = moved.record["event"] == "roll" and moved.record.get("origin") != "computer"
        table_flags.print_move(moved, programme.as_json, {"thrown": list(player.thrown)} if ours else {})

    def take_screenshot() -> None:
        if programme.screenshots and monitor.screen:
            monitor.screen.screenshot(programme.screenshots / f"{next(numbers):04d}.png")

    monitor, headless = _monitor_for(programme)
    numbers = itertools.count(1)
    plan = Plan(
        partial(SimulatedFeed, seed=programme.seed),
        mock_pins=True,
        report=report,
        clock=VirtualClock() if headless else RealClock(),
        monitor=monitor,
        sounds=None if headless else Sounds(),
        config=programme.config,
        rules=programme.rules,
        data_dir=programme.data_dir,
        seed=programme.seed,
        overrides=programme.overrides,
        voices=programme.voices,
        recording=programme.speech,
    )
    with assemble(plan) as app:
        player = Autoplayer(app, take_screenshot)
        names = ("Ada", "Ben") if programme.players is None else programme.players
        script = player.play(programme.rules, names, programme.games)
        app.run(until=lambda: stop.received or next(script, True) is True)


def _monitor_for(programme: Programme) -> "tuple[Monitor, bool]":
    """Where to draw, and whether that is out of anyone's sight."""
    from pigtable.app.monitor import Monitor
    from pigtable.screen.display import DEFAULT_SIZE, DisplayError, Screen, probe_driver

    if programme.screenshots:
        try:
            programme.screenshots.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PigtableError(
                f"Cannot make {programme.screenshots}: {error.strerror}. Name another folder."
            ) from None
    if not programme.headless:
        try:
            probe_driver()
        except DisplayError:
            print("pigtable: There is no display, so the demo plays in the terminal.", file=sys.stderr)
        else:
            return Monitor.real(programme.config.screen), False
    size = programme.config.screen.size or DEFAULT_SIZE
    return Monitor((lambda: Screen.offscreen(size)) if programme.screenshots else None), True


def _games(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of games. Use 1 or more.")
    return int(text)
