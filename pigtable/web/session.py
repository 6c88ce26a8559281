"""The phones' side of the table's own thread: it keeps the room, and tells the server of every change."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pigtable.match import events
from pigtable.match.commands import Access, Command, LineUp, Sender
from pigtable.match.match import Match
from pigtable.match.refusals import RefusedError
from pigtable.match.roster import Entrant
from pigtable.panel.view import View
from pigtable.web import limits
from pigtable.web.machine import Machine
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.room import Ask, Room, Secrets, TrustLevel, device_of
from pigtable.web.scene import OnScreen, WebScene

_SECRET = "phones"
_SEEN_SECONDS = 3600
_SENDER = Sender("phones", Access.HOST)


class Session:
    """The phones' state on the table's thread.

    Any thread may read `scene`. `on_change` is given each new one, with any update of the match.
    """

    def __init__(self, match: Match, machine: Machine, clock: Callable[[], float] = time.time) -> None:
        self.match, self.machine, self.clock = match, machine, clock
        self.on_change: Callable[[WebScene, events.Update | None], None] = lambda scene, update: None
        self.reached_at = ""
        """The address of this machine's that a page opened last."""
        self._stored = match.secret(_SECRET)
        self.scene = WebScene(match.snapshot, Room.from_data(self._stored), tuple(machine.speakers()))
        self.show(self.scene)
        self.close = match.subscribe(self._hear)

    @property
    def room(self) -> Room:
        return self.scene.room

    def change(self, room: Room) -> None:
        self.show(replace(self.scene, room=room))

    def show(self, scene: WebScene, update: events.Update | None = None) -> None:
        """The room is stored before anyone is told of it. A phone keeps no name that the match has not."""
        was, self.scene = self.room, replace(scene, room=scene.room.among(scene.now.people))
        if (self.room is not was or not self._stored) and self._stored != (data := self.room.to_data()):
            self.match.keep_secret(_SECRET, data)
            self._stored = data
        self.on_change(self.scene, update)

    def tick(self, view: View) -> None:
        if (on_screen := OnScreen.of(view, self.match)) != self.scene.on_screen:
            self.show(replace(self.scene, on_screen=on_screen))
        if (asks := tuple(ask for ask in self.room.asks if self.clock() < ask.until)) != self.room.asks:
            self.change(replace(self.room, asks=asks))

    def let_in(self, token: str, level: TrustLevel) -> str:
        """Someone has shown a secret of this level. Returns their token, or a stranger's new one."""
        room = self.room
        if device_of(token) not in room.devices:
            if room.locked and level is TrustLevel.PLAYER:
                raise WebError(RefusalCode.LOCKED)
            token = secrets.token_urlsafe(24)
            if len(room.devices) >= limits.MOST_DEVICES:
                room = room.without_devices([self._least_missed()])
        self.change(room.with_device(device_of(token), level, self.clock()))
        return token

    def note_visit(self, device: str) -> None:
        entry = self.room.devices.get(device)
        if entry and abs(self.clock() - entry.seen) > _SEEN_SECONDS:
            self.change(self.room.with_device(device, entry.level, self.clock()))

    def note_page(self, device: str, address: str, opened: bool) -> None:
        """When a phone's last page closes, the same phone may be found waiting for its name."""
        if (was := self.room.devices.get(device)) is None:
            return
        entry = was._replace(
            address=address if opened else was.address, pages=was.pages + (1 if opened else -1)
        )
        self.change(replace(self.room, devices={**self.room.devices, device: entry}))
        for ask in self.room.asks:
            if ask.player and not self.scene.needs_leave(ask.player, ask.device, self.clock()):
                self.answer(ask.number, allow=True)

    def ask(self, device: str, player: str | None) -> None:
        """Put a request to whoever is at the table. Its number tells them whose it is."""
        asks = [ask for ask in self.room.asks if ask.device != device]
        if len(asks) >= limits.MOST_ASKS:
            raise WebError(RefusalCode.NOT_NOW)
        number = secrets.choice(sorted(set(range(10, 100)) - {ask.number for ask in self.room.asks}))
        asks.append(Ask(device, player, number, self.clock() + limits.ASK_SECONDS))
        self.change(replace(self.room, asks=tuple(asks)))

    def answer(self, number: int, allow: bool) -> None:
        ask = next((ask for ask in self.room.asks if ask.number == number), None)
        if ask is None:
            return
        room = replace(self.room, asks=tuple(other for other in self.room.asks if other != ask))
        if allow and ask.player:
            room = room.with_holder(ask.player, ask.device)
            with suppress(RefusedError):
                self.match.send(Command(_SENDER, 0, LineUp(Entrant(player=ask.player))))
        elif allow:
            room = room.with_device(ask.device, TrustLevel.HOST, self.clock())
        self.change(room)

    def change_secret(self, keep: str = "") -> None:
        """New secrets, and every device but `keep` is a stranger again. A lock stays."""
        self.change(replace(self.room.without_devices(self.room.devices.keys() - {keep}), keys=Secrets()))

    def _least_missed(self) -> str:
        room = self.room
        held = set(room.holders.values())

        def worth(device: str) -> tuple[bool, bool, float]:
            return room.level_of(device) == TrustLevel.HOST, device in held, room.devices[device].seen

        return min(room.devices, key=worth)

    def _hear(self, update: events.Update) -> None:
        scene, event = replace(self.scene, now=update.snapshot), update.event
        if isinstance(event, events.PlayersChanged) and event.merged:
            holders = {
                event.merged.get(player, player): device for player, device in self.room.holders.items()
            }
            scene = replace(scene, room=replace(self.room, holders=holders))
        elif isinstance(event, events.ClassChanged):
            scene = replace(scene, room=self.room.among(()), on_screen=OnScreen())
        elif isinstance(event, events.GameBegun | events.SettingChanged):
            scene = replace(scene, speakers=tuple(self.machine.speakers()))
        self.show(scene, update)
