"""What `play`, `demo` and `calibrate` share: their flags, their choice of hardware and their output."""

import argparse
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pigtable.cli.output import print_json
from pigtable.cli.settings_flags import data_dir_from
from pigtable.config import values
from pigtable.config.table_settings import NO_CAMERA, PHONE, SIMULATED
from pigtable.hardware.board import is_raspberry_pi
from pigtable.hardware.source import Source, parse_source

if TYPE_CHECKING:
    from pigtable.app.feeds import OpenFeed
    from pigtable.app.reports import MoveReport
    from pigtable.config.settings import Config, ScreenSettings


def add_hardware_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sim", action="store_true", help="mock buttons and, with no --camera, a simulated tray"
    )
    parser.add_argument(
        "--camera", metavar="SOURCE", help="auto, pi, usb:N, phone, a stream, a video file, or none"
    )


def add_screen_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, metavar="WxH", help="the picture's size, such as 800x480")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen; F11 switches")


def screen_from(args: argparse.Namespace, config: "Config") -> "ScreenSettings":
    return replace(
        config.screen,
        size=args.size or config.screen.size,
        fullscreen=args.fullscreen or config.screen.fullscreen,
    )


def mock_pins_from(args: argparse.Namespace) -> bool:
    """A Pi uses its real pins unless told otherwise, and nothing else has any."""
    return args.sim or not is_raspberry_pi()


def named_source(args: argparse.Namespace, config: "Config") -> Source | None:
    """The camera that the flags name, or else the settings file. None is the simulated one."""
    if args.camera is not None:
        return parse_source(args.camera)
    return None if args.sim else _source_in_file(config)


def source_from(args: argparse.Namespace, config: "Config") -> Source | None:
    """The camera that `play` would use with these flags. None is the simulated one."""
    return named_source(args, config) if camera_asked_for(args) else remembered_source(args, config)


def camera_asked_for(args: argparse.Namespace) -> bool:
    return args.sim or args.camera is not None


def remembered_source(args: argparse.Namespace, config: "Config") -> Source | None:
    """The camera that was chosen at the table or in the settings file, whichever came later.

    None is the simulated one. Raises CameraError if a webcam of the chosen model is not plugged in.
    """
    from pigtable.hardware.discovery import is_plugged_in_kind, source_of
    from pigtable.match.settings import chosen
    from pigtable.store.archive import Archive
    from pigtable.store.errors import StoreError

    key = ""
    # Whoever needs the saved games reports their faults.
    with suppress(StoreError), Archive(data_dir_from(args)) as archive:
        key = chosen(archive, config.table).get("camera", "")
    if key in (SIMULATED, PHONE, NO_CAMERA):
        return None if key == SIMULATED else parse_source(key)
    return source_of(key) if is_plugged_in_kind(key) else _source_in_file(config)


def _source_in_file(config: "Config") -> Source | None:
    return None if config.camera.kind == "auto" and not is_raspberry_pi() else config.camera


def feed_for(source: Source | None, config: "Config", data_dir: Path | None = None) -> "OpenFeed":
    from pigtable.app import feeds

    return feeds.feed_for(source, config, data_dir)


def print_move(moved: "MoveReport", as_json: bool, extra: Mapping[str, object] | None = None) -> None:
    from pigtable.messages.updates import narrate

    try:
        if as_json:
            print_json({**moved.record, **(extra or {})})
        else:
            print(narrate(moved.update), flush=True)
    except BrokenPipeError:
        raise
    except OSError:
        # Output that goes to a full disk is lost; the game goes on.
        return


def _size(text: str) -> tuple[int, int]:
    try:
        return values.size(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} must be {error}") from None
