"""A state and a move make the next state."""

from collections.abc import Iterable

from pigtable.rules import roll_off, roster, skunk, turns
from pigtable.rules.errors import IllegalMoveError, InvalidMoveError
from pigtable.rules.moves import HeadStart, Hold, Join, Leave, Move, Next, Roll, Sit, SkipRollOff, Stand
from pigtable.rules.names import checked_players
from pigtable.rules.state import Player, State
from pigtable.rules.variants import Rules


def opening(rules: Rules, players: Iterable[str], with_roll_off: bool = False) -> State:
    state = State(rules, tuple(Player(name) for name in checked_players(rules, players)))
    return roll_off.restart(state) if with_roll_off and rules.game.has_target else state


def apply(state: State, move: Move) -> State:
    """The state after `move`. The cost does not grow with the length of the game."""
    if state.over:
        raise IllegalMoveError("The game is over.")
    together = bool(state.rules.game.rounds)
    match move:
        case Roll() if state.roll_off:
            return roll_off.roll(state, state.roll_off, move.values)
        case Roll():
            return (skunk.roll if together else turns.roll)(state, move.values)
        case Hold() | Next() if state.roll_off:
            raise IllegalMoveError("Finish or skip the roll-off first.")
        case Hold():
            return skunk.all_sit(state) if together else turns.hold(state)
        case Next() if together:
            raise InvalidMoveError("Nobody passes the dice in Skunk. Throw, sit, or hold to seat everyone.")
        case Next():
            return turns.pass_die(state)
        case SkipRollOff() if not state.roll_off:
            raise IllegalMoveError("There is no roll-off to skip.")
        case SkipRollOff():
            return roll_off.skip(state)
        case Sit() | Stand() if not together:
            raise InvalidMoveError(f"Players sit and stand only in skunk, not in {state.rules.variant}.")
        case Sit():
            return skunk.sit(state, move.name)
        case Stand():
            return skunk.stand(state, move.name)
        case Join():
            return roster.join(state, move.name)
        case Leave():
            return roster.leave(state, move.name)
        case HeadStart():
            return roster.head_start(state, move.name, move.points)
    raise InvalidMoveError(f"{move!r} is not a move.")
