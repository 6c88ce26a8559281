"""The table's journal. A change is on the disk when its call returns, or else `problem` says why not."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pigtable.rules import Game, InvalidRulesError, Origin
from pigtable.rules.names import clean_name, name_key
from pigtable.store import games
from pigtable.store.disk import NOTICE, PURGE, Disk
from pigtable.store.erasing import erase_from_logs, is_in_older_copies
from pigtable.store.errors import CannotForgetError, NameTakenError, StoreError
from pigtable.store.labels import seat_json
from pigtable.store.learned import erase_memories
from pigtable.store.pictures import ClipTies, Pictures
from pigtable.store.reader import (
    CALLED,
    CALLED_VERSION,
    CLASS,
    CLASS_IN_USE,
    GUESSES,
    GUESSES_VERSION,
    LESSON,
    MARATHON,
    NEXT_GAME,
    PLAYER,
    PREFERENCE,
    SECRET,
    TOTALS,
    StoreReader,
)
from pigtable.store.records import (
    WORK_BY_PLAYER,
    Marathon,
    NextGame,
    SavedClass,
    SavedGame,
    SavedPlayer,
    SavedSeat,
)
from pigtable.store.reports import Repaired, SaveProblem, StoreNotice, Unreplayable
from pigtable.store.rows import GONE, Contents, StoredRow, as_json, new_key
from pigtable.store.sqlite import problem_of

# These may yet be undone, so the stored totals leave them out. They catch up when as many again have begun.
_LATEST_GAMES = 20


class Store(StoreReader):
    """The saved data, for the one table that changes it. With no `data_dir`, nothing lasts.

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
        row = self._contents.get(NOTICE)
        if row and row.body != GONE and row is not self._told:
            self._notice, self._told = Repaired(**row.value), row
        return self._notice

    def retry(self) -> bool:
        """Write whatever is waiting, and claim the folder again if it was deleted. True if all is saved."""
        return self._disk.flush()

    def close(self) -> None:
        self._put()
        self._disk.close()

    # Games. The caller keeps the live one, as a SavedGame, and hands it back.

    def begin(
        self,
        game: Game,
        seats: Iterable[SavedSeat] = (),
        newcomers: Iterable[SavedPlayer] = (),
        *,
        marathon: str | None = None,
        simulated: bool = False,
    ) -> SavedGame:
        """A name without a seat is a person's. A `marathon` that is not under way starts with this game."""
        if marathon is not None and not game.players:
            raise InvalidRulesError("A marathon needs named players.")
        self._store_totals()
        known, seats = {**self.people(), **{person.id: person for person in newcomers}}, tuple(seats)
        self._disk.queue(self._seated([known[seat.key] for seat in seats if seat.key in known]))
        key = None if marathon is None else self._join_marathon(marathon)
        about = (seats, None, simulated, key, self.class_id)
        return self.save(SavedGame(self._last_number() + 1, new_key(), self._timestamp(), game, *about))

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
        """The latest game of the class in use, unless it was finished or put away."""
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

    def save_next_game(self, plan: NextGame) -> None:
        parts = {"rules": plan.rules.to_data(), "line_up": [seat_json(seat) for seat in plan.line_up]}
        others = [rules.to_data() for rules in plan.other_rules.values()]
        self._put(_entry(NEXT_GAME + self.class_id, vars(plan) | parts | {"other_rules": others}))

    def finish_marathon(self, name: str) -> Marathon:
        """Declare it done. A game of it that is still going on is played out on its own."""
        key = self._marathon_key(name)
        if key is None:
            raise StoreError(f"No marathon called {name!r} is under way.")
        self._put(_entry(MARATHON + key, self._entry(MARATHON + key) | {"finished": self._timestamp()}))
        return self._marathon(key)

    def count_called_faces(self, origin: Origin, more: Mapping[int, int]) -> None:
        """Add to `called_faces`. A negative count takes a call back."""
        faces = self.called_faces(origin)
        faces.update(dict(more.items()))
        self._put(_entry(CALLED + origin.value, {"version": CALLED_VERSION, "faces": +faces}))

    # People and classes

    def remember(self, *people: SavedPlayer, offer: bool = True) -> None:
        """Store them where the class in use can see them, and `offer` them first for a game."""
        present = self.present()
        rows = self._seated([p for p in people if offer or (p.class_id and p.id not in present)])
        self._put(*(_person(_adopted(person, self.class_id)) for person in people), *rows)

    def enrol(self, name: str) -> SavedPlayer:
        """The person of that name, new if need be."""
        self.remember(person := self.player_for(clean_name(name)))
        return self.people()[person.id]

    def update_player(self, player: SavedPlayer) -> None:
        """Raises NameTakenError if they would be the same as someone in their class, or offered with them."""
        if (old := self.player(player.id)) is None:
            raise StoreError("That player has been forgotten.")
        player = replace(player, name=player.name and clean_name(player.name))
        company = self.present(player.class_id) | (self.present("") if player.used else {})
        others = (each for each in company.values() if each.id != player.id)
        if _identity(player) != _identity(old) and _identity(player) in map(_identity, others):
            raise NameTakenError(self.words.person(player))
        self._put(_person(player))

    def merge(self, gone: SavedPlayer, kept: SavedPlayer) -> None:
        """Everything of one person's becomes another's. Where both have something, `kept` keeps theirs."""
        merged = replace(
            kept,
            preferences={**gone.preferences, **kept.preferences},
            badges={**gone.badges, **kept.badges},
            class_id=kept.class_id or gone.class_id,
            used=max(kept.used, gone.used),
        )
        # An id is random text that stands for nothing else.
        rows = (row for row in self._contents.games.values() if f'"{gone.id}"' in row.body)
        moved = [replace(row, body=row.body.replace(f'"{gone.id}"', f'"{kept.id}"')) for row in rows]
        self._put(*moved, *self._handed_over(gone.id, kept.id), _person(merged))

    def save_class(self, name: str, pupils: Iterable[str]) -> SavedClass:
        """In place of the register of any class of that name. A pupil who was on it stays who they were."""
        name, old = clean_name(name), self.class_named(name)
        key, people = old.id if old else new_key(), []
        for pupil in map(clean_name, pupils):
            known = self.player_named(pupil, key)
            person = known if known and known.name else SavedPlayer(new_key(), pupil, class_id=key)
            people.append(replace(_adopted(person, key), name=pupil))
        self._put(
            *map(_person, people), _entry(CLASS + key, {"name": name, "pupils": [p.id for p in people]})
        )
        return self.classes()[key]

    def delete_class(self, class_id: str) -> None:
        """With its lesson and its next game. Its pupils and their games stay."""
        self._put(*(StoredRow(kind + class_id, GONE) for kind in (CLASS, LESSON, NEXT_GAME)))

    def use_class(self, class_id: str) -> None:
        self._put(_entry(CLASS_IN_USE, class_id))

    def save_lesson(self, lesson: Any, *, at_once: bool = True) -> None:
        """Unless `at_once`, it waits for the next write."""
        (self._put if at_once else self._queue)(_entry(LESSON + self.class_id, lesson))

    # Settings

    def set_preference(self, key: str, value: Any) -> None:
        """`value` is anything that JSON can hold, but no name. None deletes it."""
        self._put(_entry(PREFERENCE + key, value))

    def set_right_guesses(self, key: str, right: int) -> None:
        if right != self.right_guesses(key):
            self._put(_entry(GUESSES + key, {"version": GUESSES_VERSION, "right": right}))

    def secret(self, key: str) -> Any:
        return self._entry(SECRET + key)

    def set_secret(self, key: str, value: Any) -> None:
        """As a preference, but left out of backups."""
        self._put(_entry(SECRET + key, value))

    # Erasing. Each call raises CannotForgetError if the disk refuses.

    def forget_players(self, people: Sequence[SavedPlayer]) -> None:
        """Delete their rows and their work from every file. Their seats stay, nameless."""
        self._require_disk()
        self._erase_from_files([person.name for person in people if person.name])
        self._erase_clips(lambda ties: self._may_show(ties, people))
        for person in people:
            self._queue(*self._handed_over(person.id, None))
        self._purge()

    def forget(self, name: str, class_id: str | None = None) -> bool:
        """Everyone of that name, or only one class's. False if nothing stored has it."""
        alike = (p for p in self.people().values() if name_key(p.label) == name_key(name))
        if people := [person for person in alike if class_id in (None, person.class_id)]:
            self.forget_players(people)
        elif class_id is None and self._folder and is_in_older_copies(self._folder, name):
            self._erase_from_files([name])
            self._erase_clips(lambda ties: self._may_show(ties, []))
            self._purge()
        else:
            return False
        return True

    def forget_game(self, number: int) -> bool:
        """False if there is no such game."""
        self._require_disk()
        if row := self._row(number):
            self._erase_clips(lambda ties: ties.game == number)
            self._purge(StoredRow(number, GONE))
        return bool(row)

    def forget_learning(self) -> None:
        """The faces that the camera was taught, and how often it has guessed right."""
        self._require_disk()
        try:
            if self._folder:
                erase_memories(self._folder)
        except OSError as error:
            raise CannotForgetError(problem_of(error)) from None
        self._erase_clips(lambda ties: ties.taught)
        self._put(*(StoredRow(GUESSES + key, GONE) for key in self._all(GUESSES)))
        self._require_disk()

    def forget_all(self) -> None:
        """All but the table's own preferences and its camera's set-up."""
        self.forget_learning()
        self._erase_from_files(None)
        self._purge(
            *(StoredRow(row.key, GONE) for row in self._contents if not str(row.key).startswith(PREFERENCE))
        )

    def _handed_over(self, gone: str, heir: str | None) -> Iterator[StoredRow]:
        """The entries once someone's row is deleted, and what it owns has gone to an `heir` or to nobody."""

        def rekeyed(by_id: dict[str, Any]) -> dict[str, Any]:
            to = heir if heir not in by_id else None
            return {new: value for key, value in by_id.items() if (new := to if key == gone else key)}

        yield StoredRow(PLAYER + gone, GONE)
        for key, entry in self._all(CLASS).items():
            yield _entry(CLASS + key, entry | {"pupils": list(rekeyed(dict.fromkeys(entry["pupils"])))})
        for key, entry in self._all(LESSON).items():
            yield _entry(LESSON + key, entry | {part: rekeyed(entry[part]) for part in WORK_BY_PLAYER})
        for key, entry in self._all(NEXT_GAME).items():
            seats = [s for s in entry["line_up"] if heir or gone not in s.values()]
            seats = [{field: heir if value == gone else value for field, value in s.items()} for s in seats]
            line_up = list({SavedSeat("", **seat).key: seat for seat in seats}.values())
            yield _entry(
                NEXT_GAME + key, entry | {"line_up": line_up, "head_starts": rekeyed(entry["head_starts"])}
            )

    def _require_disk(self) -> None:
        if not self.retry() and self.problem:
            raise CannotForgetError(self.problem)

    def _erase_from_files(self, names: Sequence[str] | None) -> None:
        """Some names from the log, or else the log and the pictures. Once a row has gone, so has its name."""
        try:
            if self._folder:
                erase_from_logs(self._folder, names)
            if self._folder and names is None:
                Pictures(self._folder).erase()
        except OSError as error:
            raise CannotForgetError(problem_of(error)) from None

    def _erase_clips(self, which: Callable[[ClipTies], bool]) -> None:
        try:
            if self._folder:
                Pictures(self._folder).erase_clips(which)
        except OSError as error:
            raise CannotForgetError(problem_of(error)) from None

    def _may_show(self, clip: ClipTies, people: Sequence[SavedPlayer]) -> bool:
        """Whether one of them sat in the clip's game. If that is unknown, anyone may have."""
        saved = self._replay(row) if clip.game is not None and (row := self._row(clip.game)) else None
        if saved is None or saved.key != clip.game_key:
            return True
        return any(seat.player == each.id for seat in saved.seats for each in people)

    def _purge(self, *changes: StoredRow) -> None:
        self._queue(*changes, _entry(PURGE, True))
        self._require_disk()
        self._store_totals()

    # Rows

    @property
    def _contents(self) -> Contents:
        return self._disk.contents

    def _store_totals(self) -> None:
        """Now and then, and at once if those that are stored no longer hold."""
        through = self._last_number() - _LATEST_GAMES
        if not self.problem and through - self._stored_totals()[0] >= _LATEST_GAMES:
            fingerprint, totals = self._contents.fingerprint(through), vars(self._totals(up_to=through))
            self._queue(_entry(TOTALS, {"through": through, "fingerprint": fingerprint, "totals": totals}))
            self._disk.flush()

    def _last_number(self) -> int:
        return next(reversed(self._contents.games), 0)

    def _latest_row(self) -> StoredRow | None:
        mark = as_json({"class": self.class_id}).strip("{}")
        return next((row for row in reversed(self._contents.games.values()) if mark in row.body), None)

    def _read_game(self, number: int) -> SavedGame | None:
        row = self._row(number)
        saved = self._replay(row) if row else None
        if row and not saved:
            self._notice = Unreplayable(number)
        return saved

    def _number(self, saved: SavedGame) -> int:
        return self._disk.renumbered.get(saved.key, saved.id)

    def _store(self, saved: SavedGame, *, resumable: bool) -> SavedGame:
        marathon = self._entry(f"{MARATHON}{saved.marathon_key}")
        if marathon and marathon["finished"]:
            stored = self._row(self._number(saved))
            counted = stored and stored.value["result"] and saved.game.state.over
            marathon = marathon if counted else None
        seats = games.seat_everyone(saved.game, saved.seats, self._encoder.seated_moves(saved))
        saved = replace(
            saved,
            id=self._number(saved),
            seats=tuple(
                seat if seat.player or seat.strategy else replace(seat, player=self.enrol(seat.name).id)
                for seat in seats
            ),
            marathon=marathon["name"] if marathon else None,
            marathon_key=saved.marathon_key if marathon else None,
        )
        self._put(self._encoder.encode(saved, resumable=resumable))
        return replace(saved, id=self._number(saved))

    def _seated(self, people: Sequence[SavedPlayer]) -> list[StoredRow]:
        """Their rows, once they have sat down: in a class as its own, or else as the latest to be offered."""
        if self.class_id:
            return [_person(_adopted(person, self.class_id)) for person in people]
        latest = max((person.used for person in self.people().values()), default=0)
        return [
            _person(replace(person, used=used)) for used, person in enumerate(reversed(people), latest + 1)
        ]

    def _queue(self, *changes: StoredRow) -> bool:
        """False if they change nothing."""
        pairs = ((row, self._contents.get(key)) for key, row in {row.key: row for row in changes}.items())
        fresh = [row for row, old in pairs if not old or (old.body, old.packed) != (row.body, row.packed)]
        if fresh:
            self._disk.queue(fresh)
        return bool(fresh)

    def _put(self, *changes: StoredRow) -> None:
        if self._told and self._contents.get(NOTICE) == self._told:
            changes = (*changes, StoredRow(NOTICE, GONE))
        if self._queue(*changes):
            self._disk.flush()

    def _timestamp(self) -> str:
        now = self._now()
        return (now if now.tzinfo else now.astimezone()).isoformat(timespec="seconds")

    def _join_marathon(self, name: str) -> str:
        if (key := self._marathon_key(name)) is None:
            key, number = (
                new_key(),
                max((entry["id"] for entry in self._all(MARATHON).values()), default=0) + 1,
            )
            about = {"id": number, "name": clean_name(name), "started": self._timestamp(), "finished": None}
            self._queue(_entry(MARATHON + key, about | {"class": self.class_id}))
        return key


def _entry(key: str, value: Any) -> StoredRow:
    return StoredRow(key, as_json(value))


def _person(person: SavedPlayer) -> StoredRow:
    return _entry(PLAYER + person.id, {k: v for k, v in vars(person).items() if k not in ("id", "label")})


def _adopted(person: SavedPlayer, class_id: str) -> SavedPlayer:
    """Someone with no class joins this one, and is still offered outside it."""
    return (
        person
        if person.class_id or not class_id
        else replace(person, class_id=class_id, used=person.used or 1)
    )


def _identity(person: SavedPlayer) -> tuple[object, object]:
    return (name_key(person.name), None) if person.name else (None, person.number or person.animal)
