"""version-1.sql is a dump of what the first release wrote. It never changes, and must always open."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.repair_kills import RELEASED
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from pigtable.store.records import SavedSeat
from pigtable.store.reports import Repaired
from pigtable.store.rows import VERSION
from tests.rules.stories import standing
from tests.store.faults import full_disk, run_sql
from tests.store.stories import play, stored


@pytest.fixture
def version_1(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    return tmp_path


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_the_first_releases_games_still_open(version_1):
    with Archive(version_1) as archive:
        assert [saved.game.state.scores for saved in archive.games()] == [
            {"Ada": 11, "Zoë": 2},
            {"Ada": 7, "Ben": 11},
            {"Ada": 15, "Ben": 0},
            {"Ada": 20, "Cy": 0},
        ]
    with Store(version_1) as store:
        saved = store.resume()
        assert (standing(saved.game), saved.computers) == ((20, 0, 25, "Cy"), {"Cy": "optimal"})
        assert store.marathon("Summer").totals == {"Ada": 11, "Zoë": 2}
        assert ([player.name for player in store.players()], store.preference("muted")) == (
            ["Ada", "Zoë"],
            True,
        )
        assert store.face_counts("Zoë") == {"entered": {2: 1, 3: 1}}
        assert store.player_records()[0].wins == 1
        assert play(store, saved, "hold").game.state.scores["Cy"] == 25


def test_reading_leaves_format_1_alone_and_the_table_upgrades_it_but_keeps_the_old_file(version_1):
    before, old = stored(version_1), (version_1 / "games.sqlite3").read_bytes()
    assert version(version_1 / "games.sqlite3") == 1
    with Store(version_1) as store:
        assert store.notice is None
    assert (version(version_1 / "games.sqlite3"), stored(version_1)) == (VERSION, before)
    assert (version_1 / "before-upgrade-1.sqlite3").read_bytes() == old


def test_names_become_players_and_robots_become_seats(version_1):
    run_sql(
        version_1 / "games.sqlite3",
        """INSERT INTO preferences VALUES ('animals', '{"ada": "owl"}');
        UPDATE games SET players = '["Fox", "wise bot"]' WHERE id = 3;""",
    )
    with Store(version_1) as store, Archive(version_1) as archive:
        ada = store.players()[0]
        assert (ada.name, ada.animal, store.preference("animals")) == ("Ada", "owl", None)
        assert [archive.game(number).seats[0].player for number in (1, 2, 4)] == [ada.id] * 3
        fox, robot = archive.game(3).seats
        assert (fox.name, archive.player(fox.player).name) == ("Fox", None)
        assert robot == SavedSeat("Wise Bot", strategy="optimal")
        # Ben had been taken off the list. He stays off it, and keeps his games.
        assert store.player_named("Ben").id == archive.game(2).seats[1].player


@pytest.mark.parametrize("change", ['"values":[6]', '"vclues":[5]'])
def test_a_game_that_was_damaged_in_format_1_comes_from_its_backup(version_1, change):
    before, path = stored(version_1), version_1 / "games.sqlite3"
    (version_1 / "backups").mkdir()
    shutil.copy(path, version_1 / "backups" / "games-00000001.sqlite3")
    run_sql(path, f"""UPDATE moves SET move = replace(move, '"values":[5]', '{change}') WHERE game = 1""")
    with Store(version_1) as store:
        assert store.notice == Repaired("damaged-1.sqlite3", games=4, lost=0, complete=True)
    assert stored(version_1) == before


def test_a_game_that_no_copy_of_format_1_holds_is_reported(version_1):
    run_sql(version_1 / "games.sqlite3", "UPDATE moves SET move = 'x' WHERE game = 2")
    with Store(version_1) as store:
        assert store.notice == Repaired("damaged-1.sqlite3", games=3, lost=1, complete=False)


def test_on_a_full_disk_the_game_resumes_and_the_upgrade_waits(version_1):
    with full_disk():
        store = Store(version_1)
        play(store, store.resume(), "hold")
        assert store.problem
    store.close()
    assert len(stored(version_1)) == 4 and stored(version_1)[-1].endswith("6 6 hold")


def test_an_unfinished_game_is_not_cut_short_by_a_broken_page_of_format_1(tmp_path):
    folder = shutil.copytree(RELEASED / "family", tmp_path / "family")
    before, data = stored(folder), bytearray((folder / "games.sqlite3").read_bytes())
    data[4 * 4096 + 4] ^= 8  # how many pages of moves there are
    (folder / "games.sqlite3").write_bytes(data)
    with Store(folder) as store:
        assert store.notice.games == len(before)
    assert stored(folder) == before
