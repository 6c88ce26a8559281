"""What `play`, `demo` and `calibrate` share: their flags, their choice of hardware and their output."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pigtable.cli.output import print_json
from pigtable.config import values
from pigtable.hardware.board import is_raspberry_pi
from pigtable.hardware.source import Source, open_camera, parse_source

if TYPE_CHECKING:
    from pigtable.app.clock import Clock
    from pigtable.app.reports import MoveReport
    from pigtable.config.settings import Config, ScreenSettings
    from pigtable.hardware.feed import CameraFeed


def add_hardware_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sim", action="store_true", help="mock buttons and, with no --camera, a simulated tray"
    )
    parser.add_argument("--camera", metavar="SOURCE", help="auto, pi, usb:N, a stream, a video file, or none")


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


def source_from(args: argparse.Namespace, config: "Config") -> Source | None:
    """The camera to use. None is the simulated one."""
    if args.camera is not None:
        return parse_source(args.camera)
    unnamed = config.camera.kind == "auto"
    return None if args.sim or (unnamed and not is_raspberry_pi()) else config.camera


def feed_for(source: Source | None, config: "Config") -> "Callable[[Clock], CameraFeed] | None":
    from pigtable.app.devices import SimulatedFeed
    from pigtable.hardware.feed import CameraFeed
    from pigtable.hardware.webcam import ask_permission

    if source is None:
        return SimulatedFeed
    if source.kind == "none":
        return None
    if source.kind == "file":
        # A camera may be plugged in later, but a file that cannot be played is a mistake.
        open_camera(source).close()
    if source.kind in ("auto", "usb"):
        ask_permission(source.index)
    return lambda _: CameraFeed(partial(open_camera, source, config.capture, paced=True))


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
