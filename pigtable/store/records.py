"""What the store hands out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pigtable.rules import Game
from pigtable.rules.totals import leaders


@dataclass(frozen=True)
class SavedGame:
    id: int | None  # None until it has reached the disk
    started: str  # ISO 8601, with the offset from UTC
    game: Game
    computers: Mapping[str, str]  # each computer player's strategy
    details: Mapping[str, Any]  # the table's own JSON, such as the players' animals
    marathon: str | None
    simulated: bool


@dataclass(frozen=True)
class Marathon:
    id: int | None
    name: str
    started: str
    finished: str | None
    finals: tuple[Mapping[str, int], ...]  # the scores of each finished game: only they count
    totals: Mapping[str, int]

    @property
    def games(self) -> int:
        return len(self.finals)

    @property
    def winners(self) -> tuple[str, ...]:
        return leaders(self.totals) if self.finished else ()


@dataclass(frozen=True)
class PlayerRecord:
    """Totals over finished games. A Skunk round counts as a turn, and a shared win as a win."""

    name: str
    games: int
    wins: int
    points: int
    turns: int
    busts: int
    best_turn: int
