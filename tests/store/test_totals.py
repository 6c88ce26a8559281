"""The stored totals must never say anything but what reading every game would."""

import random
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from pigtable.rules import Game, Hold, Roll, Rules
from pigtable.store import journal
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from pigtable.store.reader import StoreReader
from pigtable.store.records import SavedSeat
from pigtable.store.totals import Totals

RULES = Rules(target=10)
START = datetime(2025, 1, 1)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "_LATEST_GAMES", 2)
    days = (START + timedelta(days=day) for day in range(999))
    with Store(tmp_path, now=lambda: next(days)) as store:
        yield store


def play_a_game(store, rng):
    seats = [SavedSeat("Ava" if store.player_named("Ava") else "Ada"), SavedSeat("Zebedee")]
    seats += [SavedSeat("Bot", strategy="cautious")]
    seats = rng.sample(seats, rng.randint(1, 3))
    game = Game(RULES, [seat.name for seat in seats])
    while not game.state.over:
        game = game.play(Hold() if game.state.turn_total > 5 else Roll((rng.randint(1, 6),)))
    return store.begin(game, seats, simulated=rng.random() < 0.2)


def answers(reader, saved):
    return [
        [reader.face_counts(name) for name in (None, "ada", "Ava", "Zebedee")],
        [reader.player_records(simulated=simulated) for simulated in (False, True)],
        [reader.bests(player.id, saved) for player in reader.players()],
        [reader.best_mark(player.id, RULES.for_players(1).contest, saved) for player in reader.players()],
        reader.results(datetime.fromisoformat(saved.started)),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_they_agree_with_the_games_whatever_is_changed(store, tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    played = [play_a_game(store, rng) for _ in range(8)]
    for change in (
        lambda: store.save(replace(played[1], game=played[1].game.undo())),
        lambda: store.update_player(replace(store.player_named("Ada"), name="Ava")),
        lambda: store.discard(played[2]),
        lambda: store.forget_game(4),
        lambda: store.forget("Ava"),
        lambda: store.forget("Zebedee"),
    ):
        played.extend(play_a_game(store, rng) for _ in range(2))
        change()
        with Archive(tmp_path) as archive:
            quick = [answers(reader, played[at]) for reader in (store, archive) for at in (0, -1)]
        with monkeypatch.context() as patch:
            patch.setattr(StoreReader, "_stored_totals", lambda self: (0, Totals()))
            assert quick == [answers(store, played[at]) for at in (0, -1)] * 2
    assert not [path for path in tmp_path.rglob("*.sqlite3*") if b"zebedee" in path.read_bytes().lower()]


def test_only_the_latest_games_are_read(store, monkeypatch):
    rng, read, add = random.Random(0), set(), Totals.add
    saved = [play_a_game(store, rng) for _ in range(30)][-1]
    monkeypatch.setattr(Totals, "add", lambda totals, body: read.add(body["key"]) or add(totals, body))
    assert answers(store, saved)[1][0]
    assert 0 < len(read) <= 5
