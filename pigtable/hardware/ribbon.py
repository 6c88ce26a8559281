"""A Raspberry Pi camera module on its ribbon cable, through picamera2."""

import contextlib
import os
import time
from collections.abc import Iterator
from typing import Any

from pigtable.hardware.camera import CameraError, CameraFault, Controls, Frame
from pigtable.hardware.capture import Capture

# With a loose cable a capture never returns, so every one has a limit, in seconds.
_FRAME_WAIT = 2.0
_FOCUS_WAIT = 6.0
_SETTLING_SECONDS = 1
# The lens rests at one metre, where a tray is blurred. In dioptres: 30 cm.
_TRAY_LENS_POSITION = 3.3
# libcamera's AfModeEnum.Manual and AeFlickerModeEnum.Manual.
_FOCUS_MANUAL = 0
_FLICKER_MANUAL = 1
# This steers automatic exposure, so it stays in force while the camera settles. AeExposureMode is left
# alone, whatever an older set-up saved: its short exposures are too short for flicker correction.
_BIAS = "ExposureValue"
# Every sensor wider than this has a mode that joins its pixels in fours.
_BINNED_ABOVE = 2000


def import_picamera2() -> Any:
    """The Picamera2 class. It is slow to load and exists only on a Pi."""
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        cure = "On a Pi, run 'sudo apt install python3-picamera2'."
        raise CameraError(CameraFault.ABSENT, f"picamera2 is not installed ({error}). {cure}") from None
    except (ValueError, AttributeError, OSError) as error:
        cure = "A numpy from pip may be hiding the system's: run the installer again."
        raise CameraError(CameraFault.ABSENT, f"picamera2 does not load ({error}). {cure}") from None
    return Picamera2


def whole_view_size(sensor: tuple[int, int], wanted: tuple[int, int]) -> tuple[int, int]:
    """The size of the cheapest sensor mode that sees everything. Left alone, picamera2 picks a cropped one.

    Its `sensor_modes` would list them, but tries each at full size, which exhausts a Zero 2 W's memory.
    """
    width, height = sensor
    binned = width > _BINNED_ABOVE and width // 2 >= wanted[0] and height // 2 >= wanted[1]
    return (width // 2, height // 2) if binned else sensor


@contextlib.contextmanager
def _starting() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, IndexError, OSError, MemoryError) as error:
        # picamera2 raises the same words for every failure, with the real one behind them.
        cause: BaseException = error
        while cause.__context__:
            cause = cause.__context__
        if "busy" in str(cause).lower():
            raise CameraError(
                CameraFault.BUSY, "The camera is busy. Close the program that is using it."
            ) from None
        reason, cure = str(cause) or type(cause).__name__, "Switch off and check both ends of the ribbon."
        raise CameraError(CameraFault.FAILED, f"The camera would not start ({reason}). {cure}") from None


def has_camera_module() -> bool:
    """Whether one is plugged in. On a Pi the first call loads picamera2, which is slow."""
    try:
        return bool(_modules(import_picamera2()))
    except CameraError:
        return False


def _modules(picamera2: Any) -> list[tuple[int, dict[str, Any]]]:
    # The list includes USB webcams; with none listed, the constructor's error varies by version.
    with _starting():
        cameras = picamera2.global_camera_info()
    return [(number, info) for number, info in enumerate(cameras) if "/usb" not in info["Id"]]


