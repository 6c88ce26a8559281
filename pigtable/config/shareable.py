"""What a bug report says of its table. Strangers read it, so it holds no name, path or address."""

import re
from collections.abc import Iterable, Mapping

from pigtable import __version__
from pigtable.config.table_settings import NO_CAMERA, PHONE, SETTINGS, SIMULATED, SettingKind, TableSettings

# What any other check found may name a folder, a stream's host or somebody's headphones.
_TOLD_IN_FULL = ("computer", "libraries", "reader", "view")
_NAMELESS = re.compile(rf"(auto|pi|usb|{PHONE}|{SIMULATED}|{NO_CAMERA})(?=$|:)")


def describe_table(settings: TableSettings, checks: Iterable[Mapping[str, object]]) -> dict[str, object]:
    """The contents of table.json. `checks` are as `doctor --json` prints them."""
    return {
        "version": __version__,
        "checks": [_check(check) for check in checks],
        "settings": {name: _setting(name, value) for name, value in vars(settings).items()},
    }


def _check(check: Mapping[str, object]) -> dict[str, object]:
    # A fault's text may quote a path.
    whole = check["check"] in _TOLD_IN_FULL and (check["status"] == "ok" or check["check"] == "view")
    return {field: check[field] for field in ("check", "status", "detail")[: 3 if whole else 2]}


def _setting(name: str, value: object) -> object:
    """Free text is told only by its kind."""
    if not isinstance(value, str) or SETTINGS[name].kind in (SettingKind.ONE_OF, SettingKind.LANGUAGE):
        return value
    return kind[0] if (kind := _NAMELESS.match(value)) else "other"
