"""The saved games, for reading only. It takes no lock, so it works beside a running table."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self, TypeVar

from pigtable.rules import Origin
from pigtable.rules.throws import Face
from pigtable.store import database, queries, schema
from pigtable.store.backups import Backups
from pigtable.store.errors import DamagedDataError, StoreError
from pigtable.store.records import Marathon, PlayerRecord, SavedGame

T = TypeVar("T")


class Archive:
    """`warnings` lists whatever was damaged and had to be passed over."""

    def __init__(self, data_dir: Path) -> None:
        self.warnings: list[str] = []
        self._path = data_dir / database.FILE_NAME
        try:
            self._db = database.up_to_date(self._open())
        except (OSError, sqlite3.Error) as error:
            raise self._unreadable(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def game_ids(self) -> list[int]:
        """Oldest first."""
        return self._read(queries.game_ids)

    def games(self, last: int | None = None) -> Iterator[SavedGame]:
        """All of them, or the `last` few. Oldest first, replayed one at a time."""
        for game_id in self.game_ids()[-(last or 0) :]:
            if saved := self._replay(game_id):
                yield saved
            else:
                self.warnings.append(str(queries.unreadable(game_id)))

    def game(self, game_id: int) -> SavedGame:
        if game_id not in self.game_ids():
            raise StoreError(f"There is no saved game {game_id}. 'pigtable history' lists them.")
        if saved := self._replay(game_id):
            return saved
        raise queries.unreadable(game_id)

    def last_finished(self, marathon: Marathon | None = None) -> SavedGame:
        """The latest game with a result: of all, or of one marathon."""
        game_id = self._read(lambda db: queries.last_finished(db, marathon.id if marathon else None))
        if game_id is None:
            raise StoreError(f"No finished game is stored in {self._path.parent}.")
        return self.game(game_id)

    def marathons(self) -> list[Marathon]:
        return [series.summary() for series in self._read(lambda db: queries.marathons(db, open_only=False))]

    def face_counts(self, player: str | None = None) -> dict[Origin, Counter[Face]]:
        """How often each face (or pig's position) was thrown, by origin; by everyone, or by one player."""
        return self._read(lambda db: queries.face_counts(db, player))

    def player_records(self, *, simulated: bool = False) -> list[PlayerRecord]:
        """Most wins first, over either the real games or the simulated ones."""
        return self._read(lambda db: queries.player_records(db, simulated))

    def _replay(self, game_id: int) -> SavedGame | None:
        return self._read(lambda db: queries.game(db, game_id))

    def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with self._db:
                self._db.execute("BEGIN")
                return query(self._db)
        except (sqlite3.Error, ValueError) as error:
            raise self._unreadable(error) from None

    def _unreadable(self, error: Exception) -> StoreError:
        return StoreError(f"Cannot read the saved games in {self._path}: {error}.")

    def _open(self) -> sqlite3.Connection:
        damaged = False
        try:
            if self._path.exists():
                db = database.for_reading(self._path, check=True)
                if schema.version_of(db):
                    return db
                db.close()
        except (sqlite3.Error, StoreError, ValueError) as error:
            if not database.is_damage(error):
                raise
            damaged = True
        if backup := Backups(self._path.parent).last_good():
            self.warnings.append(f"{self._path} is damaged or missing. This is its last good backup.")
            return database.for_reading(backup, check=False)
        if damaged:
            raise DamagedDataError(
                f"{self._path} is damaged, and has no backup. 'pigtable play' will set it aside."
            )
        return database.in_memory()
