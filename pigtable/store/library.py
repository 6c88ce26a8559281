"""The questions that both the journal and the archive answer. Only `_replay` plays a game's moves."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, TypeVar

from pigtable.rules import Origin
from pigtable.rules.names import name_key
from pigtable.rules.pieces import Face
from pigtable.rules.totals import marathon_totals
from pigtable.store import games
from pigtable.store.games import Body
from pigtable.store.records import (
    Bests,
    GameResult,
    Marathon,
    PlayerRecord,
    SavedGame,
    SavedPlayer,
)
from pigtable.store.rows import GONE, Contents, StoredRow
from pigtable.store.totals import Totals

# A note's key is one of these, and then an id or a name.
PLAYER, MARATHON, CLASS, PREFERENCE, SECRET = "player/", "marathon/", "class/", "preference/", "secret/"
# How often running the camera has guessed right, under the name of what it guessed.
GUESSES, GUESSES_VERSION = "guesses/", 1
# The note that holds the totals of all but the latest games, so that those need not be read again.
TOTALS = "totals"

# A longer wait between the starts of two games parts one sitting from the next.
_BREAK = timedelta(hours=4)

T = TypeVar("T")
Bodies = Iterable[tuple[int, Body]]


class Library(ABC):
    @property
    @abstractmethod
    def _contents(self) -> Contents: ...

    def players(self) -> list[SavedPlayer]:
        """Those to offer for a game, the most recently seated first."""
        found = sorted(self._all(PLAYER).items(), key=lambda item: -item[1]["used"])
        return [_player(key, note) for key, note in found if note["used"]]

    def player(self, player_id: str) -> SavedPlayer | None:
        note = self._note(PLAYER + player_id)
        return _player(player_id, note) if note else None

    def player_named(self, name: str) -> SavedPlayer | None:
        keys = self._keys_named(PLAYER, name)
        return self.player(keys[0]) if keys else None

    def preference(self, key: str, default: Any = None) -> Any:
        value = self._note(PREFERENCE + key)
        return default if value is None else value

    def right_guesses(self, key: str) -> int:
        """A newer version's count may mean something else, so it is taken for none."""
        note = self._note(GUESSES + key)
        return int(note["right"]) if note and note["version"] == GUESSES_VERSION else 0

    def classes(self) -> dict[str, tuple[str, ...]]:
        """Each class's pupils, with the classes in alphabetical order."""
        notes = sorted(self._all(CLASS).values(), key=lambda note: name_key(note["name"]))
        return {note["name"]: tuple(note["pupils"]) for note in notes}

    def face_counts(self, player: str | None = None) -> dict[Origin, Counter[Face]]:
        """How often each face (or pig's position) was thrown, by origin; by everyone, or by one name."""
        return self._totals().face_counts(player, self._keys_named(PLAYER, player) if player else ())

    def player_records(self, *, simulated: bool = False) -> list[PlayerRecord]:
        """Most wins first, over either the real games or the simulated ones. Playing alone wins nothing."""
        return self._totals().player_records(simulated, self._names())

    def results(self, since: datetime | None = None) -> list[GameResult]:
        """The finished games, oldest first: all of them, or those begun at or after a time."""
        name_of, start = self._names().get, since.timestamp() if since else None
        through, older = self._stored_totals()
        return self._over_games(
            lambda bodies: [
                GameResult(number, body["started"], body["simulated"], games.results_of(body, name_of))
                for number, body in bodies
                if body["result"]
                and (start is None or datetime.fromisoformat(body["started"]).timestamp() >= start)
            ],
            after=through if start and start > older.latest_start else 0,
        )

    def sitting(self, saved: SavedGame) -> list[GameResult]:
        """The finished games that led up to this one with no long break, and itself, oldest first."""
        began, results = datetime.fromisoformat(saved.started), []
        for game in reversed(self.results(since=began - timedelta(days=1))):
            if game.id <= saved.id and game.simulated == saved.simulated:
                started = datetime.fromisoformat(game.started)
                if abs(began - started) > _BREAK:
                    break
                began = started
                results.append(game)
        return results[::-1]

    def bests(self, player_id: str, saved: SavedGame) -> Bests:
        """What there is to beat in `saved`: over the player's other finished games by the same rules."""
        return self._totals(saved).bests_of(player_id, saved.game.rules, saved.simulated)

    def best_mark(self, player_id: str, contest: str, apart_from: SavedGame | None = None) -> int | None:
        """The player's lowest mark in a contest of the rules', such as solo's fewest turns.

        With `apart_from`, that game is left out, and so are real games if it is simulated, and the reverse.
        """
        return self._totals(apart_from).best_mark(
            player_id, contest, bool(apart_from and apart_from.simulated)
        )

    def _totals(self, apart_from: SavedGame | None = None, up_to: int = 2**62) -> Totals:
        through, older = self._stored_totals()
        if through > up_to or (apart_from and apart_from.id <= through):
            through, older = 0, Totals()

        def fold(bodies: Bodies) -> Totals:
            totals = copy.deepcopy(older)
            for number, body in bodies:
                if number <= up_to and not (apart_from and body["key"] == apart_from.key):
                    totals.add(body)
            return totals

        return self._over_games(fold, after=through)

    def _stored_totals(self) -> tuple[int, Totals]:
        """The last game that they cover. They are of no use once any of those games has changed."""
        note = self._note(TOTALS)
        if note and note["fingerprint"] == self._contents.fingerprint(note["through"]):
            return note["through"], Totals(**note["totals"])
        return 0, Totals()

    def _marathon(self, key: str) -> Marathon:
        note, name_of = self._note(MARATHON + key), self._names().get
        played = self._over_games(
            lambda bodies: [
                games.results_of(body, name_of)
                for _, body in bodies
                if body["marathon"] == key and body["result"]
            ],
            key,
        )
        # Stand-in names go by seat, so one forgotten player could have several, and two could share one.
        stand_ins: dict[str | None, str] = {}
        taken = {
            name_key(result.seat.name) for game in played for result in game if not result.seat.forgotten
        }
        for seat in (result.seat for game in played for result in game if result.seat.forgotten):
            if seat.player not in stand_ins:
                stand_ins[seat.player] = games.numbered(games.STAND_IN, 1, taken)
                taken.add(name_key(stand_ins[seat.player]))
        finals = tuple(
            {stand_ins.get(result.seat.player, result.seat.name): result.score for result in game}
            for game in played
        )
        about = (note["id"], note["name"], note["started"], note["finished"])
        return Marathon(*about, finals, marathon_totals(finals))

    def _marathon_keys(self) -> list[str]:
        """Oldest first."""
        notes = self._all(MARATHON)
        return sorted(notes, key=lambda key: notes[key]["id"])

    def _replay(self, row: StoredRow) -> SavedGame | None:
        body = row.value
        marathon = self._note(f"{MARATHON}{body['marathon']}")
        # A game that was going on when its marathon was declared done is played out on its own.
        if marathon and marathon["finished"] and body["resumable"]:
            marathon = None
        return games.decode(row, self._name_of, marathon and marathon["name"])

    def _name_of(self, player_id: str) -> str | None:
        note = self._note(PLAYER + player_id)
        return note["name"] if note else None

    def _names(self) -> dict[str, str]:
        return {key: note["name"] for key, note in self._all(PLAYER).items()}

    @property
    def _notes(self) -> Mapping[str, StoredRow]:
        return self._contents.entries

    def _over_games(self, fold: Callable[[Bodies], T], containing: str = "", after: int = 0) -> T:
        """`fold` gets each game's id and body, oldest first, leaving out those that lack some text."""
        found = self._contents.games.items()
        return fold(bodies_of(row for number, row in found if number > after and containing in row.body))

    def _row(self, number: int) -> StoredRow | None:
        row = self._contents.games.get(number)
        return row if row and row.body != GONE else None

    def _note(self, key: str) -> Any:
        row = self._notes.get(key)
        return row.value if row else None

    def _all(self, kind: str) -> dict[str, Any]:
        notes = {
            key.removeprefix(kind): row.value for key, row in self._notes.items() if key.startswith(kind)
        }
        return {key: note for key, note in notes.items() if note is not None}

    def _keys_named(self, kind: str, name: str) -> list[str]:
        return [key for key, note in self._all(kind).items() if name_key(note["name"]) == name_key(name)]


def bodies_of(found: Iterable[StoredRow]) -> Iterator[tuple[int, Body]]:
    return ((int(row.key), body) for row in found if (body := row.value))


def player_note(player: SavedPlayer, used: int) -> dict[str, Any]:
    """`used` rises with each sitting. With 0 the player keeps their record but is not offered."""
    about = {"preferences": dict(player.preferences), "badges": dict(player.badges)}
    return {"name": player.name, "animal": player.animal, **about, "used": used}


def _player(player_id: str, note: Body) -> SavedPlayer:
    return SavedPlayer(player_id, note["name"], note["animal"], note["preferences"], note["badges"])
