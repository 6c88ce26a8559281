"""Which commands get in: those that the sender may give, about a game that has not moved on since."""

from pigtable.match import commands, events
from pigtable.match.commands import Access, Command, Request, Sender
from pigtable.match.lesson import PupilRequest
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Hold, Join, Leave, Next, Sit, Stand
from pigtable.rules.names import name_key

_LEAVE_PLAY_ALONE = (
    events.StatusChanged,
    events.SettingChanged,
    events.PlayersChanged,
    events.ThrowUnscored,
    events.SumAnswered,
    events.FaceLearned,
    events.TrustEarned,
    events.LearningForgotten,
)
# After any of these, an index into the game's moves still means the same move.
_LEAVE_THE_PAST_ALONE = (*_LEAVE_PLAY_ALONE, events.Moved, events.MoveDropped, events.Asked, events.Answered)


class Gate:
    """A command is stale once its sender could have meant something else by it, and no sooner.

    So one pupil's Sit does not spoil another's, and nobody's Hold is lost to a rename or a passing hand.
    """

    def __init__(self) -> None:
        self._past_changed_at = self._play_changed_at = self._seats_changed_at = 0
        self._seat_changed_at: dict[str, int] = {}

    def note(self, event: events.MatchEvent, revision: int) -> None:
        if not isinstance(event, _LEAVE_THE_PAST_ALONE):
            self._past_changed_at = revision
        match event:
            case events.Moved(step) if isinstance(step.move, Sit | Stand | Join) and (
                (step.after.turn, step.after.roll_off) == (step.before.turn, step.before.roll_off)
            ):
                self._seat_changed_at[name_key(step.move.name)] = self._seats_changed_at = revision
            case _ if not isinstance(event, _LEAVE_PLAY_ALONE):
                self._play_changed_at = self._seats_changed_at = revision
                self._seat_changed_at.clear()

    def check(self, command: Command, now: Snapshot) -> None:
        request = command.request
        # The others mean the same whenever they arrive.
        timely = isinstance(request, commands.PlayRequest | commands.StartRequest)
        if timely and not self._since(request) <= command.revision <= now.revision:
            raise RefusedError(Objection.STALE)
        if command.sender.access is not Access.HOST and not _is_own(command.sender, request, now):
            raise RefusedError(Objection.NOT_YOUR_SEAT)

    def _since(self, request: Request) -> int:
        """The revision that the sender must have seen."""
        match request:
            case commands.Play(Sit(name) | Stand(name) | Leave(name)):
                return max(self._play_changed_at, self._seat_changed_at.get(name_key(name), 0))
            case commands.CorrectRoll():
                return self._past_changed_at
            case commands.Play(Join()):
                return 0
            case commands.Play() | commands.Answer() | commands.AnswerSum() | commands.CarryOn():
                return self._play_changed_at
        return self._seats_changed_at


def _is_own(sender: Sender, request: Request, now: Snapshot) -> bool:
    """Whether a player asks for themself. Raises if it is something that only a host may ask."""
    seat = now.seat_of_player(sender.player)
    match request:
        case commands.LineUp(entrant) if not entrant.strategy:
            return True
        case commands.StepOut(key):
            return key == sender.player
        case commands.EditPlayer(key) if "head_start" not in (request.preferences or {}):
            return key == sender.player
        case commands.Admit(entrant) if entrant.player and not entrant.strategy:
            return entrant.player == sender.player
        case commands.Play(Sit(name) | Stand(name) | Leave(name)):
            return seat is not None and name_key(seat.name) == name_key(name)
        case commands.Play(Hold() | Next()) | commands.AnswerSum() | commands.CarryOn():
            return seat is not None and seat.name == now.state.current
    if isinstance(request, PupilRequest):
        return request.player == sender.player
    raise RefusedError(Objection.HOST_ONLY)
