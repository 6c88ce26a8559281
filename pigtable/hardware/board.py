"""The computer itself: whether it is a Raspberry Pi, and switching it off."""

import subprocess
from pathlib import Path

from pigtable.errors import PigtableError

_MODEL_FILE = Path("/proc/device-tree/model")
_CPU_FILE = Path("/proc/cpuinfo")


class PowerError(PigtableError):
    """The computer will not shut down."""


def board_model() -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4". None on anything but a Pi."""
    for file in (_MODEL_FILE, _CPU_FILE):
        try:
            text = file.read_text(errors="replace")
        except OSError:
            continue
        if (start := text.find("Raspberry Pi")) >= 0:
            return text[start:].splitlines()[0].strip("\0 ")
    return None


def is_raspberry_pi() -> bool:
    return board_model() is not None


def power_off() -> None:
    """Ask systemd to shut the Pi down; SIGTERM follows. Any other computer is left running."""
    if not is_raspberry_pi():
        raise PowerError("Only a Raspberry Pi is shut down from the menu.")
    command = ["systemctl", "--no-ask-password", "--no-wall", "poweroff"]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        raise PowerError("Cannot shut down: systemctl does not answer. Run 'sudo poweroff'.") from None
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0].rstrip(".") or "systemctl refused"
        raise PowerError(f"Cannot shut down: {reason}. Run the installer again to allow it.")
