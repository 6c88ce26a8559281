import json
from pathlib import Path

from pigtable.cli import main
from pigtable.store.pictures import Misread, Pictures


def test_each_exported_picture_has_a_line_of_json(tmp_path, capsys):
    Pictures(tmp_path).keep(b"jpeg", Misread((2,), (3,), "corrected", "imx219"))
    assert main(["misreads", "--data-dir", str(tmp_path), "--out", str(tmp_path / "out"), "--json"]) == 0
    line = json.loads(capsys.readouterr().out)
    assert Path(line.pop("file")).read_bytes() == b"jpeg"
    assert line == {"values": [2], "read": [3], "reason": "corrected", "camera": "imx219", "clip": ""}


def test_with_nothing_kept_it_says_so_and_makes_no_folder(tmp_path, capsys):
    assert main(["misreads", "--data-dir", str(tmp_path), "--out", str(tmp_path / "out")]) == 0
    assert "Nothing to export" in capsys.readouterr().out
    assert not (tmp_path / "out").exists()


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    Pictures(tmp_path).keep(b"jpeg", Misread((2,)))
    (tmp_path / "out").write_text("mine")
    assert main(["misreads", "--data-dir", str(tmp_path), "--out", str(tmp_path / "out")]) == 1
    assert f"Cannot export to {tmp_path / 'out'}" in capsys.readouterr().err
