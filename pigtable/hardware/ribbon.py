"""A Raspberry Pi camera module on its ribbon cable, through picamera2."""

import contextlib
import os
import time
from collections.abc import Iterator
from typing import Any

from pigtable.hardware.camera import CameraError, CameraFault, Controls, Frame
from pigtable.hardware.source import Capture

# With a loose cable a capture never returns, so every one has a limit, in seconds.
_FRAME_WAIT = 2.0
_FOCUS_WAIT = 6.0
_SETTLING_SECONDS = 1
# The lens rests at one metre, where a tray is blurred. In dioptres: 30 cm.
_TRAY_LENS_POSITION = 3.3
# libcamera's AfModeEnum.Manual and AeFlickerModeEnum.Manual.
_FOCUS_MANUAL = 0
_FLICKER_MANUAL = 1
# These steer automatic exposure, so they stay in force while the camera settles. 0 is neutral for each.
_BIASES = {"ExposureValue": float, "AeExposureMode": int}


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


def widest_mode(modes: list[dict[str, Any]], capture: Capture) -> dict[str, Any]:
    """The cheapest sensor mode that sees the whole view. Left alone, picamera2 picks a cropped one."""

    def view(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    def shortcomings(mode: dict[str, Any]) -> tuple[float, bool, int, int]:
        width, height = mode["size"]
        too_small = width < capture.size[0] or height < capture.size[1]
        return max(0, capture.fps - mode["fps"]), too_small, width * height, -mode["bit_depth"]

    usable = [mode for mode in modes if "crop_limits" in mode]
    widest = max(map(view, usable))
    return min((mode for mode in usable if view(mode) >= 0.99 * widest), key=shortcomings)


class RibbonCamera:
    def __init__(self, capture: Capture) -> None:
        picamera2 = import_picamera2()
        # The list includes USB webcams; with none listed, the constructor's error varies by version.
        listed = [
            (n, info) for n, info in enumerate(picamera2.global_camera_info()) if "/usb" not in info["Id"]
        ]
        if not listed:
            cure = "Plug in a webcam, or switch off and check both ends of the ribbon."
            raise CameraError(CameraFault.ABSENT, f"No camera module was found. {cure}")
        number, info = listed[0]
        self.name = str(info.get("Model", "pi"))
        self._fps = capture.fps
        self._biases: dict[str, float] = {}
        try:
            self._camera = picamera2(number)
        except (RuntimeError, IndexError):
            raise CameraError(
                CameraFault.BUSY, "The camera is busy. Close the program that is using it."
            ) from None
        try:
            with self._faults():
                self._start(capture)
        except BaseException:
            self.close()
            raise

    def read(self) -> Frame:
        with self._faults():
            self._focus_if_due()
            return Frame(self._camera.capture_array("main", wait=_FRAME_WAIT), time.monotonic())

    def lock(self) -> Controls:
        self.apply(self._biases)
        with self._faults():
            self._focus_if_due()
            for _ in range(self._fps * _SETTLING_SECONDS):
                seen = self._camera.capture_metadata(wait=_FRAME_WAIT)
        names = ("ExposureTime", "AnalogueGain", "LensPosition")
        locked = {name: float(seen[name]) for name in names if name in seen and name in self._limits}
        if "ColourGains" in seen and "ColourGains" in self._limits:
            locked["RedGain"], locked["BlueGain"] = map(float, seen["ColourGains"])
        locked |= self._biases
        self.apply(locked)
        return locked

    def apply(self, controls: Controls) -> None:
        saved = {name: self._clamped(name, value) for name, value in controls.items()}
        # To picamera2, an exposure or a gain of 0 means automatic.
        wanted: dict[str, object] = {
            "ExposureTime": round(saved.get("ExposureTime", 0)),
            "AnalogueGain": float(saved.get("AnalogueGain", 0)),
        }
        self._biases = {name: saved[name] for name in _BIASES if name in saved}
        wanted |= {name: kind(saved.get(name, 0)) for name, kind in _BIASES.items()}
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
        # Reading sensor_modes reconfigures the camera, so it comes first.
        mode = widest_mode(self._camera.sensor_modes, capture)
        configuration = self._camera.create_preview_configuration(
            # picamera2's RGB888 is blue, green, red in memory, as OpenCV wants.
            main={"size": capture.size, "format": "RGB888"},
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameRate": min(capture.fps, mode["fps"])},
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
