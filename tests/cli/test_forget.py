import io
import itertools
import json
import re
import shutil
from dataclasses import replace

import pytest

from benchmarks.repair_kills import RELEASED, killed
from pigtable.cli import main
from pigtable.store.archive import Archive
from pigtable.store.errors import CannotForgetError
from pigtable.store.journal import Store
from pigtable.store.pictures import ClipTies, Misread, Pictures, clip_of
from tests.rules.stories import played
from tests.store.faults import full_disk, spoil_moves
from tests.store.stories import people, play, stored


@pytest.fixture
def folder(tmp_path):
    """Zoë is everywhere that a name can be, a damaged copy included."""
    folder = tmp_path / "data"
    won = played("6, 5, hold", players="Zoë Ben", target=10)
    with Store(folder) as store:
        store.begin(won, people(store, won), marathon="Birthday")
        store.begin(played("2, hold, 6, 5, hold", players="zoë Ben", target=10), people(store, won)[1:])
        store.save_class("4B", ["Ben", "Zoë"])
        store.set_preference("sound", False)
        store.save_lesson({"tallies": {}, "votes": {}, "rules": {store.enrol("Zoë").id: "hold at 19"}})
    spoil_moves(folder / "games.sqlite3", 1)
    with Store(folder) as store:
        skunk = played("3 4, sit Zoë", "skunk", "Ben Zoë")
        store.begin(skunk, people(store, skunk))
        assert store.notice
    (folder / "pigtable.log").write_text("Zoë is already playing\nThe camera is busy\n", encoding="utf-8")
    (folder / "pigtable.log.1").write_text("Two players are called ZOË\n", encoding="utf-8")
    Pictures(folder).keep(b"jpeg", Misread((5,)))
    return folder


def holding(folder, name):
    """The files that hold the name, as UTF-8 or escaped in JSON, in any letter case."""
    spellings = [spelling for each in (name, name.upper()) for spelling in (each, json.dumps(each)[1:-1])]
    files = [path for path in folder.rglob("*") if path.is_file()]
    # A random key that ends in "be", before a word that begins with "n", is not Ben.
    texts = {path: re.sub(rb"[0-9a-f]{16,}", b" ", path.read_bytes()).lower() for path in files}
    return [path.name for path in files if any(s.encode().lower() in texts[path] for s in spellings)]


def forget(folder, *words):
    return main(["forget", *words, "--data-dir", str(folder)])


def test_a_forgotten_name_is_in_no_file_and_the_other_players_games_still_add_up(folder, capsys):
    assert len(holding(folder, "Zoë")) > 3
    assert forget(folder, "ZOË", "--yes") == 0
    assert holding(folder, "Zoë") == []
    with Archive(folder) as archive:
        assert [saved.game.state.scores for saved in archive.games()] == [
            {"Player 1": 11, "Ben": 0},
            {"Player 2": 2, "Ben": 11},
            {"Ben": 0, "Player 2": 7},
        ]
        assert [(r.name, r.games, r.wins) for r in archive.player_records()] == [("Ben", 2, 1)]
        assert archive.class_named("4B").pupils == (archive.player_named("Ben").id,)
        assert (archive.lesson()["rules"], archive.warnings) == ({}, [])
    assert (folder / "pigtable.log").read_text() == "The camera is busy\n"
    assert forget(folder, "Zoë", "--yes") == 1 and "Nobody called 'Zoë'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "left"),
    [
        (["Zoë"], ["Kim's game"]),
        (["--game", "4"], ["Zoë's game", "no game"]),
        (["--learned"], ["Zoë's game", "Kim's game"]),
        (["--clips"], []),
        (["--all"], []),
    ],
)
def test_clips_go_with_whoever_or_whatever_they_may_show(folder, words, left):
    with Store(folder) as store:
        zoes, game = store.latest(), played("2", players="Kim Ben")
        kims = store.begin(game, people(store, game))
    assert kims.id == 4
    clips = {
        "Zoë's game": ClipTies(zoes.id, game_key=zoes.key),
        "Kim's game": ClipTies(4, game_key=kims.key),
        "no game": ClipTies(None, taught=True),
        "before a restore": ClipTies(4, taught=True, game_key="another"),
    }
    for name, ties in clips.items():
        Pictures(folder).keep(name.encode(), Misread((), reason=name), (b"clip", ties))
    assert forget(folder, *words, "--yes") == 0
    assert [each.reason for picture, each in Pictures(folder).misreads().items() if clip_of(picture)] == left


