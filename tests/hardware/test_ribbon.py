import json
import sys

import pytest

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.ribbon import RibbonCamera, widest_mode
from pigtable.hardware.source import Capture
from tests.hardware.doubles import MODULE_2_MODES, MODULE_3_MODES, MONO_CONTROLS, fake_picamera2

WEBCAM = {"Model": "C270", "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3", "Num": 1}


@pytest.fixture
def module(monkeypatch):
    return fake_picamera2(monkeypatch)


def fault_of(action):
    with pytest.raises(CameraError) as caught:
        action()
    return caught.value.fault


def test_frames_are_in_opencv_order_and_see_the_whole_tray(module):
    camera = RibbonCamera(Capture())
    image = camera.read().image
    assert (camera.name, image.shape, list(image[0, 0])) == ("imx708", (480, 640, 3), [0, 0, 200])
    assert module.latest.configuration["sensor"] == {"output_size": (2304, 1296), "bit_depth": 10}


@pytest.mark.parametrize(
    ("modes", "capture", "size", "bits"),
    [
        (MODULE_2_MODES, Capture(), (1640, 1232), 10),
        (MODULE_2_MODES, Capture(fps=60), (1640, 1232), 8),
        (MODULE_2_MODES, Capture(size=(1920, 1440), fps=15), (3280, 2464), 10),
        (MODULE_3_MODES, Capture(fps=60), (2304, 1296), 10),
    ],
)
def test_a_cropped_sensor_mode_is_never_chosen(modes, capture, size, bits):
    mode = widest_mode(modes, capture)
    assert (mode["size"], mode["bit_depth"]) == (size, bits)


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10000), (60, 8333)])
def test_flicker_follows_the_mains(module, mains_hz, period):
    RibbonCamera(Capture(mains_hz=mains_hz))
    assert module.latest.values == {"AeFlickerMode": 1, "AeFlickerPeriod": period}


def test_it_focuses_once_and_not_on_every_frame(module):
    camera = RibbonCamera(Capture())
    camera.read()
    camera.read()
    assert module.latest.focus_cycles == 1


def test_over_a_featureless_tray_the_lens_goes_to_30_cm(module):
    module.finds_focus = False
    RibbonCamera(Capture()).read()
    assert module.latest.values["LensPosition"] == 3.3


def test_locked_values_survive_saving_and_a_restart(module):
    camera = RibbonCamera(Capture())
    camera.apply({"ExposureValue": -0.5})
    saved = json.dumps(camera.lock())
    camera = RibbonCamera(Capture())
    camera.apply(json.loads(saved))
    camera.read()
    fixed = {"ExposureTime": 9999, "AnalogueGain": 2.5, "ColourGains": (1.9, 1.6), "LensPosition": 4.0}
    assert module.latest.values.items() >= (fixed | {"AwbEnable": False, "ExposureValue": -0.5}).items()
    assert module.latest.focus_cycles == 0


def test_applying_nothing_goes_back_to_automatic(module):
    camera = RibbonCamera(Capture())
    camera.lock()
    camera.apply({})
    assert module.latest.values.items() >= {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}.items()


def test_a_mono_fixed_focus_sensor_locks_what_it_has_and_skips_the_rest(module):
    module.limits = MONO_CONTROLS
    camera = RibbonCamera(Capture())
    assert camera.lock() == {"ExposureTime": 9999, "AnalogueGain": 2.5}
    camera.apply({"LensPosition": 4, "RedGain": 2, "BlueGain": 2, "Focus": 30, "AnalogueGain": 99})
    assert module.latest.values["AnalogueGain"] == 16


@pytest.mark.parametrize("listed", [(), (WEBCAM,)])
def test_no_module_is_absent_even_beside_a_webcam(module, listed):
    module.listed = listed
    assert fault_of(lambda: RibbonCamera(Capture())) is CameraFault.ABSENT


def test_a_webcam_listed_first_is_passed_over(module):
    module.listed = (WEBCAM, *module.listed)
    RibbonCamera(Capture())
    assert module.latest.model == "imx708"


def test_a_camera_in_use_is_busy(module):
    module.busy = True
    assert fault_of(lambda: RibbonCamera(Capture())) is CameraFault.BUSY


def test_a_loose_ribbon_is_a_stall_and_closing_does_not_hang(module):
    camera = RibbonCamera(Capture())
    module.loose = True
    assert fault_of(camera.read) is fault_of(camera.lock) is CameraFault.STALLED
    camera.close()
    assert module.latest.closed


def test_picamera2_broken_by_a_newer_numpy_says_so(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CameraError, match="numpy from pip"):
        RibbonCamera(Capture())


def test_without_picamera2_the_cure_is_apt(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraError, match="apt install python3-picamera2"):
        RibbonCamera(Capture())
