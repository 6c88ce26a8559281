"""The rules engine: a state and a move make the next state."""

from collections.abc import Iterable

from pigtable.rules import roll_off, roster
from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, Refusal, RulesError
from pigtable.rules.flows import FLOWS
from pigtable.rules.moves import (
    HeadStart,
    Hold,
    Join,
    Leave,
    Move,
    Next,
    Reseat,
    Roll,
    Sit,
    SkipRollOff,
    Stand,
)
from pigtable.rules.names import checked_players
from pigtable.rules.ruleset import Rules
from pigtable.rules.state import Player, State


def opening(rules: Rules, players: Iterable[str], with_roll_off: bool = False) -> State:
    names = checked_players(rules, players)
    state = State(rules.for_players(len(names)), tuple(map(Player, names)))
    return roll_off.restart(state) if with_roll_off and state.rules.offers_roll_off else state


def apply(state: State, move: Move) -> State:
    """The state after `move`. The cost grows with the length of neither the game nor the turn."""
    if state.over:
        raise IllegalMoveError("The game is over.", cause=Refusal.GAME_OVER)
    flow = FLOWS[state.rules.flow]
    match move:
        case Roll() if state.roll_off:
            return roll_off.roll(state, state.roll_off, move.values)
        case Roll():
            return flow.roll(state, move.values)
        case Hold() | Next() if state.roll_off:
            raise IllegalMoveError("Finish or skip the roll-off first.", cause=Refusal.ROLL_OFF_FIRST)
        case Hold():
            return flow.hold(state)
        case Next():
            return flow.pass_die(state)
        case SkipRollOff():
            return roll_off.skip(state)
        case Sit():
            return flow.sit(state, move.name)
        case Stand():
            return flow.stand(state, move.name)
        case Join():
            return roster.join(state, move.name)
        case Leave():
            return roster.leave(state, move.name)
        case Reseat():
            return roster.reseat(state, move.name, move.place)
        case HeadStart():
            return roster.head_start(state, move.name, move.points)
    raise InvalidMoveError(f"{move!r} is not a move.", cause=Refusal.NOT_A_MOVE)


def allows(state: State, move: Move) -> bool:
    try:
        apply(state, move)
    except RulesError:
        return False
    return True


def legal_moves(state: State, name: str | None = None) -> tuple[Move, ...]:
    """The decisions open to one player, or to anyone. The throws that are open are `state.pieces`."""
    names = state.names if name is None else (state.players[state.seat_of(name)].name,)
    shared: tuple[Move, ...] = (
        (Hold(), Next(), SkipRollOff()) if name is None or state.current in names else ()
    )
    moves = (*shared, *map(Sit, names), *map(Stand, names))
    return tuple(move for move in moves if allows(state, move))