def test_at_a_running_table_the_name_is_gone_at_once_and_playing_on_does_not_bring_it_back(folder):
    with Store(folder) as store:
        saved = store.resume()
        assert store.forget("Zoë")
        assert store.reread(saved).seats[1].forgotten
        play(store, saved, "2 2, hold")
        assert holding(folder, "Zoë") == []


def test_a_name_that_was_given_up_is_erased_from_the_copies_that_still_hold_it(folder):
    with Store(folder) as store:
        store.update_player(replace(store.player_named("Ben"), name="Bo"))
    assert holding(folder, '"Ben"') and forget(folder, "Ben", "--yes") == 0
    assert holding(folder, '"Ben"') == []


def test_a_name_is_erased_from_a_folder_of_format_1(tmp_path, capsys):
    folder = shutil.copytree(RELEASED / "family", tmp_path / "family")
    with Archive(folder) as archive:
        scores = [list(saved.game.state.scores.values()) for saved in archive.games()]
    assert forget(folder, "Zoë", "--yes") == 1 and "Did you mean 'Zoë 2'?" in capsys.readouterr().err
    assert holding(folder, "Zoë") and forget(folder, "Zoë 2", "--yes") == 0
    with Archive(folder) as archive:
        assert [list(saved.game.state.scores.values()) for saved in archive.games()] == scores
    assert holding(folder, "Zoë") == []


def test_forgetting_that_is_cut_short_has_either_not_begun_or_is_finished_by_the_next_start(folder):
    before = len(stored(folder))
    for step in itertools.count(1):
        copy = shutil.copytree(folder, folder.with_name(str(step)))
        if not killed(lambda copy=copy: Store(copy).forget("Zoë"), step=step):
            break
        with Store(copy) as store:
            assert store.player_named("Zoë") or holding(copy, "Zoë") == []
        assert len(stored(copy)) == before
    assert step > 10


def test_a_disk_that_refuses_is_not_taken_for_success(folder):
    with Store(folder) as store, full_disk(), pytest.raises(CannotForgetError, match="disk is full"):
        store.forget("Zoë")


def test_one_game_is_erased_and_its_number_is_not_used_again(folder, capsys):
    assert forget(folder, "--game", "3", "--yes", "--json") == 0
    assert json.loads(capsys.readouterr().out)["game"] == 3
    assert holding(folder, "skunk") == []
    with Store(folder) as store:
        assert store.begin(played("2")).id == 4


def test_everything_is_erased_but_the_tables_own_settings(folder):
    assert forget(folder, "--all", "--yes") == 0
    assert holding(folder, "Zoë") == holding(folder, "Ben") == holding(folder, "jpeg") == stored(folder) == []
    with Store(folder) as store:
        assert (store.preference("sound"), store.marathons(), store.notice) == (False, [], None)


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("\n", 1), ("", 1)])
def test_at_a_terminal_it_asks_first(folder, monkeypatch, answer, status):
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    assert (forget(folder, "Zoë"), bool(holding(folder, "Zoë"))) == (status, bool(status))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Zoë", "Add --yes"),
        ("--yes", "Say what to forget"),
        ("Zoë --all --yes", "only one"),
        ("Zed --yes", "Nobody called 'Zed'"),
        (f"--game {10**30} --yes", "no saved game"),
    ],
)
def test_a_mistake_is_named_and_erases_nothing(folder, capsys, words, cause):
    before = holding(folder, "Zoë")
    assert forget(folder, *words.split()) == 1 and cause in capsys.readouterr().err
    assert set(holding(folder, "Zoë")) >= set(before)


def test_it_is_refused_beside_a_running_table_and_makes_no_folder(folder, capsys):
    with Store(folder):
        assert forget(folder, "Zoë", "--yes") == 1 and "from its menu" in capsys.readouterr().err
    assert forget(folder / "nothing", "--all", "--yes") == 1 and not (folder / "nothing").exists()
