"""Games played in turns: everything but Skunk."""

from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, Refusal
from pigtable.rules.outcomes import Effect
from pigtable.rules.pieces import Face
from pigtable.rules.state import Event, EventKind, State
from pigtable.rules.totals import leaders
from pigtable.rules.turn import NO_THROWS, ScoredThrow


def roll(state: State, values: tuple[Face, ...]) -> State:
    player = state.players[state.seat]
    result = state.rules.judge(player.score, state.linked_turn, values)
    kind = EventKind(result.effect)
    if result.effect is Effect.ADD:
        turn = state.linked_turn.then(ScoredThrow(values, result.points))
        return state.changed(
            turn=turn, last=Event(kind, player.name, values, result.points, cause=result.cause)
        )
    lost = state.turn_total
    if result.effect is Effect.WIPE_OUT:
        lost += player.score
        state = state.changed(players=state.with_player(state.seat, score=0, head_start=0))
    elif result.effect is Effect.OUT:
        state = state.changed(players=state.with_player(state.seat, out=True))
    return _end_turn(
        state, Event(kind, player.name, values, result.points, lost, state.linked_turn, result.cause)
    )


def hold(state: State) -> State:
    if not state.rules.can_hold:
        raise IllegalMoveError(
            f"There is no Hold in {state.rules.variant}: each throw banks by itself.", cause=Refusal.NO_HOLD
        )
    if not state.linked_turn:
        raise IllegalMoveError(
            f"{state.current} must throw before holding.", cause=Refusal.THROW_FIRST, name=state.current
        )
    return _end_turn(
        state, Event(EventKind.BANK, state.current, points=state.turn_total, turn=state.linked_turn)
    )


def pass_die(state: State) -> State:
    return _end_turn(
        state, Event(EventKind.PASS, state.current, lost=state.turn_total, turn=state.linked_turn)
    )


def sit(state: State, name: str) -> State:
    raise InvalidMoveError(
        f"Players sit and stand only in skunk, not in {state.rules.variant}.", cause=Refusal.NO_SITTING
    )


stand = sit


def _end_turn(state: State, event: Event) -> State:
    player = state.players[state.seat]
    players = state.with_player(state.seat, score=player.score + event.points, turns=player.turns + 1)
    return settle(state.changed(players=players, seat=state.seat + 1, turn=NO_THROWS, last=event))


def settle(state: State) -> State:
    """Give the die to the first player from `state.seat` on who is still in, or end the game."""
    seat = state.seat % len(state.players)
    still_in = [player for player in state.players if not player.out]
    if not still_in:
        return state.changed(seat=seat, over=True)
    while state.players[seat].out:
        seat = (seat + 1) % len(state.players)
    home = [player.turns for player in still_in if player.score >= state.rules.target]
    owed_a_turn = state.rules.finishes_round and state.players[seat].turns < min(home, default=0)
    if len(still_in) == 1 < len(state.players) or (home and not owed_a_turn):
        winners = leaders({player.name: player.score for player in still_in})
        return state.changed(seat=seat, turn=NO_THROWS, over=True, winners=winners)
    return state if seat == state.seat else state.changed(seat=seat)
