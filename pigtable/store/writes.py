"""Games in memory, and the SQL that brings the database level with them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from pigtable.rules import Game
from pigtable.rules.moves import move_to_json
from pigtable.rules.names import name_key
from pigtable.rules.state import EventKind
from pigtable.rules.totals import marathon_totals
from pigtable.store.records import Marathon, SavedGame

REMEMBERED_NAMES = 100


@dataclass(eq=False)
class Series:
    """A marathon, with the final scores of each of its games."""

    id: int | None
    name: str
    started: str
    finished: str | None = None
    finals: dict[object, Mapping[str, int]] = field(default_factory=dict)

    def summary(self) -> Marathon:
        finals = tuple(self.finals.values())
        return Marathon(self.id, self.name, self.started, self.finished, finals, marathon_totals(finals))


@dataclass(eq=False)
class Entry:
    """A game, and how much of it the database is known to hold."""

    saved: SavedGame
    series: Series | None
    key: object = field(default_factory=object)  # its place in series.finals
    resumable: bool = True
    written: Game | None = None
    generation: int = 0  # of the connection that `written` went through


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def write_series(db: sqlite3.Connection, series: Series) -> int:
    row = (series.id, series.name, series.started, series.finished)
    return db.execute("REPLACE INTO marathons VALUES (?, ?, ?, ?)", row).lastrowid or 0


def write_game(db: sqlite3.Connection, entry: Entry, marathon_id: int | None, generation: int) -> int:
    saved, game = entry.saved, entry.saved.game
    row = (
        saved.id,
        saved.started,
        as_json(asdict(game.rules)),
        as_json(game.players),
        game.roll_off,
        as_json(saved.computers),
        as_json(saved.details),
        marathon_id,
        saved.simulated,
        entry.resumable and not game.state.over,
    )
    game_id = db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    kept = game.shared_moves(entry.written) if entry.written and entry.generation == generation else 0
    undone = db.execute("SELECT player, move FROM moves WHERE game = ? AND number >= ?", (game_id, kept))
    _count_faces(db, undone.fetchall(), -1)
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game_id, kept))
    fresh = [(step.before.current or "", as_json(move_to_json(step.move))) for step in game.steps(kept)]
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(game_id, number, *move) for number, move in enumerate(fresh, kept)],
    )
    _count_faces(db, fresh, 1)
    db.execute("DELETE FROM results WHERE game = ?", (game_id,))
    if game.state.over:
        rows = [(game_id, *result) for result in _results(game)]
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    return game_id


def write_names(db: sqlite3.Connection, changes: Mapping[str, str | None]) -> None:
    """Oldest change first. None forgets the name."""
    for key, name in changes.items():
        if name is None:
            db.execute("DELETE FROM names WHERE key = ?", (key,))
        else:
            db.execute("REPLACE INTO names SELECT ?, ?, coalesce(max(used), 0) + 1 FROM names", (key, name))
    if changes:
        newest = "SELECT key FROM names ORDER BY used DESC LIMIT ?"
        db.execute(f"DELETE FROM names WHERE key NOT IN ({newest})", (REMEMBERED_NAMES,))


def _count_faces(db: sqlite3.Connection, moves: Iterable[tuple[str, str]], sign: int) -> None:
    counts: Counter[tuple[str, str, str]] = Counter()
    for player, text in moves:
        move = json.loads(text)
        counts.update((move["origin"], name_key(player), str(face)) for face in move.get("values", ()))
    db.executemany(
        "INSERT INTO faces VALUES (?, ?, ?, ?) "
        "ON CONFLICT (origin, player, face) DO UPDATE SET count = count + excluded.count",
        [(*key, sign * count) for key, count in counts.items()],
    )


def _results(game: Game) -> list[tuple[object, ...]]:
    busts: Counter[str] = Counter()
    best: Counter[str] = Counter()
    for before, _, after in game.steps():
        event = after.last
        if event is None:
            continue
        for name in (event.player,) if event.player else before.standing:
            if event.kind in (EventKind.BUST, EventKind.WIPE_OUT, EventKind.OUT):
                busts[name] += 1
            elif event.kind in (EventKind.BANK, EventKind.SIT):
                best[name] = max(best[name], event.points)
    state = game.state
    return [
        (seat, p.name, p.score, p.name in state.winners, p.turns, busts[p.name], best[p.name])
        for seat, p in enumerate(state.players)
    ]
