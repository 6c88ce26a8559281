import csv
import json

import pytest

from pigtable.store.pictures import ClipTies, Misread, Pictures, PicturesError, clip_of


def test_a_second_correction_of_one_picture_replaces_the_first(tmp_path):
    pictures = Pictures(tmp_path)
    pictures.keep(b"one picture", Misread((), (3,), "a die is blurred"))
    pictures.keep(b"one picture", Misread((2,), (3,), "a die is blurred"))
    assert list(pictures.misreads().values()) == [Misread((2,), (3,), "a die is blurred")]


def test_only_the_newest_are_kept(tmp_path):
    pictures = Pictures(tmp_path, most=3)
    for value in range(1, 7):
        pictures.keep(bytes([value]), Misread((value,)))
    assert [misread.values for misread in pictures.misreads().values()] == [(4,), (5,), (6,)]
    assert len(list(pictures.folder.iterdir())) == 6


def test_the_export_labels_each_picture(tmp_path):
    pictures = Pictures(tmp_path)
    pictures.keep(b"jpeg", Misread((2, 5), (3, 5), "corrected, by hand", "imx708"))
    pictures.export(tmp_path / "out")
    [row] = csv.DictReader((tmp_path / "out" / "labels.csv").read_text().splitlines())
    assert (tmp_path / "out" / row.pop("file")).read_bytes() == b"jpeg"
    assert list(row.values()) == ["2 5", "3 5", "corrected, by hand", "imx708", ""]
    assert list(row) == ["values", "read", "reason", "camera", "clip"]


def test_the_export_overwrites_nothing(tmp_path):
    pictures = Pictures(tmp_path)
    pictures.keep(b"jpeg", Misread((2,)))
    (tmp_path / "labels.csv").write_text("mine")
    with pytest.raises(PicturesError, match="not empty"):
        pictures.export(tmp_path)
    assert (tmp_path / "labels.csv").read_text() == "mine"


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"[]", b'{"version": 1}'])
def test_a_damaged_label_costs_only_its_own_picture(tmp_path, damage):
    pictures = Pictures(tmp_path)
    pictures.keep(b"first", Misread((1,)))
    pictures.keep(b"second", Misread((2,)))
    min(pictures.folder.glob("*.json")).write_bytes(damage)
    assert list(pictures.misreads().values()) == [Misread((2,))]


def test_a_label_from_a_newer_version_is_refused(tmp_path):
    pictures = Pictures(tmp_path)
    pictures.keep(b"jpeg", Misread((1,)))
    next(pictures.folder.glob("*.json")).write_text(json.dumps({"version": 3}))
    with pytest.raises(PicturesError, match="newer pigtable"):
        pictures.misreads()


def test_only_the_newest_clips_are_kept_and_their_pictures_stay(tmp_path, monkeypatch):
    monkeypatch.setattr("pigtable.store.pictures.MOST_CLIPS", 3)
    monkeypatch.setattr("pigtable.store.pictures.MOST_CLIP_BYTES", 100)
    pictures = Pictures(tmp_path)

    def keep(face, size):
        pictures.keep(bytes([face]), Misread((face,)), (bytes(size), ClipTies()))
        return [each.values[0] for picture, each in pictures.misreads().items() if clip_of(picture)]

    assert [keep(face, 10) for face in (1, 2, 3, 4)][-1] == [2, 3, 4]
    assert (keep(5, 85), len(pictures.misreads())) == ([4, 5], 5)


def test_a_new_label_leaves_a_clip_its_ties_and_an_erased_clip_never_comes_back(tmp_path):
    pictures = Pictures(tmp_path)
    pictures.keep(b"jpeg", Misread(()), (b"clip", ClipTies(game=7)))
    pictures.keep(b"jpeg", Misread(("side", "dot")))
    pictures.replace_clip(b"jpeg", b"better")
    [(picture, misread)] = pictures.misreads().items()
    assert (misread.values, clip_of(picture).read_bytes()) == (("side", "dot"), b"better")
    pictures.erase_clips(lambda ties: ties.game == 7)
    pictures.replace_clip(b"jpeg", b"better")
    assert clip_of(picture) is None
