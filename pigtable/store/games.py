"""A game as a row, and back. A person's name is in neither: seats hold ids, and moves hold seat numbers.

The moves are the truth. The body also holds the result and the faces thrown, so that totals need no replay.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pigtable.rules import Game, Move, Roll, Rules, RulesError
from pigtable.rules.family import PIG_SCORING
from pigtable.rules.game import Step
from pigtable.rules.moves import move_from_json, move_to_json
from pigtable.rules.names import name_key
from pigtable.rules.pieces import Face
from pigtable.rules.state import LOSSES, EventKind
from pigtable.store.labels import seat_json
from pigtable.store.records import PastCorrection, SavedGame, SavedSeat
from pigtable.store.rows import StoredRow, as_json, pack

Body = Mapping[str, Any]
_Thrown = tuple[str, int | None, Face]  # its origin, the seat that it counts for, and the face


def seat_everyone(game: Game, seats: Iterable[SavedSeat], since: int = 0) -> tuple[SavedSeat, ...]:
    """`seats`, and a bare one for anyone else who began the game or has joined it after move `since`."""
    known = {name_key(seat.name): seat for seat in seats}
    joined = (getattr(step.move, "name", None) for step in game.steps(since))
    for name in filter(None, (*game.players, *game.state.names, *joined)):
        known.setdefault(name_key(name), SavedSeat(name))
    return tuple(known.values())


class Encoder:
    """Remembers the game that it last encoded, so that one more move costs one move's work."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._seats: tuple[SavedSeat, ...] = ()
        self._places: dict[str, int] = {}
        self._moves: list[str] = []
        self._faces: Counter[_Thrown] = Counter()

    def seated_moves(self, saved: SavedGame) -> int:
        """How many of its moves have been encoded before, with the same seats."""
        return saved.game.shared_moves(self._game) if self._game and saved.seats == self._seats else 0

    def encode(self, saved: SavedGame, *, resumable: bool) -> StoredRow:
        """Everyone in the game must have a seat."""
        game, corrections = saved.game, saved.corrections
        self._catch_up(saved)
        body = {
            "key": saved.key,
            "started": saved.started,
            "rules": game.rules.to_data(),
            "roll_off": game.roll_off,
            "seats": [seat_json(seat) for seat in saved.seats],
            "starters": [self._place(name) for name in game.players],
            "marathon": saved.marathon_key,
            "simulated": saved.simulated,
            "resumable": resumable and not game.state.over,
            "class": saved.class_id,
            "corrections": [(*where, list(map(self._move_json, old))) for *where, old in corrections],
            "faces": [(*thrown, count) for thrown, count in self._faces.items() if count],
            "result": self._result(game) if game.state.over else None,
            "mark": game.state.mark and (game.state.mark.contest, game.state.mark.value),
        }
        return StoredRow(saved.id, as_json(body), pack(self._moves))

    def _catch_up(self, saved: SavedGame) -> None:
        game, seats, kept = saved.game, saved.seats, self.seated_moves(saved)
        if kept and self._game:
            self._faces.subtract(self._thrown(self._game.steps(kept), kept))
        else:
            self._faces.clear()
            self._seats, self._places = seats, {name_key(s.name): place for place, s in enumerate(seats)}
        steps = game.steps(kept)
        self._faces.update(self._thrown(steps, kept))
        self._game, self._moves[kept:] = game, (self._move_json(step.move) for step in steps)

    def _place(self, name: str) -> int:
        return self._places[name_key(name)]

    def _move_json(self, played: Move) -> str:
        move = move_to_json(played)
        if "name" in move:
            move["seat"] = self._place(move.pop("name"))
        return as_json(move)

    def _thrown(self, steps: Sequence[Step], first: int) -> Iterable[_Thrown]:
        for number, (before, move, _) in enumerate(steps, first):
            if isinstance(move, Roll):
                place = self._place(before.current) if before.current else None
                seat = self._seats[place] if place is not None else None
                if seat and seat.strategy and 0 < seat.robot_from <= number:
                    place = None
                yield from ((move.origin.value, place, face) for face in move.values)

    def _result(self, game: Game) -> list[tuple[int, ...]]:
        return [(self._place(name), *numbers) for name, *numbers in final_results(game)]


def final_results(game: Game) -> list[tuple[Any, ...]]:
    """For each player at the end: their name, then the numbers of a SeatResult."""
    busts: Counter[str] = Counter()
    best: Counter[str] = Counter()
    for before, _, after in game.steps():
        event = after.last
        if event is None:
            continue
        for name in (event.player,) if event.player else before.actors:
            if event.kind in LOSSES:
                busts[name] += 1
            elif event.kind in (EventKind.BANK, EventKind.SIT):
                best[name] = max(best[name], event.points)
    state = game.state
    return [
        (p.name, p.score, p.name in state.winners, p.turns, busts[p.name], best[p.name], p.head_start)
        for p in state.players
    ]


def decode(row: StoredRow, seats: tuple[SavedSeat, ...], marathon: str | None) -> SavedGame | None:
    """None if the rules refuse it."""

    def moves(texts: Iterable[str]) -> tuple[Move, ...]:
        found = json.loads(f"[{','.join(texts)}]")
        for move in found:
            if "seat" in move:
                move["name"] = seats[move.pop("seat")].name
        return tuple(map(move_from_json, found))

    body = row.value
    try:
        starters = [seats[place].name for place in body["starters"]]
        game = Game(Rules.from_data(body["rules"]), starters, roll_off=body["roll_off"]).play(
            *moves(row.moves)
        )
        past = tuple(PastCorrection(length, start, moves(old)) for length, start, old in body["corrections"])
    except RulesError:
        return None
    about = (marathon, body["simulated"], body["marathon"] if marathon else None, body["class"], past)
    return SavedGame(int(row.key), body["key"], body["started"], game, seats, *about)


def scoring_of(body: Body) -> str:
    rules = rules_of(as_json(body["rules"]))
    return rules.scoring if rules else PIG_SCORING


@lru_cache(maxsize=64)
def rules_of(text: str) -> Rules | None:
    try:
        return Rules.from_data(json.loads(text))
    except RulesError:
        return None
