"""The settings on the host's page."""

from typing import Any

from pigtable.config.table_settings import LISTED
from pigtable.messages.language import say
from pigtable.messages.settings import choices
from pigtable.web.scene import WebScene
from pigtable.web.views import Json


def settings(scene: WebScene) -> list[Json]:
    return [
        {
            "name": name,
            "title": say(setting.title),
            "help": say(setting.help),
            "value": getattr(scene.now.settings, name),
            "choices": [{"value": v, "label": label} for v, label in _choices(scene, name).items()] or None,
        }
        for name, setting in LISTED.items()
    ]


def offers(scene: WebScene, name: str, value: object) -> bool:
    return name in LISTED and value in list(_choices(scene, name) or (False, True))


def _choices(scene: WebScene, name: str) -> dict[Any, str]:
    return choices(LISTED[name], getattr(scene.now.settings, name), scene.speakers)
