"""Moving a table to a new card with `backup` and `restore`."""

import io
import itertools
import json
import random
import shutil
import stat
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.flips import contents
from benchmarks.repair_kills import killed
from pigtable.app import backups
from pigtable.app.habit_keeper import habits_file
from pigtable.cli import main
from pigtable.config.loader import load_config
from pigtable.match.settings import follow_file
from pigtable.rules.pieces import PieceKind
from pigtable.store import backup, database, table_files
from pigtable.store.errors import StoreError
from pigtable.store.journal import Store
from pigtable.store.rows import Contents, StoredRow, as_json
from tests.rules.stories import played
from tests.store.faults import full_disk, run_sql, spoil_moves
from tests.store.stories import stored

RELEASE = Path(__file__).parent.parent / "released" / "83bf147"
HOST_KEY = json.loads((RELEASE / "phones.json").read_bytes())["keys"]["host_url"].encode()


class Card:
    """A machine's data folder and settings file."""

    def __init__(self, root):
        self.root, self.folder, self.settings = root, root / "data", root / "config.toml"

    def run(self, *words):
        return main([*map(str, words), "--data-dir", str(self.folder), "--config", str(self.settings)])

    def table(self):
        return contents(self.folder), table_files.read(self.folder)

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def holds(self, text):
        return any(text in data for data in self.files().values())


@pytest.fixture
def old(tmp_path):
    card = Card(tmp_path / "old")
    shutil.copytree(RELEASE / "family", card.folder)
    card.settings.write_text("# upright\n[screen]\nrotation = 90\n")
    return card


@pytest.fixture
def new(tmp_path):
    """It has been tried out already."""
    card = Card(tmp_path / "new")
    with Store(card.folder) as store:
        store.begin(played("5, 2", players="Quentin Ben"))
        store.set_secret("phones", "open sesame")
    table_files.write(card.folder, {"cameras/webcam.json": "{}"})
    card.settings.write_text("[screen]\nrotation = 180\n")
    return card


@pytest.fixture
def file(old, tmp_path):
    assert old.run("backup", "--out", tmp_path / "table.sqlite3") == 0
    return tmp_path / "table.sqlite3"


