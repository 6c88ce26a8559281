"""The help that a person has asked for. It is remembered among their preferences."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pigtable import resources
from pigtable.match import sums
from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules import Game, HeadStart

_FIRST_STEPS = sums.middle_of(0)
_HEAD_STARTS = range(1000)


@dataclass(frozen=True)
class Helps:
    """The help that one person gets. Each field is a key of the player's preferences."""

    head_start: int = 0  # in Pig's points: a game gives `Rules.scale` times as many
    sums: bool = False
    count_pips: bool = False
    coach: bool = False
    sums_steps: int = _FIRST_STEPS
    language: str = ""  # of the voice on their turn; "" is the table's

    @classmethod
    def among(cls, preferences: Mapping[str, Any]) -> "Helps":
        return cls(**{key: value for key, value in preferences.items() if _fits(key, value)})


_TYPES: dict[str, type] = {key: type(value) for key, value in asdict(Helps()).items()}


def _fits(key: str, value: Any) -> bool:
    if type(value) is not _TYPES.get(key):
        return False
    if key == "language":
        return not value or value in resources.language_codes()
    return value in (range(sums.MOST_STEPS + 1) if key == "sums_steps" else _HEAD_STARTS)


def check(preferences: Mapping[str, Any]) -> None:
    for key, value in preferences.items():
        if key in _TYPES and not _fits(key, value):
            raise RefusedError(Objection.BAD_SETTING, key)


def head_start_moves(game: Game, name: str, wanted: int) -> list[HeadStart]:
    """What this game can give of it: half the target if it would decide the game, and none when alone."""
    rules = game.state.rules
    most = wanted if wanted * rules.scale in rules.head_starts else len(rules.head_starts) // 2 // rules.scale
    moves = (HeadStart(name, points * rules.scale) for points in range(0 if rules.alone else most, 0, -1))
    return next(([move] for move in moves if game.allows(move)), [])
