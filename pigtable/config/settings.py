"""Everything that the settings file can set, with its default."""

from dataclasses import dataclass, field

from pigtable.errors import PigtableError
from pigtable.hardware.capture import Capture
from pigtable.hardware.source import Source
from pigtable.hardware.wiring import Wiring
from pigtable.rules import Rules

VOICE_LEVELS = ("off", "short", "chatty")


class ConfigError(PigtableError):
    """The settings file cannot be used. The text names the file, the line and the cure."""


@dataclass(frozen=True)
class ScreenSettings:
    size: tuple[int, int] | None = None
    """None: the whole screen, or a window of the usual size."""
    fullscreen: bool | None = None
    """None: full screen on a Pi, a window elsewhere."""
    rotation: int = 0
    """Degrees clockwise."""


@dataclass(frozen=True)
class SoundSettings:
    enabled: bool = True
    volume: int = 80
    """Per cent."""
    output: str = "auto"


@dataclass(frozen=True)
class VoiceSettings:
    level: str = "short"
    read_aloud: bool = False


@dataclass(frozen=True)
class RuleSettings:
    """What a new game starts from when no flag says otherwise."""

    new_game: Rules = field(default_factory=Rules)
    roll_off: bool = True
    wait_after_bust: bool = False


@dataclass(frozen=True)
class PhoneSettings:
    enabled: bool = False
    address: str = "0.0.0.0"
    port: int = 8080
    asked_for: bool = False
    """By a flag, which comes before the table's menu."""


@dataclass(frozen=True)
class Config:
    wiring: Wiring = field(default_factory=Wiring)
    camera: Source = field(default_factory=lambda: Source("auto"))
    capture: Capture = field(default_factory=Capture)
    screen: ScreenSettings = ScreenSettings()
    sound: SoundSettings = SoundSettings()
    rules: RuleSettings = field(default_factory=RuleSettings)
    phones: PhoneSettings = PhoneSettings()
    voice: VoiceSettings = VoiceSettings()
    language: str | None = None
    """None: the system's."""
