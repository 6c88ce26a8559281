"""Who sits at the table: people, who are remembered by id, and guests and robots, who are not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pigtable.coach.strategies import strategy_of
from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules.names import clean_name, name_key
from pigtable.store.journal import Store
from pigtable.store.records import SavedPlayer, SavedSeat

ANIMALS = ("pig", "cow", "sheep", "hen", "duck", "frog", "cat", "dog", "rabbit", "fox", "bear", "owl")
ROBOT = "robot"
_ROBOT_FACES = {
    "cautious": "robot-shy",
    "hold-at-20": "robot-calm",
    "hold-at-25": "robot-bold",
    "optimal": "robot-wise",
}
ROBOTS = (*_ROBOT_FACES.values(), ROBOT)
# How `--players` asks for a robot, in any language. Once seated, a robot is known by its strategy alone.
_TYPED_ROBOTS = {
    "shy bot": "cautious",
    "calm bot": "hold-at-20",
    "bold bot": "hold-at-25",
    "wise bot": "optimal",
}


@dataclass(frozen=True)
class Entrant:
    """Someone about to sit down: a robot if there is a `strategy`, else a `guest` or a person."""

    name: str
    animal: str | None = None
    strategy: str | None = None
    guest: bool = False
    head_start: int = 0

    @classmethod
    def typed(cls, name: str) -> "Entrant":
        """From a name on the command line, where "Wise Bot", "Fox" and "Seat 3" are nobody's own."""
        key = name_key(name)
        if key in ANIMALS:
            return cls(name, key, guest=True)
        return cls(name, strategy=_TYPED_ROBOTS.get(key), guest=key.removeprefix("seat ").isdigit())

    @property
    def personal(self) -> bool:
        return not (self.guest or self.strategy)

    def check(self) -> None:
        check_animal(self.animal)
        if self.strategy is not None:
            strategy_of(self.strategy)


def check_animal(animal: str | None) -> None:
    if animal is not None and animal not in ANIMALS:
        raise RefusedError(Objection.NO_SUCH_ANIMAL, animal)


def robot_face(strategy: str) -> str:
    return _ROBOT_FACES.get(strategy, ROBOT)


def avatar(seat: SavedSeat) -> str:
    """The animal that stands for this seat, or one of ROBOTS."""
    return robot_face(seat.strategy) if seat.strategy else seat.animal or ANIMALS[0]


def least_used_animal(taken: Sequence[str | None]) -> str:
    return min(ANIMALS, key=taken.count)


def animals_for(store: Store, entrants: Sequence[Entrant], taken: Sequence[str] = ()) -> list[str]:
    """An avatar for each: the one asked for, else their own, else nobody's. Only a crowd has to share.

    Of two who want one animal, the same one gets it however they are seated.
    """
    known = [store.player_named(entrant.name) if entrant.personal else None for entrant in entrants]
    owned = [person.animal for person in store.players()]
    chosen = {at: robot_face(entrant.strategy) for at, entrant in enumerate(entrants) if entrant.strategy}
    order = sorted(range(len(entrants)), key=lambda at: person.id if (person := known[at]) else "")
    for wishes in ([each.animal for each in entrants], [person and person.animal for person in known]):
        for at in order:
            wish, used = wishes[at], [*taken, *chosen.values()]
            if at not in chosen and wish in ANIMALS and used.count(wish) == min(map(used.count, ANIMALS)):
                chosen[at] = wish
    for at in order:
        used = [*taken, *chosen.values()]
        chosen.setdefault(at, min(ANIMALS, key=lambda animal: (used.count(animal), owned.count(animal))))
    return [chosen[at] for at in range(len(entrants))]


def seats_for(store: Store, entrants: Sequence[Entrant], taken: Sequence[str] = ()) -> list[SavedSeat]:
    """Enrols the people among them, who keep their first animal until they ask for another."""
    seats = []
    for entrant, animal in zip(entrants, animals_for(store, entrants, taken), strict=True):
        seat = SavedSeat(clean_name(entrant.name), animal=animal, strategy=entrant.strategy)
        if entrant.personal:
            person = enrol(store, seat.name, animal)
            seat = replace(seat, player=person.id)
        seats.append(seat)
    return seats


def enrol(store: Store, name: str, animal: str | None) -> SavedPlayer:
    known = store.player_named(name)
    return store.enrol(name, None if known and known.animal else animal)


def spelt_as_known(store: Store, entrant: Entrant) -> Entrant:
    """'ada' sits down as the Ada who is remembered."""
    known = store.player_named(entrant.name) if entrant.personal else None
    return replace(entrant, name=known.name) if known else entrant
