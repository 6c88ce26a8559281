import csv
import re
import shutil
import subprocess

import cv2
import pytest

from benchmarks.photos.__main__ import main
from benchmarks.photos.sources import load_sources
from tests.vision.pictures import thrown

COLUMNS = ["file", "values", "tier", "label_by", "repo", "commit", "path", "licence", "notes"]


@pytest.fixture
def measure(tmp_path, monkeypatch, capsys):
    """Against ada/dice, a local repository whose photo was replaced after it was labelled."""
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    repository = tmp_path / "host" / "ada" / "dice"
    (repository / "my photos").mkdir(parents=True)

    def git(*words):
        command = ["git", "-c", "user.name=Ada", "-c", "user.email=ada@example.org", *words]
        return subprocess.check_output(command, cwd=repository, text=True).strip()

    git("init", "--quiet")
    git("config", "uploadpack.allowFilter", "true")
    (repository / "notes.txt").write_text("no photo")
    for faces in ([2, 5], [6]):
        cv2.imwrite(str(repository / "my photos" / "[1].bmp"), cv2.resize(thrown(faces), (1600, 1200)))
        git("add", ".")
        git("commit", "--quiet", "--message", "Add a photo")
    labelled = git("rev-parse", "HEAD^")

    def run(*rows):
        with (tmp_path / "list.csv").open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(COLUMNS)
            for name, values, repo, path in rows:
                writer.writerow([name, values, "top", "source", repo, labelled, path, "MIT", ""])
        host, sources = (tmp_path / "host").as_uri(), str(tmp_path / "list.csv")
        status = main([str(tmp_path / "photos"), "--sources", sources, "--host", host])
        return status, "".join(capsys.readouterr())

    return run


def test_a_photo_is_fetched_as_it_was_labelled_reduced_read_and_kept(measure, tmp_path):
    row = ("a.jpg", "2 5", "ada/dice", "my photos/[1].bmp")
    status, said = measure(row)
    assert status == 0
    assert "top: 1/1 exact" in said and "count known: 1/1 exact" in said and "accepted: 0/2" in said
    assert cv2.imread(str(tmp_path / "photos" / "a.jpg")).shape == (960, 1280, 3)
    shutil.rmtree(tmp_path / "host")
    assert measure(row)[0] == 0


def test_what_cannot_be_had_is_named_and_the_rest_is_still_marked(measure):
    status, said = measure(
        ("a.jpg", "1", "ben/gone", "a.jpg"),
        ("b.jpg", "1", "ada/dice", "notes.txt"),
        ("c.jpg", "2 5 6", "ada/dice", "my photos/[1].bmp"),
    )
    assert status == 1
    assert "Cannot fetch ben/gone" in said and "notes.txt: it is not a JPEG" in said
    assert "top: 0/1 exact, 1 wrong" in said and "accepted: 1/2" in said and "1 of the 3 photos" in said


def test_every_listed_photo_has_its_own_name_a_fixed_commit_and_its_credit():
    sources = load_sources()
    assert len({source.file for source in sources}) == len(sources) > 0
    for source in sources:
        assert re.fullmatch("[0-9a-f]{40}", source.commit)
        assert source.repo and source.licence and source.label_by in ("source", "model")
