"""Which commands get in: those that the sender may give, about a game that has not moved on since."""

from pigtable.match import commands, events
from pigtable.match.commands import Access, Command, Request, Sender
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Hold, Join, Leave, Next, Sit, Stand
from pigtable.rules.names import name_key
from pigtable.store.journal import Store

# These mean the same whenever they arrive, and twice is the same as once.
_TIMELESS = (
    commands.Admit,
    commands.Enrol,
    commands.EditPlayer,
    commands.Forget,
    commands.ForgetLearning,
    commands.ChangeSetting,
    commands.Pause,
)


class Gate:
    """A command is stale once its sender could have meant something else by it, and no sooner.

    So one pupil's Sit does not spoil another's, and nobody's Hold is lost to a rename or a passing hand.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._play_changed_at = self._seats_changed_at = 0
        self._seat_changed_at: dict[str, int] = {}

    def note(self, event: events.MatchEvent, revision: int) -> None:
        match event:
            case events.Moved(step) if isinstance(step.move, Sit | Stand | Join) and (
                (step.after.turn, step.after.roll_off) == (step.before.turn, step.before.roll_off)
            ):
                self._seat_changed_at[name_key(step.move.name)] = self._seats_changed_at = revision
            case (
                events.StatusChanged()
                | events.SettingChanged()
                | events.PlayersChanged()
                | events.ThrowUnscored()
                | events.SumAnswered()
                | events.FaceLearned()
                | events.TrustEarned()
                | events.LearningForgotten()
            ):
                pass
            case _:
                self._play_changed_at = self._seats_changed_at = revision
                self._seat_changed_at.clear()

    def check(self, command: Command, now: Snapshot) -> None:
        request = command.request
        if (
            not isinstance(request, _TIMELESS)
            and not self._since(request) <= command.revision <= now.revision
        ):
            raise RefusedError(Objection.STALE)
        if command.sender.access is not Access.HOST:
            self._check_is_own(command.sender, request, now)

    def _since(self, request: Request) -> int:
        """The revision that the sender must have seen."""
        match request:
            case commands.Play(Sit(name) | Stand(name) | Leave(name)):
                return max(self._play_changed_at, self._seat_changed_at.get(name_key(name), 0))
            case commands.Play(Join()):
                return 0
            case commands.Play() | commands.Answer() | commands.AnswerSum() | commands.CarryOn():
                return self._play_changed_at
        return self._seats_changed_at

    def _check_is_own(self, sender: Sender, request: Request, now: Snapshot) -> None:
        person = self._store.player(sender.player) if sender.player else None
        seat = now.seat_of_player(sender.player)
        match request:
            case commands.Enrol():
                return
            case commands.EditPlayer(name) if "head_start" not in (request.preferences or {}):
                own = person is not None and name_key(person.name) == name_key(name)
            case commands.Admit(entrant) if entrant.personal and not entrant.head_start:
                own = person is not None and name_key(person.name) == name_key(entrant.name)
            case commands.Play(Sit(name) | Stand(name) | Leave(name)):
                own = seat is not None and name_key(seat.name) == name_key(name)
            case commands.Play(Hold() | Next()) | commands.AnswerSum() | commands.CarryOn():
                own = seat is not None and seat.name == now.state.current
            case _:
                raise RefusedError(Objection.HOST_ONLY)
        if not own:
            raise RefusedError(Objection.NOT_YOUR_SEAT)
