import csv
import io
import json
from datetime import UTC, datetime

import pytest

from pigtable.cli import main
from pigtable.csv_output import csv_writer
from pigtable.store.journal import Store
from tests.rules.stories import played


@pytest.fixture
def history(tmp_path, capsys):
    """The table is still running, as it is on an appliance."""
    with Store(tmp_path, now=lambda: datetime(2026, 3, 14, 15, 9, tzinfo=UTC)) as store:
        store.begin(played("6, 5, hold", players="=1+1 Zoë", target=10), marathon="@home")
        store.begin(played("3 4", "skunk", ""), simulated=True)

        def run(*flags):
            assert main(["history", "--data-dir", str(tmp_path), *flags]) == 0
            return capsys.readouterr().out

        yield run


def test_games_and_marathons_for_people(history):
    assert history().splitlines() == [
        "Games",
        "    1  2026-03-14 15:09  Pig to 10 (marathon @home): =1+1 11, Zoë 0. =1+1 wins.",
        "    2  2026-03-14 15:09  Skunk (simulated): no roster. Unfinished.",
        "",
        "Marathons",
        "    1  2026-03-14 15:09  @home, 1 game: =1+1 11, Zoë 0. Under way.",
    ]


def test_a_json_line_for_each_game(history):
    first, second = map(json.loads, history("--json").splitlines())
    assert (first["id"], first["variant"], first["state"]["winners"]) == (1, "classic", ["=1+1"])
    assert first["moves"][1:] == [
        {"event": "roll", "values": [5], "origin": "entered", "player": "=1+1"},
        {"event": "hold", "player": "=1+1"},
    ]
    assert json.loads(history("--json", "--last", "1")) == second


def test_a_json_line_for_each_marathon(history):
    assert json.loads(history("--json", "--marathons")) == {
        "id": 1,
        "name": "@home",
        "started": "2026-03-14T15:09:00+00:00",
        "finished": None,
        "games": 1,
        "totals": {"=1+1": 11, "Zoë": 0},
        "winners": [],
    }


def test_a_name_like_a_formula_stays_text_in_csv(history):
    games = list(csv.DictReader(io.StringIO(history("--csv"))))
    assert [(row["player"], row["score"], row["marathon"]) for row in games] == [
        ("'=1+1", "11", "'@home"),
        ("Zoë", "0", "'@home"),
        ("", "", ""),
    ]
    marathons = csv.DictReader(io.StringIO(history("--csv", "--marathons")))
    assert [(row["player"], row["total"]) for row in marathons] == [("'=1+1", "11"), ("Zoë", "0")]


def test_the_csv_writer_leaves_numbers_alone():
    stream = io.StringIO()
    csv_writer(stream)([-5, "-5", " +x", 'a,"b"', None])
    assert stream.getvalue() == '-5,\'-5,\' +x,"a,""b""",\n'


def test_no_games_yet(tmp_path, capsys):
    assert main(["history", "--data-dir", str(tmp_path / "new")]) == 0
    assert "No games" in capsys.readouterr().out


def test_house_rules_and_a_solo_game_are_told_in_every_form(tmp_path, capsys):
    with Store(tmp_path) as store:
        store.begin(played("6, 4, hold", players="Ada", target=10, exact_finish=True))
    outputs = []
    for flags in ([], ["--json"], ["--csv"]):
        assert main(["history", "--data-dir", str(tmp_path), *flags]) == 0
        outputs.append(capsys.readouterr().out)
    assert "exact finish" in outputs[0] and "1 turn" in outputs[0]
    assert json.loads(outputs[1])["exact_finish"] is True
    assert next(csv.DictReader(io.StringIO(outputs[2])))["exact_finish"] == "True"
