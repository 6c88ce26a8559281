"""Skunk: five rounds in which each throw counts for all who stand. It also runs with no roster."""

from dataclasses import replace

from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, Refusal
from pigtable.rules.outcomes import Effect
from pigtable.rules.pieces import Face
from pigtable.rules.state import Event, EventKind, State
from pigtable.rules.totals import leaders
from pigtable.rules.turn import NO_THROWS, ScoredThrow


def roll(state: State, values: tuple[Face, ...]) -> State:
    result = state.rules.score(values)
    kind = EventKind(result.effect)
    if result.effect is Effect.ADD:
        turn = state.linked_turn.then(ScoredThrow(values, result.points))
        return state.changed(turn=turn, last=Event(kind, None, values, result.points, cause=result.cause))
    players = state.players
    if result.effect is Effect.WIPE_OUT:
        players = tuple(replace(p, score=0, head_start=0) if p.standing else p for p in players)
    event = Event(kind, None, values, lost=state.turn_total, turn=state.linked_turn, cause=result.cause)
    return _end_round(state.changed(players=players, last=event))


def hold(state: State) -> State:
    """Everyone still standing sits."""
    points = _points_to_bank(state)
    players = tuple(replace(p, score=p.score + points) if p.standing else p for p in state.players)
    event = Event(EventKind.BANK, None, points=points, turn=state.linked_turn)
    return _end_round(state.changed(players=players, last=event))


def pass_die(state: State) -> State:
    raise InvalidMoveError(
        "Nobody passes the dice in Skunk. Throw, sit, or hold to seat everyone.", cause=Refusal.NO_PASSING
    )


def sit(state: State, name: str) -> State:
    seat = state.seat_of(name)
    player = state.players[seat]
    if not player.standing:
        raise IllegalMoveError(
            f"{player.name} is already sitting.", cause=Refusal.ALREADY_SITTING, name=player.name
        )
    points = _points_to_bank(state)
    players = state.with_player(seat, score=player.score + points, sat_with=points)
    event = Event(EventKind.SIT, player.name, points=points, turn=state.linked_turn)
    return settle(state.changed(players=players, last=event))


def stand(state: State, name: str) -> State:
    seat = state.seat_of(name)
    player = state.players[seat]
    if player.sat_with is None:
        raise IllegalMoveError(
            f"{player.name} is already standing.", cause=Refusal.ALREADY_STANDING, name=player.name
        )
    players = state.with_player(seat, score=player.score - player.sat_with, sat_with=None)
    return state.changed(players=players, last=Event(EventKind.STAND, player.name, lost=player.sat_with))


def settle(state: State) -> State:
    """End the round if nobody is left standing."""
    return state if state.standing else _end_round(state)


def _points_to_bank(state: State) -> int:
    if not state.linked_turn:
        raise IllegalMoveError(
            "Nobody can sit before the round's first throw.", cause=Refusal.SIT_BEFORE_THROW
        )
    return state.turn_total


def _end_round(state: State) -> State:
    over = state.round + 1 == len(state.rules.round_names)
    return state.changed(
        players=tuple(replace(player, turns=state.round + 1, sat_with=None) for player in state.players),
        turn=NO_THROWS,
        round=state.round + 1,
        over=over,
        winners=leaders(state.scores) if over else (),
    )
