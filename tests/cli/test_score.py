import io
import json

import pytest

from pigtable.cli import main

MOVES = "5\n2\n1\n4\n5\n3\n5\n6\nhold\n"


@pytest.fixture
def score(monkeypatch, capsys):
    def run(typed, *flags):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        status = main(["score", *map(str, flags)])
        return status, *capsys.readouterr()

    return run


def test_the_state_after_the_last_move(score):
    status, out, _ = score(MOVES, "--players", "Ada,Ben", "--json")
    assert (status, json.loads(out)) == (
        0,
        {"scores": {"Ada": 0, "Ben": 23}, "turn_total": 0, "current": "Ada", "over": False, "winners": []},
    )


def test_a_scoreboard_for_people(score):
    _, out, _ = score("6, hold, 3, 5")
    assert out.splitlines() == [
        "Pig to 100",
        "     6  Player 1",
        "     0  Player 2",
        "Player 2 to throw.",
        "This turn: 3 + 5 = 8",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(score, tmp_path, encoding, newline):
    (tmp_path / "moves.txt").write_bytes(f"3 4{newline}sit Zoë{newline}".encode(encoding))
    _, out, _ = score("", tmp_path / "moves.txt", "--variant", "skunk", "--players", "Zoë,Ben", "--json")
    assert json.loads(out)["scores"] == {"Zoë": 7, "Ben": 0}


def test_flags_that_are_not_given_come_from_the_settings_file(score, tmp_path):
    (tmp_path / "config.toml").write_text('[rules]\nvariant = "big-pig"\ntarget = 20\nfair_finish = true\n')
    flags = ("--config", tmp_path / "config.toml", "--players", " Ada , Ben ")
    assert "Big Pig to 20, fair finish" in score("5 5, hold", *flags)[1]
    assert "Ada wins." in score("5 5, hold", *flags, "--no-fair-finish")[1]
    assert "Two-Dice Pig to 20" in score("", *flags, "--variant", "Two Dice")[1]


@pytest.mark.parametrize(
    ("typed", "flags", "reason"),
    [
        ("5\n1\nhold", (), "line 3, 'hold': Player 2 must throw before holding."),
        ("", ("--bad", 7), "1 to 6, not 7"),
        ("", ("--variant", "clasic"), "Did you mean classic?"),
        ("", ("--variant", "skunk", "--players", "Ada"), "2 to 40 players"),
        ("", ("--players", "Ada,ada"), "Two players are called Ada"),
        ("", ("--players", "Ada,,Ben"), "cannot be empty"),
        ("", ("no-such-file",), "Cannot read no-such-file"),
        ("", (".",), "Cannot read ."),
        ("PK\3\4\0\0", (), "not plain text"),
        ("5\n" * 500_001, (), "over 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_one_line_and_no_output(score, typed, flags, reason):
    status, out, error = score(typed, *flags, "--json")
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert reason in error


def test_an_empty_file_is_refused(score, tmp_path):
    (tmp_path / "moves.txt").touch()
    assert "is empty" in score("", tmp_path / "moves.txt")[2]
