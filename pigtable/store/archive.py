"""The saved games, for reading only. It takes no lock, so it works beside a running table."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from pigtable.store import database, rows
from pigtable.store.errors import DamagedDataError, StoreError
from pigtable.store.library import MARATHON, Bodies, Library, bodies_of
from pigtable.store.reading import ReadOnly
from pigtable.store.records import Marathon, SavedGame
from pigtable.store.reports import Unreplayable
from pigtable.store.rows import StoredRow

T = TypeVar("T")


class Archive(Library):
    """The games as they were when it was opened. Failures are StoreError."""

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / database.FILE_NAME
        self._skipped: list[str] = []
        try:
            self._source = ReadOnly(data_dir)
        except StoreError:
            raise
        except database.FAULTS as error:
            raise self._unreadable(error) from None
        repaired = self._source.repaired
        if repaired and repaired.set_aside and not (repaired.games or repaired.complete):
            self._source.close()
            raise DamagedDataError(
                f"{self._path} is damaged, and has no backup. 'pigtable play' will set it aside."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._source.close()

    @property
    def warnings(self) -> list[str]:
        """Whatever was damaged and had to be passed over."""
        if repaired := self._source.repaired:
            state = "damaged" if repaired.set_aside else "missing"
            return [
                f"{self._path} is {state}, so its backups were read too. {repaired.outcome}",
                *self._skipped,
            ]
        return self._skipped

    def game_ids(self) -> list[int]:
        """Oldest first."""
        return self._over_games(lambda bodies: [number for number, _ in bodies])

    def games(self, last: int | None = None) -> Iterator[SavedGame]:
        """All of them, or the `last` few. Oldest first, replayed one at a time."""
        return self.games_numbered(self.game_ids()[-(last or 0) :])

    def games_numbered(self, numbers: Iterable[int]) -> Iterator[SavedGame]:
        for number in numbers:
            if (row := self._row(number)) and (saved := self._replay(row)):
                yield saved
            else:
                self._skipped.append(str(Unreplayable(number)))

    def game(self, number: int) -> SavedGame:
        row = self._row(number)
        if row is None:
            raise StoreError(f"There is no saved game {number}. 'pigtable history' lists them.")
        if saved := self._replay(row):
            return saved
        raise StoreError(str(Unreplayable(number)))

    def last_finished(self, marathon: Marathon | None = None) -> SavedGame:
        """The latest game with a result: of all, or of one marathon."""
        keys = [key for key, note in self._all(MARATHON).items() if marathon and note["id"] == marathon.id]
        finished = self._over_games(
            lambda bodies: [
                n for n, body in bodies if body["result"] and (not keys or body["marathon"] in keys)
            ]
        )
        if not finished:
            raise StoreError(f"No finished game is stored in {self._path.parent}.")
        return self.game(finished[-1])

    def marathons(self) -> list[Marathon]:
        """Oldest first, the finished ones too."""
        return [self._marathon(key) for key in self._marathon_keys()]

    @cached_property
    def _notes(self) -> Mapping[str, StoredRow]:
        return self._read(rows.notes)

    def _over_games(self, fold: Callable[[Bodies], T], containing: str = "", after: int = 0) -> T:
        return self._read(lambda db: fold(bodies_of(rows.scan_games(db, containing, after))))

    def _fingerprint(self, through: int) -> int | None:
        return self._read(lambda db: rows.fingerprint(db, through))

    def _row(self, number: int) -> StoredRow | None:
        row = self._read(lambda db: rows.get(db, number)) if 0 < number < 2**62 else None
        return row if row and row.body != rows.GONE else None

    def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return self._source.read(query)
        except database.FAULTS as error:
            raise self._unreadable(error) from None

    def _unreadable(self, error: BaseException) -> StoreError:
        cause = getattr(error, "strerror", None) or error
        return StoreError(f"Cannot read the saved games in {self._path}: {cause}. Check who owns the folder.")
