import os

import cv2
import pytest

from pigtable.hardware import webcam
from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.capture import Capture
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.webcam import Webcam
from tests.hardware.doubles import Webcams

SMALL = Capture(size=(64, 48))


@pytest.fixture
def usb(monkeypatch, tmp_path):
    webcams = Webcams(monkeypatch, tmp_path)
    webcams.plug_in(8)
    return webcams


def test_webcams_are_numbered_by_port_past_the_codecs_and_metadata_nodes(usb):
    usb.plug_in(2, "Brio", port=2)
    assert [Webcam(index, SMALL).name for index in (0, 1)] == ["usb:C270", "usb:Brio"]
    assert usb.opened == ["video8", "video2"]


def test_a_wrong_number_lists_the_webcams(usb):
    with pytest.raises(CameraError, match=r"usb:3. Choose from usb:0 \(C270\)"):
        Webcam(3, SMALL)


def test_the_format_is_asked_for_before_the_size(usb):
    Webcam(0, SMALL)
    assert usb.requests[:2] == [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH]


def test_a_picture_far_larger_than_asked_for_is_shrunk_in_proportion(usb):
    usb.shape = (108, 192)
    assert Webcam(0, SMALL).read().image.shape == (36, 64, 3)


def test_one_damaged_frame_is_not_a_fault(usb):
    camera = Webcam(0, SMALL)
    usb.bad_frames = 1
    assert camera.read().image.shape == (48, 64, 3)


def test_the_last_programs_manual_settings_are_cleared(usb):
    Webcam(0, SMALL)
    assert (usb.values[cv2.CAP_PROP_AUTO_EXPOSURE], usb.values[cv2.CAP_PROP_AUTO_WB]) == (3, 1)


def test_it_locks_what_the_webcam_has(usb):
    assert Webcam(0, SMALL).lock() == {"Exposure": 156, "WhiteBalance": 4000}
    assert (usb.values[cv2.CAP_PROP_AUTO_EXPOSURE], usb.values[cv2.CAP_PROP_AUTO_WB]) == (1, 0)


def test_an_exposure_that_would_ruin_the_picture_stays_automatic(usb):
    usb.stale_exposure = True
    camera = Webcam(0, SMALL)
    assert camera.lock() == {"WhiteBalance": 4000}
    assert camera.read().image.mean() == 120


def test_a_webcam_that_the_user_may_not_open_names_the_group(usb, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(CameraError, match="video group"):
        Webcam(0, SMALL)


def test_busy_stalled_unplugged_and_back_under_a_new_number(usb):
    feed = CameraFeed(lambda: Webcam(0, SMALL), threaded=False)
    feed.apply({"Exposure": 80})

    def fault():
        feed.step()
        return feed.problem and feed.problem.fault

    usb.busy = True
    assert fault() is CameraFault.BUSY
    usb.busy = False
    assert fault() is None
    usb.stalled = True
    assert fault() is CameraFault.STALLED
    usb.stalled = False
    assert fault() is None
    usb.unplug(8)
    assert (fault(), fault()) == (CameraFault.UNPLUGGED, CameraFault.ABSENT)
    usb.values[cv2.CAP_PROP_EXPOSURE] = 156
    usb.plug_in(10)
    assert fault() is None
    assert (usb.opened[-1], usb.values[cv2.CAP_PROP_EXPOSURE]) == ("video10", 80)


@pytest.fixture
def laptop(usb, monkeypatch):
    """Returns the back ends that OpenCV is asked for."""

    def start(platform):
        backends = []
        usb.opened = ["video8"]
        monkeypatch.setattr(webcam, "_PLATFORM", platform)
        monkeypatch.setattr(webcam, "open_capture", lambda _, backend: backends.append(backend) or usb)
        monkeypatch.setenv("OPENCV_AVFOUNDATION_SKIP_AUTH", "0")
        return backends

    return start


def test_windows_uses_directshow_and_keeps_a_size_that_is_right_already(usb, laptop):
    backends = laptop("win32")
    usb.values |= {cv2.CAP_PROP_FRAME_WIDTH: 64, cv2.CAP_PROP_FRAME_HEIGHT: 48}
    Webcam(0, SMALL)
    assert (backends, usb.requests) == ([cv2.CAP_DSHOW], [cv2.CAP_PROP_FPS, cv2.CAP_PROP_FOURCC])


@pytest.mark.parametrize(("platform", "asks"), [("darwin", 1), ("win32", 0), ("linux", 0)])
def test_only_a_mac_is_asked_for_its_camera_beforehand(laptop, platform, asks):
    backends = laptop(platform)
    webcam.ask_permission(0)
    assert len(backends) == int(os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"]) == asks
