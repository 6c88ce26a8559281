"""Which value each setting has: the one chosen at the table, or the settings file's, whichever came later."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pigtable.config.table_settings import SETTINGS
from pigtable.config.table_settings import TableSettings as TableSettings
from pigtable.match.refusals import Objection, RefusedError
from pigtable.store.journal import Store
from pigtable.store.reader import StoreReader

# Preferences that hold what the settings file said when it was last obeyed. Comparing values needs no
# clock, which a Pi does not keep.
_FILE_SETTINGS, _FILE_RULES = "file_settings", "file_rules"
# True from a table's first start until someone has answered or skipped the welcome.
_WELCOME = "welcome_due"


def choose(store: Store, settings: TableSettings, name: str, value: Any) -> TableSettings:
    """Store a choice that was made at the table, and return the settings with it. Raises RefusedError."""
    if not _is_valid(name, value):
        raise RefusedError(Objection.BAD_SETTING, name)
    store.set_preference(name, value)
    return replace(settings, **{name: value})


def chosen(store: StoreReader, in_file: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The choices made at the table, by name. Given what is `in_file`, less those edited there since."""
    edited = () if in_file is None else _edited(store, in_file)
    saved = {name: store.preference(name) for name in SETTINGS if name not in edited}
    return {name: value for name, value in saved.items() if _is_valid(name, value)}


def follow_file(store: Store, in_file: Mapping[str, Any]) -> None:
    """Drop each choice whose line in the settings file has been added, changed or deleted since."""
    for name in _edited(store, in_file):
        store.set_preference(name, None)
    _note(store, _FILE_SETTINGS, in_file)


def file_has_new_rules(store: Store, in_file: Mapping[str, Any]) -> bool:
    """Whether the file's rules were edited after the last game began, and so come before that game's."""
    if store.preference(_FILE_RULES) is None:
        note_file_rules(store, in_file)
    return bool(store.preference(_FILE_RULES) != in_file)


def note_file_rules(store: Store, in_file: Mapping[str, Any]) -> None:
    """Call it when a game begins."""
    _note(store, _FILE_RULES, in_file)


def welcome_is_due(store: StoreReader) -> bool:
    return bool(store.preference(_WELCOME))


def set_welcome_due(store: Store, due: bool) -> None:
    if due != welcome_is_due(store):
        store.set_preference(_WELCOME, due or None)


def _edited(store: StoreReader, in_file: Mapping[str, Any]) -> list[str]:
    """With no record of the file, as after an upgrade, nothing counts as edited."""
    before = store.preference(_FILE_SETTINGS)
    if not isinstance(before, dict):
        return []
    return [name for name in SETTINGS if before.get(name) != in_file.get(name)]


def _note(store: Store, key: str, in_file: Mapping[str, Any]) -> None:
    if store.preference(key) != in_file:
        store.set_preference(key, dict(in_file))


def _is_valid(name: str, value: object) -> bool:
    return name in SETTINGS and SETTINGS[name].accepts(value)