def test_a_table_moves_whole_to_a_blank_card(old, file, tmp_path, capsys):
    blank = Card(tmp_path / "blank")
    capsys.readouterr()
    assert blank.run("restore", file, "--yes", "--json") == 0
    assert json.loads(capsys.readouterr().out)["games"] == 10
    assert blank.table() == old.table() and len(blank.table()[1]) == 4
    assert blank.settings.read_bytes() == old.settings.read_bytes()
    with Store(blank.folder) as store:
        assert (store.resume().game.state.turn_total, store.preference("volume")) == (9, 40)
        assert store.notice is None
    private = [file, *blank.folder.rglob("*")]
    assert not [path for path in private if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_what_a_restore_replaced_can_be_restored(old, new, file):
    before = new.table(), new.settings.read_bytes()
    assert new.run("restore", file, "--yes") == 0 and new.table() == old.table()
    assert new.run("restore", new.folder / "before-restore-1.sqlite3", "--yes") == 0
    assert (new.table(), new.settings.read_bytes()) == before


def test_damage_after_a_restore_does_not_bring_back_the_table_before_it(old, new, file):
    new.run("restore", file, "--yes")
    (new.folder / "games.sqlite3").write_bytes(b"junk" * 2000)
    assert new.table() == old.table()


def test_the_download_of_83bf147_brings_its_games_and_leaves_the_camera_and_the_settings(old, new):
    assert new.run("restore", RELEASE / "download.sqlite3", "--yes") == 0
    (restored, files), stored = new.table(), contents(old.folder)
    # It was downloaded before the table had stored the lesson, where Omar's rule makes him a player.
    stored["notes"][0][:] = [player for player in stored["notes"][0] if player.name != "Omar"]
    assert (restored, files) == (stored, {"cameras/webcam.json": "{}"})
    assert load_config(new.settings).screen.rotation == 180


def test_no_phone_travels_and_the_new_tables_phones_stay_in(old, new, file):
    assert old.holds(HOST_KEY) and HOST_KEY not in file.read_bytes()
    new.run("restore", old.folder / "games.sqlite3", "--yes")
    with Store(new.folder) as store:
        assert (store.secret("phones"), len(stored(new.folder))) == ("open sesame", 10)


@pytest.mark.parametrize(
    "lines",
    [
        'source = "rtsp://me:hunter2@192.0.2.1:8554/live"',
        'source = "rtsp://192.0.2.1:8554/hunter2"  # hunter2',
        "SOURCE = “rtsp://192.0.2.1:8554/live?password=hunter2”",
        '# source = "rtsp://me:hunter2@192.0.2.1:8554/live"',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_streams_password_travels(old, new, tmp_path, lines, encoding, capsys):
    old.settings.write_text(f"[camera]\n{lines}\nfps = 15\n[rules]\nfair_finish = True\n", encoding)
    assert old.run("backup", "--out", tmp_path / "b") == new.run("restore", tmp_path / "b", "--yes") == 0
    assert b"hunter2" not in (tmp_path / "b").read_bytes()
    was, now = load_config(old.settings), load_config(new.settings)
    assert (replace(now, camera=was.camera), str(now.camera.address)) == (was, str(was.camera.address))
    assert ("whole address" in capsys.readouterr().err) == bool(was.camera.address)


def test_a_card_that_knows_the_streams_password_keeps_it(old, new, tmp_path):
    for card, fps in ((old, 15), (new, 20)):
        card.settings.write_text(f'[camera]\nsource = "rtsp://me:a%2Fb@192.0.2.1/live"\nfps = {fps}\n')
    old.run("backup", "--out", tmp_path / "b")
    new.run("restore", tmp_path / "b", "--yes")
    assert load_config(new.settings) == load_config(old.settings)


def test_the_shipped_settings_keep_their_comments(old, new, tmp_path):
    shutil.copy(RELEASE / "settings" / "as-shipped.toml", old.settings)
    old.run("backup", "--out", tmp_path / "b")
    new.run("restore", tmp_path / "b", "--yes")
    assert new.settings.read_bytes() == old.settings.read_bytes()


def test_forgetting_reaches_what_a_restore_kept(new, file):
    new.run("restore", file, "--yes")
    assert new.holds(b"Quentin")
    assert new.run("forget", "Quentin", "--yes") == 0
    assert not new.holds(b"Quentin") and len(stored(new.folder)) == 10


def test_a_backup_holds_the_latest_move_of_a_running_table_which_refuses_a_restore(new, tmp_path, capsys):
    with Store(new.folder) as store:
        store.begin(played("3"))
        assert new.run("backup", "--out", tmp_path / "games.sqlite3") == 0
        assert new.run("restore", tmp_path / "games.sqlite3", "--yes") == 1
    assert stored(tmp_path) == ["5 2", "3"] and "Stop it first" in capsys.readouterr().err


def test_a_table_that_restores_while_running_saves_nothing_old_over_it(old, new, file):
    with Store(new.folder) as store:
        backups.restore(store.disk, backups.check_backup(file.read_bytes(), "the file"), new.settings)
        store.begin(played("3"))
        table_files.write(new.folder, {"learned/dice.json": "{}"})
    Store(new.folder).close()
    assert new.table() == old.table()


def with_entry(file, **changes):
    rows = database.read(file.read_bytes(), file).rows
    entry = next(row for row in rows if row.key == "backup")
    file.write_bytes(database.image(Contents([*rows, replace(entry, body=as_json(entry.value | changes))])))


def with_row(file, row):
    file.write_bytes(database.image(Contents([*database.read(file.read_bytes(), file).rows, row])))


def zipped(file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../games.sqlite3", bytes(10**7))


def of_another_program(file):
    file.unlink()
    run_sql(file, "CREATE TABLE recipes (name)")


def oversized(file):
    with file.open("r+b") as stream:
        stream.truncate(backup.MOST_BYTES + 1)


ENDLESS = (
    "DROP TABLE rows; CREATE VIEW rows AS WITH r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT * FROM r"
)
BAD = {
    "empty": (lambda file: file.write_bytes(b""), "not a backup"),
    "text": (lambda file: file.write_text("Ada,Ben"), "not a backup"),
    "a zip bomb": (zipped, "not a backup"),
    "another program's": (of_another_program, "not a backup"),
    "format 1": (
        lambda file: shutil.copy(RELEASE.parent / "2e47d60/family/games.sqlite3", file),
        "not a backup",
    ),
    "missing": (Path.unlink, "No such file"),
    "a folder": (lambda file: file.unlink() or file.mkdir(), "is a data folder"),
    "half of a database": (lambda file: Path(f"{file}-wal").write_bytes(b"moves"), "part of one"),
    "oversized": (oversized, "too large"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-4096]), "damaged"),
    "one bit": (lambda file: spoil_moves(file, 3), "damaged"),
    "a missing game": (lambda file: run_sql(file, "DELETE FROM rows WHERE key = 3"), "damaged"),
    "an endless view": (lambda file: run_sql(file, ENDLESS), "not a backup"),
    "endless moves": (
        lambda file: with_row(file, StoredRow(3, "{}", zlib.compress(bytes(3 * 10**7)))),
        "damaged",
    ),
    "a row that is no JSON": (lambda file: with_row(file, StoredRow(3, "{")), "damaged"),
    "a path upwards": (lambda file: with_entry(file, files={"cameras/../../x.json": ""}), "damaged"),
    "a path elsewhere": (lambda file: with_entry(file, files={str(file.with_name("x.json")): ""}), "damaged"),
    "a Windows path": (lambda file: with_entry(file, files={"cameras/..\\..\\x.json": ""}), "damaged"),
    "the database's path": (lambda file: with_entry(file, files={"games.sqlite3": ""}), "damaged"),
    "bad settings": (lambda file: with_entry(file, settings="[screen]\nrotation = 45"), "line 2"),
    "a newer backup": (lambda file: with_entry(file, version=2), "newer pigtable"),
    "a newer database": (lambda file: run_sql(file, "PRAGMA user_version = 4"), "newer pigtable"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_named_and_changes_nothing(new, file, kind, capsys):
    spoil, cause = BAD[kind]
    spoil(file)
    before = new.files()
    assert new.run("restore", file, "--yes") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and new.files() == before and not file.with_name("x.json").exists()


@pytest.mark.parametrize("released", [False, True])
def test_a_backup_with_any_bit_flipped_is_refused_or_means_the_same(file, released):
    def meaning(data):
        found = backups.check_backup(data, "the file")
        return {row.key: (row.body, row.moves) for row in found.contents}, found.files, found.settings

    data, luck, refused = (
        (RELEASE / "download.sqlite3" if released else file).read_bytes(),
        random.Random(0),
        0,
    )
    truth = meaning(data)
    for at in [*range(100), *luck.sample(range(len(data)), 100)]:
        try:
            assert meaning(data[:at] + bytes([data[at] ^ 1 << luck.randrange(8)]) + data[at + 1 :]) == truth
        except StoreError:
            refused += 1
    assert refused


@pytest.mark.parametrize(("answer", "games"), [("", 1), ("n", 1), ("y", 10)])
def test_it_asks_first(new, file, monkeypatch, answer, games):
    terminal = io.StringIO(f"{answer}\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    new.run("restore", file)
    assert len(stored(new.folder)) == games


def test_a_full_disk_changes_nothing(new, file):
    before, found = new.files(), backups.check_backup(file.read_bytes(), "the file")
    with Store(new.folder) as store, full_disk(), pytest.raises(backups.BackupError, match="Nothing was"):
        backups.restore(store.disk, found, new.settings)
    assert new.files() == before


def test_a_restore_that_is_killed_leaves_one_table_or_the_other_and_never_a_mixture(old, new, file, tmp_path):
    tables, seen, card = [new.table(), old.table()], [], Card(tmp_path / "killed")
    new.run("restore", "nothing")  # imports it once for all
    for step in itertools.count(1):
        shutil.rmtree(card.root, ignore_errors=True)
        shutil.copytree(new.root, card.root)
        if not killed(
            lambda: card.run("restore", file, "--yes"), step=step, operations=["os.rename", "os.remove"]
        ):
            break
        assert card.run("history") == 0
        read = contents(card.folder)
        with Store(card.folder) as store:
            assert store.notice is None
        seen.append(tables.index(card.table()))
        assert read == card.table()[0]
        assert card.settings.read_bytes() == (new, old)[seen[-1]].settings.read_bytes()
    assert seen == sorted(seen) and set(seen) == {0, 1}


@pytest.mark.parametrize("out", ["data/games.sqlite3", "config.toml", "data", "nowhere/b"])
def test_a_backup_is_not_written_over_the_table(old, out, capsys):
    Store(old.folder).close()
    before = old.files()
    assert old.run("backup", "--out", old.root / out) == 1
    assert "--out" in capsys.readouterr().err and old.files() == before


@pytest.mark.parametrize("mistake", ["missing", "."])
def test_a_mistyped_data_folder_puts_no_empty_backup_over_a_good_one(old, file, mistake):
    good, old.folder = file.read_bytes(), old.root / mistake
    assert old.run("backup", "--out", file) == 1 and file.read_bytes() == good


def test_settings_edited_after_a_killed_restore_are_kept(old, new, file, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backups, "finish_restore", lambda *_: None)
        patch.setattr(backups, "settings_drafts", lambda _: [])
        new.run("restore", file, "--yes")
    assert len(list(new.root.glob(".config.toml-*"))) == 1
    new.settings.write_text("[screen]\nrotation = 270\n")
    assert new.run("history") == 0 and load_config(new.settings).screen.rotation == 270


def test_history_follows_a_language_that_was_edited_after_the_menu_chose_one(old, capsys):
    with Store(old.folder) as store:
        follow_file(store, {})
        store.set_preference("language", "de")
    assert old.run("history") == 0 and "Katze" in capsys.readouterr().out
    old.settings.write_text('[table]\nlanguage = "es"\n')
    assert old.run("history") == 0 and "Gato" in capsys.readouterr().out


@pytest.mark.parametrize("simulated", [False, True])
def test_a_tables_habits_move_with_it(old, new, tmp_path, simulated):
    for kind in PieceKind:
        habits_file(old.folder, kind, simulated).write_text(f'"{kind}"')
    assert old.run("backup", "--out", tmp_path / "b") == new.run("restore", tmp_path / "b", "--yes") == 0
    assert all(habits_file(new.folder, kind, simulated).read_text() == f'"{kind}"' for kind in PieceKind)
