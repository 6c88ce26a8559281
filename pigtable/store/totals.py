"""Records, faces and personal bests, added up game by game. It is plain JSON, so that it can be stored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pigtable.rules import Origin, Rules
from pigtable.rules.names import name_key
from pigtable.rules.pieces import Face
from pigtable.store import games
from pigtable.store.games import Body
from pigtable.store.records import Bests, PlayerRecord
from pigtable.store.rows import as_json

_PERSON = "player/"
_Seat = Mapping[str, Any]


@dataclass
class Totals:
    """People go by id, so a change of name leaves it true. Simulated games are kept apart from real ones."""

    latest_start: float = 0
    faces: dict[str, dict[str, dict[str, int]]] = field(default_factory=dict)  # by thrower, origin and face
    # Each of these is first by "real" or "simulated".
    records: dict[str, dict[str, list[Any]]] = field(default_factory=dict)  # by owner
    bests: dict[str, dict[str, dict[str, list[Any]]]] = field(default_factory=dict)  # by rules and owner
    marks: dict[str, dict[str, dict[str, int]]] = field(default_factory=dict)  # by contest and owner

    def add(self, body: Body) -> None:
        seats, kind = body["seats"], _kind(body["simulated"])
        self.latest_start = max(self.latest_start, datetime.fromisoformat(body["started"]).timestamp())
        throwers = {place: _thrower(seat) for place, seat in enumerate(seats)}
        for origin, place, face, count in body["faces"]:
            counts = self.faces.setdefault(throwers.get(place, ""), {}).setdefault(origin, {})
            counts[str(face)] = counts.get(str(face), 0) + count
        for place, score, won, turns, busts, best_turn, head_start in body["result"] or ():
            if (owner := _owner(seats[place])) is None:
                continue
            records = self.records.setdefault(kind, {})
            _, *sums, best = records.get(owner, [None, 0, 0, 0, 0, 0, 0])
            more = (1, won and len(seats) > 1, score, turns, busts)
            sums = [total + amount for total, amount in zip(sums, more, strict=True)]
            records[owner] = [seats[place].get("name"), *sums, max(best, best_turn)]
            if not owner.startswith(_PERSON):
                continue
            bests = self.bests.setdefault(kind, {}).setdefault(as_json(body["rules"]), {})
            these = [best_turn, None, None] if head_start else [best_turn, score, turns if won else None]
            bests[owner] = _best_of([these, bests.get(owner, these)])
            if body["mark"]:
                contest, mark = body["mark"]
                marks = self.marks.setdefault(kind, {}).setdefault(contest, {})
                marks[owner] = min(mark, marks.get(owner, mark))

    def face_counts(self, name: str | None, ids: Iterable[str]) -> dict[Origin, Counter[Face]]:
        """Everyone's, or those of the guests and robots with this name and the people with these ids."""
        wanted = {_thrower({"name": name or ""}), *(_PERSON + each for each in ids)}
        counts: defaultdict[Origin, Counter[Face]] = defaultdict(Counter)
        for thrower, origins in self.faces.items():
            for origin, faces in origins.items() if name is None or thrower in wanted else ():
                counts[Origin(origin)].update({int(f) if f.isdigit() else f: n for f, n in faces.items()})
        return dict(counts)

    def player_records(self, simulated: bool, names: Mapping[str, str]) -> list[PlayerRecord]:
        """A person who is not among `names` has been forgotten, and is left out."""
        found = (
            PlayerRecord(name, *numbers)
            for owner, (stored_name, *numbers) in self.records.get(_kind(simulated), {}).items()
            if (name := stored_name or names.get(owner.removeprefix(_PERSON)))
        )
        return sorted(found, key=lambda record: (-record.wins, -record.games, record.name))

    def bests_of(self, player_id: str, rules: Rules, simulated: bool) -> Bests:
        owner, stored = _PERSON + player_id, self.bests.get(_kind(simulated), {})
        found = [
            bests[owner] for text, bests in stored.items() if owner in bests and games.rules_of(text) == rules
        ]
        return Bests(*_best_of(found))

    def best_mark(self, player_id: str, contest: str, simulated: bool) -> int | None:
        return self.marks.get(_kind(simulated), {}).get(contest, {}).get(_PERSON + player_id)


def _kind(simulated: bool) -> str:
    return "simulated" if simulated else "real"


def _thrower(seat: _Seat) -> str:
    return f"{_PERSON}{seat['player']}" if "player" in seat else f"name/{name_key(seat['name'])}"


def _owner(seat: _Seat) -> str | None:
    """Whose record a seat's game belongs in. One that a robot took over belongs in nobody's."""
    if "strategy" not in seat:
        return _thrower(seat)
    return None if "player" in seat or "robot_from" in seat else f"robot/{seat['strategy']}"


def _best_of(found: Iterable[list[Any]]) -> list[Any]:
    """The fields of Bests."""
    choices: tuple[Callable[..., Any], ...] = (max, max, min)
    return [
        choose((value for value in values if value is not None), default=None)
        for choose, *values in zip(choices, *found, strict=True)
    ]
