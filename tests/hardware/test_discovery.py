from types import SimpleNamespace

import pytest

from pigtable.hardware import discovery, webcam
from pigtable.hardware.capture import Capture
from pigtable.hardware.ribbon import has_camera_module
from tests.hardware.doubles import Webcams, fake_picamera2


def test_a_webcam_keeps_its_key_when_another_comes_or_goes(monkeypatch, tmp_path):
    usb = Webcams(monkeypatch, tmp_path)
    for port, model in enumerate(["Brio: 4K", "C270", "C270"], start=1):
        usb.plug_in(2 * port, model, port)
    assert discovery.webcam_keys() == ["usb:0:Brio: 4K", "usb:0:C270", "usb:1:C270"]
    assert [discovery.source_of(key).index for key in discovery.webcam_keys()] == [0, 1, 2]
    usb.unplug(2)
    assert discovery.source_of("usb:1:C270").index == 1
    with pytest.raises(discovery.MissingCameraError, match="Brio"):
        discovery.open_by_key("usb:0:Brio: 4K", Capture())
    assert usb.opened == []


@pytest.mark.parametrize(("in_use", "probed"), [(0, [0, 1, 2]), (2, [2])])
def test_away_from_linux_webcams_are_counted_by_opening_those_not_in_use(monkeypatch, in_use, probed):
    released = []

    def open_capture(index, backend):
        return SimpleNamespace(isOpened=lambda: index < 2, release=lambda: released.append(index))

    monkeypatch.setattr(webcam, "_PLATFORM", "win32")
    monkeypatch.setattr(webcam, "open_capture", open_capture)
    assert (discovery.webcam_keys(in_use), released) == (["usb:0", "usb:1"], probed)


def test_a_webcam_that_libcamera_lists_is_no_camera_module(monkeypatch):
    picamera2 = fake_picamera2(monkeypatch)
    assert has_camera_module()
    picamera2.listed = ({"Model": "C270", "Id": "/base/scb/pcie/usb@0,0-1.3", "Num": 0},)
    assert not has_camera_module()
