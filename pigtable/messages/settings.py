"""A setting's values in words, for the table's menu and the host's page."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from pigtable.config.table_settings import NO_CAMERA, PHONE, SIMULATED, Setting, SettingKind
from pigtable.hardware.discovery import RIBBON, WebcamKey
from pigtable.hardware.speakers import AUTO, Socket, SoundOutput
from pigtable.messages.language import _, language_name, languages, say, share


def choices(setting: Setting, value: Any, speakers: Sequence[SoundOutput]) -> dict[Any, str]:
    """The values to offer, with their labels, while it is set to `value`. A switch has none."""
    match setting.kind:
        case SettingKind.PERCENT:
            return {each: share(each / 100) for each in sorted({20, 40, 60, 80, 100, value})}
        case SettingKind.LANGUAGE:
            return {code: language_name(code) for code in languages()}
        case SettingKind.SPEAKER:
            # The file names a kind of socket, and the menu a card.
            named = next((each for each in speakers if each.answers_to(value)), None)
            cards = {value if each is named else each.id: _speaker(each) for each in speakers}
            return {AUTO: _("Automatic"), **cards}
    return {each: say(label) for each, label in setting.choices.items()}


def camera_name(key: str) -> str:
    """For a value of the `camera` setting."""
    if (webcam := WebcamKey.parse(key)) and not webcam.model:
        return _("Webcam {number}").format(number=webcam.number + 1)
    if webcam:
        # Linux often gives the name twice, as in "Integrated Camera: Integrated C".
        model = webcam.model.partition(": ")[0]
        return f"{model} ({webcam.number + 1})" if webcam.number else model
    names = {
        "auto": _("Automatic"),
        RIBBON: _("Camera module"),
        PHONE: _("A phone"),
        SIMULATED: _("Simulated tray"),
        NO_CAMERA: _("No camera"),
    }
    return names.get(key) or PurePath(key).name


def camera_help(key: str) -> str:
    return {
        PHONE: _("Any phone can be the camera, with no app."),
        SIMULATED: _("Try it without dice: the space bar throws."),
        NO_CAMERA: _("You enter each roll with the buttons."),
    }.get(key, _("Choose the picture that shows your dice."))


def missing_camera(key: str) -> str:
    return _("{camera} was not found. Check its cable, or choose a camera in Settings.").format(
        camera=camera_name(key)
    )


def _speaker(output: SoundOutput) -> str:
    return _("Headphone socket") if output.socket is Socket.HEADPHONES else output.name
