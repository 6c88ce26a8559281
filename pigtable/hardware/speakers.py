"""The sound cards that the table can play through. ALSA's own default on a Pi is the headphone jack."""

import os
import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pigtable.hardware.connectors import connected_screens

AUTO = "auto"
_ALSA = Path("/proc/asound")
_SOUND_SERVERS = ("pulse/native", "pipewire-0")
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (\S+) - (.*)", re.MULTILINE)


class Socket(StrEnum):
    """Best first: what someone fitted on purpose, then the TV, then a jack that may well be empty."""

    USB = "usb"
    OTHER = "other"
    HDMI = "hdmi"
    HEADPHONES = "headphones"


@dataclass(frozen=True)
class SoundOutput:
    id: str
    """ALSA's name for the card, which is the same after a restart."""
    socket: Socket
    name: str

    @property
    def device(self) -> str:
        # Not hw: or plughw:, which lack the conversion that a Pi's HDMI needs.
        return f"sysdefault:CARD={self.id}"

    def answers_to(self, choice: str) -> bool:
        return choice in (self.id, self.socket)


def sound_outputs() -> list[SoundOutput]:
    """Best first. Empty on a desktop, whose own settings choose, and where there is no ALSA."""
    if _desktop_has_the_cards():
        return []
    try:
        cards = _CARD.findall((_ALSA / "cards").read_text(errors="replace"))
    except OSError:
        return []
    screens = {screen.name for screen in connected_screens()}
    outputs = []
    for number, card, driver, name in cards:
        if hdmi := re.fullmatch(r"vc4hdmi(\d?)", card):
            port = int(hdmi[1] or 0)
            if f"HDMI-A-{port + 1}" in screens:
                outputs.append(SoundOutput(card, Socket.HDMI, f"HDMI {port}"))
        # A webcam's microphone is a card too, with nothing to play through.
        elif any(_ALSA.glob(f"card{number}/pcm*p")):
            usual = Socket.HEADPHONES if card == "Headphones" else Socket.OTHER
            outputs.append(SoundOutput(card, Socket.USB if driver == "USB-Audio" else usual, name.strip()))
    return sorted(outputs, key=lambda output: list(Socket).index(output.socket))


def _desktop_has_the_cards() -> bool:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return bool(folder) and any(os.access(f"{folder}/{server}", os.F_OK) for server in _SOUND_SERVERS)
