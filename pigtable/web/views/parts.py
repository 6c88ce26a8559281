"""Which parts of a scene each page is sent. A part that pages share is built and encoded once."""

import json
from collections.abc import Callable, Collection

from pigtable.messages.language import language, say
from pigtable.web.room import TrustLevel
from pigtable.web.scene import WebScene
from pigtable.web.views import Json, board, host, player, settings


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Parts:
    def __init__(self, scene: WebScene, online: Collection[str], time: float) -> None:
        self.scene, self._online, self._time = scene, online, time
        self._built: dict[str, str] = {}

    def for_page(self, device: str, level: TrustLevel) -> dict[str, str]:
        scene = self.scene
        wanted: dict[str, Callable[[], object]] = {
            "language": language,
            "board": lambda: board.board(scene),
            "lobby": lambda: player.lobby(scene),
        }
        own = {}
        if level >= TrustLevel.PLAYER:
            own["you"] = encode(player.you(scene, device))
            wanted["how_to_play"] = self._how_to_play
            if scene.person_of(device) is None:
                wanted["names"] = lambda: player.names(scene, self._time)
        if level is TrustLevel.HOST:
            wanted["referee"] = lambda: host.referee(scene)
            wanted["guests"] = lambda: host.guests(scene, self._online)
            wanted["games"] = lambda: host.games(scene)
            wanted["settings"] = lambda: settings.settings(scene)
        for name in wanted.keys() - self._built.keys():
            self._built[name] = encode(wanted[name]())
        return {**{name: self._built[name] for name in wanted}, **own}

    def _how_to_play(self) -> list[Json]:
        now = self.scene.now
        lines = now.state.rules.how_to_play if now.saved else ()
        return [{"text": say(line.text), "faces": line.example} for line in lines]
