"""Damage that SQLite cannot see, and repairs that are cut short."""

import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import flips, repair_kills
from pigtable.cli import main
from pigtable.store.archive import Archive
from pigtable.store.folder import MIRROR, backups
from pigtable.store.journal import Store
from pigtable.store.reports import Repaired
from tests.rules.stories import played
from tests.store.faults import flip, run_sql, spoil_moves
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
    "a throw": lambda path: spoil_moves(path, 1),
    "a name": lambda path: flip(path, b'"Ada"', 1),
    "text that is not UTF-8": lambda path: flip(path, b'"Ada"', 1, 0x80),
    "a column's name": lambda path: flip(path, b"revision INTEGER"),
    "the file's write version": lambda path: flip(path, b"format 3\0\x10\0\1", 11, 4),
    "a higher format's number": lambda path: run_sql(path, "PRAGMA user_version = 19"),
    "a lower format's number": lambda path: run_sql(path, "PRAGMA user_version = 2"),
    "text turned to a blob": lambda path: run_sql(path, "UPDATE rows SET body = cast(body AS BLOB)"),
    "moves turned to text": lambda path: run_sql(path, "UPDATE rows SET moves = cast(moves AS TEXT)"),
    "a missing game": lambda path: run_sql(path, "DELETE FROM rows WHERE key = 1"),
    "a missing head": lambda path: run_sql(path, "DELETE FROM rows WHERE key = 'head'"),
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


def cut_off(path, moves):
    with Store(path.parent) as store:
        saved = store.begin(played(""))
        for move in moves.split():
            saved = play(store, saved, move)
        return shutil.copytree(path.parent, path.parent / "cut")


@pytest.mark.parametrize("damage", [*SUBTLE.values(), lambda path: path.write_bytes(b""), Path.unlink])
def test_moves_that_no_backup_holds_are_found_by_history_and_by_the_table(path, damage, capsys):
    folder = cut_off(path, "2 3 4")
    damage(folder / "games.sqlite3")
    assert stored(folder) == ["6 5 hold", "2 3 4"]
    assert main(["history", "--data-dir", str(folder)]) == 0
    assert "Everything was recovered" in capsys.readouterr().err
    with Store(folder) as store:
        assert store.notice.complete
    assert stored(folder) == ["6 5 hold", "2 3 4"]


def test_a_damaged_mirror_is_made_again_before_it_is_needed(path):
    spoil_moves(path.parent / MIRROR, 1)
    folder = cut_off(path, "2 3 4")
    for each in (folder / "games.sqlite3", *backups(folder)):
        each.unlink()
    assert stored(folder) == ["6 5 hold", "2 3 4"]


def test_two_copies_that_are_damaged_in_different_places_make_one_whole(path):
    folder = cut_off(path, "2 3 4")
    backups(folder)[0].unlink()
    spoil_moves(folder / "games.sqlite3", 1)
    spoil_moves(folder / MIRROR, 2)
    with Store(folder) as store:
        assert store.notice == Repaired("damaged-1.sqlite3", games=2, lost=0, complete=True)


def test_a_mirror_that_breaks_in_mid_game_is_made_again(path):
    with Store(path.parent) as store:
        run_sql(path.parent / MIRROR, "DROP TABLE rows")
        store.begin(played("2"))
        folder = shutil.copytree(path.parent, path.parent / "cut")
    (folder / "games.sqlite3").unlink()
    assert stored(folder) == ["6 5 hold", "2"]


def test_with_no_mirror_play_is_saved_and_a_repair_does_not_claim_to_be_complete(path):
    with Store(path.parent) as store:
        (path.parent / MIRROR).unlink()
        store.begin(played("2"))
        assert store.problem is None
        folder = shutil.copytree(path.parent, path.parent / "cut")
    assert (path.parent / MIRROR).exists()
    (folder / "games.sqlite3").write_bytes(b"junk" * 2000)
    with Store(folder) as store:
        assert "The latest play may be missing" in str(store.notice)


def test_a_write_that_was_cut_short_is_undone_and_is_no_damage(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE rows SET moves = zeroblob(100000)")
        folder = shutil.copytree(path.parent, path.parent / "cut")
    assert (folder / "games.sqlite3").stat().st_size > path.stat().st_size
    with Archive(folder) as archive:
        assert (archive.game_ids(), archive.warnings) == ([1], [])


def test_a_game_whose_every_copy_is_hit_is_reported_as_lost_and_the_file_is_kept(path):
    with Store(path.parent) as store:
        store.begin(played("2"))
    for each in (path, path.parent / MIRROR, backups(path.parent)[0]):
        spoil_moves(each, 2)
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
    spoil_moves(path, 1)
    assert stored(path.parent) == ["6 5 hold"]


def test_no_flipped_bit_loses_anything():
    outcomes = flips.run(flips=30, seed=1, games=3)
    assert outcomes.total() == 30 and not set(outcomes) & set(flips.FAILURES)


def test_repair_and_upgrade_can_be_killed_before_any_file_operation(tmp_path):
    cases = repair_kills.make_cases(tmp_path, games=2)
    for name in ("repair", "upgrade of format 2 after a power cut"):
        case = tmp_path / name
        kills = (repair_kills.kill_once(case, cases[case], step=step) for step in itertools.count(1))
        assert set(itertools.takewhile(bool, kills)) == {f"whole: {name}"}
