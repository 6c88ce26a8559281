"""Reading the settings file, and saying exactly what is wrong with it."""

import json
import stat
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pigtable.config import values
from pigtable.config.document import Entry, LineError, read_entries
from pigtable.config.folders import default_config_file
from pigtable.config.settings import Config, ConfigError, PhoneSettings, ScreenSettings
from pigtable.config.table_settings import SETTINGS, Setting, SettingKind
from pigtable.files import make_private
from pigtable.hardware.address import hide_address
from pigtable.hardware.capture import Capture
from pigtable.hardware.speakers import AUTO, Socket
from pigtable.hardware.wiring import BuzzerWiring, LedWiring, Wiring, describe_pin
from pigtable.resources import language_codes
from pigtable.rules import VARIANTS, InvalidRulesError
from pigtable.rules.options import SETTABLE, Kind

VERSION = 1
_LARGEST_FILE = 100_000

_LEVEL = values.one_of("low", "high")
_BUTTON = {"pin": values.pin, "active": _LEVEL, "debounce_ms": values.whole_number(0, 100)}
_OUTPUT = {"pin": values.optional("none", values.pin), "active": _LEVEL}

# What is read once, at the start. The table's own settings are added from their registry.
_FIXED: dict[str, dict[str, values.Reader]] = {
    "hold": _BUTTON,
    "next": _BUTTON,
    "led": _OUTPUT,
    "buzzer": {**_OUTPUT, "kind": values.one_of("passive", "active")},
    "camera": {
        "size": values.size,
        "fps": values.whole_number(10, 60),
        "mains_hz": values.one_of(50, 60),
    },
    "screen": {
        "size": values.optional("auto", values.size),
        "fullscreen": values.optional("auto", values.switch),
    },
    "phones": {"address": values.address, "port": values.whole_number(1, 65535)},
    "rules": {
        "variant": values.one_of(*VARIANTS),
        **{
            option.name: values.switch
            if option.kind is Kind.SWITCH
            else values.whole_number(option.choices[0], option.choices[-1])
            for option in SETTABLE
        },
    },
}


def _reader(setting: Setting) -> values.Reader:
    match setting.kind:
        case SettingKind.SWITCH:
            return values.switch
        case SettingKind.PERCENT:
            return values.whole_number(0, 100)
        case SettingKind.LANGUAGE:
            return values.one_of("auto", *language_codes())
        case SettingKind.SPEAKER:
            return values.one_of(AUTO, *map(str, Socket))
        case SettingKind.CAMERA:
            return values.camera
    return values.one_of(*setting.choices)


def _sections() -> dict[str, dict[str, values.Reader]]:
    sections = {section: dict(readers) for section, readers in _FIXED.items()}
    for setting in SETTINGS.values():
        section, key = setting.place.split(".")
        sections.setdefault(section, {})[key] = _reader(setting)
    return sections


SECTIONS = _sections()


