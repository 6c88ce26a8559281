"""Names, secrets and passwords are their owner's alone, whatever the umask and whoever made the folder."""

import os
import shutil
import stat
import sys
from pathlib import Path

import pytest

from pigtable.config.loader import load_config
from pigtable.web.camera import credentials

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps each user's folders apart")
OLD_FOLDER = Path(__file__).parent.parent / "released" / "2e47d60" / "family"


@pytest.fixture(autouse=True)
def careless_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def is_open(path):
    return bool(stat.S_IMODE(path.stat().st_mode) & 0o077)


def open_entries(folder):
    return sorted(path.name for path in folder.iterdir() if is_open(path))


def play_in(folder, switch_on):
    table = switch_on(open_feed=None, data_dir=folder)
    table.enter(4)
    table.hold()
    while_playing = open_entries(folder)
    table.stop()
    return sorted({*while_playing, *open_entries(folder)})


def test_a_new_data_folder_is_closed_to_other_accounts(tmp_path, switch_on):
    assert play_in(tmp_path / "new", switch_on) == []
    assert not is_open(tmp_path / "new")


def test_a_folder_that_an_older_release_left_open_is_closed(tmp_path, switch_on):
    folder = shutil.copytree(OLD_FOLDER, tmp_path / "old")
    (folder / credentials.FOLDER).mkdir()
    for path in folder, *folder.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    assert play_in(folder, switch_on) == []
    assert not is_open(folder)


def test_in_a_folder_with_other_things_only_our_own_are_closed(tmp_path, switch_on):
    (folder := tmp_path / "Documents").mkdir(0o755)
    (folder / "shopping.txt").write_text("dice")
    assert play_in(folder, switch_on) == ["shopping.txt"]
    assert is_open(folder)


@pytest.mark.parametrize(
    ("source", "stays_open"),
    [("rtsp://ada:secret@127.0.0.1/live", False), ("http://127.0.0.1/?pwd=secret", False), ("usb:0", True)],
)
def test_a_settings_file_that_names_a_stream_is_closed_when_it_is_read(tmp_path, source, stays_open):
    tmp_path.chmod(0o755)
    (file := tmp_path / "config.toml").write_text(f'[camera]\nsource = "{source}"\n')
    load_config(file)
    assert is_open(file) == stays_open
