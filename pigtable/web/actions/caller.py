"""Who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from pigtable.match.commands import Access, Command, Request, Sender
from pigtable.store.records import SavedPlayer
from pigtable.web.desk import Desk
from pigtable.web.message import PageMessage
from pigtable.web.refusals import No, WebError
from pigtable.web.room import TrustLevel


@dataclass(frozen=True)
class Caller:
    """`level` is that of the `page`, which may be lower than its device's. `seen` is the page's revision."""

    desk: Desk
    device: str
    page: str
    level: TrustLevel
    seen: int | None = None

    @property
    def person(self) -> SavedPlayer:
        if person := self.desk.scene.person_of(self.device):
            return person
        raise WebError(No.NO_NAME)

    def run(self, action: "Action", message: PageMessage) -> object:
        # The device may have been removed while this waited for the table.
        if self.desk.room.level_of(self.device) < self.level:
            raise WebError(No.STRANGER)
        return action(self, message)

    def send(self, request: Request) -> None:
        """For a command whose meaning hangs on the game that the page was showing."""
        if self.seen is None:
            raise WebError(No.BAD_MESSAGE)
        self._send(request, self.seen)

    def send_now(self, request: Request) -> None:
        self._send(request, self.desk.match.snapshot.revision)

    def _send(self, request: Request, revision: int) -> None:
        access = Access.HOST if self.level is TrustLevel.HOST else Access.PLAYER
        sender = Sender(self.page, access, self.desk.room.player_of(self.device))
        self.desk.match.send(Command(sender, revision, request))


Action: TypeAlias = Callable[[Caller, PageMessage], object]
