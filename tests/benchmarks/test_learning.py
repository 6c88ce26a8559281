import re
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.learning import real
from benchmarks.learning.__main__ import main
from benchmarks.learning.drawn import PictureDie
from benchmarks.photos.sources import Source
from pigtable.vision.reader import Reader
from tests.vision.pictures import thrown


def test_drawn_dice_are_taught_and_marked(capsys):
    assert main(["--dice", "1", "--seed", "2"]) == 0
    out = capsys.readouterr().out
    assert "/24 right" in out
    assert "the others misread: 0/12" in out


def test_marked_photos_are_taught_from_every_three_and_the_top_tier_is_compared(tmp_path):
    logos, rng = replace(PictureDie.random(2), swirl=0), np.random.default_rng(0)
    rows = ["file,face,value,x,y,size"]
    for number, value in enumerate([1, 1, 1, 1, 6]):
        image, die = logos.thrown(value, rng)
        cv2.imwrite(str(tmp_path / f"club-{number}.png"), image)
        place = ",".join(str(length / image.shape[1]) for length in (die.x, die.y, die.size))
        rows.append(f"club-{number}.png,logo {value},{value},{place}")
    (marks := tmp_path / "marks.csv").write_text("\n".join([*rows, "club-absent.png,logo 1,1,0.5,0.5,0.1"]))
    cv2.imwrite(str(tmp_path / "plain.png"), thrown([2, 5]))

    lines = list(real.report([Source("plain.png", "2 5", "top", *[""] * 6)], tmp_path, Reader(), marks))
    assert re.match(r"club, the 5 of 5 that the reader finds: [1-4]/4 right \(\d+%\), 0 wrong", lines[-2])
    assert lines[-1] == "top tier, 1 photos: 1 exact untaught, 1 taught, 0 made worse"
