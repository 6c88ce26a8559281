"""From what someone asked for to a seat: who they are, and which animal is theirs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pigtable.coach.strategies import strategy_of
from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules.names import clean_name, name_key
from pigtable.store.labels import ANIMALS as ANIMALS
from pigtable.store.labels import Words
from pigtable.store.reader import StoreReader
from pigtable.store.records import SavedPlayer, SavedSeat

ROBOT = "robot"
_ROBOT_FACES = {
    "cautious": "robot-shy",
    "hold-at-20": "robot-calm",
    "hold-at-25": "robot-bold",
    "optimal": "robot-wise",
}
ROBOTS = (*_ROBOT_FACES.values(), ROBOT)
_ENGLISH = Words()


@dataclass(frozen=True)
class Entrant:
    """Someone about to sit down: a robot if there is a `strategy`, or else a person.

    A person is the known `player`; or has this `name`; or is just this `animal`, or this seat's `number`.
    """

    name: str | None = None
    animal: str | None = None
    strategy: str | None = None
    player: str | None = None
    number: int | None = None
    author: str | None = None  # of a robot's rule
    alias: str | None = None  # as in SavedSeat

    @classmethod
    def typed(cls, name: str) -> "Entrant":
        """From the command line, where "Wise Bot" asks for a robot in any language."""
        return cls(name, strategy=_ENGLISH.strategy_meant(name))

    @classmethod
    def of(cls, seat: SavedSeat) -> "Entrant":
        """Whoever has this seat, and not a robot that is minding it for them."""
        if seat.player:
            return cls(player=seat.player)
        return cls(strategy=seat.strategy, author=seat.author, alias=seat.alias)


def check_animal(animal: str | None) -> None:
    if animal is not None and animal not in ANIMALS:
        raise RefusedError(Objection.NO_SUCH_ANIMAL, animal)


def robot_face(strategy: str) -> str:
    return _ROBOT_FACES.get(strategy, ROBOT)


def avatar(seat: SavedSeat) -> str:
    """The animal that stands for this seat, or one of ROBOTS."""
    return robot_face(seat.strategy) if seat.strategy else seat.animal or ANIMALS[0]


def taken_animals(seats: Sequence[SavedSeat], apart_from: str | None = None) -> set[str]:
    """Those of the seats other than one key's. Once all are in use, a crowd shares, and none is taken."""
    used = set(ANIMALS).intersection(seat.animal for seat in seats if seat.key != apart_from)
    return used if len(used) < len(ANIMALS) else set()


class Seating:
    """Works out seats without storing anything. `people` are those it has met, the new ones among them."""

    def __init__(self, store: StoreReader) -> None:
        self._store = store
        self.people: dict[str, SavedPlayer] = {}

    def seat(self, entrant: Entrant) -> SavedSeat:
        """With the animal that was asked for, if any. A name that was typed is shown as it was typed."""
        check_animal(entrant.animal)
        typed = entrant.name if entrant.name is None else clean_name(entrant.name)
        if entrant.strategy is not None:
            strategy_of(entrant.strategy)
            seat = SavedSeat("", strategy=entrant.strategy, author=entrant.author, alias=entrant.alias)
            (seat,) = self._store.named([seat])
            return replace(seat, name=typed or seat.name)
        person = self._person(entrant, typed)
        return SavedSeat(person.name or typed or person.label, person.id, entrant.animal)

    def with_animals(self, seats: Sequence[SavedSeat], taken: Collection[str | None] = ()) -> list[SavedSeat]:
        """An animal for each person that nobody else has, until there is a crowd.

        Each gets their own if it is free, or else keeps the one that they have. Whoever is just an animal
        comes first. Of two who want one, the same one gets it however they are seated.
        """
        known = self._store.people()
        people = {s.key: person for s in seats if (person := self.people.get(s.key) or known.get(s.key))}
        own = {key: person.animal for key, person in people.items()}
        held = {seat.key: seat.animal for seat in seats if seat.player}
        chosen = {key: own[key] for key, person in people.items() if not (person.name or person.number)}
        spare = {key: own[key] for key in own if own[key] == held[key] or own[key] not in held.values()}
        crowd = len(people) + len(taken) > len(ANIMALS)
        for wishes in (
            {key: own[key] for key in own if own[key] == held[key]},
            own if crowd else spare,
            held,
        ):
            for key in sorted(wishes.keys() - chosen.keys()):
                if wishes[key] and (crowd or wishes[key] not in (*taken, *chosen.values())):
                    chosen[key] = wishes[key]
        owned = [person.animal for person in self._store.players()]
        for key in own:
            used = [*taken, *chosen.values()]
            chosen.setdefault(key, min(ANIMALS, key=lambda kind: (used.count(kind), owned.count(kind))))
        # People keep their first animal until they ask for another.
        for key in self.people.keys() & chosen.keys():
            self.people[key] = replace(self.people[key], animal=own[key] or chosen[key])
        return [replace(seat, animal=chosen.get(seat.key)) for seat in seats]

    def _person(self, entrant: Entrant, typed: str | None) -> SavedPlayer:
        store = self._store
        if entrant.player:
            if (person := store.present().get(entrant.player)) is None:
                raise RefusedError(Objection.GONE)
        elif typed is None:
            if not (entrant.animal or entrant.number):
                raise RefusedError(Objection.NO_SUCH_ANIMAL)
            person = store.player_for(None, entrant.animal, entrant.number)
        elif (known := store.player_named(typed)) and (known.name or entrant.animal in (None, known.animal)):
            person = known
        else:
            animal = store.words.animal_meant(typed) or _ENGLISH.animal_meant(typed)
            number = store.words.seat_meant(typed) or _ENGLISH.seat_meant(typed)
            # "Fox" with an owl's face is a name.
            nameless = (animal or number) and entrant.animal in (None, animal)
            person = store.player_for(*((None, animal, number) if nameless else (typed, entrant.animal)))
        # Someone new who is asked for twice is one person.
        same = (each for each in self.people.values() if name_key(each.label) == name_key(person.label))
        person = next((each for each in same if bool(each.name) == bool(person.name)), person)
        return self.people.setdefault(person.id, person)
