"""Checks of the pins, the display and the sound."""

import contextlib
import ctypes.util
import time
from pathlib import Path

from pigtable.config.settings import Config
from pigtable.doctor.finding import Finding, Status, from_fault
from pigtable.hardware import board
from pigtable.hardware.connectors import connected_screens
from pigtable.hardware.quiet import muffled_stderr
from pigtable.hardware.speakers import AUTO, Socket
from pigtable.hardware.wiring import Wiring, describe_pin
from pigtable.match.settings import TableSettings, chosen
from pigtable.store.archive import Archive
from pigtable.store.errors import StoreError

_LISTENING_SECONDS = 1.5


def check_gpio(wiring: Wiring) -> Finding:
    from pigtable.hardware.gpio import GpioPanel

    on_pi = board.is_raspberry_pi()
    with contextlib.closing(GpioPanel(wiring, mock=not on_pi)) as panel:
        if panel.problem:
            return from_fault(Status.FAILED, panel.problem)
    if not on_pi:
        return Finding(Status.OK, "mock pins, as this is not a Pi; the keys H and N press them")
    used = [f"{name} on {describe_pin(part.pin)}" for name, part in vars(wiring).items() if part.pin]
    return Finding(Status.OK, ", ".join(used))


def check_display() -> Finding:
    import pygame

    from pigtable.screen.display import DisplayError, probe_driver

    try:
        with muffled_stderr():
            driver = probe_driver()
            width, height = pygame.display.get_desktop_sizes()[0]
    except DisplayError as error:
        return Finding(Status.FAILED, from_fault(Status.FAILED, error).detail, _display_cure())
    finally:
        pygame.display.quit()
    if driver in ("dummy", "offscreen"):
        status = Status.FAILED if board.is_raspberry_pi() else Status.WARNING
        return Finding(status, f"SDL's {driver} driver shows nothing.", "Unset SDL_VIDEODRIVER.")
    return Finding(Status.OK, f"{driver}, {width}x{height}")


def settings_in_force(config: Config, data_dir: Path) -> TableSettings:
    """The settings that the table would start with."""
    choices = {}
    # The storage check reports games that cannot be read.
    with contextlib.suppress(StoreError), Archive(data_dir) as archive:
        choices = chosen(archive, config.table)
    return TableSettings(**{**config.table, **choices})


def check_audio(settings: TableSettings, *, aloud: bool = False) -> Finding:
    import pygame

    from pigtable.screen.sounds import Sounds

    if not (settings.sound and settings.volume):
        return Finding(Status.OK, "sound is turned off")
    sounds = Sounds(settings.volume, settings.sound_output)
    available, output = sounds.available, sounds.in_use
    if available and aloud:
        sounds.test()
        time.sleep(_LISTENING_SECONDS)
    pygame.mixer.quit()
    if not available:
        cure = "Use a screen with speakers, a USB speaker or a buzzer, or set [sound] enabled = false."
        return Finding(Status.WARNING, "No sound device opens, so the table is silent.", cure)
    where = f"{output.name} ({output.socket})" if output else "the system's choice"
    cure = "Plug in the speaker or switch on the TV, and choose it under Settings, Speaker."
    if output and settings.sound_output != AUTO and not output.answers_to(settings.sound_output):
        return Finding(
            Status.WARNING, f"'{settings.sound_output}' does not open, so sound goes to {where}.", cure
        )
    if output and settings.sound_output == AUTO and output.socket is Socket.HEADPHONES:
        return Finding(Status.WARNING, "Only the headphone jack has sound, and it may be empty.", cure)
    return Finding(Status.OK, f"{where}, at {settings.volume}%")


def _display_cure() -> str:
    """SDL says only that its console driver is "not available", whatever the reason."""
    if not board.is_raspberry_pi():
        return "Run pigtable from a desktop, or use 'pigtable demo --headless'."
    if not connected_screens():
        return "Connect a screen by HDMI or DSI and switch it on."
    if not ctypes.util.find_library("EGL"):
        return "Run 'sudo apt install libegl1 libgles2 libgl1-mesa-dri'."
    return "Stop the desktop or the table that has the screen, and use apt's pygame, not pip's."
