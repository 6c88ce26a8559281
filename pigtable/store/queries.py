"""The SQL that reads. Only `game` replays moves; the rest cost little however many games there are."""

import json
import sqlite3
from collections import Counter, defaultdict
from typing import Any

from pigtable.rules import Game, Origin, Rules, RulesError
from pigtable.rules.moves import move_from_json
from pigtable.rules.names import name_key
from pigtable.rules.throws import Face
from pigtable.store.errors import StoreError
from pigtable.store.records import PlayerRecord, SavedGame
from pigtable.store.writes import Series


def game_ids(db: sqlite3.Connection) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM games ORDER BY id")]


def game_to_resume(db: sqlite3.Connection) -> tuple[int | None, SavedGame | None]:
    row = db.execute("SELECT id, resumable FROM games ORDER BY id DESC LIMIT 1").fetchone()
    return (row[0], game(db, row[0])) if row and row[1] else (None, None)


def last_finished(db: sqlite3.Connection, marathon_id: int | None) -> int | None:
    row = db.execute(
        "SELECT id FROM games WHERE id IN (SELECT game FROM results) AND marathon IS coalesce(?, marathon) "
        "ORDER BY id DESC LIMIT 1",
        (marathon_id,),
    ).fetchone()
    return int(row[0]) if row else None


def game(db: sqlite3.Connection, game_id: int) -> SavedGame | None:
    """The game replayed from its moves. None if it is missing, or if its rows are not a game."""
    row = db.execute(
        "SELECT games.started, rules, players, roll_off, computers, details, name, simulated "
        "FROM games LEFT JOIN marathons ON marathon = marathons.id WHERE games.id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    started, rules, players, roll_off, computers, details, marathon, simulated = row
    rows = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game_id,)).fetchall()
    try:
        moves = map(move_from_json, json.loads(f"[{','.join(move for (move,) in rows)}]"))
        played = Game(Rules(**json.loads(rules)), json.loads(players), roll_off=bool(roll_off)).play(*moves)
        extras = dict(json.loads(computers)), dict(json.loads(details))
    except (RulesError, TypeError, ValueError):
        return None
    return SavedGame(game_id, started, played, *extras, marathon, bool(simulated))


def unreadable(game_id: int) -> StoreError:
    return StoreError(f"Saved game {game_id} is damaged and cannot be replayed.")


def marathons(db: sqlite3.Connection, *, open_only: bool) -> list[Series]:
    rows = db.execute("SELECT * FROM marathons WHERE finished IS NULL OR NOT ? ORDER BY id", (open_only,))
    found = [Series(*row) for row in rows]
    for series in found:
        finals: defaultdict[object, dict[str, int]] = defaultdict(dict)
        for game_id, player, score in db.execute(
            "SELECT game, player, score FROM games JOIN results ON game = id "
            "WHERE marathon = ? ORDER BY id, seat",
            (series.id,),
        ):
            finals[game_id][player] = score
        series.finals.update(finals)
    return found


def names(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM names ORDER BY used DESC")]


def preferences(db: sqlite3.Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM preferences")}


def face_counts(db: sqlite3.Connection, player: str | None) -> dict[Origin, Counter[Face]]:
    counts: defaultdict[Origin, Counter[Face]] = defaultdict(Counter)
    for origin, face, count in db.execute(
        "SELECT origin, face, count FROM faces WHERE count > 0 AND player = coalesce(?, player)",
        (None if player is None else name_key(player),),
    ):
        counts[Origin(origin)][int(face) if face.isdecimal() else face] += count
    return dict(counts)


def player_records(db: sqlite3.Connection, simulated: bool) -> list[PlayerRecord]:
    spellings: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for row in db.execute(
        "SELECT player, count(*), sum(won), sum(score), sum(turns), sum(busts), max(best_turn) "
        "FROM results JOIN games ON id = game WHERE simulated = ? GROUP BY player ORDER BY max(game) DESC",
        (simulated,),
    ):
        spellings[name_key(row[0])].append(row)
    records = []
    for rows in spellings.values():
        spelt, games, wins, points, turns, busts, best = zip(*rows, strict=True)
        records.append(
            PlayerRecord(spelt[0], sum(games), sum(wins), sum(points), sum(turns), sum(busts), max(best))
        )
    return sorted(records, key=lambda record: (-record.wins, -record.games, record.name))
