import io

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.hardware.camera import CameraError
from pigtable.hardware.containers import is_cut_short
from pigtable.hardware.video import VideoFile

CODECS = {"avi": "MJPG", "mkv": "mp4v", "webm": "VP80", "ts": "mpg2", "m2ts": "mpg2", "mp4": "mp4v"}


def film(folder, container):
    path = folder / f"film.{container}"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*CODECS[container]), 25, (64, 48))
    for image in np.random.default_rng(0).integers(256, size=(40, 48, 64, 3), dtype=np.uint8):
        writer.write(image)
    writer.release()
    return path


@pytest.mark.parametrize("container", CODECS)
def test_a_whole_file_plays_to_its_end(tmp_path, container):
    assert len(list(iter(VideoFile(film(tmp_path, container)).read, None))) == 40


@pytest.mark.parametrize("container", [name for name in CODECS if name != "mp4"])
def test_a_cut_file_gives_its_frames_and_then_the_error(tmp_path, container):
    path = film(tmp_path, container)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4 | 1])
    camera = VideoFile(path)
    assert all(camera.read() for _ in range(10))
    with pytest.raises(CameraError, match="is cut short after"):
        list(iter(camera.read, None))


def test_an_mp4_that_lost_its_index_is_called_cut_short(tmp_path):
    path = film(tmp_path, "mp4")
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(CameraError, match="is cut short, and none of it"):
        VideoFile(path)


@pytest.mark.parametrize("container", ["mp4", "avi", "mkv"])
@pytest.mark.parametrize("trailer", [b"\n", bytes(4096), b"Made on a phone, which adds a note of its own"])
def test_what_follows_a_whole_film_is_no_cut(tmp_path, container, trailer):
    assert not is_cut_short(io.BytesIO(film(tmp_path, container).read_bytes() + trailer))


@pytest.mark.parametrize(
    "live",
    [
        b"\x1a\x45\xdf\xa3\x80" + b"\x18\x53\x80\x67\xff" + b"\x1f\x43\xb6\x75\xff" + b"\xa3\x85frame" * 3,
        b"RIFF\xff\xff\xff\xffAVI " + b"LIST\xff\xff\xff\xffmovi" + b"00dc\x05\0\0\0frame\0" * 3,
    ],
    ids=["webm", "avi"],
)
def test_a_live_recording_with_open_lengths_is_judged_by_its_last_frame(live):
    assert not is_cut_short(io.BytesIO(live))
    assert is_cut_short(io.BytesIO(live[:-3]))


@given(st.sampled_from([b"\x1a\x45\xdf\xa3", b"RIFF\0\0\0\0AVI ", b"\0\0\0\x08ftyp"]), st.binary())
def test_any_bytes_get_an_answer(start, rest):
    assert is_cut_short(io.BytesIO(start + rest)) in (True, False)
