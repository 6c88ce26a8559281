"""What the host's page may use of this machine: its camera, its backups, and the checks of `doctor`."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from pigtable.app.backups import check_backup, make_backup, restore
from pigtable.app.camera_client import CameraClient
from pigtable.app.devices import Devices
from pigtable.doctor.camera import view_finding
from pigtable.doctor.finding import Finding, Status, from_fault
from pigtable.hardware import board
from pigtable.messages.language import _
from pigtable.store.backup import MOST_BYTES, Backup
from pigtable.store.disk import Disk
from pigtable.store.rows import Contents
from pigtable.vision.setup.tray import TrayBounds
from pigtable.vision.setup.trial import TrialAnswer, TrialProgress

_VIEW_WIDTH = 640


class HostCamera:
    def __init__(self, camera: CameraClient) -> None:
        self._camera, self._watcher = camera, camera.watcher
        self.verdict = camera.view
        self.picture, self.clips = camera.pictures.get, camera.clips

    def view(self) -> bytes | None:
        import cv2

        if (live := self._watcher.live) is None:
            return None
        scale = min(1, _VIEW_WIDTH / live.image.shape[1])
        return cv2.imencode(".jpg", cv2.resize(live.image, None, fx=scale, fy=scale))[1].tobytes()

    def tray(self) -> TrayBounds:
        return self._watcher.keeper.tray

    def set_tray(self, tray: TrayBounds) -> None:
        self._watcher.orders.append(partial(self._watcher.set_tray, tray))

    def trial(self) -> TrialProgress | None:
        return self._camera.trial.progress

    def start_trial(self) -> bool:
        return self._camera.live is not None and self._camera.start_trial()

    def answer_trial(self, answer: TrialAnswer) -> None:
        self._camera.trial.answer(answer)


class HostBackups:
    """Backups for the host's page.

    Once a backup has been `restored`, nothing is saved until the table has been started again.
    """

    most_bytes = MOST_BYTES

    def __init__(self, disk: Disk, data_dir: Path, settings_file: Path | None) -> None:
        self._disk, self._data_dir, self._settings_file = disk, data_dir, settings_file
        self.restored = False

    def prepare(self) -> Callable[[], bytes]:
        return partial(make_backup, Contents(self._disk.contents), self._data_dir, self._settings_file)

    def check(self, data: bytes) -> Callable[[], list[str]]:
        return partial(self._restore, check_backup(data, "The file"))

    def _restore(self, found: Backup) -> list[str]:
        done, self.restored = restore(self._disk, found, self._settings_file), True
        lines = [_("Restored. The table is starting again.")]
        if done.settings_fault:
            lines.append(_("The settings file is as it was. To restore that too, run: pigtable restore FILE"))
        if done.needs_address:
            lines.append(_("Put the camera's whole address in the settings file."))
        return lines


def checks(devices: Devices, camera: CameraClient | None, data_dir: Path | None) -> list[dict[str, object]]:
    """The table holds the devices, so they are judged by how they are working and not opened again."""
    from pigtable.doctor import system

    wanted: dict[str, Callable[[], Finding]] = {
        "computer": system.check_computer,
        "libraries": system.check_libraries,
        "camera": partial(_camera, camera),
        "view": lambda: view_finding(camera.view() if camera and camera.live else None),
        "gpio": partial(_device, devices.panel.problem, "mock pins" if devices.mock_pins else "working"),
        "display": partial(_display, devices),
        "audio": partial(_audio, devices),
    }
    if data_dir:
        wanted["storage"] = partial(system.check_storage, data_dir, in_use=True)
    if board.is_raspberry_pi():
        wanted["shutdown"] = system.check_shutdown
    return [{"check": name, **asdict(check())} for name, check in wanted.items()]


def _device(problem: object, well: str) -> Finding:
    return from_fault(Status.FAILED, problem) if problem else Finding(Status.OK, well)


def _camera(camera: CameraClient | None) -> Finding:
    if camera is None:
        return Finding(Status.OK, "none is wanted; rolls are entered by hand")
    if camera.feed.problem or (live := camera.live) is None:
        return from_fault(Status.FAILED, camera.feed.problem or "It sends no pictures. Check its cable.")
    detail = f"{camera.feed.name}, {live.image.shape[1]}x{live.image.shape[0]}"
    return Finding(Status.OK, f"{detail}; the reader is watching it")


def _display(devices: Devices) -> Finding:
    if devices.monitor.problem or devices.monitor.visible:
        return _device(devices.monitor.problem, "working")
    return Finding(Status.WARNING, "Nothing is shown at the table.", "Connect a screen.")


def _audio(devices: Devices) -> Finding:
    if devices.sounds and (outputs := devices.sounds.outputs()):
        return Finding(Status.OK, ", ".join(output.name for output in outputs))
    if devices.sounds and not board.is_raspberry_pi():
        return Finding(Status.OK, "the system's choice")
    return Finding(Status.WARNING, "No sound device was found.", "Plug in a speaker or switch on the TV.")
