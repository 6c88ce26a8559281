import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from pigtable.cli import main
from pigtable.store import database, spares
from pigtable.store.archive import Archive
from pigtable.store.disk import Disk
from pigtable.store.errors import AlreadyRunningError, DamagedDataError, NewerDataError, StoreError
from pigtable.store.folder import MIRROR, backups
from pigtable.store.journal import Store
from pigtable.store.reports import Repaired, SaveProblem, Unreplayable
from pigtable.store.rows import StoredRow, pack
from pigtable.store.spares import BACKUPS_KEPT
from tests.rules.stories import played, standing
from tests.store.faults import NOBODY, full_disk, read_only, run_sql, spoil_moves, spoil_one_page
from tests.store.stories import play, stored

WON = played("6, 6, hold", target=10)


@pytest.fixture
def folder():
    """Holds a finished game, a game in mid-turn and a backup of both. Any user can reach it."""
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)
        folder = Path(parent, "my games #1?")
        with Store(folder) as store:
            store.begin(WON, marathon="Summer")
            store.begin(played("5, hold, 4"))
        yield folder


def test_play_goes_on_when_the_disk_fills_and_catches_up_when_there_is_room(folder):
    with Store(folder) as store:
        saved = store.resume()
        with full_disk():
            play(store, saved, "2")
            store.begin(WON, marathon="Summer")
            store.set_preference("muted", True)
            store.enrol("Cy")
            assert not store.retry()
            assert str(store.problem).startswith("Not being saved: the disk is full")
            assert (store.marathon("Summer").totals["Ada"], store.players()[0].name) == (24, "Cy")
        assert store.retry() and store.problem is None
    assert stored(folder) == ["6 6 hold", "5 hold 4 2", "6 6 hold"]
    with Store(folder) as store:
        assert (store.preference("muted"), store.players()[0].name, store.marathon("Summer").games) == (
            True,
            "Cy",
            2,
        )
        assert store.notice is None
        assert store.face_counts()["entered"] == {6: 4, 5: 1, 4: 1, 2: 1}


@pytest.mark.parametrize("fault", [lambda _: full_disk(), read_only], ids=["full", "read-only"])
@pytest.mark.parametrize("plug_pulled", [False, True])
def test_a_disk_that_cannot_be_written_at_start_up_still_resumes_the_game(folder, fault, plug_pulled):
    with Store(folder) as store:
        play(store, store.resume(), "3")
        if plug_pulled:
            folder = shutil.copytree(folder, folder.with_name("copy"))
    with fault(folder):
        store = Store(folder)
        saved = store.resume()
        assert standing(saved.game) == (5, 0, 7, "Ben")
        play(store, saved, "hold")
        assert store.problem in (SaveProblem.DISK_FAILING, SaveProblem.NOT_WRITABLE)
        assert stored(folder) == ["6 6 hold", "5 hold 4 3"]
    store.close()
    assert stored(folder) == ["6 6 hold", "5 hold 4 3 hold"]


def test_a_data_folder_that_cannot_be_made_is_a_warning_and_not_an_error(tmp_path):
    (tmp_path / "file").touch()
    with Store(tmp_path / "file" / "games") as store:
        assert store.problem is SaveProblem.NOT_WRITABLE
        store.begin(played("5"))
        assert standing(store.resume().game) == (0, 0, 5, "Ada")


