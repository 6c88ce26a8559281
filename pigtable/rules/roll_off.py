"""Who starts: everyone throws one die, and those tied for highest throw again."""

from pigtable.rules.errors import IllegalMoveError, Refusal
from pigtable.rules.pieces import ONE_DIE, Face
from pigtable.rules.state import Event, EventKind, RollOff, State
from pigtable.rules.totals import leaders


def roll(state: State, roll_off: RollOff, values: tuple[Face, ...]) -> State:
    ONE_DIE.check(values, "the roll-off")
    thrown = (*roll_off.thrown, int(values[0]))
    if len(thrown) < len(roll_off.contenders):
        kind, following = EventKind.ROLL_OFF, RollOff(roll_off.contenders, thrown)
    else:
        highest = leaders(dict(zip(roll_off.contenders, thrown, strict=True)))
        kind, following = EventKind.TIE if len(highest) > 1 else EventKind.START, RollOff(highest)
    return state.changed(
        seat=state.seat_of(following.contenders[len(following.thrown)]),
        roll_off=None if kind is EventKind.START else following,
        last=Event(kind, state.current, values),
    )


def skip(state: State) -> State:
    if not state.roll_off:
        raise IllegalMoveError("There is no roll-off to skip.", cause=Refusal.NO_ROLL_OFF)
    return state.changed(seat=0, roll_off=None, last=Event(EventKind.START, None))


def restart(state: State) -> State:
    """Begin it, or begin again because the players have changed."""
    return state.changed(seat=0, roll_off=RollOff(state.names))
