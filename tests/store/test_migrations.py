"""version-1.sql is a dump of what the first release wrote. It never changes, and must always open."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pigtable.store import schema
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from tests.rules.stories import standing, then


@pytest.fixture
def version_1(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    return tmp_path


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return schema.version_of(db)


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
        assert (store.names(), store.preference("muted")) == (["Ada", "Zoë"], True)
        assert store.face_counts("Zoë") == {"entered": {2: 1, 3: 1}}
        assert store.player_records()[0].wins == 1
        assert store.save(then(saved.game, "hold"))


def test_a_later_step_upgrades_the_file_after_backing_it_up(version_1, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "CREATE TABLE later (x)"))
    with Archive(version_1) as archive:
        assert len(list(archive.games())) == 4
    assert version(version_1 / "games.sqlite3") == 1
    with Store(version_1) as store:
        assert store.resume().id == 4
    assert version(version_1 / "games.sqlite3") == schema.latest_version()
    assert version(min((version_1 / "backups").iterdir())) == 1


def test_a_step_that_fails_leaves_the_file_as_it_was(version_1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            schema, "MIGRATIONS", (*schema.MIGRATIONS, "DELETE FROM moves; SELECT json(name) FROM names")
        )
        with Store(version_1) as store:
            assert "cannot be upgraded" in store.problem
    with Store(version_1) as store:
        assert (store.resume().game.state.turn_total, store.notice) == (25, None)
