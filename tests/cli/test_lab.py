import csv
import io
import json

import pypdf
import pytest
from PIL import Image

from pigtable.charts.model import Bar, Bars
from pigtable.cli import main
from pigtable.cli.chart_picture import picture


@pytest.fixture
def lab(capsys):
    def run(words):
        assert main(["lab", "--target", "30", *words.split()]) == 0
        return capsys.readouterr().out

    return run


def test_the_four_computer_players_are_ranked_exactly(lab):
    lines = lab("").splitlines()
    assert lines[0] == "Pig to 30"
    assert [lines[1].split()[0], lines[4].split()[0]] == ["optimal", "cautious"]
    assert "Worked out exactly." in lines


def test_csv_and_json_give_each_pair_from_both_sides(lab):
    rows = list(csv.DictReader(io.StringIO(lab("Hold-at-5,optimal --csv"))))
    first, second = map(json.loads, lab("hold-at-5 optimal --json").splitlines())
    assert (rows[0]["strategy"], float(rows[0]["win"])) == ("hold-at-5", first["win"])
    assert first["win_first"] + second["win_second"] == pytest.approx(1)
    assert (first["exact"], first["games"], first["margin"]) == (True, 0, 0)


def test_a_simulation_repeats_with_its_seed_and_owns_up_to_its_margin(lab):
    words = "hold-at-20 hold-at-21 --games 40 --seed 1"
    assert lab(words) == lab(words) != lab(f"{words}2")
    assert "From 40 simulated games a pair: give or take" in lab(words)
    assert "too close to call" in lab(words)


def test_what_has_no_exact_answer_is_simulated(lab):
    assert json.loads(lab("cautious --variant skunk --json"))["games"] == 1000


def test_charts_as_png_and_pdf(lab, tmp_path):
    for name in ("lab.png", "lab.PDF"):
        lab(f"cautious hold-at-20 --games 10 --chart {tmp_path / name}")
    with Image.open(tmp_path / "lab.png") as image:
        assert image.convert("L").getextrema()[0] < 80
    assert len(pypdf.PdfReader(tmp_path / "lab.PDF").pages) == 1


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("optimel", "Did you mean optimal?"),
        ("hold-at-0", "from 1 to 1000"),
        ("--players Ada,Ben", "needs 4 names, not 2"),
        ("--csv --json", "not both"),
    ],
)
def test_bad_requests_are_refused(words, reason, capsys):
    assert main(["lab", *words.split()]) == 1
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize("words", ["--games 0", "--games many", "--chart lab.gif", "--chart nowhere/lab.png"])
def test_bad_flags_are_refused_before_the_work(words, capsys):
    with pytest.raises(SystemExit):
        main(["lab", *words.split()])
    assert words.split()[0] in capsys.readouterr().err


def test_a_class_league_has_best_play_in_it_and_a_chart(tmp_path, capsys):
    rules = tmp_path / "class.csv"
    rules.write_text("Name;Rule\nZoë;hold at 12\n李明;hold after 2 throws\n", encoding="utf-16")
    chart = str(tmp_path / "league.png")
    assert (
        main(["lab", "Cy: hold at 12", "--rules-file", str(rules), "--target", "30", "--chart", chart]) == 0
    )
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[2:6]]
    assert [(row[0], row[2 if row[0] == "1" else 3]) for row in rows] == [
        ("1", "optimal"),
        ("2", "Cy:"),
        ("2", "Zoë:"),
        ("4", "李明:"),
    ]


def test_players_names_the_strategies(lab):
    records = map(json.loads, lab("cautious optimal --players Ada,Ben --json").splitlines())
    assert [record["strategy"] for record in records] == ["Ada", "Ben"]


@pytest.mark.parametrize("names", [("M" * 79 + "a", "M" * 79 + "b"), ("\U00016e40", "\U00016e41")])
def test_no_two_lines_of_a_chart_look_alike(names):
    pictures = [picture([Bars("", (Bar(name, 0.5, "", 0.5),))]) for name in names]
    assert pictures[0].tobytes() != pictures[1].tobytes()
