"""Bringing the rows of an older format up to the present one.

Formats 1 and 2 knew guests, robots, pupils and the authors of rules by name. Each becomes an id here.
"""

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pigtable.rules.names import name_key
from pigtable.store.labels import ANIMALS, Words
from pigtable.store.reader import CLASS, LESSON, MARATHON, NEXT_GAME, PLAYER, PREFERENCE, SECRET, TOTALS
from pigtable.store.records import SavedSeat
from pigtable.store.rows import GONE, Contents, StoredRow, as_json

_Json = dict[str, Any]
_STRATEGIES = ("cautious", "hold-at-20", "hold-at-25", "optimal")
_SEAT_FIELDS = ("name", "player", "animal", "strategy", "robot_from")
_ROOM, _LESSON, _GUESTS = SECRET + "phones", PREFERENCE + "lesson", PREFERENCE + "guests"


def _words(animals: str, robots: str, seat: str, robot_of: str) -> Words:
    by_kind = dict(zip(ANIMALS, animals.split(), strict=True))
    return Words(
        by_kind, dict(zip(_STRATEGIES, robots.split(","), strict=True)), f"{seat} {{number}}", robot_of
    )


# As format 2 stored them, whatever the translations have become since.
_LANGUAGES = (
    _words(
        "Pig Cow Sheep Hen Duck Frog Cat Dog Rabbit Fox Bear Owl",
        *("Shy Bot,Calm Bot,Bold Bot,Wise Bot", "Seat", "{name}'s robot"),
    ),
    _words(
        "Schwein Kuh Schaf Huhn Ente Frosch Katze Hund Hase Fuchs Bär Eule",
        *("Bange-Bot,Ruhe-Bot,Mut-Bot,Schlau-Bot", "Platz", "{name}-Bot"),
    ),
    _words(
        "Cerdo Vaca Oveja Gallina Pato Rana Gato Perro Conejo Zorro Oso Búho",
        *("Bot Tímido,Bot Sereno,Bot Audaz,Bot Sabio", "Sitio", "Robot de {name}"),
    ),
    _words(
        "Cochon Vache Mouton Poule Canard Rainette Chat Chien Lapin Renard Ours Hibou",
        *("Timi-Bot,Zen-Bot,Brave-Bot,Futé-Bot", "Place", "Robot {name}"),
    ),
)


def upgrade(contents: Contents, version: int) -> None:
    """Changes the rows in place. It writes no file, and gives the same result each time."""
    entries = {key: row.value for key, row in contents.entries.items() if row.body != GONE}
    people = _People(_of_kind(entries, PLAYER))
    for row in list(contents.games.values()):
        if body := row.value:
            body.pop("details", None)
            body |= {"seats": people.seats(body["seats"]), "class": "", "corrections": []}
            contents.put(replace(row, body=as_json(body)))
    changes: _Json = dict.fromkeys([TOTALS, _GUESTS, _LESSON])
    changes |= {MARATHON + key: each | {"class": ""} for key, each in _of_kind(entries, MARATHON).items()}
    for name, preferences in entries.get(_GUESTS, {}).items():
        if not any(words.strategy_meant(name) for words in _LANGUAGES):
            person = people.rows[people.guest(name)]
            person["preferences"] = preferences | person["preferences"]
    line_up = []
    if room := entries.get(_ROOM):
        places = ({"player": place} if isinstance(place, str) else place for place in room.pop("line_up", []))
        line_up = people.seats(place for place in places if "player" in place or "name" in place)
        changes[_ROOM] = room
    changes[NEXT_GAME] = {"line_up": line_up, "head_starts": {}} if line_up else None
    lesson = _lesson(entries[_LESSON], people) if _LESSON in entries else None
    changes[LESSON] = lesson
    # A name on two registers was one person, who goes to the class that had the lesson.
    authors = {*lesson["tallies"], *lesson["rules"]} if lesson else set()
    seated = {name_key(people.rows.get(each, {}).get("name") or "") for each in authors}
    classes = sorted(_of_kind(entries, CLASS).items())
    for key, entry in sorted(classes, key=lambda each: -len(seated & set(map(name_key, each[1]["pupils"])))):
        pupils = [people.pupil(name, key) for name in entry["pupils"]]
        changes[CLASS + key] = entry | {"pupils": pupils}
        if lesson and len(authors & set(pupils)) > len(authors) / 2:
            own = {
                part: {p: lesson[part][p] for p in lesson[part] if p in pupils}
                for part in ("tallies", "rules")
            }
            changes[LESSON + key] = lesson | own
    changes |= {PLAYER + key: person for key, person in people.rows.items()}
    for key, value in changes.items():
        if value is not None or key in entries:
            contents.put(StoredRow(key, as_json(value), revision=contents.revision))


