"""Who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from pigtable.match.commands import Access, Command, Request, Sender
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.snapshot import Snapshot
from pigtable.rules.names import name_key
from pigtable.store.records import SavedPlayer, SavedSeat
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.room import TrustLevel
from pigtable.web.session import Session


@dataclass(frozen=True)
class Caller:
    """The page that asks for an action.

    `level` is that of the `page`, which may be lower than its device's. `seen` is the page's revision.
    """

    session: Session
    device: str
    page: str
    level: TrustLevel
    seen: int | None = None

    @property
    def person(self) -> SavedPlayer:
        if person := self.session.scene.person_of(self.device):
            return person
        raise WebError(RefusalCode.NO_NAME)

    @property
    def now(self) -> Snapshot:
        return self.session.match.snapshot

    def key_in(self, message: PageMessage) -> str:
        """The id of the person, or the key of the robot, that a message gives or names."""
        if key := message.maybe("player", str):
            return key
        now, name = self.now, message.need("name", str)
        people = (SavedSeat(person.label, person.id) for person in now.people.values())
        for seat in (*now.next_game.line_up, *now.seats, *people):
            if name_key(seat.name) == name_key(name):
                return seat.key
        raise RefusedError(Objection.NO_SUCH_PLAYER, name)

    def run(self, action: "Action", message: PageMessage) -> object:
        # The device may have been removed while this waited for the table.
        if self.session.room.level_of(self.device) < self.level:
            raise WebError(RefusalCode.STRANGER)
        return action(self, message)

    def send(self, request: Request) -> None:
        """For a command whose meaning hangs on the game that the page was showing."""
        if self.seen is None:
            raise WebError(RefusalCode.BAD_MESSAGE)
        self._send(request, self.seen)

    def send_now(self, request: Request) -> None:
        self._send(request, self.now.revision)

    def _send(self, request: Request, revision: int) -> None:
        access = Access.HOST if self.level is TrustLevel.HOST else Access.PLAYER
        sender = Sender(self.page, access, self.session.room.player_of(self.device))
        self.session.match.send(Command(sender, revision, request))


Action: TypeAlias = Callable[[Caller, PageMessage], object]