DAMAGE = {
    "garbage": lambda data: b"junk" * 2000,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed pages": lambda data: data[:8192] + bytes(len(data) - 8192),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_last_good_backup_is_used(folder, damage):
    path = folder / "games.sqlite3"
    damaged = DAMAGE[damage](path.read_bytes())
    for name in ("damaged-1.sqlite3", "damaged-2.sqlite3"):
        path.write_bytes(damaged)
        assert stored(folder) == ["6 6 hold", "5 hold 4"]
        with Store(folder) as store:
            assert standing(store.resume().game) == (5, 0, 4, "Ben")
            assert (store.notice.set_aside, store.notice.games) == (name, 2)
            assert store.problem is None
        assert (folder / name).read_bytes() == damaged


def test_a_damaged_backup_is_passed_over_for_an_older_one(folder):
    with Store(folder) as store:
        store.begin(played("2"))
    for path in (folder / "games.sqlite3", folder / MIRROR, backups(folder)[0]):
        path.write_bytes(b"junk" * 2000)
    Store(folder).close()
    assert stored(folder) == ["6 6 hold", "5 hold 4"]


def test_with_no_backup_the_table_starts_afresh_and_says_so(tmp_path):
    (tmp_path / "games.sqlite3").write_bytes(b"junk" * 2000)
    with pytest.raises(DamagedDataError, match="has no backup"):
        Archive(tmp_path)
    with Store(tmp_path) as store:
        assert "no good backup" in str(store.notice)
        store.begin(played("5"))
    assert stored(tmp_path) == ["5"]


def test_another_programs_database_is_not_written_to(tmp_path):
    run_sql(tmp_path / "games.sqlite3", "CREATE TABLE recipes (name)")
    theirs = (tmp_path / "games.sqlite3").read_bytes()
    Store(tmp_path).close()
    assert (tmp_path / "damaged-1.sqlite3").read_bytes() == theirs


def test_damage_in_mid_game_loses_nothing_of_that_game(folder):
    with Store(folder) as store:
        saved = store.begin(played("2, 3"), marathon="Winter")
        store.set_preference("muted", True)
        run_sql(folder / "games.sqlite3", "DROP TABLE rows")
        play(store, saved, "4")
        assert "set aside" in str(store.notice)
    assert stored(folder) == ["6 6 hold", "5 hold 4", "2 3 4"]
    with Store(folder) as store:
        assert (store.resume().marathon, store.preference("muted")) == ("Winter", True)


def test_a_disk_that_spoils_everything_is_not_filled_with_damaged_copies(folder):
    with Store(folder) as store:
        for _ in range(6):
            run_sql(folder / "games.sqlite3", "DROP TABLE IF EXISTS rows")
            store.begin(played("5"))
        assert store.problem is SaveProblem.KEEPS_BREAKING
    assert len(list(folder.glob("damaged-*.sqlite3"))) == 3


def test_damage_done_while_the_table_runs_reaches_no_backup(folder):
    with Store(folder) as store:
        spoil_moves(folder / "games.sqlite3", 1)
        store.begin(WON)
    for path in (folder / "games.sqlite3", folder / MIRROR, *backups(folder)[1:]):
        path.unlink()
    assert stored(folder) == ["6 6 hold", "5 hold 4", "6 6 hold"]


def test_games_played_since_the_last_backup_are_rescued_from_a_damaged_file(folder):
    with Store(folder) as store:
        play(store, store.resume(), "2")
        store.begin(WON, marathon="Winter")
        store.begin(played("3"))
    for path in backups(folder)[:-1]:
        path.unlink()
    spoil_one_page(folder / "games.sqlite3")
    with Store(folder) as store:
        assert (store.resume().id, store.marathon("Winter").games) == (4, 1)
        assert "set aside" in str(store.notice)
    assert stored(folder) == ["6 6 hold", "5 hold 4 2", "6 6 hold", "3"]


def test_a_data_folder_deleted_in_mid_game_is_made_again_whole(folder):
    with Store(folder) as store:
        saved = store.resume()
        shutil.rmtree(folder)
        play(store, saved, "2")
    assert stored(folder) == ["6 6 hold", "5 hold 4 2"]


def test_one_game_that_cannot_be_replayed_does_not_hide_the_others(folder):
    disk = Disk(folder, lambda: None)
    disk.queue([replace(disk.contents.games[2], packed=pack(['{"event":"hold"}']))])
    disk.close()
    with Store(folder) as store, Archive(folder) as archive:
        assert (store.resume(), store.notice) == (None, Unreplayable(2))
        assert [saved.id for saved in archive.games()] == [1]
        assert archive.warnings == ["Saved game 2 is damaged and cannot be replayed."]


def after_a_power_cut(tmp_path):
    with Store(tmp_path / "before") as store:
        store.begin(played("5, 2"))
        return shutil.copytree(tmp_path / "before", tmp_path / "after")


def test_a_table_that_was_switched_off_at_the_wall_backs_up_when_it_starts(tmp_path):
    folder = after_a_power_cut(tmp_path)
    with Store(folder):
        assert len(backups(folder)) == 1


def test_a_database_emptied_by_a_power_cut_is_not_taken_for_a_new_one(tmp_path):
    folder = after_a_power_cut(tmp_path)
    (folder / "games.sqlite3").write_bytes(b"")
    assert stored(folder) == ["5 2"]
    with Store(folder) as store:
        assert store.notice == Repaired("damaged-1.sqlite3", games=1, lost=0, complete=True)


def test_a_table_that_is_never_switched_off_still_backs_up(tmp_path, monkeypatch):
    monkeypatch.setattr(spares, "_LEAST_CHANGES", 3)
    disk = Disk(tmp_path)
    for number in range(1, 8):
        disk.queue([StoredRow("count", str(number))])
        disk.flush()
    with full_disk():
        disk.close()
    assert [database.head_of(path).revision for path in backups(tmp_path)] == [6, 3]


def test_backups_are_bounded(folder):
    for _ in range(BACKUPS_KEPT + 2):
        with Store(folder) as store:
            store.begin(WON)
    assert len(backups(folder)) == BACKUPS_KEPT


def test_a_second_table_is_refused_while_the_history_can_still_be_read(folder):
    with Store(folder) as first:
        with pytest.raises(AlreadyRunningError, match="already running"):
            Store(folder)
        first.begin(played("2"))
        assert stored(folder)[-1] == "2"
    with Store(folder) as later:
        assert later.problem is None


def test_a_lock_file_full_of_rubbish_does_not_keep_the_table_out(folder):
    (folder / "table.lock").write_bytes(b"junk" * 500)
    with Store(folder) as store:
        assert store.problem is None


@pytest.mark.parametrize("opener", [Store, Archive])
def test_data_from_a_newer_version_is_refused_and_left_alone(folder, opener):
    path = folder / "games.sqlite3"
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(NewerDataError, match=r"format 99.*Upgrade pigtable"):
        opener(folder)
    assert path.read_bytes() == before and not list(folder.glob("damaged*"))


def test_reading_creates_no_folder(tmp_path):
    assert stored(tmp_path / "nothing") == []
    assert not (tmp_path / "nothing").exists()


def test_a_second_table_is_refused_after_the_folder_has_been_deleted(folder):
    with Store(folder) as first, Store(folder.with_name("next door")):
        shutil.rmtree(folder)
        with pytest.raises(AlreadyRunningError):
            Store(folder)
        assert first.retry() and (folder / "table.lock").exists()


@contextmanager
def locked_by_another_program(folder):
    script = (
        "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.execute('PRAGMA locking_mode = EXCLUSIVE');"
        "db.execute('BEGIN EXCLUSIVE'); print(flush=True); sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, folder / "games.sqlite3"], stdin=-1, stdout=-1
    ) as other:
        other.stdout.readline()
        yield


def test_a_database_that_is_locked_at_start_up_resumes_at_once_and_catches_up_later(folder):
    with locked_by_another_program(folder):
        store = Store(folder)
        play(store, store.resume(), "2")
        assert (store.problem, store.marathon("Summer").games) == (SaveProblem.LOCKED, 1)
    assert store.retry() and store.notice is None
    store.close()
    assert stored(folder) == ["6 6 hold", "5 hold 4 2"]


def test_a_game_begun_while_the_folder_was_unreadable_does_not_take_anothers_place(folder):
    with read_only(folder, mode=0):
        with pytest.raises(StoreError, match=r"Cannot read the saved games.*Permission denied"):
            Archive(folder)
        store = Store(folder)
        saved = store.begin(played("2"))
    assert play(store, saved, "3").id == 3
    store.close()
    assert stored(folder) == ["6 6 hold", "5 hold 4", "2 3"]


@pytest.mark.parametrize(
    ("command", "closed"), [("forget Ada --yes", "backups"), ("calibrate --forget", "cameras")]
)
def test_nothing_is_called_erased_while_its_folder_cannot_be_read(folder, command, closed, capsys):
    folder.with_name("settings").touch()
    words = [*command.split(), "--config", str(folder.with_name("settings")), "--data-dir"]
    main([*words, str(shutil.copytree(folder, folder.with_name("usable")))])  # imports it
    (folder / closed).mkdir(exist_ok=True)
    for path in (folder, *folder.iterdir()) if os.geteuid() == 0 else ():
        os.chown(path, NOBODY, -1)
    capsys.readouterr()
    with read_only(folder / closed, mode=0):
        assert main([*words, str(folder)]) == 1
    assert capsys.readouterr().out == ""


COMMANDS = [
    "history",
    "stats",
    "misreads",
    "classes",
    "classes 4B --players Ada,Ben",
    "sheet --out s.pdf --game last",
    "score - --class 4B",
    "forget --all --yes",
    "calibrate --forget",
    "voice --remove",
    "backup --out b",
    "restore ../games.sqlite3 --yes",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_folder_that_cannot_be_read_is_named_without_a_traceback(folder, command, capsys, monkeypatch):
    usable = shutil.copytree(folder, folder.with_name("usable"))
    shutil.copy(folder / "games.sqlite3", folder.parent)
    folder.with_name("games.sqlite3").chmod(0o644)
    folder.with_name("settings").touch()
    words = [*command.split(), "--config", str(folder.with_name("settings")), "--data-dir"]
    monkeypatch.chdir(usable)
    main([*words, str(usable)])  # imports it while the source can still be read
    usable.chmod(0o777)
    capsys.readouterr()
    with read_only(folder, mode=0):
        assert main([*words, str(folder)]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
