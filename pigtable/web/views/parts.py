"""Which parts of a scene each page is sent. A part is built only when what it shows has changed."""

import json
import operator
from collections.abc import Callable
from functools import partial

from pigtable import __version__
from pigtable.match.lesson import LessonStep
from pigtable.match.snapshot import Snapshot
from pigtable.messages.language import language, say
from pigtable.web.room import TrustLevel
from pigtable.web.scene import WebScene
from pigtable.web.views import Json, board, calls, host, invitation, lesson, player, settings

encode = json.JSONEncoder(separators=(",", ":")).encode


class Parts:
    """The parts that have been built, in one language."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._built: dict[str, tuple[tuple[object, ...], str]] = {}
        self._moves_at: Snapshot | None = None
        self._moves: dict[tuple[bool, bool], list[Json]] = {}
        self._standing = frozenset[str]()

    def for_page(
        self, scene: WebScene, online: frozenset[str], device: str, level: TrustLevel
    ) -> dict[str, str]:
        """`online` are the devices that have a page open."""
        now, room = scene.now, scene.room
        parts = {"revision": str(now.revision)}

        def share(name: str, build: Callable[[], object], *sources: object) -> None:
            """The same immutable sources give the same part."""
            sources = (now.settings, now.words, *sources)
            if name not in self._built or not all(map(operator.is_, sources, self._built[name][0])):
                self._built[name] = sources, encode(build())
            parts[name] = self._built[name][1]

        share("language", language)
        people, plan = now.people, now.next_game
        share("lobby", lambda: player.lobby(now), plan)
        share("lesson", lambda: lesson.shown(now), now.lesson, people)
        share("calls", lambda: calls.calls(now), now.calling, now.camera_scores, now.tray is None)
        in_lesson = now.lesson.step is not LessonStep.GAME
        # A page keeps each part until it is replaced, so one that is not for it just now is emptied.
        parts["board"] = "null"
        if level is TrustLevel.HOST or not in_lesson:
            share("board", lambda: board.board(scene), now, scene.on_screen)
        if level is TrustLevel.WATCHER:
            may_play = room.level_of(device) >= TrustLevel.PLAYER
            parts["may_play"], parts["invitation"] = encode(may_play), "null"
            # The code makes a player of whoever reads it, so the watching link alone must not reveal it.
            if may_play and not room.locked:
                share("invitation", lambda: invitation.invitation(scene), room.keys, scene.origin)
        if level >= TrustLevel.PLAYER:
            parts["you"] = encode(player.you(scene, device, partial(self._moves_of, now)))
            share("how_to_play", lambda: _how_to_play(scene), now.saved and now.state.rules)
            parts["names"] = "[]"
            if (person := scene.person_of(device)) is None:
                share("names", lambda: player.names(scene, self._clock()), room, people, plan, online)
            parts["pupil"] = encode(lesson.pupil(now.lesson, person.id if person else ""))
            if in_lesson:
                share("rule_parts", lesson.rule_parts)
        if level is TrustLevel.HOST:
            share("referee", lambda: host.controls(scene), now, scene.on_screen)
            share("guests", lambda: host.guests(scene, online), now, room, online, scene.origin)
            share("games", lambda: host.games(now), plan, now.marathons)
            share("settings", lambda: settings.settings(scene), scene.speakers)
            parts["version"] = encode(__version__)
            share("teacher", lambda: lesson.teacher(now), now.lesson, people, now.classes, now.class_id)
        return parts

    def _moves_of(self, now: Snapshot, name: str) -> list[Json]:
        """Seats that are alike have the same buttons, and asking the rules is slow with forty of them."""
        if now is not self._moves_at:
            self._moves_at, self._moves, self._standing = now, {}, frozenset(now.state.standing)
        kind = name == now.state.current, name in self._standing
        if kind not in self._moves:
            self._moves[kind] = player.moves(now, name)
        return self._moves[kind]


def _how_to_play(scene: WebScene) -> list[Json]:
    lines = scene.now.state.rules.how_to_play if scene.now.saved else ()
    return [{"text": say(line.text), "faces": line.example} for line in lines]
