"""Reading format 1, where a player was a name and a robot was known by its name.

It has no checksums. A game is sound if it replays to the result that was stored beside it.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from pigtable.rules import Game, Rules, RulesError
from pigtable.rules.moves import move_from_json
from pigtable.rules.names import clean_name, name_key
from pigtable.store import games
from pigtable.store.labels import seat_json
from pigtable.store.reader import MARATHON, PLAYER, PREFERENCE
from pigtable.store.records import SavedGame, SavedSeat
from pigtable.store.rows import StoredRow, as_json
from pigtable.store.sqlite import FAULTS, readable

# As the first release had them.
_ROBOTS = {"shy bot": "cautious", "calm bot": "hold-at-20", "bold bot": "hold-at-25", "wise bot": "optimal"}
_ANIMALS = ("pig", "cow", "sheep", "hen", "duck", "frog", "cat", "dog", "rabbit", "fox", "bear", "owl")
_UNREADABLE = (*FAULTS, RulesError, TypeError, ValueError, AttributeError)


class Format1:
    """Give it the database and then its backups, newest first. The first sound copy of each thing is kept."""

    def __init__(self) -> None:
        self.was_damaged = False
        self._done: set[int] = set()
        self._seen: set[int] = set()
        self._unproven: dict[int, StoredRow] = {}
        self._doubtful: dict[int, StoredRow] = {}  # they replay, but to another result
        self._ids: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        self._animals: dict[str, str] = {}
        self._listed: dict[str, tuple[str, int]] = {}
        self._has_list = False
        self._entries: dict[str, Any] = {}

    @property
    def lost(self) -> int:
        return len(self._seen - self._done - set(self._doubtful | self._unproven))

    def games(self, db: sqlite3.Connection, *, live: bool) -> Iterator[StoredRow]:
        self._read_entries(db)
        intact = False
        with suppress(*FAULTS):
            intact = db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
        for columns in readable(db, "games", "id"):
            if (number := columns[0]) in self._done or not isinstance(number, int):
                continue
            try:
                row, agrees = self._convert(db, columns)
            except _UNREADABLE:
                if any("variant" in str(column) or "animals" in str(column) for column in columns):
                    self._seen.add(number)
                    self.was_damaged = True
                continue
            # With no result to go by, a game in a broken file may have lost moves: the longest copy is kept.
            if agrees and (row.value["result"] or intact):
                self._done.add(number)
                self.was_damaged |= not live
                yield max(row, self._unproven.get(number, row), key=_length)
            elif agrees:
                self._unproven[number] = max(self._unproven.get(number, row), row, key=_length)
            else:
                self._doubtful.setdefault(number, row)

    def remainder(self) -> Iterator[StoredRow]:
        """The games that no copy has a better version of, and the entries."""
        unsure = self._doubtful | self._unproven
        yield from (row for number, row in unsure.items() if number not in self._done)
        for key, (name, used) in self._listed.items():
            self._ids.setdefault(key, f"listed{used}-{len(self._ids)}")
            self._spellings[key] = name
        favourites = self._entries.pop(f"{PREFERENCE}animals", None)
        self._animals |= _animals_in(favourites)
        self._entries.pop(f"{PREFERENCE}last_game", None)
        for key, player_id in self._ids.items():
            player: dict[str, Any] = {
                "name": self._spellings[key],
                "animal": self._animals.get(key),
                "preferences": {},
            }
            self._entries[PLAYER + player_id] = player | {
                "badges": {},
                "used": self._listed.get(key, ("", 0))[1],
            }
        yield from (StoredRow(key, as_json(note)) for key, note in self._entries.items())

    def _read_entries(self, db: sqlite3.Connection) -> None:
        for number, name, started, finished in _rows(db, "marathons", "id", int, str, str, str | None):
            note = {"id": number, "name": name, "started": started, "finished": finished}
            self._entries.setdefault(MARATHON + _marathon_key(number), note)
        for key, text in _rows(db, "preferences", "key", str, str):
            with suppress(ValueError):
                self._entries.setdefault(PREFERENCE + key, json.loads(text))
        # If the database's own list can be read, a name that only a backup has was taken off on purpose.
        if not self._has_list:
            for _, name, used in _rows(db, "names", "key", str, str, int):
                with suppress(RulesError):
                    self._listed.setdefault(name_key(name), (clean_name(name), used))
            with suppress(*FAULTS):
                self._has_list = db.execute("SELECT count(*) FROM names").fetchone()[0] == len(self._listed)

    def _convert(self, db: sqlite3.Connection, columns: Any) -> tuple[StoredRow, bool]:
        number, started, rules, players, roll_off, computers, details, marathon, simulated, resumable = (
            columns
        )
        texts = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (number,)).fetchall()
        moves = map(move_from_json, json.loads(f"[{','.join(text for (text,) in texts)}]"))
        game = Game(Rules.from_data(json.loads(rules)), json.loads(players), roll_off=bool(roll_off))
        game = game.play(*moves)
        stored = None
        with suppress(*FAULTS):
            query = "SELECT player, score, won, turns FROM results WHERE game = ? ORDER BY seat"
            stored = db.execute(query, (number,)).fetchall()
        results = [result[:4] for result in games.final_results(game)] if game.state.over else []
        robots, details = dict(json.loads(computers)), dict(json.loads(details))
        animals = _animals_in(details.pop("animals", None))
        started = datetime.fromisoformat(started).isoformat()
        seats = tuple(
            self._seat(seat.name, f"game{number}seat{place}", robots, animals)
            for place, seat in enumerate(games.seat_everyone(game, ()))
        )
        series = None if marathon is None else _marathon_key(marathon)
        saved = SavedGame(number, f"{number}@{started}", started, game, seats, None, bool(simulated), series)
        row = games.Encoder().encode(saved, resumable=bool(resumable))
        # As in format 2, which the upgrade expects, a seat that is not a person's has its name.
        named = [seat_json(seat) | ({} if seat.player else {"name": seat.name}) for seat in seats]
        return replace(row, body=as_json(row.value | {"seats": named})), stored == results

    def _seat(self, name: str, new_id: str, robots: dict[str, str], animals: dict[str, str]) -> SavedSeat:
        key = name_key(name)
        animal = animals.get(key)
        if strategy := robots.get(name) or _ROBOTS.get(key):
            return SavedSeat(name, animal=animal, strategy=str(strategy))
        if key in _ANIMALS or key.removeprefix("seat ").isdigit():
            return SavedSeat(name, animal=animal)
        self._spellings[key] = name
        if animal:
            self._animals[key] = animal
        return SavedSeat(name, self._ids.setdefault(key, new_id), animal)


def _rows(db: sqlite3.Connection, table: str, key: str, *kinds: Any) -> list[Any]:
    found = readable(db, table, key)
    return [row for row in found if len(row) == len(kinds) and all(map(isinstance, row, kinds))]


def _length(row: StoredRow) -> int:
    return len(row.moves)


def _marathon_key(number: int) -> str:
    return f"marathon{number}."


def _animals_in(stored: object) -> dict[str, str]:
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {name_key(name): animal for name, animal in pairs if animal in (*_ANIMALS, "robot")}
