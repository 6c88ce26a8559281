"""What the host can do to the players: those of the next game and of this one."""

from dataclasses import replace

from pigtable.coach import STRATEGIES
from pigtable.match import commands
from pigtable.match.roster import Entrant
from pigtable.rules import Leave
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.room import TrustLevel


def add_player(caller: Caller, message: PageMessage) -> None:
    """Line up a known `player`; or someone by `name`, `animal` or both; or a robot by `strategy`."""
    name, animal, player = (message.maybe(field, str) for field in ("name", "animal", "player"))
    strategy = _strategy(message)
    caller.send_now(
        commands.LineUp(Entrant(strategy=strategy) if strategy else Entrant(name, animal, None, player))
    )


def clear_line_up(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.SetLineUp(()))


def admit(caller: Caller, message: PageMessage) -> None:
    """Seat someone from the line-up in the game that is being played."""
    if (seat := caller.now.next_game.seat(caller.key_in(message))) is None:
        raise WebError(RefusalCode.GONE)
    caller.send_now(commands.Admit(Entrant.of(seat)))


def move_player(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.MovePlayer(caller.key_in(message), message.need("place", int)))


def edit_player(caller: Caller, message: PageMessage) -> None:
    name, animal = message.maybe("new_name", str), message.maybe("animal", str)
    caller.send_now(commands.EditPlayer(caller.key_in(message), name, animal))


def take_over(caller: Caller, message: PageMessage) -> None:
    """A robot plays the seat from now on or, with no `strategy`, hands it back."""
    caller.send_now(commands.TakeOver(caller.key_in(message), _strategy(message)))


def remove_player(caller: Caller, message: PageMessage) -> None:
    """Their phone is shut out, and their name needs leave. They stay only in a game that needs their seat."""
    session, now, key = caller.session, caller.now, caller.key_in(message)
    device = session.room.holders.get(key, "")
    removed = {
        p: when for p, when in {**session.room.removed, key: session.clock()}.items() if p in now.people
    }
    room = replace(session.room.among(now.people.keys() - {key}), removed=removed)
    session.change(room if room.level_of(device) == TrustLevel.HOST else room.without_devices([device]))
    caller.send_now(commands.StepOut(key))
    for seat in now.seats:
        if seat.key == key and now.game.allows(Leave(seat.name)):
            caller.send_now(commands.Play(Leave(seat.name)))


def merge(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.Merge(caller.key_in(message), message.need("into", str)))


def forget(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.Forget(caller.key_in(message)))


def _strategy(message: PageMessage) -> str | None:
    if (strategy := message.maybe("strategy", str)) not in (None, *STRATEGIES):
        raise WebError(RefusalCode.BAD_MESSAGE)
    return strategy


ACTIONS = (
    *(add_player, clear_line_up, admit, move_player, edit_player),
    *(take_over, remove_player, merge, forget),
)
