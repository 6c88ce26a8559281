"""The panel's line to the match."""

from pigtable.errors import PigtableError
from pigtable.match.commands import Access, Command, Request, Sender
from pigtable.match.match import Match
from pigtable.match.snapshot import Snapshot
from pigtable.messages.refusals import refusal
from pigtable.panel.feedback import Feedback

PANEL = Sender("panel", Access.HOST)


class MatchLink:
    def __init__(self, match: Match, feedback: Feedback) -> None:
        self.store, self.coach = match.store, match.coach
        self.rematch = match.rematch
        self._match, self._feedback = match, feedback

    @property
    def now(self) -> Snapshot:
        return self._match.snapshot

    @property
    def simulated(self) -> bool:
        return self._match.simulated

    def demand(self, request: Request, seen: int | None = None) -> None:
        """Raises if it is refused. `seen` is the revision at which a question was put, if not this one."""
        self._match.send(Command(PANEL, self.now.revision if seen is None else seen, request))

    def send(self, request: Request, seen: int | None = None) -> bool:
        """As `demand`, but a refusal is explained on the screen."""
        try:
            self.demand(request, seen)
        except PigtableError as error:
            self._feedback.refuse(refusal(error))
            return False
        return True