def load_config(path: Path | None = None) -> Config:
    """Read a settings file. With no path read the platform's, which need not exist."""
    file = path or default_config_file()
    try:
        with file.open("rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        if path is None and isinstance(error, FileNotFoundError | NotADirectoryError):
            return Config()
        raise ConfigError(f"Cannot read the settings file {file}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise ConfigError(f"{file} is too large to be a settings file.")
    config = parse_config(data, file)
    # A camera may take its password in the path or the query too. The appliance's folder is closed already.
    if config.camera.address and file.parent.stat().st_mode & stat.S_IXOTH:
        make_private(file)
    return config


def parse_config(data: bytes, file: Path) -> Config:
    """The settings in a file's bytes.

    `file` names the data in errors, and a video's relative path starts from its folder.
    """
    found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
    lines: dict[tuple[str, ...], int] = {}
    try:
        # The version stands first, so a newer file is refused as that and not for its new keys.
        for entry in read_entries(data):
            if entry.names == ("version",):
                _check_version(entry)
            elif len(entry.names) > 1 or entry.names[0] not in SECTIONS or entry.value != {}:
                value = _read_setting(entry)
                section, key = entry.names
                if entry.names in lines:
                    raise LineError(entry.line, f"{key} is already set on line {lines[entry.names]}.")
                found[section][key], lines[entry.names] = value, entry.line
        config = _assemble(found, file.parent)
        _check_pins(config.wiring, lines)
        _check_rules(config, lines)
    except LineError as error:
        raise ConfigError(f"{file}, line {error.line}: {error}") from None
    return config


def _check_version(entry: Entry) -> None:
    if isinstance(entry.value, int) and entry.value > VERSION:
        raise LineError(entry.line, f"Version {entry.value} is from a newer pigtable. Upgrade pigtable.")
    if str(entry.value).strip() != str(VERSION):
        raise LineError(entry.line, f"version must be {VERSION}.")


def _read_setting(entry: Entry) -> object:
    section, key = entry.names[0], ".".join(entry.names[1:])
    if section not in SECTIONS or not key:
        raise LineError(entry.line, _misplaced(entry))
    if key not in SECTIONS[section]:
        hint = _home_of(key) or _hint(key, SECTIONS[section])
        raise LineError(entry.line, f"[{section}] has no setting '{key}'.{hint}")
    try:
        return SECTIONS[section][key](entry.value)
    except ValueError as error:
        shown = hide_address(json.dumps(entry.value, default=str, ensure_ascii=False))[:60]
        raise LineError(entry.line, f"[{section}] {key} cannot be {shown}. Use {error}") from None


def _misplaced(entry: Entry) -> str:
    name = entry.names[0]
    if name in SECTIONS:
        return f"Write [{name}] on a line of its own, with its settings below it."
    if len(entry.names) > 1 or entry.value == {}:
        return f"There is no section [{name}].{_hint(name, SECTIONS)}"
    hint = _home_of(name) or values.suggestion(name, ["version"])
    return f"'{name}' stands above the first [section].{hint}"


def _home_of(key: str) -> str:
    homes = [f"[{section}]" for section, keys in SECTIONS.items() if key in keys]
    if key == "version":
        return " It belongs at the top of the file."
    return f" It belongs under {' or '.join(homes)}." if homes else ""


def _hint(word: str, known: Iterable[str]) -> str:
    return values.suggestion(word, known) or f" Choose from {', '.join(known)}."


def _assemble(found: dict[str, dict[str, Any]], folder: Path) -> Config:
    usual = Config()
    places = {name: setting.place.split(".") for name, setting in SETTINGS.items()}
    table = {
        name: found[section].pop(key) for name, (section, key) in places.items() if key in found[section]
    }
    source = table.get("camera", usual.camera)
    if source.kind == "file":
        source = replace(source, path=folder / source.path)
    if "camera" in table:
        table["camera"] = str(table["camera"])
    return Config(
        wiring=Wiring(
            hold=replace(usual.wiring.hold, **found["hold"]),
            next=replace(usual.wiring.next, **found["next"]),
            led=LedWiring(**found["led"]),
            buzzer=BuzzerWiring(**found["buzzer"]),
        ),
        camera=source,
        capture=Capture(**found["camera"]),
        screen=ScreenSettings(**found["screen"], rotation=table.get("rotation", 0)),
        phones=PhoneSettings(**found["phones"]),
        table=table,
        game=found["rules"],
    )


def _check_rules(config: Config, lines: dict[tuple[str, ...], int]) -> None:
    """Each variant has options, and a range of targets, of its own."""
    try:
        config.rules()
    except InvalidRulesError as error:
        line = lines.get(("rules", str(error.details.get("option"))), 1)
        raise LineError(line, f"[rules] {error}") from None


def _check_pins(wiring: Wiring, lines: dict[tuple[str, ...], int]) -> None:
    owners: dict[int, str] = {}
    for name, part in vars(wiring).items():
        if part.pin in owners:
            other = owners[part.pin]
            line = max(lines.get((section, "pin"), 0) for section in (name, other))
            raise LineError(line, f"[{other}] and [{name}] are both on {describe_pin(part.pin)}. Move one.")
        if name in ("hold", "next") and part.pin in (2, 3) and part.active == "high":
            reason = f"{describe_pin(part.pin)} has a fixed pull-up, so it cannot be active high."
            raise LineError(lines[name, "pin"], f"{reason} Use another pin.")
        if part.pin is not None:
            owners[part.pin] = name
