"""The help that each player has asked for. It is remembered for people by id, and for guests by name."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules import Game, HeadStart
from pigtable.rules.variants import TARGETS
from pigtable.store.journal import Store

_GUESTS = "guests"


@dataclass(frozen=True)
class Helps:
    """Each field is a key of the player's preferences."""

    head_start: int = 0
    sums: bool = False
    count_pips: bool = False
    coach: bool = False

    @classmethod
    def among(cls, preferences: Mapping[str, Any]) -> "Helps":
        return cls(**{key: value for key, value in preferences.items() if _fits(key, value)})


_TYPES: dict[str, type] = {key: type(value) for key, value in asdict(Helps()).items()}


def _fits(key: str, value: Any) -> bool:
    return type(value) is _TYPES.get(key) and value in range(TARGETS[-1])


def check(preferences: Mapping[str, Any]) -> None:
    for key, value in preferences.items():
        if key in _TYPES and not _fits(key, value):
            raise RefusedError(Objection.BAD_SETTING, key)


def preferences_of(store: Store, name: str, *, guest: bool) -> Mapping[str, Any]:
    if guest:
        return dict(store.preference(_GUESTS, {}).get(name, {}))
    person = store.player_named(name)
    return person.preferences if person else {}


def remember_guest(store: Store, name: str, new_name: str, changes: Mapping[str, Any]) -> None:
    guests = dict(store.preference(_GUESTS, {}))
    if preferences := {**guests.pop(name, {}), **changes}:
        store.set_preference(_GUESTS, {**guests, new_name: preferences})


def usual_head_start(game: Game, name: str, helps: Helps) -> int:
    """What this game can give of it: half the target if it would decide the game, and none when alone."""
    rules = game.state.rules
    if rules.alone:
        return 0
    most = helps.head_start if helps.head_start in rules.head_starts else len(rules.head_starts) // 2
    return next((n for n in range(most, 0, -1) if game.allows(HeadStart(name, n))), 0)
