"""What to call people and robots. A name is stored once; any other word is found when it is shown."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pigtable.rules.names import MAX_NAME_LENGTH, name_key
from pigtable.store.records import SavedPlayer, SavedSeat

ANIMALS = ("pig", "cow", "sheep", "hen", "duck", "frog", "cat", "dog", "rabbit", "fox", "bear", "owl")
_ROBOTS = {"cautious": "Shy Bot", "hold-at-20": "Calm Bot", "hold-at-25": "Bold Bot", "optimal": "Wise Bot"}
# What a forgotten player is called, with a number.
_STAND_IN = "Player"
# It leaves room for "'s robot" in any language.
_LONGEST_AUTHOR = 50


@dataclass(frozen=True)
class Words:
    """One language's words for those who have no name. The defaults are English."""

    animals: Mapping[str, str] = field(default_factory=lambda: {kind: kind.title() for kind in ANIMALS})
    robots: Mapping[str, str] = field(default_factory=_ROBOTS.copy)  # by strategy
    seat: str = "Seat {number}"
    robot_of: str = "{name}'s robot"
    best_play: str = "Best play"

    def person(self, person: SavedPlayer) -> str:
        if person.number:
            return self.seat.format(number=person.number)
        return person.name or self.animals[person.animal or ANIMALS[0]]

    def robot(self, strategy: str, author: str | None = None) -> str:
        if author is None and strategy in self.robots:
            return self.robots[strategy]
        return self.robot_of.format(name=(author or strategy)[:_LONGEST_AUTHOR].strip())

    def animal_meant(self, name: str) -> str | None:
        return _key_of(self.animals, name)

    def strategy_meant(self, name: str) -> str | None:
        return _key_of(self.robots, name)

    def seat_meant(self, name: str) -> int | None:
        digits = name.rpartition(" ")[2]
        same = digits.isdecimal() and name_key(self.seat.format(number=int(digits))) == name_key(name)
        return int(digits) if same and int(digits) else None


def labelled(people: Iterable[SavedPlayer], words: Words) -> dict[str, SavedPlayer]:
    """By id. Within a class no two labels are alike: beside a child called Gato, the cat is Gato 2."""
    taken: dict[str, set[str]] = {}
    found = {}
    for person in sorted(people, key=lambda person: (person.name is None, person.id)):
        label = distinct(words.person(person), 2, taken.setdefault(person.class_id, set()))
        found[person.id] = replace(person, label=label)
    return found


def named_seats(
    stored: Sequence[Mapping[str, Any]], people: Mapping[str, SavedPlayer], words: Words
) -> tuple[SavedSeat, ...]:
    """Stored seats under their present names, all different. Where two would share one, people come first."""
    names = [_name(seat, people, words) for seat in stored]
    seats: dict[int, SavedSeat] = {}
    taken: set[str] = set()
    for at in sorted(range(len(stored)), key=lambda at: (names[at] is None, "player" not in stored[at])):
        name = distinct(names[at], 2 if names[at] else at + 1, taken)
        seats[at] = SavedSeat(name, forgotten=names[at] is None, **stored[at])
    return tuple(seats[at] for at in range(len(stored)))


def seat_json(seat: SavedSeat) -> dict[str, Any]:
    return {key: value for key, value in vars(seat).items() if value and key not in ("name", "forgotten")}


def distinct(name: str | None, first: int, taken: set[str]) -> str:
    """`name`, or a stand-in, numbered from `first` if need be. Its key is added to `taken`."""
    stem = (name or _STAND_IN)[: MAX_NAME_LENGTH - 5].strip()
    forms = itertools.chain([name] if name else [], (f"{stem} {number}" for number in itertools.count(first)))
    free = next(form for form in forms if name_key(form) not in taken)
    taken.add(name_key(free))
    return free


def _name(seat: Mapping[str, Any], people: Mapping[str, SavedPlayer], words: Words) -> str | None:
    """None if it came from someone who has been forgotten."""
    own = seat.get("player") or seat.get("alias")
    if not (own or "author" in seat):
        return words.robot(seat["strategy"])
    if (person := people.get(own or seat["author"])) is None:
        return None
    return person.label if own else words.robot(seat["strategy"], person.label)


def _key_of(words: Mapping[str, str], name: str) -> str | None:
    return next((key for key, word in words.items() if name_key(word) == name_key(name)), None)
