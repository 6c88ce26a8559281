"""What a settings file says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pigtable.errors import PigtableError
from pigtable.hardware.capture import Capture
from pigtable.hardware.source import Source
from pigtable.hardware.wiring import Wiring
from pigtable.rules import Rules


class ConfigError(PigtableError):
    """The settings file cannot be used. The text names the file, the line and the cure."""


@dataclass(frozen=True)
class ScreenSettings:
    size: tuple[int, int] | None = None
    """None: the whole screen, or a window of the usual size."""
    fullscreen: bool | None = None
    """None: full screen on a Pi, a window elsewhere."""
    rotation: int = 0
    """Degrees clockwise, when the window opens. The menu can turn the picture in it."""


@dataclass(frozen=True)
class PhoneSettings:
    """Where the server for phones listens."""

    address: str = "0.0.0.0"
    port: int = 8080


@dataclass(frozen=True)
class Config:
    """A settings file, read and checked."""

    wiring: Wiring = field(default_factory=Wiring)
    camera: Source = field(default_factory=lambda: Source("auto"))
    capture: Capture = field(default_factory=Capture)
    screen: ScreenSettings = ScreenSettings()
    phones: PhoneSettings = PhoneSettings()
    table: Mapping[str, Any] = field(default_factory=dict)
    """The fields of `TableSettings` that the file gives. Its `language` may be "auto"."""
    game: Mapping[str, Any] = field(default_factory=dict)
    """The fields of `Rules` that the file gives."""

    def rules(self) -> Rules:
        """The file's rules. Pig's default, such as `target = 100` in older files, binds no other game."""
        usual = Rules().option_values
        return Rules(**{name: value for name, value in self.game.items() if value != usual.get(name)})
