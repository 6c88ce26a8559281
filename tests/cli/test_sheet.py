import json

import pytest
from pypdf import PdfReader

from pigtable.cli import main
from pigtable.rules import VARIANTS, Game, Hold, Roll, Rules
from pigtable.store.journal import Store
from tests.rules.stories import played


@pytest.fixture
def sheet(tmp_path):
    """The text of each page, on one line."""

    def run(*flags):
        assert main(["sheet", "--out", str(tmp_path / "a.pdf"), "--data-dir", str(tmp_path), *flags]) == 0
        return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "a.pdf").pages]

    return run


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_a_page_with_its_rules(sheet, variant):
    options = {"target": 5000, "opening": 350} if variant == "farkle" else {"target": 50, "bad": 6}
    (page,) = sheet("--variant", variant, *(f"--{name}={value}" for name, value in options.items()))
    assert all(line.text in page for line in Rules(variant, **options).how_to_play)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper(sheet, tmp_path, paper, size):
    sheet("--paper", paper)
    box = PdfReader(tmp_path / "a.pdf").pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_names_stay_intact_and_many_players_share_out_over_pages(sheet):
    names = ["Zoë", "Łukasz", "Nguyễn", "Σοφία", "Дмитрий", "<b>(x)\\", "=1+1"]
    first, second = sheet("--players", ",".join(names))
    assert all(name in first for name in names[:4]) and all(name in second for name in names[4:])


def test_skunk_has_a_column_for_each_letter(sheet):
    assert "S K U N K" in sheet("--variant", "skunk")[0]
    pages = sheet("--variant", "skunk", "--players", ",".join(f"P{n}" for n in range(40)))
    assert "S K U N K Total P0" in pages[0] and "P39" in pages[-1]


@pytest.mark.parametrize("variant", ["skunk", "classic"])
def test_a_class_set_has_a_page_for_each_pupil(sheet, variant):
    names = [f"Pupil{number:02}" for number in range(14)]
    pages = sheet("--variant", variant, "--class-set", "--players", "\r\n".join(names))
    assert all(name in page for name, page in zip(names, pages, strict=True))


def test_house_rules_and_a_lone_player_reach_the_sheet(sheet):
    (page,) = sheet("--players", "Ada", "--exact-finish", "--three-sixes")
    rules = Rules(exact_finish=True, three_sixes=True).for_players(1)
    assert all(line.text in page for line in rules.how_to_play) and "Turns taken" in page


def test_a_class_can_each_play_alone(sheet):
    assert ["Turns taken" in page for page in sheet("--solo", "--class-set", "--players", "Ada,Ben")] == [
        True
    ] * 2


def test_the_record_of_a_solo_game_counts_its_turns(sheet, tmp_path):
    with Store(tmp_path) as store:
        store.begin(Game(Rules(target=10), ["Ada"]).play(Roll([1]), Roll([6]), Roll([5]), Hold()))
    assert "in 2 turns" in sheet("--game", "last")[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_pupil_gets_a_worksheet(sheet, variant):
    _, page = sheet("--worksheet", "--variant", variant, "--players", "Ada,Zoë")
    assert all(part in page for part in ("Name Zoë", "Predict", "Tally", "Share won", "My new rule"))
    assert ("six throws" in page) == (variant == "classic")


def test_names_too_long_to_read_are_shortened_and_stay_apart(sheet):
    first = "Mohammedabdulrahmanibnsalehaldin"
    (page,) = sheet("--players", f"{first} Ali,{first} Khan,C,D,E,F")
    assert first not in page and "… A" in page and "… K" in page


def test_copies(sheet):
    assert len(sheet("--copies", "3")) == 3


def test_a_stored_marathon_is_filled_in_with_its_own_rules(sheet, tmp_path):
    with Store(tmp_path) as store:
        store.begin(played("6, 5, hold", target=10), marathon="Summer")
        store.begin(played("3, hold, 6, 6, hold", target=10), marathon="Summer")
    (page,) = sheet("--marathon", "summer")
    assert "A marathon of Pig to 10 " in page and "1 11 11 0 0 2 3 14 12 12" in page
    assert "Score Total" in sheet("--marathon")[0]


def test_the_record_of_a_game_runs_on_over_pages(sheet, tmp_path):
    with Store(tmp_path) as store:
        store.begin(played("4, 1, " * 40 + "6, 5, hold", target=10))
        store.begin(played("3"))
    first, second = sheet("--game", "last")
    assert "Ada wins" in first and "2 Ben lost 4 0" in first and "41 Ada banked 11 11" in second
    assert "Unfinished game" in sheet("--game", "2")[0]


def test_the_record_of_skunk_shows_what_each_round_gave_and_took(sheet, tmp_path):
    with Store(tmp_path) as store:
        store.begin(played("3 4, hold, 2 2, sit Ada, 1 1, 1 2, 1 2, 5 5, hold", "skunk"))
    assert "Ada 7 4 0 0 10 21 Ben 7 −7 0 0 10 10" in sheet("--game", "1")[0]


def test_a_letter_that_no_font_has_is_reported_and_the_sheet_is_still_made(sheet, capsys):
    assert "Ada" in sheet("--players", "Ada\u0378,Ben", "--json")[0]
    out, error = capsys.readouterr()
    assert json.loads(out)["unprintable"] == ["\u0378"]
    assert "No font here can draw" in error and "Ada" in error


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--out", "games.sqlite3"], "ends in .pdf"),
        (["--out", "no/such/folder.pdf"], "Cannot write no/such/folder.pdf"),
        (["--copies", "0"], "1 to 100"),
        (["--class-set"], "needs --players"),
        (["--variant", "skunk", "--players", "Ada"], "2 to 40 players"),
        (["--game", "7"], "no saved game 7"),
        (["--game", "last"], "No finished game"),
        (["--game", "first"], "takes an id"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, monkeypatch, capsys, flags, reason):
    monkeypatch.chdir(tmp_path)
    assert main(["sheet", "--out", "a.pdf", *flags]) == 1
    assert reason in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