class _People:
    """The people's rows, by id, and a new one for each name that had none."""

    def __init__(self, rows: Mapping[str, _Json]) -> None:
        self.rows: dict[Any, _Json] = {
            key: row | {"number": None, "class_id": ""} for key, row in rows.items()
        }
        self._known: dict[object, str] = {name_key(row["name"]): key for key, row in sorted(rows.items())}
        self._numbers = itertools.count(1)

    def seats(self, old: Iterable[_Json]) -> list[_Json]:
        seats = [
            {field: seat[field] for field in seat if seat[field] and field in _SEAT_FIELDS} for seat in old
        ]
        taken = {seat["player"] for seat in seats if "player" in seat}
        for seat in seats:
            if (name := seat.pop("name", None)) is None:
                continue
            minded = seat.get("animal") in ANIMALS and not any(w.strategy_meant(name) for w in _LANGUAGES)
            robot = "strategy" in seat and not minded
            who = (
                self._robot(name, seat["strategy"])
                if robot
                else {"player": self.guest(name, seat.get("animal"))}
            )
            if SavedSeat("", **seat | who).key in taken:
                who = {"alias" if robot else "player": self._add(name)}
            seat |= who
            taken.add(SavedSeat("", **seat).key)
        return seats

    def guest(self, name: str, animal: str | None = None) -> str:
        for words in _LANGUAGES:
            if kind := words.animal_meant(name):
                return self._find(("animal", kind), None, animal=kind, used=1)
            if number := words.seat_meant(name):
                return self._find(("seat", number), None, number=number)
        return self.named(name, animal if animal in ANIMALS else None)

    def named(self, name: str, animal: str | None = None) -> str:
        return self._find(name_key(name), name, animal=animal)

    def pupil(self, name: str, class_id: str) -> str:
        key = self._known.get(name_key(name))
        if key is None or self.rows[key]["class_id"]:
            return self._add(name, class_id=class_id)
        self.rows[key] |= {"class_id": class_id, "used": self.rows[key]["used"] or 1}
        return key

    def _robot(self, name: str, strategy: str) -> _Json:
        if any(words.strategy_meant(name) == strategy for words in _LANGUAGES):
            return {}
        for before, after in (words.robot_of.split("{name}") for words in _LANGUAGES):
            author = name.removeprefix(before).removesuffix(after)
            if author and before + author + after == name:
                return {} if author == strategy else {"author": self.named(author)}
        return {"alias": self.named(name)}

    def _find(self, what: object, name: str | None, **about: Any) -> str:
        if what not in self._known:
            self._known[what] = self._add(name, **about)
        return self._known[what]

    def _add(self, name: str | None, **about: Any) -> str:
        key = f"upgraded{next(self._numbers)}."
        blank: _Json = {
            "animal": None,
            "preferences": {},
            "badges": {},
            "number": None,
            "class_id": "",
            "used": 0,
        }
        self.rows[key] = {"name": name, **blank, **about}
        return key


def _lesson(old: _Json, people: _People) -> _Json:
    """Any of its fields may be missing: format 2 erased a forgotten pupil's name wherever it stood."""
    listed = old.get("listed", {})
    unsigned = {n: text for n, text in listed.items() if n == text or re.fullmatch(r"Rule \d+", n)}
    tallies = dict(old.get("tallies", {}))
    on_paper = tallies.pop("typed-in", None)
    return {
        "step": old.get("step", "game"),
        "paper_tallies": [on_paper] if on_paper else [],
        # Only the counts were kept, so the throws are put in the order of their faces.
        "tallies": {
            player: "".join(str(face) * count for face, count in enumerate(counts, 1))
            for player, counts in tallies.items()
        },
        "votes": {},
        "poll": None,
        "rules": old.get("rules", {})
        | {people.named(n): text for n, text in listed.items() if n not in unsigned},
        "unsigned_rules": list(unsigned.values()),
    }


def _of_kind(entries: _Json, kind: str) -> _Json:
    return {key.removeprefix(kind): value for key, value in entries.items() if key.startswith(kind)}
