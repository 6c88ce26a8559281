"""The saved games, for reading only. It takes no lock, so it works beside a running table."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from pigtable.store.errors import StoreError
from pigtable.store.folder import FILE_NAME, read
from pigtable.store.labels import Words
from pigtable.store.reader import MARATHON, StoreReader
from pigtable.store.records import Marathon, SavedGame
from pigtable.store.reports import Unreplayable
from pigtable.store.rows import Contents


class Archive(StoreReader):
    """The games as they were when it was opened. Failures are StoreError."""

    def __init__(self, data_dir: Path, words: Words | None = None) -> None:
        self.words = words or self.words
        self._path = data_dir / FILE_NAME
        self._skipped: list[str] = []
        self._source = read(data_dir)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    @property
    def warnings(self) -> list[str]:
        """Whatever was damaged and had to be passed over."""
        return [*filter(None, [self._source.warning]), *self._skipped]

    def game_ids(self) -> list[int]:
        """Oldest first."""
        return [number for number in self._contents.games if self._row(number)]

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
        keys = [key for key, each in self._all(MARATHON).items() if marathon and each["id"] == marathon.id]
        finished = [
            n for n, body in self._games() if body["result"] and (not keys or body["marathon"] in keys)
        ]
        if not finished:
            raise StoreError(f"No finished game is stored in {self._path.parent}.")
        return self.game(finished[-1])

    def marathons(self) -> list[Marathon]:
        """Oldest first, the finished ones too."""
        return [self._marathon(key) for key in self._marathons()]

    @property
    def _contents(self) -> Contents:
        return self._source.contents
