"""Warnings about the devices and the disk. The log and `pigtable doctor` have the details."""

from enum import Enum, auto
from typing import TypeAlias

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.discovery import MissingCameraError
from pigtable.hardware.panel import GpioError, Part, PinFault
from pigtable.messages import camera_setup
from pigtable.messages.language import _, ngettext, sentences
from pigtable.messages.settings import missing_camera
from pigtable.store.reports import Repaired, SaveProblem, StoreNotice, Unreplayable
from pigtable.vision.setup.advice import ViewProblem


class Trouble(Enum):
    """The faults that have no type of their own."""

    SCREEN = auto()
    NO_SOUND = auto()
    NO_VOICE = auto()
    PLAIN_VOICE = auto()
    CANNOT_SHUT_DOWN = auto()
    RECORDING_ENDED = auto()
    CAMERA_MOVED = auto()
    PROFILE_UNREADABLE = auto()
    PROFILE_UNSAVED = auto()
    PICTURE_UNSAVED = auto()
    LEARNING_UNSAVED = auto()
    LEARNING_UNREADABLE = auto()
    PHONES_PORT = auto()
    PHONES_OFFLINE = auto()
    PHONES_MISSING = auto()


Fault: TypeAlias = Trouble | CameraError | GpioError | SaveProblem | StoreNotice | ViewProblem


def warning(fault: Fault) -> str:
    match fault:
        case MissingCameraError():
            return missing_camera(fault.camera)
        case CameraError():
            return _camera(fault.fault)
        case ViewProblem():
            return camera_setup.problem(fault)
        case GpioError():
            return _pins(fault)
        case SaveProblem():
            return _saving(fault)
        case Repaired():
            return _repair(fault)
        case Unreplayable():
            return _("Saved game {number} is damaged and cannot be replayed.").format(number=fault.game)
    return {
        Trouble.SCREEN: _("The screen is not working. Check its cable."),
        Trouble.NO_SOUND: _("No sound: there is no speaker or audio device."),
        Trouble.NO_VOICE: _("No voice: espeak-ng is missing or not working."),
        Trouble.PLAIN_VOICE: _("The natural voice is not working. Fetch it again."),
        Trouble.CANNOT_SHUT_DOWN: _("The table is not allowed to switch itself off."),
        Trouble.RECORDING_ENDED: _("The recording has ended."),
        Trouble.CAMERA_MOVED: _("The camera has moved. Set it up again from the menu."),
        Trouble.PROFILE_UNREADABLE: _("The saved camera set-up cannot be read. Set up the camera again."),
        Trouble.PROFILE_UNSAVED: _("The camera set-up was not saved."),
        Trouble.PICTURE_UNSAVED: _("The picture of that throw could not be kept."),
        Trouble.LEARNING_UNSAVED: _("What the camera has learned was not saved."),
        Trouble.LEARNING_UNREADABLE: _("What the camera had learned cannot be read."),
        Trouble.PHONES_PORT: _("Phones cannot join: the port is in use, or not allowed."),
        Trouble.PHONES_OFFLINE: _("Phones cannot join: the table is not on a network."),
        Trouble.PHONES_MISSING: _("Phones cannot join: a part of pigtable is not installed."),
    }[fault]


def _camera(fault: CameraFault) -> str:
    return {
        CameraFault.ABSENT: _("No camera was found. Check that it is connected."),
        CameraFault.BUSY: _("Another program is using the camera."),
        CameraFault.DENIED: _("The table is not allowed to use the camera."),
        CameraFault.LOGIN: _("The camera wants the right name and password."),
        CameraFault.FROZEN: _("The camera's picture is frozen."),
        CameraFault.LATE: _("The camera's pictures are late."),
        CameraFault.NO_NETWORK: _("No phone can reach the table: it is not on a network."),
        CameraFault.NO_PHONE: _("No phone is sending pictures. Wake it, and check its Wi-Fi."),
        CameraFault.NO_SERVER: _(
            "No phone can be the camera. Run pigtable doctor --camera phone to see why."
        ),
        CameraFault.STALLED: _("The camera sends no pictures. Check its cable or Wi-Fi."),
        CameraFault.UNPLUGGED: _("The camera is disconnected."),
        CameraFault.UNREADABLE: _("The rest of the recording cannot be read."),
        CameraFault.FAILED: _("The camera would not start. Check its cable."),
    }[fault]


def _pins(error: GpioError) -> str:
    if error.part is None:
        return _("The buttons cannot be reached. Keys and touch still work.")
    if error.fault is PinFault.STUCK:
        return (
            _("The Hold button is stuck down.")
            if error.part is Part.HOLD
            else _("The Next button is stuck down.")
        )
    what = {
        Part.HOLD: _("The Hold button is not working."),
        Part.NEXT: _("The Next button is not working."),
        Part.LED: _("The light is not working."),
        Part.BUZZER: _("The buzzer is not working."),
    }[error.part]
    why = _("Another program is using GPIO{pin}.") if error.fault is PinFault.BUSY else _("Check GPIO{pin}.")
    return sentences([what, why.format(pin=error.pin)])


def _saving(problem: SaveProblem) -> str:
    return {
        SaveProblem.DISK_FULL: _("Not being saved: the disk is full."),
        SaveProblem.DISK_FAILING: _("Not being saved: the disk is failing."),
        SaveProblem.LOCKED: _("Not being saved: another program is using the saved games."),
        SaveProblem.NOT_WRITABLE: _("Not being saved: the data folder cannot be written."),
        SaveProblem.OTHER_TABLE: _("Not being saved: another table is using the data folder."),
        SaveProblem.NEWER_DATA: _("Not being saved: the saved games are from a newer pigtable."),
        SaveProblem.KEEPS_BREAKING: _("Not being saved: the saved games keep getting damaged."),
    }[problem]


def _repair(repair: Repaired) -> str:
    if repair.set_aside is None:
        what = _("The saved games were missing, and have been restored.")
    else:
        what = _("The saved games were damaged, and have been repaired.")
    if repair.lost:
        loss = ngettext("{n} game was lost.", "{n} games were lost.", repair.lost).format(n=repair.lost)
    else:
        loss = _("Nothing was lost.") if repair.complete else _("The latest moves may be lost.")
    return sentences([what, loss])
