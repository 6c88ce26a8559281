"""From a camera's name to its feed of pictures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from pigtable.app.clock import Clock
from pigtable.app.devices import SimulatedFeed
from pigtable.app.phone_feed import PhoneFeed
from pigtable.config.settings import Config
from pigtable.config.table_settings import NO_CAMERA, PHONE, SIMULATED
from pigtable.hardware import discovery, webcam
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.source import Source, open_camera, parse_source

OpenFeed: TypeAlias = Callable[[Clock], CameraFeed] | None
"""None is no camera."""


def feed_for(source: Source | None, config: Config, data_dir: Path | None = None) -> OpenFeed:
    """For a camera that a flag or the settings file names. None is the simulated tray."""
    if source is None:
        return SimulatedFeed
    if source.kind == "none":
        return None
    if source.kind == "phone":
        return lambda _: PhoneFeed(config.phones.address, config.capture, data_dir)
    if source.kind == "file":
        # A camera may be plugged in later, but a file that cannot be played is a mistake.
        open_camera(source).close()
    if source.kind in ("auto", "usb"):
        webcam.ask_permission(source.index)
    return lambda _: CameraFeed(partial(open_camera, source, config.capture, paced=True))


def chosen_feed(key: str, config: Config, data_dir: Path | None) -> OpenFeed:
    """For a value of the `camera` setting. Any that names no camera stands for the settings file's."""
    if key == SIMULATED:
        return SimulatedFeed
    if key in (PHONE, NO_CAMERA):
        return feed_for(parse_source(key), config, data_dir)
    if discovery.is_plugged_in_kind(key):
        webcam.ask_permission(0)
        return lambda _: CameraFeed(partial(discovery.open_by_key, key, config.capture))
    # With no check of a file: in play, its fault is shown and the table goes on.
    return lambda _: CameraFeed(partial(open_camera, config.camera, config.capture, paced=True))
