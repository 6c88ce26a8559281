"""The table's journal. A change is on the disk when its call returns, or else `problem` says why not."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pigtable.files import write_atomically
from pigtable.rules import Game, InvalidRulesError
from pigtable.rules.names import clean_name, name_key
from pigtable.store import database, games
from pigtable.store.disk import NOTICE, PURGE, Disk
from pigtable.store.erasing import Eraser, erase_from_logs, is_in_older_copies
from pigtable.store.errors import CannotForgetError, NameTakenError, StoreError
from pigtable.store.learned import erase_memories
from pigtable.store.library import (
    CLASS,
    GUESSES,
    GUESSES_VERSION,
    MARATHON,
    PLAYER,
    PREFERENCE,
    SECRET,
    TOTALS,
    Library,
    player_note,
)
from pigtable.store.pictures import Pictures
from pigtable.store.records import Marathon, SavedGame, SavedPlayer, SavedSeat
from pigtable.store.reports import Repaired, SaveProblem, StoreNotice, Unreplayable
from pigtable.store.rows import GONE, Contents, StoredRow, as_json, new_key
from pigtable.store.sqlite import problem_of

# These may yet be undone, so the stored totals leave them out. They catch up when as many again have begun.
_LATEST_GAMES = 20


class Store(Library):
    """The caller keeps the live game, as a SavedGame, and hands it back. With no `data_dir`, nothing lasts.

    Opening raises AlreadyRunningError or NewerDataError. After that no fault of the disk raises: what could
    not be written waits in memory, where every read finds it, and goes out with the next change or `retry`.
    `on_long_work` is called before an upgrade, a repair or an erasure, which may take minutes.
    """

    def __init__(
        self,
        data_dir: Path | None = None,
        now: Callable[[], datetime] = datetime.now,
        *,
        on_long_work: Callable[[], None] = lambda: None,
    ) -> None:
        self._folder, self._now = data_dir, now
        self._disk = Disk(data_dir, on_long_work)
        self._encoder = games.Encoder()
        self._notice: StoreNotice | None = None
        self._told: StoredRow | None = None
        self._store_totals()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def disk(self) -> Disk:
        """The rows and their files, for a backup or a restore."""
        return self._disk

    @property
    def problem(self) -> SaveProblem | None:
        """Why play is not being saved, for as long as it is not."""
        return self._disk.problem

    @property
    def notice(self) -> StoreNotice | None:
        """What was done about damaged data. A repair is reported at each start until this has been read."""
        row = self._notes.get(NOTICE)
        if row and row.body != GONE and row is not self._told:
            self._notice, self._told = Repaired(**row.value), row
        return self._notice

    def retry(self) -> bool:
        """Write whatever is waiting, and claim the folder again if it was deleted. True if all is saved."""
        return self._disk.flush()

    def close(self) -> None:
        self._put()
        self._disk.close()

    # Games

    def begin(
        self,
        game: Game,
        seats: Iterable[SavedSeat] = (),
        *,
        marathon: str | None = None,
        simulated: bool = False,
        details: Mapping[str, Any] | None = None,
    ) -> SavedGame:
        """A name without a seat is a guest. A `marathon` that is not under way starts with this game."""
        if marathon is not None and not game.players:
            raise InvalidRulesError("A marathon needs named players.")
        self._store_totals()
        key, changes = (None, []) if marathon is None else self._join_marathon(marathon)
        number = self._last_number() + 1
        saved = SavedGame(number, new_key(), self._timestamp(), game, tuple(seats), None, simulated)
        people = (self.player(seat.player) for seat in saved.seats if seat.player)
        self._disk.queue([*changes, *self._to_front([person for person in people if person])])
        return self.save(replace(saved, details=dict(details or {}), marathon_key=key))

    def save(self, saved: SavedGame) -> SavedGame:
        """Store the game as it now is, after a move, an undo, a correction or a change of seats."""
        return self._store(saved, resumable=True)

    def put_away(self, saved: SavedGame) -> None:
        """It is never resumed, and stays in the history."""
        self._store(saved, resumable=False)

    def discard(self, saved: SavedGame) -> None:
        """Take back a game begun by mistake, so that the one before it is the latest again."""
        self._put(StoredRow(self._number(saved), GONE))

    def resume(self) -> SavedGame | None:
        """The latest game, unless it was finished or put away."""
        row = self._latest_row()
        return self._read_game(int(row.key)) if row and row.value["resumable"] else None

    def latest(self) -> SavedGame | None:
        row = self._latest_row()
        return self._read_game(int(row.key)) if row else None

    def reread(self, saved: SavedGame) -> SavedGame:
        """The game as it is stored, under its players' present names."""
        found = self._read_game(self._number(saved))
        if found is None:
            raise StoreError(f"Game {saved.id} is no longer stored.")
        return found

    # Marathons

    def marathons(self) -> list[Marathon]:
        """Those under way, newest first."""
        return [self._marathon(key) for key in reversed(self._marathon_keys()) if self._is_under_way(key)]

    def marathon(self, name: str) -> Marathon | None:
        key = self._under_way(name)
        return self._marathon(key) if key else None

    def finish_marathon(self, name: str) -> Marathon:
        """Declare it done. A game of it that is still going on is played out on its own."""
        key = self._under_way(name)
        if key is None:
            raise StoreError(f"No marathon called {name!r} is under way.")
        self._put(_note(MARATHON + key, self._note(MARATHON + key) | {"finished": self._timestamp()}))
        return self._marathon(key)

    # Players, classes and settings

    def enrol(self, name: str, animal: str | None = None) -> SavedPlayer:
        """The player of that name, new if need be, and now the first of `players`."""
        player = self.player_named(clean_name(name)) or SavedPlayer(new_key(), clean_name(name))
        player = replace(player, animal=animal or player.animal)
        self._put(*self._to_front([player]))
        return player

    def update_player(self, player: SavedPlayer) -> SavedPlayer:
        """A new name shows in all their games and classes. Raises NameTakenError."""
        player, old = replace(player, name=clean_name(player.name)), self._note(PLAYER + player.id)
        if old is None:
            raise StoreError("That player has been forgotten.")
        renamed = name_key(player.name) != name_key(old["name"])
        if renamed and self.player_named(player.name):
            raise NameTakenError(player.name)
        changes = [_note(PLAYER + player.id, player_note(player, old["used"]))]
        for key, note in self._all(CLASS).items() if renamed else ():
            pupils = [player.name if name_key(n) == name_key(old["name"]) else n for n in note["pupils"]]
            changes.append(_note(CLASS + key, note | {"pupils": pupils}))
        self._put(*changes)
        return player

    def save_class(self, name: str, pupils: Iterable[str]) -> None:
        """In place of any class of that name."""
        note = {"name": clean_name(name), "pupils": [clean_name(pupil) for pupil in pupils]}
        self._put(_note(CLASS + next(iter(self._keys_named(CLASS, name)), new_key()), note))

    def delete_class(self, name: str) -> bool:
        keys = self._keys_named(CLASS, name)
        self._put(*(StoredRow(CLASS + key, GONE) for key in keys))
        return bool(keys)

    def set_preference(self, key: str, value: Any) -> None:
        """`value` is anything that JSON can hold. None deletes it."""
        self._put(_note(PREFERENCE + key, value))

    def set_right_guesses(self, key: str, right: int) -> None:
        if right != self.right_guesses(key):
            self._put(_note(GUESSES + key, {"version": GUESSES_VERSION, "right": right}))

    def secret(self, key: str, default: Any = None) -> Any:
        value = self._note(SECRET + key)
        return default if value is None else value

    def set_secret(self, key: str, value: Any) -> None:
        """As a preference, but left out of `export`."""
        self._put(_note(SECRET + key, value))

    def exporter(self) -> Callable[[Path], None]:
        """Quickly copies all but the secrets. Any thread may call what it returns, to write it."""
        kept = Contents(row for row in self._contents if not str(row.key).startswith(SECRET))
        return lambda path: write_atomically(path, database.image(kept), private=True)

    # Erasing. Each call raises CannotForgetError if the disk refuses.

    def forget(self, name: str) -> bool:
        """Erase the name from every file. Their seats stay, nameless. False if nothing stored had it."""
        name = clean_name(name)
        self._require_disk()
        ids = self._keys_named(PLAYER, name)
        spellings = {each for each in self.known_names() if name_key(each) == name_key(name)}
        if not spellings and not (self._folder and is_in_older_copies(self._folder, name)):
            return False
        eraser, stand_in = Eraser(spellings or [name], ids), new_key()
        changes = [StoredRow(PLAYER + key, GONE) for key in ids]
        for kind in (PLAYER, MARATHON, CLASS, PREFERENCE, SECRET):
            for key, note in self._all(kind).items():
                if key not in ids and (clean := eraser.note(kind, note)) != note:
                    changes.append(_note(kind + key, clean))
        altered = self._over_games(
            lambda bodies: {n: clean for n, body in bodies if (clean := eraser.game(body, stand_in)) != body}
        )
        changes += [replace(row, body=as_json(body)) for n, body in altered.items() if (row := self._row(n))]
        self._erase(changes, name)
        return True

    def forget_game(self, number: int) -> bool:
        """False if there is no such game."""
        self._require_disk()
        row = self._row(number)
        if row:
            self._erase([StoredRow(number, GONE)], None)
        return bool(row)

    def forget_learning(self) -> None:
        """The faces that the camera was taught, and how often it has guessed right."""
        self._require_disk()
        try:
            if self._folder:
                erase_memories(self._folder)
        except OSError as error:
            raise CannotForgetError(problem_of(error)) from None
        for key in self._all(GUESSES):
            self._put(StoredRow(GUESSES + key, GONE))
        self._require_disk()

    def forget_all(self) -> None:
        """All but the table's own preferences and its camera's set-up."""
        self.forget_learning()
        numbers = self._over_games(lambda bodies: [number for number, _ in bodies])
        changes = [StoredRow(number, GONE) for number in numbers]
        changes += [StoredRow(key, GONE) for key in self._notes if not key.startswith(PREFERENCE)]
        if names := self.known_names():
            eraser = Eraser(names, self._all(PLAYER))
            changes += [_note(PREFERENCE + k, eraser.value(v)) for k, v in self._all(PREFERENCE).items()]
        self._erase(changes, "")

    def known_names(self) -> set[str]:
        """Every name that could be forgotten: players', guests', robots' and pupils'."""
        guests = self._over_games(
            lambda bodies: {seat["name"] for _, body in bodies for seat in body["seats"] if "name" in seat}
        )
        return guests.union(self._names().values(), *self.classes().values())

    def _require_disk(self) -> None:
        if not self.retry() and self.problem:
            raise CannotForgetError(self.problem)

    def _erase(self, changes: list[StoredRow], logged: str | None) -> None:
        """The logs come first: once the database has let go of a name, nothing could find it in them."""
        try:
            if self._folder and logged is not None:
                erase_from_logs(self._folder, logged)
            if self._folder and logged == "":
                Pictures(self._folder).erase()
        except OSError as error:
            raise CannotForgetError(problem_of(error)) from None
        self._disk.queue([*changes, StoredRow(TOTALS, GONE), _note(PURGE, True)])
        self._require_disk()
        self._store_totals()

    @property
    def _contents(self) -> Contents:
        return self._disk.contents

    def _store_totals(self) -> None:
        """Now and then, and at once if those that are stored no longer hold."""
        through = self._last_number() - _LATEST_GAMES
        if not self.problem and through - self._stored_totals()[0] >= _LATEST_GAMES:
            fingerprint, totals = self._contents.fingerprint(through), vars(self._totals(up_to=through))
            self._disk.queue(
                [_note(TOTALS, {"through": through, "fingerprint": fingerprint, "totals": totals})]
            )
            self._disk.flush()

    def _last_number(self) -> int:
        return next(reversed(self._contents.games), 0)

    def _latest_row(self) -> StoredRow | None:
        return next((row for row in reversed(self._contents.games.values()) if row.body != GONE), None)

    def _read_game(self, number: int) -> SavedGame | None:
        row = self._row(number)
        saved = self._replay(row) if row else None
        if row and not saved:
            self._notice = Unreplayable(number)
        return saved

    def _number(self, saved: SavedGame) -> int:
        return self._disk.renumbered.get(saved.key, saved.id)

    def _store(self, saved: SavedGame, *, resumable: bool) -> SavedGame:
        marathon = self._note(f"{MARATHON}{saved.marathon_key}")
        if marathon and marathon["finished"]:
            stored = self._row(self._number(saved))
            counted = stored and stored.value["result"] and saved.game.state.over
            marathon = marathon if counted else None
        saved = replace(
            saved,
            id=self._number(saved),
            seats=games.seat_everyone(saved.game, saved.seats, self._encoder.seated_moves(saved)),
            marathon=marathon["name"] if marathon else None,
            marathon_key=saved.marathon_key if marathon else None,
        )
        strangers = [
            SavedPlayer(seat.player, seat.name, seat.animal)
            for seat in saved.seats
            if seat.player and not seat.forgotten and PLAYER + seat.player not in self._notes
        ]
        self._put(*self._to_front(strangers), self._encoder.encode(saved, resumable=resumable))
        return replace(saved, id=self._number(saved))

    def _put(self, *changes: StoredRow) -> None:
        if self._told and self._notes.get(NOTICE) == self._told:
            changes = (*changes, StoredRow(NOTICE, GONE))
        if changes:
            self._disk.queue(changes)
            self._disk.flush()

    def _to_front(self, players: list[SavedPlayer]) -> list[StoredRow]:
        if not players:
            return []
        latest = max((note["used"] for note in self._all(PLAYER).values()), default=0)
        ranked = enumerate(reversed(players), latest + 1)
        return [_note(PLAYER + player.id, player_note(player, used)) for used, player in ranked]

    def _timestamp(self) -> str:
        now = self._now()
        return (now if now.tzinfo else now.astimezone()).isoformat(timespec="seconds")

    def _is_under_way(self, key: str) -> bool:
        return not self._note(MARATHON + key)["finished"]

    def _under_way(self, name: str) -> str | None:
        return next(filter(self._is_under_way, self._keys_named(MARATHON, name)), None)

    def _join_marathon(self, name: str) -> tuple[str, list[StoredRow]]:
        if key := self._under_way(name):
            return key, []
        number = max((note["id"] for note in self._all(MARATHON).values()), default=0) + 1
        note = {"id": number, "name": clean_name(name), "started": self._timestamp(), "finished": None}
        key = new_key()
        return key, [_note(MARATHON + key, note)]


def _note(key: str, value: Any) -> StoredRow:
    return StoredRow(key, as_json(value))
