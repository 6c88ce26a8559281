"""A clip's file: what it carries, that it is a real video, and what a damaged one gives."""

import json
import random
from dataclasses import replace

import av
import cv2
import numpy as np
import pytest

from pigtable.vision import throws
from pigtable.vision.clips import matroska
from pigtable.vision.clips.clip import Clip, ClipError, Conditions, Judgement, Shot, encoded, load_clip
from pigtable.vision.dice import Region
from pigtable.vision.learning.examples import Example

PART, TIMES = Region(8, 4, 49, 33), [7000.1, 7000.1 + 1 / 15, 7003.5]
FACE = Example(np.full((40, 40, 3), 9, np.uint8), 6)


@pytest.fixture
def clip():
    shots = [Shot(t, encoded(np.full((48, 64, 3), 80 * n, np.uint8), PART)) for n, t in enumerate(TIMES)]
    known = Conditions((64, 48), PART, 2, True, 12.5, {"a": 1}, {"version": 1, "rows": {"cup": 2}}, [FACE])
    return Clip(shots, PART, known, Judgement((3, 4), "", False), warm_up=1)


@pytest.fixture
def file(clip, tmp_path):
    (tmp_path / "clip.mkv").write_bytes(clip.to_bytes())
    return tmp_path / "clip.mkv"


def test_it_carries_all_that_the_table_knew(clip, file):
    loaded = load_clip(file)
    [face] = loaded.conditions.taught
    assert (face.value, face.picture.tolist()) == (6, FACE.picture.tolist())
    assert replace(loaded, conditions=replace(loaded.conditions, taught=[FACE])) == clip
    assert [image.shape for _, image in loaded.frames()] == [(48, 64, 3)] * 3


def test_video_players_show_its_frames_at_their_own_times(file):
    with av.open(str(file)) as video:
        frames = [(frame.time, frame.width, frame.height) for frame in video.decode(video=0)]
    assert frames == [(0, 49, 33), (0.067, 49, 33), (3.4, 49, 33)]
    capture = cv2.VideoCapture(str(file))
    assert [round(capture.read()[1].mean() / 80) for _ in TIMES] == [0, 1, 2]


def test_a_cut_or_newer_clip_is_named_as_such(clip, file):
    whole = file.read_bytes()
    for length in random.Random(1).sample(range(matroska.HEADER_BYTES, len(whole)), 50):
        file.write_bytes(whole[:length])
        with pytest.raises(ClipError, match="cut short"):
            list(throws(file))
    file.write_bytes(whole.replace(b'{"version": 1, "times"', b'{"version": 2, "times"'))
    with pytest.raises(ClipError, match="newer pigtable"):
        list(throws(file))


@pytest.mark.parametrize("nonsense", [None, "x", -1, 1e30, [], [10**9] * 4, {"a": []}])
def test_nonsense_in_any_field_is_refused_or_harmless(file, nonsense):
    text, pictures = matroska.read(file.read_bytes())
    refused = []
    for field in (about := json.loads(text)):
        changed = json.dumps(about | {field: nonsense})
        file.write_bytes(matroska.write(list(enumerate(pictures)), PART[2:], "PIGTABLE_CLIP", changed))
        try:
            assert len(list(load_clip(file).frames())) == 3
        except ClipError:
            refused.append(field)
    assert {"times", "part", "size"} <= set(refused)
