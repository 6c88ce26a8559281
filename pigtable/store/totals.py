"""Records, faces and personal bests, added up game by game. It is plain JSON, so that it can be stored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pigtable.rules import Origin, Rules
from pigtable.rules.family import PIG_SCORING
from pigtable.rules.pieces import Face
from pigtable.store import games
from pigtable.store.games import Body
from pigtable.store.records import Bests, SavedSeat
from pigtable.store.rows import as_json


@dataclass
class Totals:
    """It goes by seat key and holds no name. Simulated games are kept apart from real ones."""

    latest_start: float = 0
    seats: dict[str, dict[str, Any]] = field(default_factory=dict)  # each key's latest, as it is stored
    faces: dict[str, dict[str, dict[str, int]]] = field(default_factory=dict)  # by thrower, origin and face
    # Each of these is first by "real" or "simulated". For records, any scoring but Pig's follows that word.
    records: dict[str, dict[str, list[int]]] = field(default_factory=dict)  # by key
    bests: dict[str, dict[str, dict[str, list[Any]]]] = field(default_factory=dict)  # by rules and key
    marks: dict[str, dict[str, dict[str, int]]] = field(default_factory=dict)  # by contest and key

    def add(self, body: Body) -> None:
        seats, kind = [SavedSeat("", **seat) for seat in body["seats"]], _kind(body["simulated"])
        self.latest_start = max(self.latest_start, datetime.fromisoformat(body["started"]).timestamp())
        self.seats.update(zip((seat.key for seat in seats), body["seats"], strict=True))
        for origin, place, face, count in body["faces"]:
            counts = self.faces.setdefault("" if place is None else seats[place].key, {}).setdefault(
                origin, {}
            )
            counts[str(face)] = counts.get(str(face), 0) + count
        for place, score, won, turns, busts, best_turn, head_start in body["result"] or ():
            seat = seats[place]
            # A game that a robot took over belongs in nobody's record.
            if seat.strategy and (seat.player or seat.robot_from):
                continue
            records = self.records.setdefault(_kind(body["simulated"], games.scoring_of(body)), {})
            *sums, best = records.get(seat.key, [0] * 6)
            more = (1, won and len(seats) > 1, score, turns, busts)
            records[seat.key] = [*map(sum, zip(sums, more, strict=True)), max(best, best_turn)]
            if not seat.player:
                continue
            bests = self.bests.setdefault(kind, {}).setdefault(as_json(body["rules"]), {})
            these = [best_turn, None, None] if head_start else [best_turn, score, turns if won else None]
            bests[seat.key] = _best_of([these, bests.get(seat.key, these)])
            if body["mark"]:
                contest, mark = body["mark"]
                marks = self.marks.setdefault(kind, {}).setdefault(contest, {})
                marks[seat.key] = min(mark, marks.get(seat.key, mark))

    def face_counts(self, keys: Container[str] | None) -> dict[Origin, Counter[Face]]:
        """Everyone's, or those thrown for these seat keys."""
        counts: defaultdict[Origin, Counter[Face]] = defaultdict(Counter)
        for thrower, origins in self.faces.items():
            for origin, faces in origins.items() if keys is None or thrower in keys else ():
                counts[Origin(origin)].update({int(f) if f.isdigit() else f: n for f, n in faces.items()})
        return dict(counts)

    def records_of(self, simulated: bool, scoring: str) -> dict[str, list[int]]:
        """The numbers of each key's PlayerRecord."""
        return self.records.get(_kind(simulated, scoring), {})

    def bests_of(self, player_id: str, rules: Rules, simulated: bool) -> Bests:
        stored = self.bests.get(_kind(simulated), {}).items()
        found = [
            bests[player_id] for text, bests in stored if player_id in bests and games.rules_of(text) == rules
        ]
        return Bests(*_best_of(found))

    def best_mark(self, player_id: str, contest: str, simulated: bool) -> int | None:
        return self.marks.get(_kind(simulated), {}).get(contest, {}).get(player_id)


def _kind(simulated: bool, scoring: str = PIG_SCORING) -> str:
    return ("simulated" if simulated else "real") + ("" if scoring == PIG_SCORING else f" {scoring}")


def _best_of(found: Iterable[list[Any]]) -> list[Any]:
    """The fields of Bests."""
    choices: tuple[Callable[..., Any], ...] = (max, max, min)
    return [
        choose((value for value in values if value is not None), default=None)
        for choose, *values in zip(choices, *found, strict=True)
    ]
