"""Watch the table play by itself, through the simulated camera, the real reader and mock buttons.

It stores nothing unless it is given --data-dir.
"""

import argparse
import itertools
import random
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pigtable.app.stopping import StopSignals
from pigtable.cli import table_flags
from pigtable.cli.language_flags import add_voice_flags, overrides_from
from pigtable.cli.output import add_json_flag
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.settings_flags import add_settings_flags, config_from, count_flag, data_dir_from, path_flag
from pigtable.config.settings import Config, ScreenSettings

if TYPE_CHECKING:
    from pigtable.app.monitor import Monitor
    from pigtable.app.reports import MoveReport

EXAMPLE = "pigtable demo --headless --seed 7 --games 3 --json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same games")
    parser.add_argument(
        "--games", type=count_flag, default=1, metavar="N", help="how many to play (default: 1)"
    )
    parser.add_argument("--headless", action="store_true", help="no window, and no waiting: time is virtual")
    table_flags.add_screen_flags(parser)
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save the screen after each move")
    parser.add_argument("--speech", type=path_flag, metavar="DIR", help="save what is spoken, and its words")
    add_voice_flags(parser)
    add_rule_flags(parser)
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    with StopSignals() as stop:
        _perform(args, stop)
        return stop.exit_status


def play_in_terminal(args: argparse.Namespace, stop: StopSignals) -> None:
    """One game, with the rules and players of another command's flags. It stores nothing."""
    own = {"seed": None, "games": 1, "headless": True, "screenshots": None, "speech": None, "data_dir": None}
    _perform(argparse.Namespace(**vars(args) | own), stop)


def _perform(args: argparse.Namespace, stop: StopSignals) -> None:
    from pigtable.app.assembly import Plan, assemble
    from pigtable.app.autoplayer import Autoplayer
    from pigtable.app.clock import RealClock, VirtualClock
    from pigtable.app.devices import SimulatedFeed
    from pigtable.screen.sounds import Sounds
    from pigtable.voice.library import VoiceLibrary

    def report(moved: "MoveReport") -> None:
        ours = moved.record["event"] == "roll" and moved.record.get("origin") != "computer"
        table_flags.print_move(moved, args.json, {"thrown": list(player.thrown)} if ours else {})

    def take_screenshot() -> None:
        if args.screenshots and monitor.screen:
            monitor.screen.screenshot(args.screenshots / f"{next(numbers):04d}.png")

    config, rules, overrides = config_from(args), rules_from(args), overrides_from(args)
    if args.speech:
        # Whoever asks for a recording wants one, however quiet the settings are.
        level = "chatty" if config.table.get("voice") == "chatty" else "short"
        overrides = {"sound": True, "voice": level, **overrides}
    names, screen = players_from(args, rules), table_flags.screen_from(args, config)
    seed = random.randrange(1 << 30) if args.seed is None else args.seed
    monitor, headless = _monitor_for(args, screen)
    numbers = itertools.count(1)
    plan = Plan(
        partial(SimulatedFeed, seed=seed),
        mock_pins=True,
        report=report,
        clock=VirtualClock() if headless else RealClock(),
        monitor=monitor,
        sounds=None if headless else Sounds(),
        config=Config(screen=screen, table=config.table, game=config.game),
        rules=rules,
        data_dir=args.data_dir and data_dir_from(args),
        seed=seed,
        overrides=overrides | {"phones": False},
        voices=VoiceLibrary.in_data_dir(data_dir_from(args)),
        recording=args.speech,
    )
    with assemble(plan) as app:
        player = Autoplayer(app, take_screenshot)
        script = player.play(rules, ("Ada", "Ben") if names is None else names, args.games)
        app.run(until=lambda: stop.received or next(script, True) is True)


def _monitor_for(args: argparse.Namespace, screen: ScreenSettings) -> "tuple[Monitor, bool]":
    """Where to draw, and whether that is out of anyone's sight."""
    from pigtable.app.monitor import Monitor
    from pigtable.screen.display import DEFAULT_SIZE, DisplayError, Screen, probe_driver

    if args.screenshots:
        args.screenshots.mkdir(parents=True, exist_ok=True)
    if not args.headless:
        try:
            probe_driver()
        except DisplayError:
            print("pigtable: There is no display, so the demo plays in the terminal.", file=sys.stderr)
        else:
            return Monitor.real(screen), False
    size = screen.size or DEFAULT_SIZE
    return Monitor((lambda: Screen.offscreen(size)) if args.screenshots else None), True