class RibbonCamera:
    def __init__(self, capture: Capture) -> None:
        picamera2 = import_picamera2()
        if not (listed := _modules(picamera2)):
            cure = "Plug in a webcam, or switch off and check both ends of the ribbon."
            raise CameraError(CameraFault.ABSENT, f"No camera module was found. {cure}")
        number, info = listed[0]
        self.name = str(info.get("Model", "pi"))
        self._fps = capture.fps
        self._bias: dict[str, float] = {}
        with _starting():
            self._camera = picamera2(number)
        try:
            with _starting():
                self._start(capture)
        except BaseException:
            self.close()
            raise

    def read(self) -> Frame:
        with self._faults():
            self._focus_if_due()
            return Frame(self._camera.capture_array("main", wait=_FRAME_WAIT), time.monotonic(), live=True)

    def lock(self) -> Controls:
        self.apply(self._bias)
        with self._faults():
            self._focus_if_due()
            for _ in range(self._fps * _SETTLING_SECONDS):
                seen = self._camera.capture_metadata(wait=_FRAME_WAIT)
        names = ("ExposureTime", "AnalogueGain", "LensPosition")
        locked = {name: float(seen[name]) for name in names if name in seen and name in self._limits}
        if "ColourGains" in seen and "ColourGains" in self._limits:
            locked["RedGain"], locked["BlueGain"] = map(float, seen["ColourGains"])
        locked |= self._bias
        self.apply(locked)
        return locked

    def apply(self, controls: Controls) -> None:
        saved = {name: self._clamped(name, value) for name, value in controls.items()}
        # To picamera2, an exposure or a gain of 0 means automatic.
        wanted: dict[str, object] = {
            "ExposureTime": round(saved.get("ExposureTime", 0)),
            "AnalogueGain": float(saved.get("AnalogueGain", 0)),
            _BIAS: float(saved.get(_BIAS, 0)),
        }
        self._bias = {_BIAS: saved[_BIAS]} if _BIAS in saved else {}
        wanted["AwbEnable"] = not saved.keys() >= {"RedGain", "BlueGain"}
        if not wanted["AwbEnable"]:
            wanted["ColourGains"] = (float(saved["RedGain"]), float(saved["BlueGain"]))
        if "LensPosition" in saved:
            wanted |= {"AfMode": _FOCUS_MANUAL, "LensPosition": float(saved["LensPosition"])}
        self._focus_due = "AfMode" in self._limits and "LensPosition" not in saved
        with self._faults():
            self._set(wanted)

    def close(self) -> None:
        # After a timeout stop() hangs unless the waiting jobs go first; close() stops the camera itself.
        with contextlib.suppress(RuntimeError, OSError):
            self._camera.cancel_all_and_flush()
            self._camera.close()

    def _start(self, capture: Capture) -> None:
        configuration = self._camera.create_preview_configuration(
            # picamera2's RGB888 is blue, green, red in memory, as OpenCV wants.
            main={"size": capture.size, "format": "RGB888"},
            sensor={"output_size": whole_view_size(self._camera.sensor_resolution, capture.size)},
            # libcamera holds this to what the mode can do.
            controls={"FrameRate": capture.fps},
        )
        self._camera.configure(configuration)
        self._limits = self._camera.camera_controls
        self._focus_due = "AfMode" in self._limits
        self._set({"AeFlickerMode": _FLICKER_MANUAL, "AeFlickerPeriod": round(500_000 / capture.mains_hz)})
        self._camera.start()

    def _focus_if_due(self) -> None:
        """Focus once and stay there: continuous focus would chase every hand."""
        if not self._focus_due:
            return
        self._focus_due = False
        try:
            focused = self._camera.autofocus_cycle(wait=_FOCUS_WAIT)
        except TimeoutError:
            self._camera.cancel_all_and_flush()
            focused = False
        if not focused:
            self._set({"AfMode": _FOCUS_MANUAL, "LensPosition": _TRAY_LENS_POSITION})

    def _set(self, controls: dict[str, object]) -> None:
        self._camera.set_controls({name: value for name, value in controls.items() if name in self._limits})

    def _clamped(self, name: str, value: float) -> float:
        low, high, _ = self._limits.get(name, (None, None, None))
        return min(max(value, low), high) if isinstance(high, int | float) and high else value

    @contextlib.contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            cure = "Switch off and check both ends of the ribbon."
            raise CameraError(CameraFault.STALLED, f"The camera sends no pictures. {cure}") from None
        except (RuntimeError, OSError) as error:
            cure = "Restart the Pi; if it happens again, run 'pigtable doctor'."
            raise CameraError(CameraFault.STALLED, f"The camera failed ({error}). {cure}") from None
