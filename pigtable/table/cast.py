"""Who sits at the table: people, animals and computers. A name is all that a game stores of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pigtable.rules.names import name_key
from pigtable.table.view import ANIMALS, ROBOT


class Robot(NamedTuple):
    name: str
    strategy: str
    habit: str


ROBOTS = (
    Robot("Shy Bot", "cautious", "Holds at 10"),
    Robot("Calm Bot", "hold-at-20", "Holds at 20"),
    Robot("Bold Bot", "hold-at-25", "Holds at 25"),
    Robot("Wise Bot", "optimal", "Best play"),
)
_STRATEGIES = {name_key(robot.name): robot.strategy for robot in ROBOTS}


def strategy_of(name: str | None) -> str | None:
    """How this player decides, if it is a computer."""
    return _STRATEGIES.get(name_key(name or ""))


def seat_name(number: int) -> str:
    return f"Seat {number}"


def is_personal(name: str) -> bool:
    """Whether it is somebody's own name, and so worth remembering."""
    key = name_key(name)
    return key not in ANIMALS and key not in _STRATEGIES and not key.removeprefix("seat ").isdigit()


def animals_for(names: Sequence[str], favourites: Mapping[str, str]) -> dict[str, str]:
    """An animal for each player: the one they are named after, else their favourite, else a free one."""
    liked = {name_key(name): animal for name, animal in favourites.items()}
    chosen = {name: ROBOT for name in names if strategy_of(name)}
    chosen |= {name: name_key(name) for name in names if name_key(name) in ANIMALS}
    for name in names:
        favourite = liked.get(name_key(name))
        if favourite and favourite not in chosen.values():
            chosen.setdefault(name, favourite)
    for name in names:
        if name not in chosen:
            chosen[name] = least_used_animal(list(chosen.values()))
    return chosen


def least_used_animal(taken: Sequence[str]) -> str:
    return min(ANIMALS, key=taken.count)
