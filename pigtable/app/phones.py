"""Phones as a client of the match. While they are off, no server is imported and no socket is opened."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from pigtable.app.logs import log
from pigtable.charts.model import Bars
from pigtable.config.settings import PhoneSettings
from pigtable.match.commands import Access, ChangeSetting, Command, Sender
from pigtable.match.match import Match
from pigtable.messages.faults import Trouble
from pigtable.panel.phones import Asker, Invitation, Phones
from pigtable.panel.view import Message, View
from pigtable.web.machine import Machine

if TYPE_CHECKING:
    from pigtable.web.desk import Desk
    from pigtable.web.server import Server

# A port comes free, and Wi-Fi comes up, some time after the table starts.
_RETRY_SECONDS = 5.0
_SENDER = Sender("phones", Access.HOST)


class PhonesClient(Phones):
    """Serves phones while the table's `phones` setting is on."""

    def __init__(self, match: Match, machine: Machine, settings: PhoneSettings) -> None:
        self._match, self._machine, self._settings = match, machine, settings
        self._desk: Desk | None = None
        self._server: Server | None = None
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
        return self._desk.scene.links if self._desk and self._server else None

    def switch(self, on: bool) -> None:
        self._match.send(Command(_SENDER, self._match.snapshot.revision, ChangeSetting("phones", on)))
        self.check()

    def tick(self, view: View, now: float) -> None:
        if self.on != (self._desk is not None) or now - self._checked_at >= _RETRY_SECONDS:
            self._checked_at = now
            self.check()
        if self._desk:
            self._desk.tick(view)

    def check(self) -> None:
        """Start or stop serving, and follow the machine's address."""
        self.trouble, self.cause = None, ""
        if not self.on:
            self.close()
            return
        host, port = self._settings.address, self._settings.port
        try:
            from pigtable.web.addresses import reachable_at
            from pigtable.web.desk import Desk
            from pigtable.web.server import Server

            self._desk = self._desk or Desk(self._match, self._machine)
            self._server = self._server or Server(self._desk, host, port)
            address = reachable_at(host)
        except ImportError as error:
            self.trouble, self.cause = Trouble.PHONES_MISSING, f"Phones cannot join: {error}. Install again."
            return
        except OSError as error:
            self.trouble = Trouble.PHONES_PORT
            self.cause = f"Phones cannot join on {host}:{port}: {error.strerror}. Choose another port."
            return
        if address is None:
            self.trouble = Trouble.PHONES_OFFLINE
        origin = f"http://{address or 'localhost'}:{self._server.port}"
        if origin != self._desk.scene.origin:
            log.info("Serving phones at %s", origin)
            self._desk.show(replace(self._desk.scene, origin=origin))

    def invitation(self) -> Invitation | None:
        if not (self._desk and self._server):
            return None
        scene = self._desk.scene
        room, people = scene.room, scene.stock.people
        here = [people[player].name for player in reversed(list(room.holders)) if player in room.line_up]
        ask = next(iter(room.asks), None)
        return Invitation(
            _qr(scene.links["url"]),
            scene.origin.removeprefix("http://"),
            room.keys.code,
            tuple(here),
            room.locked,
            ask and Asker(ask.number, people[ask.player].name if ask.player else None),
        )

    @property
    def lesson_page(self) -> Bars | Message | None:
        """What the host wants on the table's screen."""
        if self._desk is None:
            return None
        from pigtable.web.views.lesson import for_screen

        scene, (seen, page) = self._desk.scene, self._lesson_page
        if scene is not seen:
            self._lesson_page = _, page = scene, for_screen(scene)
        return page

    def answer(self, number: int, allow: bool) -> None:
        if self._desk:
            self._desk.answer(number, allow)

    def change_secret(self) -> None:
        if self._desk:
            self._desk.start_afresh()

    def close(self) -> None:
        if self._server:
            self._server.close()
        if self._desk:
            self._desk.close()
        self._server = self._desk = None


@lru_cache(maxsize=1)
def _qr(link: str) -> tuple[bytes, ...]:
    import segno

    return tuple(map(bytes, segno.make(link, micro=False).matrix))
