"""Run the table: real hardware on a Raspberry Pi, simulated anywhere else.

With --players a game starts at once. Otherwise the last game carries on, or the menu opens.
A first start with no flags asks for the language, the camera and who plays.

Keys: H is Hold, N is Next, U undoes, Esc opens the menu, F11 fills the screen and Ctrl+Q quits.
With the simulated tray, Space throws and 1 to 6 throw that face, one key for each die.
"""

import argparse
import random
import sys
from functools import partial
from typing import TYPE_CHECKING

from pigtable.app.stopping import RestartError, StopSignals
from pigtable.cli import caller_flags, demo, phone_flags, table_flags
from pigtable.cli.language_flags import add_voice_flags, language_from, overrides_from
from pigtable.cli.output import add_json_flag
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.settings_flags import (
    add_settings_flags,
    cache_dir_from,
    config_from,
    data_dir_from,
    settings_file_from,
)
from pigtable.config.settings import Config
from pigtable.config.table_settings import SIMULATED
from pigtable.doctor.libraries import require
from pigtable.errors import PigtableError
from pigtable.hardware.memory import load_picture_formats, release_library_pages, share_one_heap
from pigtable.hardware.service import ServiceNotifier

if TYPE_CHECKING:
    from pigtable.app.loop import App
    from pigtable.app.monitor import Monitor

EXAMPLE = "pigtable play --sim --players Ada,Ben"
# These say where the table is, and nothing of what it is to do.
_PLACE_FLAGS = ("config", "data_dir", "size", "fullscreen")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    table_flags.add_hardware_flags(parser)
    table_flags.add_screen_flags(parser)
    phone_flags.add_web_flag(parser)
    caller_flags.add_caller_flags(parser)
    add_voice_flags(parser)
    add_rule_flags(parser)
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    share_one_heap()
    with StopSignals() as stop:
        status = _serve(args, stop) if ServiceNotifier().supervised else _play(args, stop)
        return status or stop.exit_status


def _serve(args: argparse.Namespace, stop: StopSignals) -> int:
    """As a service, show what is wrong and keep trying: exiting would only leave a black screen."""
    from pigtable.app.clock import RealClock
    from pigtable.app.error_page import show_error
    from pigtable.app.monitor import Monitor
    from pigtable.messages.language import set_language
    from pigtable.panel.view import Message, View

    settings, said = table_flags.screen_from(args, _usable_config(args)), ""
    monitor = Monitor.real(settings)
    # A Pi takes a while to start. And once it has drawn, most of the graphics driver's code can go.
    monitor.draw(View(Message("pigtable")), RealClock().now())
    release_library_pages()
    while not stop.received:
        config = _usable_config(args)
        set_language(language_from(args, config))
        if settings != (settings := table_flags.screen_from(args, config)):
            monitor.close()
            monitor = Monitor.real(settings)
        try:
            return _play(args, stop, monitor)
        except RestartError:
            raise
        except PigtableError as error:
            if said != (said := str(error)):
                print(f"pigtable: {error}", file=sys.stderr)
            show_error(error, monitor, RealClock(), lambda: stop.received)
    return 0


def _usable_config(args: argparse.Namespace) -> Config:
    """The defaults while the settings file has a mistake, so that the mistake can be shown."""
    try:
        return config_from(args)
    except PigtableError:
        return Config()


def _play(args: argparse.Namespace, stop: StopSignals, monitor: "Monitor | None" = None) -> int:
    config = phone_flags.with_web(config_from(args), args)
    rules = rules_from(args)
    players = players_from(args, rules)
    calling = caller_flags.calling_from(args, players)
    source, mock_pins = table_flags.named_source(args, config), table_flags.mock_pins_from(args)
    require("numpy", "cv2", "pygame")
    release_library_pages()

    from pigtable.app.assembly import Plan, assemble
    from pigtable.app.monitor import Monitor
    from pigtable.screen.display import DisplayError, probe_driver
    from pigtable.screen.sounds import Sounds
    from pigtable.voice.library import VoiceLibrary

    plan = Plan(
        table_flags.feed_for(source, config, data_dir_from(args)),
        mock_pins,
        partial(table_flags.print_move, as_json=args.json),
        monitor=monitor or Monitor.real(table_flags.screen_from(args, config)),
        sounds=Sounds(),
        config=config,
        rules=rules,
        data_dir=data_dir_from(args),
        cache_dir=cache_dir_from(args),
        seed=random.randrange(1 << 30),
        rules_asked_for=any(
            getattr(args, name, None) is not None for name in ("variant", *rules.option_values)
        ),
        overrides=overrides_from(args),
        settings_file=settings_file_from(args),
        voices=VoiceLibrary.in_data_dir(data_dir_from(args)),
        camera=SIMULATED if source is None else str(source),
        camera_asked_for=table_flags.camera_asked_for(args),
        welcomes=_says_nothing(args, config),
    )
    # With neither buttons nor a camera, a table that has no screen cannot be played at all.
    if mock_pins and not args.web and (source is None or source.kind == "none"):
        try:
            probe_driver()
        except DisplayError:
            if source is not None or calling:
                raise
            print("pigtable: There is no display, so here is the demo in the terminal.", file=sys.stderr)
            demo.play_in_terminal(args, stop)
            return 0
    load_picture_formats()
    # Again, for the libraries that the table's own modules have loaded.
    release_library_pages()
    with assemble(plan) as app:
        if calling:
            caller_flags.begin_calling(app.match, calling)
        elif players is not None:
            app.panel.start(rules, players, in_class=args.saved_class)
        else:
            app.match.resume()
        phone_flags.invite(app, args)
        app.run(until=lambda: stop.received or _played_out(app))
        if stop.received or not app.restored:
            # The table has already said that the recording was cut short.
            return int(_played_out(app) and app.camera is not None and app.camera.feed.problem is not None)
        # The restored table carries on with its own game, where the host's page will look for it.
        args.named, args.web = None, (config.phones.address, app.phones.port) if args.web else None
    return _play(args, stop, monitor)


def _says_nothing(args: argparse.Namespace, config: Config) -> bool:
    """Whether no flag says what to do, and the settings file neither names a camera nor serves phones."""
    add_arguments(parser := argparse.ArgumentParser())
    usual = vars(parser.parse_args([]))
    flagged = any(getattr(args, name) != value for name, value in usual.items() if name not in _PLACE_FLAGS)
    return not (flagged or config.camera.kind != "auto" or config.table.get("phones"))


def _played_out(app: "App") -> bool:
    """Whether the recording has been scored, with nobody there to play on by button."""
    return bool(app.camera and app.camera.finished and app.unattended and not app.phones.links)
