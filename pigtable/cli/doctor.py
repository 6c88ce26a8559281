"""Check the camera and its view, buttons, screen, sound, storage and libraries, and give each cure.

The exit status is 1 if a check failed. A warning means that the table plays with something missing.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.settings_flags import add_settings_flags, config_from, data_dir_from
from pigtable.cli.table_flags import remembered_source
from pigtable.config.settings import Config, ConfigError
from pigtable.doctor import devices, libraries, system
from pigtable.doctor.buttons import ButtonTest
from pigtable.doctor.camera import CameraChecks
from pigtable.doctor.finding import Finding, Status
from pigtable.errors import PigtableError
from pigtable.hardware import board
from pigtable.hardware.panel import Button
from pigtable.hardware.source import parse_source

EXAMPLE = "pigtable doctor --buttons"

_Check = tuple[str, Callable[[], Finding]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--buttons", action="store_true", help="also ask you to press each button")
    parser.add_argument("--sound", action="store_true", help="also play a test sound")
    parser.add_argument("--camera", metavar="SOURCE", help="check pi, usb:N, a stream, a file or none")
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.buttons and not board.is_raspberry_pi():
        raise PigtableError("--buttons tests a Raspberry Pi's pins. Here the keys H and N are the buttons.")
    failed = False
    for name, check in _checks(args):
        try:
            finding = check()
        except Exception as error:  # One broken part must not hide the state of the rest.
            finding = Finding(Status.FAILED, f"{type(error).__name__}: {error}", libraries.REINSTALL)
        failed |= finding.status is Status.FAILED
        if args.json:
            print_json({"check": name, **asdict(finding)})
        else:
            print(f"{finding.status:<8} {name:<12} {finding.detail}", flush=True)
            if finding.cure:
                print(f"{'':<21} Cure: {finding.cure}", flush=True)
    return int(failed)


def _checks(args: argparse.Namespace) -> Iterator[_Check]:
    try:
        config = config_from(args)
    except ConfigError:
        config = Config()
    data_dir = data_dir_from(args)
    named = None if args.camera is None else parse_source(args.camera)
    camera = CameraChecks(config, data_dir, lambda: named or remembered_source(args, config) or config.camera)
    yield "computer", system.check_computer
    yield "settings", partial(system.check_settings, args.config)
    yield "libraries", system.check_libraries
    yield "reader", partial(system.check_reader, data_dir)
    yield "storage", partial(system.check_storage, data_dir)
    yield "camera", camera.camera
    yield "view", camera.view
    yield "gpio", partial(devices.check_gpio, config.wiring)
    yield "display", devices.check_display
    yield (
        "audio",
        lambda: devices.check_audio(devices.settings_in_force(config, data_dir), aloud=args.sound),
    )
    if board.is_raspberry_pi():
        yield "shutdown", system.check_shutdown
    if args.buttons:
        yield from _button_checks(config)


def _button_checks(config: Config) -> Iterator[_Check]:
    from pigtable.hardware.gpio import GpioPanel

    with closing(GpioPanel(config.wiring, mock=False)) as panel:
        test = ButtonTest(panel, config.wiring)
        for button in Button:
            print(f"Press and release {button.value.title()}, on {test.where(button)}.", file=sys.stderr)
            yield f"{button.value}-button", partial(test.run, button)
