"""The settings that are changed at the table, and so are shared by every client."""

from collections.abc import Container
from dataclasses import asdict, dataclass, replace
from typing import Any

from pigtable.config.settings import VOICE_LEVELS
from pigtable.match.refusals import Objection, RefusedError
from pigtable.store.library import Library

_CHOICES: dict[str, Container[Any]] = {"volume": range(101), "voice": VOICE_LEVELS}


@dataclass(frozen=True)
class TableSettings:
    sound: bool = True
    coach: bool = False
    wait_after_bust: bool = False
    sum_first: bool = False
    robots_throw: bool = True
    roll_off: bool = True
    volume: int = 80
    sound_output: str = "auto"
    language: str = "en"
    phones: bool = False
    voice: str = "short"
    read_aloud: bool = False
    large_print: bool = False

    def changed(self, name: str, value: Any) -> "TableSettings":
        if not self._accepts(name, value):
            raise RefusedError(Objection.BAD_SETTING, name)
        return replace(self, **{name: value})

    def as_left_in(self, store: Library) -> "TableSettings":
        """These defaults, but for what someone has set at the table."""
        saved = {name: store.preference(name) for name in asdict(self)}
        return replace(self, **{name: value for name, value in saved.items() if self._accepts(name, value)})

    def _accepts(self, name: str, value: Any) -> bool:
        now = asdict(self)
        return name in now and type(value) is type(now[name]) and value in _CHOICES.get(name, [value])
