"""Whoever format 2 knew by name has an id."""

import shutil
from pathlib import Path

import pytest

from pigtable.match.match import Match
from pigtable.store import migration
from pigtable.store.journal import Store
from pigtable.store.rows import Contents, StoredRow, as_json

FAMILY = Path(__file__).parents[1] / "released" / "83bf147" / "family"


@pytest.fixture
def store(tmp_path):
    with Store(shutil.copytree(FAMILY, tmp_path / "family")) as store:
        yield store


def upgraded(*seats, **entries):
    """The seats of a game, and the people, once they are upgraded."""
    rows = [StoredRow(key.replace("_", "/"), as_json(value)) for key, value in entries.items()]
    migration.upgrade(contents := Contents([StoredRow(1, as_json({"seats": seats})), *rows]), 2)
    people = {key[7:]: row.value for key, row in contents.entries.items() if key.startswith("player/")}
    return contents.games[1].value["seats"], people, contents


def test_cat_and_gato_are_one_child_with_her_preferences(store):
    cat = store.player_named("Cat")
    assert (cat.name, cat.preferences["count_pips"]) == (None, True)
    assert store.marathon("Summer").totals == {"Ada": 16, "Cat": 11}


def test_the_table_opens_as_it_was_left(store):
    now = Match(store).snapshot
    assert [seat.name for seat in now.next_game.line_up] == ["Ada", "Ben", "Zoë", "Mia Müller", "Ada's robot"]
    assert [rule.name for rule in now.signed_rules] == ["Ada", "Mia Müller", "Omar", "Best play"]
    assert (now.lesson.paper_tallies, len(now.lesson.tallies)) == (((1, 2, 3, 4, 5, 6),), 2)
    registers = {each.name: [store.player(p).name for p in each.pupils] for each in now.classes.values()}
    assert registers == {"4B": ["Ada", "Ben", "Zoë", "Mia Müller"], "5A": ["Omar", "Ben", "Li"]}


@pytest.mark.parametrize("name", ["Ada", "Omar"])
def test_a_name_is_stored_once_and_so_can_be_forgotten(store, tmp_path, name):
    assert sum(row.body.count(name) for row in store.disk.contents) == 1
    assert store.forget(name)
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and name.encode() in p.read_bytes()]


def test_each_kind_of_seat_becomes_what_it_was_in_any_language():
    seats, people, _ = upgraded(
        {"name": "Bot Sabio", "strategy": "optimal", "animal": "robot-wise"},
        {"name": "Robot de Mia", "strategy": "hold at 9", "animal": "robot"},
        {"name": "Grandad", "strategy": "cautious", "animal": "robot-shy"},
        {"name": "Katze", "animal": "cat", "strategy": "cautious"},
        {"name": "Chat", "animal": "owl"},
        {"name": "Sitio 3", "animal": "hen"},
    )
    found = [
        {
            role: (who["name"], who["animal"], who["number"])
            for role in seat
            if (who := people.get(seat[role]))
        }
        for seat in seats
    ]
    assert found == [
        {},
        {"author": ("Mia", None, None)},
        {"alias": ("Grandad", None, None)},
        {"player": (None, "cat", None)},
        {"player": ("Chat", None, None)},
        {"player": (None, None, 3)},
    ]


def test_a_lesson_that_lost_a_field_to_a_pupil_called_rules_opens():
    *_, contents = upgraded(preference_lesson={"version": 1, "tallies": {"typed-in": [1] * 6}, "listed": {}})
    assert contents.entries["lesson/"].value["paper_tallies"] == [[1] * 6]
