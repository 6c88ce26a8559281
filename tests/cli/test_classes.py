import json

import pytest

from pigtable.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "5b.csv").write_bytes("Class 5B\nSurname;Forename\nLi;Zoë\nNg;José\n".encode("cp1252"))
    (tmp_path / "bare.csv").write_text("Li;Ada\nNg;Ben\n")
    (tmp_path / "moves").write_text("5")

    def run(*words):
        status = main([*words, "--json"])
        out, err = capsys.readouterr()
        return err if status else [json.loads(line) for line in out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--players-file", "5b.csv"], "Zoë Li|José Ng"),
        (["--players-file", "bare.csv", "--name-order", "surname-first"], "Ada Li|Ben Ng"),
        (["--players", "Ada, Ben"], "Ada|Ben"),
        (["--players", "Ada, Ben, Cy,\nDi, Ed"], "Ada|Ben|Cy|Di|Ed"),
    ],
)
def test_each_way_of_naming_players(run, flags, names):
    assert "|".join(run("score", "moves", *flags)[0]["scores"]) == names


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("score moves --players-file bare.csv", "bare.csv: Is line 1 “Li Ada”, “Ada Li”, or two pupils?"),
        ("score moves --players-file gone.csv", "Cannot read gone.csv"),
        ("score moves --players-file 5b.csv --players Ada,Ben", "Give one of"),
        ('score moves --players "Li,Ada","Ng,Ben"', "Give a class list to --players-file"),
        ("score moves --class 5B", "no class called '5B'"),
        ("classes --players-file 5b.csv", "Name the class"),
        ("classes 5B --players Ada,ada", "a different name"),
    ],
)
def test_a_refusal_says_why(run, words, reason):
    assert reason in run(*words.split())


def test_a_class_is_saved_used_replaced_and_deleted(run):
    saved = [{"name": "5B", "pupils": ["Zoë Li", "José Ng"]}]
    assert run("classes", "5B", "--players-file", "5b.csv") == run("classes") == saved
    assert run("sheet", "--class", "5b", "--class-set", "--out", "a.pdf")[0]["pages"] == 2
    run("classes", "5B", "--players", "Ada,Ben,Cy", "--yes")
    assert list(run("score", "moves", "--class", "5B")[0]["scores"]) == ["Ada", "Ben", "Cy"]
    run("classes", "5b", "--delete")
    assert run("classes") == []


def test_saving_under_a_used_name_asks_before_any_pupil_is_left_out(run):
    run("classes", "5B", "--players", "Ada,Ben")
    assert "leave out Ben? Add --yes" in run("classes", "5b", "--players", "ada,Cy")
    assert run("classes") == [{"name": "5B", "pupils": ["Ada", "Ben"]}]
    assert run("classes", "5B", "--players", "Ada,Ben,Cy")[0]["pupils"] == ["Ada", "Ben", "Cy"]
