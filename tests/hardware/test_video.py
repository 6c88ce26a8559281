import os
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.video import PacedCamera, VideoFile
from tests.hardware.doubles import Clock


@pytest.fixture
def clip(tmp_path):
    path = tmp_path / "clip.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), 10, (64, 48))
    for _ in range(5):
        writer.write(np.full((48, 64, 3), (200, 0, 0), np.uint8))
    writer.release()
    return path


def times(camera):
    return [frame.time for frame in iter(camera.read, None)]


def test_a_file_gives_every_frame_in_bgr_with_its_timestamp_and_then_ends(clip):
    assert VideoFile(clip).read().image[0, 0].argmax() == 0
    assert times(VideoFile(clip)) == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])


def test_a_variable_frame_rate_keeps_the_files_own_timestamps(real_dice):
    # As ffprobe lists them.
    stamps = times(VideoFile(real_dice / "clips" / "webcam.mp4"))
    assert stamps[:4] + stamps[-2:] == pytest.approx([0, 0.064, 0.128, 0.208, 11.6, 11.728], abs=0.001)


@pytest.mark.parametrize("name", ["würfel 骰子.mp4", "take:1.mp4", "100%d.mp4", os.fsdecode(b"caf\xe9.mp4")])
def test_any_file_name_plays(clip, name, monkeypatch):
    monkeypatch.chdir(clip.parent)
    shutil.copy(clip, name)
    assert len(times(VideoFile(Path(name)))) == 5


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.mp4", None, "does not exist"),
        (".", None, "is a folder"),
        ("empty.mp4", b"", "is empty"),
        ("noise.mp4", bytes(range(256)) * 20, "is not a video"),
        ("notes.txt", b"Ada threw a five, and then a two.\n" * 200, "is not a video"),
    ],
    ids=["missing", "folder", "empty", "noise", "text"],
)
def test_a_bad_file_gets_its_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(CameraError, match=cause) as caught:
        VideoFile(tmp_path / name)
    assert caught.value.fault is CameraFault.UNREADABLE


def test_ffmpeg_and_opencv_keep_quiet_about_a_bad_file(tmp_path):
    # In a new process, since FFmpeg's log level is set once and the fixtures have already used it.
    bad = tmp_path / "noise.mp4"
    bad.write_bytes(bytes(range(256)) * 20)
    done = subprocess.run([sys.executable, "-m", "pigtable", "watch", bad], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"pigtable: {bad} is not a video") and done.stderr.count("\n") == 1


def test_a_pipe_is_refused_and_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(CameraError, match="not a video file"):
        VideoFile(tmp_path / "pipe")


def test_a_file_that_promises_more_than_it_holds_plays_and_then_says_so(clip):
    clip.write_bytes(clip.read_bytes() + (5000).to_bytes(4) + b"mdat" + bytes(100))
    camera = VideoFile(clip)
    assert all(camera.read() for _ in range(5))
    with pytest.raises(CameraError, match=r"cut short after 0\.4 s"):
        camera.read()


def test_a_paced_file_keeps_its_own_times_and_does_not_rush_after_a_delay(clip):
    clock = Clock()
    camera = PacedCamera(VideoFile(clip), clock, clock.sleep)
    assert [camera.read().time, camera.read().time, clock.now] == pytest.approx([0, 0.1, 100.1])
    clock.sleep(0.25)
    assert times(camera) == pytest.approx([0.2, 0.3, 0.4])
    assert clock.now == pytest.approx(100.55)
