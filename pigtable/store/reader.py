"""What can be asked of the saved data, by the table or beside it. Nothing here changes it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from pigtable.rules import Origin
from pigtable.rules.family import SCORINGS
from pigtable.rules.names import name_key
from pigtable.rules.pieces import Face
from pigtable.rules.totals import marathon_totals
from pigtable.store import games
from pigtable.store.games import Body
from pigtable.store.labels import Words, labelled, named_seats, seat_json
from pigtable.store.records import (
    Bests,
    GameResult,
    Marathon,
    NextGame,
    PlayerRecord,
    SavedClass,
    SavedGame,
    SavedPlayer,
    SavedSeat,
    SeatResult,
)
from pigtable.store.rows import GONE, Contents, StoredRow, as_json, new_key
from pigtable.store.totals import Totals

# An entry's key is one of these, and then an id or a name.
PLAYER, MARATHON, CLASS, PREFERENCE, SECRET = "player/", "marathon/", "class/", "preference/", "secret/"
# These are followed by a class's id, or by nothing for the table's own.
NEXT_GAME, LESSON = "next-game/", "lesson/"
# How often running the camera has guessed right, under the name of what it guessed.
GUESSES, GUESSES_VERSION = "guesses/", 1
# How often each face was called with no game on the table, under the throws' origin.
CALLED, CALLED_VERSION = "called/", 1
CLASS_IN_USE = "class-in-use"
# The totals of all but the latest games, so that those need not be read again.
TOTALS = "totals"

# A longer wait between the starts of two games parts one sitting from the next.
_BREAK = timedelta(hours=4)


class StoreReader(ABC):
    """Whoever has no name is called by `words`. People, plans and lessons are those of the class in use."""

    words = Words()
    _people: tuple[object, Mapping[str, SavedPlayer]] = None, {}

    @property
    @abstractmethod
    def _contents(self) -> Contents: ...

    # People and classes

    @property
    def class_id(self) -> str:
        """Of the class in use. With "", there is none."""
        key = self._entry(CLASS_IN_USE)
        return str(key) if self._entry(f"{CLASS}{key}") else ""

    def classes(self) -> dict[str, SavedClass]:
        """By id, in alphabetical order."""
        found, people = sorted(self._all(CLASS).items(), key=lambda c: name_key(c[1]["name"])), self.people()
        return {
            key: SavedClass(key, entry["name"], tuple(each for each in entry["pupils"] if each in people))
            for key, entry in found
        }

    def class_named(self, name: str) -> SavedClass | None:
        return next((each for each in self.classes().values() if name_key(each.name) == name_key(name)), None)

    def pupils_not_among(self, saved: SavedClass, names: Iterable[str]) -> list[str]:
        """Those of its pupils whom a register of these names would leave out."""
        kept, people = set(map(name_key, names)), self.people()
        return [people[pupil].label for pupil in saved.pupils if name_key(people[pupil].label) not in kept]

    def people(self) -> Mapping[str, SavedPlayer]:
        """Everyone, of every class, by id."""
        rows = [row for key, row in self._contents.entries.items() if key.startswith(PLAYER)]
        if self._people[0] != (rows, self.words):
            found = (SavedPlayer(key, **entry) for key, entry in self._all(PLAYER).items())
            self._people = (rows, self.words), labelled(found, self.words)
        return self._people[1]

    def present(self, class_id: str | None = None) -> dict[str, SavedPlayer]:
        """Those whom a class may see, the most recently seated first: by default, the class in use.

        A class sees its own. With no class, the table sees whoever has played outside one, or has none.
        """
        class_id, classes = self.class_id if class_id is None else class_id, self._all(CLASS)
        people = sorted(self.people().values(), key=lambda person: -person.used)
        return {
            person.id: person
            for person in people
            if (person.class_id == class_id if class_id else person.used or person.class_id not in classes)
        }

    def players(self) -> list[SavedPlayer]:
        """Those present who have played outside a class, the most recently seated first."""
        return [person for person in self.present().values() if person.used and not person.number]

    def player(self, player_id: str) -> SavedPlayer | None:
        return self.people().get(player_id)

    def player_named(self, name: str, class_id: str | None = None) -> SavedPlayer | None:
        """Who is meant by it. Namesakes in two classes are two people, and a stranger to both is neither."""
        class_id, key = self.class_id if class_id is None else class_id, name_key(name)
        alike = [person for person in self.people().values() if name_key(person.label) == key]
        alike.sort(key=lambda person: (person.class_id != class_id, -person.used))
        if class_id:
            return next((p for p in alike if p.class_id == class_id or (p.name and not p.class_id)), None)
        present, pupils = self.present(""), [person for person in alike if person.name]
        return next((p for p in alike if p.id in present), pupils[0] if len(pupils) == 1 else None)

    def player_for(
        self, name: str | None, animal: str | None = None, number: int | None = None
    ) -> SavedPlayer:
        """Whoever has this name or, with none, is this seat or animal. Someone new is not yet stored."""
        if name:
            known = self.player_named(name)
            known = known if known and known.name else None
        else:
            nameless = (p for p in self.people().values() if not p.name and p.class_id == self.class_id)
            known = next((p for p in nameless if p.number == number and (number or p.animal == animal)), None)
        new = SavedPlayer(new_key(), name, animal, number=number, class_id=self.class_id)
        return known or labelled([new], self.words)[new.id]

    def named(self, seats: Iterable[SavedSeat]) -> tuple[SavedSeat, ...]:
        """Under their present names."""
        return self._named([seat_json(seat) for seat in seats])

    def have_met(self, *ids: str) -> bool:
        """Whether these people have sat in one game."""
        players = ({seat.get("player") for seat in body["seats"]} for _, body in self._games(ids[0]))
        return any(each >= set(ids) for each in players)

    def next_game(self, usual: NextGame) -> NextGame:
        """As it was planned. Whatever was not is as `usual`."""
        entry = self._entry(NEXT_GAME + self.class_id) or {}
        if "line_up" in entry:
            entry["line_up"] = self._named(entry["line_up"])
        if "rules" in entry:
            entry["rules"] = (games.rules_of(as_json(entry["rules"])) or usual.rules).with_options()
        if "other_rules" in entry:
            known = filter(None, (games.rules_of(as_json(data)) for data in entry["other_rules"]))
            entry["other_rules"] = {rules.scoring: rules for rules in known}
        return replace(usual, **entry)

    def lesson(self) -> Any:
        return self._entry(LESSON + self.class_id)

    def preference(self, key: str, default: Any = None) -> Any:
        value = self._entry(PREFERENCE + key)
        return default if value is None else value

    def right_guesses(self, key: str) -> int:
        """A newer version's count may mean something else, so it is taken for none."""
        entry = self._entry(GUESSES + key)
        return int(entry["right"]) if entry and entry["version"] == GUESSES_VERSION else 0

    # Totals

    def face_counts(self, name: str | None = None) -> dict[Origin, Counter[Face]]:
        """How often each face (or pig's position) was thrown, by origin; by everyone, or by one name."""
        totals = self._totals()
        if name is None:
            counts = totals.face_counts(None)
            for origin in Origin:
                if called := self.called_faces(origin):
                    counts.setdefault(origin, Counter()).update(called)
            return counts
        seats = (self._named([seat])[0] for seat in totals.seats.values())
        return totals.face_counts(
            {s.key for s in seats if not s.forgotten and name_key(s.name) == name_key(name)}
        )

    def called_faces(self, origin: Origin) -> Counter[Face]:
        """Those of throws that were only called, in no game."""
        entry = self._entry(CALLED + origin.value)
        known = entry["faces"] if entry and entry["version"] == CALLED_VERSION else {}
        return Counter({int(face): count for face, count in known.items()})

    def seat_records(self, *, simulated: bool = False) -> list[tuple[SavedSeat, PlayerRecord]]:
        """Of the real games or the simulated ones: Pig's first, by most wins. Playing alone wins nothing."""
        totals, people = self._totals(), self.people()
        found = [
            (seat, PlayerRecord(seat.name, *numbers, scoring=scoring))
            for scoring in SCORINGS
            for key, numbers in totals.records_of(simulated, scoring).items()
            for seat in named_seats([totals.seats[key]], people, self.words)
            if not seat.forgotten
        ]
        found.sort(key=lambda each: (-each[1].wins, -each[1].games, each[1].name))
        return sorted(found, key=lambda each: each[1].game or "")

    def player_records(self, *, simulated: bool = False) -> list[PlayerRecord]:
        return [record for _, record in self.seat_records(simulated=simulated)]

    def results(self, since: datetime | None = None) -> list[GameResult]:
        """The finished games, oldest first: all of them, or those begun at or after a time."""
        start, (through, older), found = since.timestamp() if since else None, self._stored_totals(), []
        for number, body in self._games(after=through if start and start > older.latest_start else 0):
            if body["result"] and (not start or datetime.fromisoformat(body["started"]).timestamp() >= start):
                seats = self._named(body["seats"])
                results = tuple(SeatResult(seats[place], *numbers) for place, *numbers in body["result"])
                found.append(GameResult(number, body["started"], body["simulated"], results, body["class"]))
        return found

    def last_contest(self, simulated: bool) -> SavedGame | None:
        """The latest finished game of two or more players, in the class in use."""
        for row in reversed(self._contents.games.values()):
            body = {} if row.body == GONE else row.value
            finished = len(body.get("result") or ()) > 1
            if finished and (body["class"], body["simulated"]) == (self.class_id, simulated):
                return self._replay(row)
        return None

    def sitting(self, saved: SavedGame) -> list[GameResult]:
        """Its class's finished games that led up to this one with no long break, and itself, oldest first."""
        began, results = datetime.fromisoformat(saved.started), []
        for game in reversed(self.results(since=began - timedelta(days=1))):
            if game.id <= saved.id and (game.simulated, game.class_id) == (saved.simulated, saved.class_id):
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
        simulated = bool(apart_from and apart_from.simulated)
        return self._totals(apart_from).best_mark(player_id, contest, simulated)

    # Marathons

    def marathon_names(self) -> tuple[str, ...]:
        """Those under way, newest first."""
        return tuple(entry["name"] for entry in reversed(self._under_way().values()))

    def marathons(self) -> list[Marathon]:
        """Those under way, newest first."""
        return [self._marathon(key) for key in reversed(self._under_way())]

    def marathon(self, name: str) -> Marathon | None:
        """The one of this name that is under way."""
        key = self._marathon_key(name)
        return self._marathon(key) if key else None

    def _marathon_key(self, name: str) -> str | None:
        return next(
            (k for k, entry in self._under_way().items() if name_key(entry["name"]) == name_key(name)), None
        )

    def _under_way(self) -> dict[str, Any]:
        found = self._marathons().items()
        return {
            key: entry for key, entry in found if not entry["finished"] and entry["class"] == self.class_id
        }

    def _marathons(self) -> dict[str, Any]:
        """Oldest first."""
        return dict(sorted(self._all(MARATHON).items(), key=lambda item: item[1]["id"]))

    def _marathon(self, key: str) -> Marathon:
        bodies = [body for _, body in self._games(key) if body["marathon"] == key and body["result"]]
        played = [
            [(SavedSeat("", **body["seats"][place]), score) for place, score, *_ in body["result"]]
            for body in bodies
        ]
        latest = {seat.key: seat for game in played for seat, _ in game}
        seats = dict(zip(latest, self.named(latest.values()), strict=True))
        finals = tuple({seats[seat.key].name: score for seat, score in game} for game in played)
        entry = self._entry(MARATHON + key)
        about = (entry["id"], entry["name"], entry["started"], entry["finished"])
        scoring = games.scoring_of(bodies[0]) if bodies else None
        return Marathon(*about, finals, marathon_totals(finals), tuple(seats.values()), scoring)

    # Rows

    def _totals(self, apart_from: SavedGame | None = None, up_to: int = 2**62) -> Totals:
        through, totals = self._stored_totals()
        if through > up_to or (apart_from and apart_from.id <= through):
            through, totals = 0, Totals()
        for number, body in self._games(after=through):
            if number <= up_to and not (apart_from and body["key"] == apart_from.key):
                totals.add(body)
        return totals

    def _stored_totals(self) -> tuple[int, Totals]:
        """The last game that they cover. They are of no use once any of those games has changed."""
        entry = self._entry(TOTALS)
        if entry and entry["fingerprint"] == self._contents.fingerprint(entry["through"]):
            return entry["through"], Totals(**entry["totals"])
        return 0, Totals()

    def _replay(self, row: StoredRow) -> SavedGame | None:
        body = row.value
        marathon = self._entry(f"{MARATHON}{body['marathon']}")
        # A game that was going on when its marathon was declared done is played out on its own.
        if marathon and marathon["finished"] and body["resumable"]:
            marathon = None
        return games.decode(row, self._named(body["seats"]), marathon and marathon["name"])

    def _named(self, stored: list[dict[str, Any]]) -> tuple[SavedSeat, ...]:
        return named_seats(stored, self.people(), self.words)

    def _games(self, containing: str = "", after: int = 0) -> Iterator[tuple[int, Body]]:
        """Each game's id and body, oldest first, leaving out those that lack some text."""
        rows = self._contents.games.items()
        return (
            (n, row.value) for n, row in rows if n > after and row.body != GONE and containing in row.body
        )

    def _row(self, number: int) -> StoredRow | None:
        row = self._contents.games.get(number)
        return row if row and row.body != GONE else None

    def _entry(self, key: str) -> Any:
        row = self._contents.entries.get(key)
        return row.value if row else None

    def _all(self, kind: str) -> dict[str, Any]:
        rows = self._contents.entries.items()
        return {k.removeprefix(kind): row.value for k, row in rows if k.startswith(kind) and row.body != GONE}
