"""The settings that can change while the table runs.

Each is declared here alone. The settings file, the table's menu and the host's page all read `SETTINGS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any, TypeVar

from pigtable.rules.phrase import N_, Phrase, pgettext, verbatim

T = TypeVar("T")

# Values of the `camera` setting, beside the keys of `hardware.discovery` and the settings file's source.
PHONE, SIMULATED, NO_CAMERA = "phone", "simulated", "none"


class SettingKind(Enum):
    SWITCH = auto()
    ONE_OF = auto()  # its `choices`
    PERCENT = auto()
    LANGUAGE = auto()
    SPEAKER = auto()
    CAMERA = auto()


@dataclass(frozen=True)
class Setting:
    """How one setting is named, shown and checked.

    `place` is its section and key in the settings file, as "sound.volume".
    """

    default: object
    place: str
    title: Phrase
    icon: str
    help: Phrase | None = None
    kind: SettingKind = SettingKind.SWITCH
    choices: Mapping[Any, Phrase] = field(default_factory=dict)
    listed: bool = True  # in the Settings menu and on the host's page

    def accepts(self, value: object) -> bool:
        """Any language, speaker or camera will do: one that is missing today may be back tomorrow."""
        allowed = range(101) if self.kind is SettingKind.PERCENT else self.choices or [value]
        return type(value) is type(self.default) and value in allowed


def _setting(default: T, *about: Any, **more: Any) -> T:
    """A dataclass field that carries its `Setting`."""
    return field(default=default, metadata={"setting": Setting(default, *about, **more)})


@dataclass(frozen=True)
class TableSettings:
    """The value of each setting, in the order of the menu."""

    sound: bool = _setting(True, "sound.enabled", N_("Sound"), "sound")
    coach: bool = _setting(False, "table.coach", N_("Coach"), "bulb", N_("Shows chances and advice"))
    sum_first: bool = _setting(False, "table.sum_first", N_("Sums practice"), "plus", N_("For everyone"))
    wait_after_bust: bool = _setting(
        False, "rules.wait_after_bust", N_("Wait after a bust"), "pause", N_("Next passes the die")
    )
    robots_throw: bool = _setting(
        True, "table.robots_throw", N_("Robots throw"), "die", N_("With their own on-screen dice")
    )
    roll_off: bool = _setting(True, "rules.roll_off", N_("Roll-off"), "die", N_("Throw to see who starts"))
    volume: int = _setting(80, "sound.volume", N_("Volume"), "sound", kind=SettingKind.PERCENT)
    sound_output: str = _setting("auto", "sound.output", N_("Speaker"), "sound", kind=SettingKind.SPEAKER)
    language: str = _setting("en", "table.language", N_("Language"), "book", kind=SettingKind.LANGUAGE)
    voice: str = _setting(
        "short",
        "voice.level",
        N_("Voice"),
        "sound",
        kind=SettingKind.ONE_OF,
        choices={
            "off": pgettext("voice", "Off"),
            "short": pgettext("voice", "Short"),
            "chatty": pgettext("voice", "Chatty"),
        },
    )
    read_aloud: bool = _setting(
        False, "voice.read_aloud", N_("Read aloud"), "book", N_("Reads every menu and page")
    )
    large_print: bool = _setting(False, "screen.large_print", N_("Large print"), "lens")
    rotation: int = _setting(
        0,
        "screen.rotation",
        N_("Turn the screen"),
        "undo",
        kind=SettingKind.ONE_OF,
        choices={degrees: verbatim(f"{degrees}°") for degrees in (0, 90, 180, 270)},
    )
    # It has a menu of its own, and a host who turned it off could not turn it on again.
    phones: bool = _setting(False, "phones.enabled", N_("Phones"), "phone", listed=False)
    # It is chosen from live pictures, in a menu of its own. A stream is named without its password.
    camera: str = _setting(
        "auto", "camera.source", N_("Camera"), "camera", kind=SettingKind.CAMERA, listed=False
    )


SETTINGS: Mapping[str, Setting] = {each.name: each.metadata["setting"] for each in fields(TableSettings)}
LISTED = {name: setting for name, setting in SETTINGS.items() if setting.listed}
