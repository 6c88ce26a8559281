"""Damage that SQLite cannot see, and repairs that are cut short."""

import itertools
import shutil

import pytest

from benchmarks import flips, repair_kills
from pigtable.cli import main
from pigtable.store import backups, reading
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from pigtable.store.reports import Repaired
from tests.rules.stories import played
from tests.store.faults import flip, run_sql
from tests.store.stories import people, play, stored

WON = played("6, 5, hold", target=10)
WHOLE = Repaired("damaged-1.sqlite3", games=1, lost=0, complete=True)


@pytest.fixture
def path(tmp_path):
    """A database with one finished game, and a backup."""
    with Store(tmp_path) as store:
        store.begin(WON, people(store, WON))
    return tmp_path / "games.sqlite3"


SUBTLE = {
    "a throw": lambda path: flip(path, b"[5]", 1),
    "a name": lambda path: flip(path, b'"Ada"', 1),
    "text that is not UTF-8": lambda path: flip(path, b'"Ada"', 1, 0x80),
    "a column's name": lambda path: flip(path, b"number INTEGER"),
    "the file's write version": lambda path: flip(path, b"format 3\0\x10\0\2", 11, 4),
    "the format's number": lambda path: run_sql(path, "PRAGMA user_version = 18"),
    "text turned to a blob": lambda path: run_sql(path, "UPDATE games SET body = cast(body AS BLOB)"),
    "a move turned to a blob": lambda path: run_sql(path, "UPDATE moves SET move = cast(move AS BLOB)"),
    "a missing game": lambda path: run_sql(path, "DELETE FROM games"),
    "a missing move": lambda path: run_sql(path, "DELETE FROM moves WHERE number = 2"),
}


@pytest.mark.parametrize("damage", SUBTLE)
def test_subtle_damage_is_noticed_mended_and_announced(path, damage, capsys):
    truth = flips.contents(path.parent)
    SUBTLE[damage](path)
    assert main(["stats", "--data-dir", str(path.parent)]) == 0 and "Ada" in capsys.readouterr().out
    assert flips.contents(path.parent) == truth
    with Store(path.parent) as store:
        assert (store.notice, store.problem) == (WHOLE, None)
    assert flips.contents(path.parent) == truth
    with Store(path.parent) as store:
        assert store.notice is None


def test_damage_in_a_large_file_reaches_no_backup_and_is_announced_at_the_next_start(path, monkeypatch):
    monkeypatch.setattr(reading, "CHECKED_AT_START_BYTES", 0)
    flip(path, b'"values":[5]', 2)
    for _ in range(backups.KEPT):
        with Store(path.parent) as store:
            store.begin(played("2"))
    assert not any(b'"v`lues"' in copy.read_bytes() for copy in backups.newest_first(path.parent))
    assert stored(path.parent) == ["6 5 hold", "2", "2", "2"]
    with Store(path.parent) as store:
        assert store.notice.complete


def cut_off(path, moves):
    with Store(path.parent) as store:
        saved = store.begin(played(""))
        for move in moves.split():
            saved = play(store, saved, move)
        return shutil.copytree(path.parent, path.parent / "cut", ignore=shutil.ignore_patterns("*-shm"))


def test_moves_that_sqlite_would_drop_behind_a_bad_frame_of_its_log_are_recovered(path):
    folder = cut_off(path, "2 3 4")
    log = bytearray((folder / "games.sqlite3-wal").read_bytes())
    log[100] ^= 1
    (folder / "games.sqlite3-wal").write_bytes(log)
    with Store(folder) as store:
        assert store.notice.complete
    assert stored(folder) == ["6 5 hold", "2 3 4"]


def test_a_game_whose_only_copy_is_hit_is_reported_as_lost_and_the_file_is_kept(path):
    with Store(path.parent) as store:
        store.begin(played("2"))
    backups.newest_first(path.parent)[0].unlink()
    flip(path, b"[2]", 1)
    with Archive(path.parent) as archive:
        assert "Games lost: 1" in archive.warnings[0]
    with Store(path.parent) as store:
        assert store.notice == Repaired("damaged-1.sqlite3", games=1, lost=1, complete=False)


def test_a_database_that_has_fallen_behind_its_backup_is_brought_level(path):
    old = path.read_bytes()
    with Store(path.parent) as store:
        store.begin(played("2"))
    path.write_bytes(old)
    with Store(path.parent) as store:
        assert store.notice.games == 2


def test_a_repair_does_not_bring_back_a_discarded_game(path):
    with Store(path.parent) as store:
        store.begin(played("2"))
    with Store(path.parent) as store:
        store.discard(store.resume())
    flip(path, b"[5]", 1)
    assert stored(path.parent) == ["6 5 hold"]


def test_no_flipped_bit_loses_what_a_backup_holds_or_anything_in_silence():
    outcomes = flips.run(flips=30, seed=1, games=3)
    assert outcomes.total() == 30 and not set(outcomes) & set(flips.FAILURES)


def test_repair_and_upgrade_can_be_killed_before_any_file_operation(tmp_path):
    cases = repair_kills.make_cases(tmp_path, games=2)
    for name in ("repair", "upgrade after a power cut"):
        case = tmp_path / name
        kills = (repair_kills.kill_once(case, cases[case], step=step) for step in itertools.count(1))
        assert set(itertools.takewhile(bool, kills)) == {f"whole: {name}"}
