"""The table's journal. A change is on the disk when its call returns, or else `problem` says why not."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pigtable.rules import Game, InvalidRulesError, Origin
from pigtable.rules.names import clean_name, name_key
from pigtable.rules.throws import Face
from pigtable.store import queries, writes
from pigtable.store.disk import Disk
from pigtable.store.errors import StoreError
from pigtable.store.records import Marathon, PlayerRecord, SavedGame
from pigtable.store.writes import Entry, Series


class Store:
    """Holds one game at a time. With no `data_dir` it keeps everything in memory.

    Opening raises AlreadyRunningError or NewerDataError. After that no fault of the disk raises: what could
    not be written waits in memory, and goes out with the next change or `retry`.
    """

    def __init__(self, data_dir: Path | None = None, now: Callable[[], datetime] = datetime.now) -> None:
        self._disk = Disk(data_dir)
        self._generation = self._disk.generation
        self._now = now
        self._current: Entry | None = None
        self._unsaved: list[Entry] = []
        self._unsaved_series: list[Series] = []
        self._unsaved_names: dict[str, str | None] = {}
        self._unsaved_preferences: dict[str, str] = {}
        self._preferences = self._disk.read(queries.preferences)
        self._series = self._disk.read(lambda db: queries.marathons(db, open_only=True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def problem(self) -> str | None:
        """Why play is not being saved, for as long as it is not."""
        return self._disk.problem

    @property
    def notice(self) -> str | None:
        """What was done about damaged data, if anything was."""
        return self._disk.notice

    @property
    def current(self) -> SavedGame | None:
        return self._current.saved if self._current else None

    def retry(self) -> bool:
        """Try again to write whatever is waiting. True if everything is saved."""
        return self._flush() if self.problem else True

    def close(self) -> None:
        self.retry()
        self._disk.close()

    def begin(
        self,
        game: Game,
        *,
        computers: Mapping[str, str] | None = None,
        details: Mapping[str, Any] | None = None,
        marathon: str | None = None,
        simulated: bool = False,
    ) -> bool:
        """Make `game` the current one. A `marathon` that is not under way starts with it."""
        series = self._join_marathon(marathon, game) if marathon is not None else None
        saved = SavedGame(None, self._timestamp(), game, {}, {}, series.name if series else None, simulated)
        self._current = Entry(saved, series)
        return self.save(game, computers=computers, details=details)

    def save(
        self,
        game: Game,
        *,
        computers: Mapping[str, str] | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> bool:
        """Store the current game as it now is, after a move, an undo or a correction. True if it is saved."""
        entry = self._current
        if entry is None:
            raise StoreError("No game has been begun or resumed.")
        entry.saved = replace(
            entry.saved,
            game=game,
            computers=entry.saved.computers if computers is None else dict(computers),
            details=entry.saved.details if details is None else dict(details),
        )
        if entry.series and game.state.over:
            entry.series.finals[entry.key] = game.state.scores
        elif entry.series:
            entry.series.finals.pop(entry.key, None)
        stored = self._flush(entry)
        if stored and game.state.over:
            self._disk.back_up_soon()
        return stored

    def resume(self) -> SavedGame | None:
        """Make the last game the current one again, unless it was finished or put away."""
        if self._current:
            return None if self._current.saved.game.state.over else self._current.saved
        game_id, saved = self._disk.read(queries.game_to_resume)
        if game_id is None or self._unsaved:
            return None
        if saved is None:
            self._disk.notice = str(queries.unreadable(game_id))
            return None
        series = self._find_series(saved.marathon) if saved.marathon else None
        self._current = Entry(saved, series, game_id, written=saved.game, generation=self._disk.generation)
        return saved

    def put_away(self) -> None:
        """Leave the current game for good. It stays in the history."""
        if entry := self._current:
            entry.resumable, self._current = False, None
            self._flush(entry)

    def marathons(self) -> list[Marathon]:
        """Those under way, newest first."""
        return [series.summary() for series in reversed(self._series)]

    def marathon(self, name: str) -> Marathon | None:
        series = self._find_series(name)
        return series.summary() if series else None

    def finish_marathon(self, name: str) -> Marathon:
        """Declare it done. A game of it that is still going on is played out on its own."""
        series = self._find_series(name)
        if series is None:
            raise StoreError(f"No marathon called {name!r} is under way.")
        series.finished = self._timestamp()
        self._series.remove(series)
        self._unsaved_series.append(series)
        entry = self._current
        if entry and entry.series is series and not entry.saved.game.state.over:
            entry.series, entry.saved = None, replace(entry.saved, marathon=None)
        self._flush(entry)
        return series.summary()

    def names(self) -> list[str]:
        """Remembered names, the most recently used first."""
        waiting = [name for name in reversed(self._unsaved_names.values()) if name]
        stored = [
            name for name in self._disk.read(queries.names) if name_key(name) not in self._unsaved_names
        ]
        return (waiting + stored)[: writes.REMEMBERED_NAMES]

    def remember_names(self, names: Iterable[str]) -> None:
        for name in reversed([clean_name(name) for name in names]):
            self._unsaved_names.pop(name_key(name), None)
            self._unsaved_names[name_key(name)] = name
        self._flush()

    def forget_name(self, name: str) -> None:
        self._unsaved_names[name_key(clean_name(name))] = None
        self._flush()

    def preference(self, key: str, default: Any = None) -> Any:
        return self._preferences.get(key, default)

    def set_preference(self, key: str, value: Any) -> None:
        """`value` is anything that JSON can hold."""
        self._unsaved_preferences[key] = writes.as_json(value)
        self._preferences[key] = value
        self._flush()

    def face_counts(self, player: str | None = None) -> dict[Origin, Counter[Face]]:
        """As `Archive.face_counts`."""
        return self._disk.read(lambda db: queries.face_counts(db, player))

    def player_records(self, *, simulated: bool = False) -> list[PlayerRecord]:
        """As `Archive.player_records`."""
        return self._disk.read(lambda db: queries.player_records(db, simulated))

    def _timestamp(self) -> str:
        now = self._now()
        return (now if now.tzinfo else now.astimezone()).isoformat(timespec="seconds")

    def _find_series(self, name: str) -> Series | None:
        return next((series for series in self._series if name_key(series.name) == name_key(name)), None)

    def _join_marathon(self, name: str, game: Game) -> Series:
        if not game.players:
            raise InvalidRulesError("A marathon needs named players.")
        series = self._find_series(name)
        if series is None:
            series = Series(None, clean_name(name), self._timestamp())
            self._series.append(series)
        return series

    def _flush(self, changed: Entry | None = None) -> bool:
        if changed and changed not in self._unsaved:
            self._unsaved.append(changed)
        ids = self._disk.write(self._write_unsaved)
        if ids is None:
            return False
        for item, number in ids.items():
            if isinstance(item, Series):
                item.id = number
            else:
                item.saved = replace(item.saved, id=number)
                item.written, item.generation = item.saved.game, self._disk.generation
        self._generation = self._disk.generation
        self._unsaved, self._unsaved_series = [], []
        self._unsaved_names, self._unsaved_preferences = {}, {}
        return True

    def _write_unsaved(self, db: sqlite3.Connection) -> dict[Series | Entry, int]:
        """The ids are only returned: they mean nothing unless the transaction commits."""
        entries, marathons, preferences = self._unsaved, self._unsaved_series, self._unsaved_preferences
        # A file that has been opened anew may be a backup, which lacks some of what is held here.
        if self._generation != self._disk.generation:
            entries = list(dict.fromkeys([*entries, *filter(None, [self._current])]))
            marathons = sorted([*marathons, *self._series], key=lambda series: series.id is None)
            preferences = {key: writes.as_json(value) for key, value in self._preferences.items()}
        ids: dict[Series | Entry, int] = {}
        for series in [*marathons, *(entry.series for entry in entries)]:
            if series and series not in ids:
                ids[series] = writes.write_series(db, series)
        for entry in entries:
            marathon_id = ids[entry.series] if entry.series else None
            ids[entry] = writes.write_game(db, entry, marathon_id, self._disk.generation)
        writes.write_names(db, self._unsaved_names)
        db.executemany("REPLACE INTO preferences VALUES (?, ?)", preferences.items())
        return ids
