"""The settings that a host may change: those of the table's own menu. The settings file is not among them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pigtable.config.settings import VOICE_LEVELS
from pigtable.hardware.speakers import AUTO, Socket
from pigtable.messages import speech
from pigtable.messages.language import _, language_name, languages, share
from pigtable.web.scene import WebScene
from pigtable.web.views import Json

_VOLUMES = (20, 40, 60, 80, 100)


class _Setting(NamedTuple):
    """With no `choices` it is a switch."""

    title: str
    help: str = ""
    choices: Mapping[Any, str] | None = None


def settings(scene: WebScene) -> list[Json]:
    return [
        {
            "name": name,
            "title": each.title,
            "help": each.help,
            "value": getattr(scene.now.settings, name),
            "choices": each.choices and [{"value": v, "label": label} for v, label in each.choices.items()],
        }
        for name, each in _settings(scene).items()
    ]


def offers(scene: WebScene, name: str, value: object) -> bool:
    found = _settings(scene).get(name)
    return found is not None and (found.choices is None or value in list(found.choices))


def _settings(scene: WebScene) -> dict[str, _Setting]:
    volumes = sorted({*_VOLUMES, scene.now.settings.volume})
    speakers = {
        each.id: _("Headphone socket") if each.socket is Socket.HEADPHONES else each.name
        for each in scene.stock.speakers
    }
    return {
        "language": _Setting(_("Language"), choices={code: language_name(code) for code in languages()}),
        "coach": _Setting(_("Coach"), _("Shows chances and advice")),
        "sum_first": _Setting(_("Sums first"), _("Asks what each throw makes")),
        "large_print": _Setting(_("Large print")),
        "wait_after_bust": _Setting(_("Wait after a bust"), _("Next passes the die")),
        "roll_off": _Setting(_("Roll-off"), _("Throw to see who starts")),
        "robots_throw": _Setting(_("Robots throw"), _("With their own on-screen dice")),
        "sound": _Setting(_("Sound")),
        "voice": _Setting(_("Voice"), choices={each: speech.level(each) for each in VOICE_LEVELS}),
        "read_aloud": _Setting(_("Read aloud"), _("Reads every menu and page")),
        "volume": _Setting(_("Volume"), choices={each: share(each / 100) for each in volumes}),
        "sound_output": _Setting(_("Speaker"), choices={AUTO: _("Automatic"), **speakers}),
    }
