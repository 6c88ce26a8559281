"""Players who join, leave or take a head start while the game goes on."""

from dataclasses import replace

from pigtable.rules import roll_off, skunk, turns
from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, InvalidRulesError
from pigtable.rules.names import checked_players
from pigtable.rules.state import Event, EventKind, Player, State
from pigtable.rules.variants import MIN_PLAYERS, is_whole

_MAX_SKUNK_HEAD_START = 100


def join(state: State, name: str) -> State:
    if not state.players:
        raise IllegalMoveError("This game has no roster. Start one with players to keep their scores.")
    try:
        name = checked_players(state.rules, (*state.names, name))[-1]
    except InvalidRulesError as error:
        raise IllegalMoveError(str(error)) from None
    # Counting as many turns as the neighbour who throws just before keeps the fair finish fair.
    neighbour = next(player for player in reversed(state.players) if not player.out)
    misses_this_round = bool(state.rules.game.rounds and state.turn)
    newcomer = Player(name, turns=neighbour.turns, sat_with=0 if misses_this_round else None)
    state = replace(state, players=(*state.players, newcomer), last=Event(EventKind.JOIN, name))
    return roll_off.restart(state) if state.roll_off else state


def leave(state: State, name: str) -> State:
    seat = state.seat_of(name)
    name = state.players[seat].name
    if len(state.players) == MIN_PLAYERS:
        raise IllegalMoveError(f"{name} cannot leave: a game needs {MIN_PLAYERS} players.")
    state = replace(
        state,
        players=state.players[:seat] + state.players[seat + 1 :],
        seat=state.seat - (seat < state.seat),
        turn=() if name == state.current else state.turn,
        last=Event(EventKind.LEAVE, name),
    )
    if state.roll_off:
        return roll_off.restart(state)
    return skunk.settle(state) if state.rules.game.rounds else turns.settle(state)


def head_start(state: State, name: str, points: int) -> State:
    most = state.rules.target - 1 if state.rules.game.has_target else _MAX_SKUNK_HEAD_START
    if not is_whole(points) or not 0 <= points <= most:
        raise InvalidMoveError(f"A head start is 0 to {most} points, not {points!r}.")
    seat = state.seat_of(name)
    player = state.players[seat]
    score = player.score - player.head_start + points
    if state.rules.game.has_target and max(score, player.score) > most:
        raise IllegalMoveError(f"A head start cannot decide whether {player.name} reaches the target.")
    players = state.with_player(seat, score=score, head_start=points)
    return replace(state, players=players, last=Event(EventKind.HEAD_START, player.name, points=points))
