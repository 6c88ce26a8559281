import errno
import os
import stat

import pytest

from pigtable.files import make_folder, write_atomically


def test_the_content_is_synced_before_it_takes_the_name_and_the_folder_after(tmp_path, monkeypatch):
    path, seen = tmp_path / "notes", []
    path.write_bytes(b"old")

    def note(handle):
        seen.append(("folder" if stat.S_ISDIR(os.fstat(handle).st_mode) else "file", path.read_bytes()))

    monkeypatch.setattr(os, "fsync", note)
    write_atomically(path, b"new")
    assert seen == [("file", b"old"), ("folder", b"new")]


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "notes"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("猪" * 85)
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_each_new_folder_is_synced_into_its_parent(tmp_path, monkeypatch):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda handle: synced.add(os.fstat(handle).st_ino))
    make_folder(tmp_path / "a" / "b")
    assert synced == {tmp_path.stat().st_ino, (tmp_path / "a").stat().st_ino}
