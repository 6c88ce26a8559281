"""Phones as a client of the match. While they are off, no server is imported and no socket is opened."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from pigtable.app.camera_client import CameraClient
from pigtable.app.logs import log
from pigtable.app.phone_camera import PhoneCameraClient, qr_of
from pigtable.charts.model import Bars
from pigtable.config.settings import PhoneSettings
from pigtable.match.commands import Access, ChangeSetting, Command, Sender
from pigtable.match.match import Match
from pigtable.messages.faults import Trouble
from pigtable.panel.phones import Asker, CameraLink, CameraStep, Invitation, Phones
from pigtable.panel.view import Message, View
from pigtable.web.machine import Machine

if TYPE_CHECKING:
    from pigtable.web.server import Server
    from pigtable.web.session import Session

# A port comes free, and Wi-Fi comes up, some time after the table starts.
_RETRY_SECONDS = 5.0
_SENDER = Sender("phones", Access.HOST)


class PhonesClient(Phones):
    """Serves phones while the table's `phones` setting is on, and follows one that is the camera."""

    def __init__(self, match: Match, machine: Machine, settings: PhoneSettings) -> None:
        self._match, self._machine, self._settings = match, machine, settings
        self._session: Session | None = None
        self._server: Server | None = None
        self._camera = PhoneCameraClient(match)
        self._checked_at = -math.inf
        self._lesson_page: tuple[object, Bars | Message | None] = None, None
        self.trouble: Trouble | None = None
        self.cause = ""
        """Of the trouble, for the log."""

    @property
    def on(self) -> bool:
        return self._match.snapshot.settings.phones

    @property
    def links(self) -> Mapping[str, str] | None:
        return self._session.scene.links if self._session and self._server else None

    @property
    def port(self) -> int:
        return self._server.port if self._server else self._settings.port

    def switch(self, on: bool) -> None:
        self._match.send(Command(_SENDER, self._match.snapshot.revision, ChangeSetting("phones", on)))
        self.check()

    def tick(self, view: View, now: float) -> None:
        if self.on != (self._session is not None) or now - self._checked_at >= _RETRY_SECONDS:
            self._checked_at = now
            self.check()
            if self._camera.feed:
                self._camera.feed.check()
        self._camera.note(view.page)
        if self._session:
            self._session.tick(view)

    def follow_camera(
        self, camera: CameraClient | None, show: Callable[[CameraStep | None], None], attended: bool
    ) -> None:
        """Call in every step. `show` puts a page on the table's screen, and only an `attended` one waits."""
        self._camera.follow(camera, show, attended)

    def camera_link(self) -> CameraLink | None:
        return self._camera.link()

    def change_camera_secret(self) -> None:
        if self._camera.feed:
            self._camera.feed.change_secret()

    def check(self) -> None:
        """Start or stop serving, and follow the machine's address."""
        self.trouble, self.cause = None, ""
        if not self.on:
            self.close()
            return
        host, port = self._settings.address, self._settings.port
        try:
            from pigtable.web.addresses import reachable_at
            from pigtable.web.server import Server
            from pigtable.web.session import Session

            self._session = self._session or Session(self._match, self._machine)
            self._server = self._server or Server(self._session, host, port)
            found = reachable_at(host)
        except ImportError as error:
            self.trouble, self.cause = Trouble.PHONES_MISSING, f"Phones cannot join: {error}. Install again."
            return
        except OSError as error:
            self.trouble = Trouble.PHONES_PORT
            self.cause = f"Phones cannot join on {host}:{port}: {error.strerror}. Choose another port."
            return
        if not found:
            self.trouble = Trouble.PHONES_OFFLINE
        # Of two networks, the one to show is the one that phones have come in by.
        found.sort(key=self._session.reached_at.__ne__)
        origin, *others = (f"http://{address}:{self._server.port}" for address in found or ["localhost"])
        scene = self._session.scene
        if (origin, *others) != (scene.origin, *scene.other_origins):
            log.info("Serving phones at %s", origin)
            self._session.show(replace(scene, origin=origin, other_origins=tuple(others)))

    def invitation(self) -> Invitation | None:
        if not (self._session and self._server):
            return None
        scene = self._session.scene
        room, people = scene.room, scene.now.people
        here = [people[player].label for player in reversed(list(room.holders))]
        ask = next(iter(room.asks), None)
        return Invitation(
            qr_of(scene.links["url"]),
            scene.origin.removeprefix("http://"),
            room.keys.code,
            tuple(here),
            room.locked,
            ask and Asker(ask.number, people[ask.player].label if ask.player else None),
            next(iter(scene.other_origins), "").removeprefix("http://"),
        )

    @property
    def lesson_page(self) -> Bars | Message | None:
        """What the host wants on the table's screen."""
        if self._session is None:
            return None
        from pigtable.web.views.lesson import for_screen

        now, (seen, page) = self._match.snapshot, self._lesson_page
        if now is not seen:
            self._lesson_page = _, page = now, for_screen(now)
        return page

    def answer(self, number: int, allow: bool) -> None:
        if self._session:
            self._session.answer(number, allow)

    def change_secret(self) -> None:
        if self._session:
            self._session.change_secret()

    def close(self) -> None:
        if self._server:
            self._server.close()
        if self._session:
            self._session.close()
        self._server = self._session = None
