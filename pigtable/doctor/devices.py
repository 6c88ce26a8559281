"""Checks of the camera, the pins, the display and the sound."""

import contextlib
import ctypes.util
import os
from collections.abc import Iterator
from pathlib import Path

from pigtable.config.settings import Config
from pigtable.doctor.finding import Finding, Status, from_fault
from pigtable.hardware import board
from pigtable.hardware.source import open_camera
from pigtable.hardware.wiring import Wiring, describe_pin

_DRM = Path("/sys/class/drm")
_FRAMES = 20
_SLOWEST_FPS = 9
_DARKEST = 20


def check_camera(config: Config) -> Finding:
    from pigtable.hardware.camera import CameraError, CameraFault

    if config.camera.kind == "none":
        return Finding(Status.OK, "none is wanted; rolls are entered by button")
    try:
        with contextlib.closing(open_camera(config.camera, config.capture)) as camera:
            frames = [frame for _ in range(_FRAMES) if (frame := camera.read())]
    except CameraError as error:
        # A laptop with no webcam still has the simulated table.
        optional = config.camera.kind == "auto" and error.fault is CameraFault.ABSENT
        return from_fault(
            Status.WARNING if optional and not board.is_raspberry_pi() else Status.FAILED, error
        )
    height, width = frames[-1].image.shape[:2]
    # The first frames come while the camera is still finding its exposure.
    settled = frames[len(frames) // 2 :]
    fps = (len(settled) - 1) / max(settled[-1].time - settled[0].time, 0.001)
    detail = f"{camera.name}, {width}x{height}, {fps:.0f} frames a second"
    if frames[-1].image.mean() < _DARKEST:
        return Finding(Status.WARNING, f"{detail}, but nearly black.", "Uncover the lens and light the tray.")
    if fps < _SLOWEST_FPS:
        return Finding(Status.WARNING, f"{detail}: too few.", "Add light, or lower [camera] size.")
    return Finding(Status.OK, detail)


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
        with _muffled():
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


def check_audio(config: Config) -> Finding:
    import pygame

    from pigtable.screen.sounds import Sounds

    if not config.sound.enabled:
        return Finding(Status.OK, "sound is turned off in the settings")
    with _muffled():
        available = Sounds().available
        pygame.mixer.quit()
    if available:
        return Finding(Status.OK, "a sound device opens")
    cure = "Use a screen with speakers, a USB speaker or a buzzer, or set [sound] enabled = false."
    return Finding(Status.WARNING, "No sound device opens, so the table is silent.", cure)


def _display_cure() -> str:
    """SDL says only that its console driver is "not available", whatever the reason."""
    if not board.is_raspberry_pi():
        return "Run pigtable from a desktop, or use 'pigtable demo --headless'."
    if not any(status.read_text().strip() == "connected" for status in _DRM.glob("*/status")):
        return "Connect a screen by HDMI or DSI and switch it on."
    if not ctypes.util.find_library("EGL"):
        return "Run 'sudo apt install libegl1 libgles2 libgl1-mesa-dri'."
    return "Stop the desktop or the table that has the screen, and use apt's pygame, not pip's."


@contextlib.contextmanager
def _muffled() -> Iterator[None]:
    """ALSA and Mesa print pages of complaints from C, which would bury the report."""
    kept = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
