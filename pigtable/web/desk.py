"""The phones' side of the table's own thread: it keeps the room, and tells the server of every change."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace

from pigtable.match import events
from pigtable.match.match import Match
from pigtable.match.roster import ANIMALS, Entrant
from pigtable.panel.view import View
from pigtable.rules import Join, Leave
from pigtable.rules.game import Step
from pigtable.store.records import SavedSeat
from pigtable.web import limits
from pigtable.web.lesson import Lesson, LessonStep
from pigtable.web.machine import Machine
from pigtable.web.refusals import No, WebError
from pigtable.web.room import Ask, Place, Room, TrustLevel, device_of
from pigtable.web.scene import OnScreen, Stock, WebScene

_SECRET = "phones"
_LESSON = "lesson"
# A class taps out thirty throws a second, which is too many to write to an SD card one by one.
_LESSON_SECONDS = 2
_SEEN_SECONDS = 3600
_RESTOCK = (
    events.GameBegun,
    events.GameResumed,
    events.PlayersChanged,
    events.MarathonFinished,
    events.SettingChanged,
)


class Desk:
    """Any thread may read `scene`. `on_change` is given each new one, with any update of the match."""

    def __init__(self, match: Match, machine: Machine, clock: Callable[[], float] = time.time) -> None:
        self.match, self.machine, self.clock = match, machine, clock
        self.on_change: Callable[[WebScene, events.Update | None], None] = lambda scene, update: None
        self._stored = match.store.secret(_SECRET)
        lesson = Lesson.from_data(match.store.preference(_LESSON))
        self._lesson_stored, self._lesson_stored_at = lesson.to_data(), clock()
        self.scene = WebScene(match.snapshot, Room.from_data(self._stored), self._stock(), lesson)
        room, seats = self.room, match.snapshot.seats
        # The game may have been started while phones were off.
        lined_up = all(place_of(seat) in room.line_up for seat in seats)
        self.change(room if lined_up else replace(room, line_up=self._lined_up(seats)))
        self._unsubscribe = match.subscribe(self._hear)

    @property
    def room(self) -> Room:
        return self.scene.room

    def change(self, room: Room) -> None:
        self.show(replace(self.scene, room=room))

    def show(self, scene: WebScene, update: events.Update | None = None) -> None:
        """The room is stored before anyone is told of it."""
        was, self.scene = self.scene, scene.tidied()
        if (self.room is not was.room or not self._stored) and self._stored != (data := self.room.to_data()):
            self.match.store.set_secret(_SECRET, data)
            self._stored = data
        self.on_change(self.scene, update)

    def tick(self, view: View) -> None:
        if (on_screen := OnScreen.of(view, self.match.snapshot)) != self.scene.on_screen:
            self.show(replace(self.scene, on_screen=on_screen))
        if (asks := tuple(ask for ask in self.room.asks if self.clock() < ask.until)) != self.room.asks:
            self.change(replace(self.room, asks=asks))
        if (lesson := self.scene.lesson.advanced(self.match.coach)) is not self.scene.lesson:
            self.show(replace(self.scene, lesson=lesson))
        if abs(self.clock() - self._lesson_stored_at) >= _LESSON_SECONDS:
            self._store_lesson()

    def restock(self) -> None:
        self.show(replace(self.scene, stock=self._stock()))

    def close(self) -> None:
        self._unsubscribe()
        self._store_lesson()

    def let_in(self, token: str, level: TrustLevel) -> str:
        """Someone has shown a secret of this level. Returns their token, or a stranger's new one."""
        room = self.room
        if device_of(token) not in room.devices:
            if room.locked and level is TrustLevel.PLAYER:
                raise WebError(No.LOCKED)
            token = secrets.token_urlsafe(24)
            if len(room.devices) >= limits.MOST_DEVICES:
                room = room.without_devices([self._least_missed()])
        self.change(room.with_device(device_of(token), level, self.clock()))
        return token

    def note_visit(self, device: str) -> None:
        entry = self.room.devices.get(device)
        if entry and abs(self.clock() - entry.seen) > _SEEN_SECONDS:
            self.change(self.room.with_device(device, entry.level, self.clock()))

    def ask(self, device: str, player: str | None) -> None:
        """Put a request to whoever is at the table. Its number tells them whose it is."""
        asks = [ask for ask in self.room.asks if ask.device != device]
        if len(asks) >= limits.MOST_ASKS:
            raise WebError(No.NOT_NOW)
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
        elif allow:
            room = room.with_device(ask.device, TrustLevel.HOST, self.clock())
        self.change(room)

    def start_afresh(self, keep: str = "") -> None:
        """New secrets, and every device but `keep` is a stranger again."""
        kept = {device: entry for device, entry in self.room.devices.items() if device == keep}
        self.change(Room(devices=kept))

    def _store_lesson(self) -> None:
        self._lesson_stored_at = self.clock()
        if (data := self.scene.lesson.to_data()) != self._lesson_stored:
            self.match.store.set_preference(_LESSON, data)
            self._lesson_stored = data

    def _least_missed(self) -> str:
        room = self.room
        held = set(room.holders.values())

        def worth(device: str) -> tuple[bool, bool, float]:
            return room.level_of(device) == TrustLevel.HOST, device in held, room.devices[device].seen

        return min(room.devices, key=worth)

    def _stock(self) -> Stock:
        store = self.match.store
        return Stock(
            {person.id: person for person in store.players()},
            self.machine.rules(),
            tuple(marathon.name for marathon in store.marathons()),
            tuple(self.machine.speakers()),
            store.classes(),
        )

    def _hear(self, update: events.Update) -> None:
        scene, now = replace(self.scene, now=update.snapshot), update.snapshot
        room = scene.room
        match update.event:
            case events.GameBegun() | events.GameResumed(by_undo=True) if now.seats:
                room = replace(room, line_up=self._lined_up(now.seats))
            case events.Moved(Step(move=Join(name))) | events.MoveUndone(Step(move=Leave(name))):
                scene, room = replace(scene, stock=self._stock()), room.with_place(place_of(now.seat(name)))
            case events.Moved(Step(move=Leave(name))) if now.saved:
                left = place_of(now.saved.seat(name))
                room = replace(room, line_up=tuple(place for place in room.line_up if place != left))
        if isinstance(update.event, events.GameBegun):
            scene = replace(scene, lesson=replace(scene.lesson, step=LessonStep.GAME))
        if isinstance(update.event, _RESTOCK):
            scene = replace(scene, stock=self._stock())
        self.show(replace(scene, room=room), update)

    def _lined_up(self, seats: tuple[SavedSeat, ...]) -> tuple[Place, ...]:
        """The next game is for those in this one, and those who wait with a phone."""
        seated = [place_of(seat) for seat in seats if not seat.forgotten]
        waiting = [p for p in self.room.line_up if isinstance(p, str) and self.scene.is_held(p, self.clock())]
        return tuple(dict.fromkeys([*seated, *waiting]))


def place_of(seat: SavedSeat) -> Place:
    animal = seat.animal if seat.animal in ANIMALS else None
    return seat.player or Entrant(seat.name, animal, seat.strategy, guest=not seat.strategy)
