import json

import pytest
from PIL import Image

from pigtable.cli import main
from pigtable.rules import Game, Hold, Origin, Roll, Rules
from pigtable.store.journal import Store


@pytest.fixture
def stats(tmp_path, capsys):
    """Zoë beat =1+1 by camera, and lost to them on the simulated table."""
    with Store(tmp_path) as store:
        for players, origin in ((["Zoë", "=1+1"], Origin.CAMERA), (["=1+1", "Zoë"], Origin.SIMULATED)):
            game = Game(Rules(target=10), players)
            game = game.play(Roll((1,), origin), Roll((1,)), Roll((6,), origin), Roll((6,), origin), Hold())
            store.begin(game, simulated=origin is Origin.SIMULATED)

    def run(*words, status=0):
        assert main(["stats", "--data-dir", str(tmp_path), *words]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def test_each_origin_has_its_own_chart_and_simulated_games_their_own_records(stats):
    titles = [part.splitlines()[0] for part in stats().split("\n\n")]
    assert titles == [
        "3 dice read by the camera",
        "2 dice entered by hand",
        "3 dice thrown by the simulator",
        "Finished games",
        "Finished games on the simulated table",
    ]


def test_one_player_in_json(stats):
    records = [json.loads(line) for line in stats("--player", "ZOË", "--json").splitlines()]
    assert records[0]["counts"] == {"1": 1, "2": 0, "3": 0, "4": 0, "5": 0, "6": 2}
    assert (records[0]["origin"], records[0]["p_value"]) == ("camera", None)
    wins = [(r["name"], r["wins"], r["simulated"]) for r in records if r["kind"] == "player"]
    assert wins == [("Zoë", 1, False), ("Zoë", 0, True)]


def test_csv_keeps_a_name_as_text(stats):
    assert "\n'=1+1,1,0," in stats("--csv", "players")
    assert stats("--csv").splitlines()[:2] == ["origin,face,count,expected", "camera,1,1,0.5"]


def test_a_tally_of_ones_own(stats, tmp_path):
    assert "6 comes up too often" in stats("--counts", "9, 12,8,11,10,30", "--chart", str(tmp_path / "a.png"))
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.convert("L").getextrema()[0] < 80


def test_a_stranger_and_an_unwritable_chart_are_refused(stats, tmp_path):
    assert "Nobody called 'Ann'" in stats("--player", "Ann", status=1)
    (tmp_path / "taken.png").mkdir()
    assert "Cannot write" in stats("--chart", str(tmp_path / "taken.png"), status=1)


@pytest.mark.parametrize("counts", ["1,2,3", "1,2,3,4,5,-6", "0,0,0,0,0,0", "a,b,c,d,e,f"])
def test_a_tally_is_six_counts(counts, capsys):
    with pytest.raises(SystemExit):
        main(["stats", "--counts", counts])
    assert "--counts" in capsys.readouterr().err


def test_with_nothing_stored_it_says_so_and_creates_nothing(tmp_path, capsys):
    assert main(["stats", "--data-dir", str(tmp_path / "new")]) == 0
    assert capsys.readouterr().out.startswith("No throws are stored")
    assert not (tmp_path / "new").exists()
