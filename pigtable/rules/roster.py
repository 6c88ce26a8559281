"""Players who join, leave, change seats or take a head start while the game goes on."""

from pigtable.rules import roll_off
from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, InvalidRulesError, Refusal
from pigtable.rules.flows import FLOWS
from pigtable.rules.names import checked_players
from pigtable.rules.pieces import is_whole
from pigtable.rules.state import Event, EventKind, Player, State
from pigtable.rules.turn import NO_THROWS
from pigtable.rules.variants import Flow


def join(state: State, name: str) -> State:
    if not state.players:
        raise IllegalMoveError(
            "This game has no roster. Start one with players to keep their scores.", cause=Refusal.NO_ROSTER
        )
    if state.rules.alone:
        message = "A solo game has one player. Start a new game for more."
        raise IllegalMoveError(message, cause=Refusal.PLAYER_COUNT, least=1, most=1, count=2)
    try:
        name = checked_players(state.rules, (*state.names, name))[-1]
    except InvalidRulesError as error:
        raise IllegalMoveError(str(error), cause=error.cause, **error.details) from None
    # Counting as many turns as the neighbour who throws just before keeps the fair finish fair.
    neighbour = next(player for player in reversed(state.players) if not player.out)
    misses_this_round = state.rules.flow is Flow.TOGETHER and state.linked_turn
    newcomer = Player(name, turns=neighbour.turns, sat_with=0 if misses_this_round else None)
    state = state.changed(players=(*state.players, newcomer), last=Event(EventKind.JOIN, name))
    return roll_off.restart(state) if state.roll_off else state


def leave(state: State, name: str) -> State:
    seat = state.seat_of(name)
    name = state.players[seat].name
    least, needs = (1, "a player") if state.rules.alone else (2, "2 players")
    if len(state.players) == least:
        raise IllegalMoveError(
            f"{name} cannot leave: a game needs {needs}.", cause=Refusal.TOO_FEW_LEFT, name=name, least=least
        )
    state = state.changed(
        players=state.players[:seat] + state.players[seat + 1 :],
        seat=state.seat - (seat < state.seat),
        turn=NO_THROWS if name == state.current else state.linked_turn,
        last=Event(EventKind.LEAVE, name),
    )
    return roll_off.restart(state) if state.roll_off else FLOWS[state.rules.flow].settle(state)


def reseat(state: State, name: str, place: int) -> State:
    seat, most = state.seat_of(name), len(state.players)
    if not is_whole(place) or not 1 <= place <= most:
        raise InvalidMoveError(
            f"The seats are 1 to {most}, not {place!r}.", cause=Refusal.NO_SUCH_SEAT, most=most
        )
    if state.rules.finishes_round and len({player.turns for player in state.players if not player.out}) > 1:
        message = "With a fair finish, change seats when everyone has had as many turns."
        raise IllegalMoveError(message, cause=Refusal.MID_ROUND)
    players = list(state.players)
    players.insert(place - 1, players.pop(seat))
    state = state.changed(
        players=tuple(players),
        seat=players.index(state.players[state.seat]) if state.current else 0,
        last=Event(EventKind.RESEAT, state.players[seat].name),
    )
    return roll_off.restart(state) if state.roll_off else state


def head_start(state: State, name: str, points: int) -> State:
    rules, most = state.rules, state.rules.head_starts[-1]
    if not is_whole(points) or points not in rules.head_starts:
        raise InvalidMoveError(
            f"A head start is 0 to {most} points, not {points!r}.", cause=Refusal.HEAD_START_RANGE, most=most
        )
    seat = state.seat_of(name)
    player = state.players[seat]
    score = player.score - player.head_start + points
    in_hand = state.turn_total if player.name == state.current else 0
    stranded = not (rules.allows_score(score) and rules.allows_score(score + in_hand))
    if stranded or (rules.goal and max(score, player.score) > most):
        message = f"A head start cannot decide whether {player.name} reaches the target."
        raise IllegalMoveError(message, cause=Refusal.HEAD_START_DECIDES, name=player.name)
    players = state.with_player(seat, score=score, head_start=points)
    return state.changed(players=players, last=Event(EventKind.HEAD_START, player.name, points=points))
