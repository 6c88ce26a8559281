"""Which parts of a scene each page is sent. A part that pages share is built and encoded once."""

import json
from collections.abc import Callable, Collection

from pigtable.messages.language import language, say
from pigtable.web.lesson import LessonStep
from pigtable.web.room import TrustLevel
from pigtable.web.scene import WebScene
from pigtable.web.views import Json, board, host, lesson, player, settings


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Parts:
    """`online` are the devices that have a page open."""

    def __init__(self, scene: WebScene, online: Collection[str], time: float) -> None:
        self._scene, self._online, self._time = scene, online, time
        self._built: dict[str, str] = {}
        self._moves: dict[tuple[bool, bool], list[Json]] = {}

    def for_page(self, device: str, level: TrustLevel) -> dict[str, str]:
        scene = self._scene
        wanted: dict[str, Callable[[], object]] = {
            "revision": lambda: scene.now.revision,
            "language": language,
            "lobby": lambda: player.lobby(scene),
            "lesson": lambda: lesson.shown(scene),
        }
        in_lesson, own = scene.lesson.step is not LessonStep.GAME, {}
        if level is TrustLevel.HOST or not in_lesson:
            wanted["board"] = lambda: board.board(scene)
        if level >= TrustLevel.PLAYER:
            own["you"] = encode(player.you(scene, device, self._moves_of))
            wanted["how_to_play"] = self._how_to_play
            if scene.person_of(device) is None:
                wanted["names"] = lambda: player.names(scene, self._time)
            if in_lesson:
                own["pupil"] = encode(lesson.pupil(scene, device))
                wanted["rule_parts"] = lesson.rule_parts
        if level is TrustLevel.HOST:
            wanted["referee"] = lambda: host.referee(scene)
            wanted["guests"] = lambda: host.guests(scene, self._online)
            wanted["games"] = lambda: host.games(scene)
            wanted["settings"] = lambda: settings.settings(scene)
            wanted["teacher"] = lambda: lesson.teacher(scene)
        for name in wanted.keys() - self._built.keys():
            self._built[name] = encode(wanted[name]())
        return {**{name: self._built[name] for name in wanted}, **own}

    def _moves_of(self, name: str) -> list[Json]:
        """Seats that are alike have the same buttons, and asking the rules is slow with forty of them."""
        now = self._scene.now
        kind = name == now.state.current, name in now.state.standing
        if kind not in self._moves:
            self._moves[kind] = player.moves(now, name)
        return self._moves[kind]

    def _how_to_play(self) -> list[Json]:
        now = self._scene.now
        lines = now.state.rules.how_to_play if now.saved else ()
        return [{"text": say(line.text), "faces": line.example} for line in lines]
