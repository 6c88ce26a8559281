"""Games played in turns: everything but Skunk."""

from dataclasses import replace

from pigtable.rules.errors import IllegalMoveError
from pigtable.rules.state import Event, EventKind, State, Throw
from pigtable.rules.throws import Face, outcome
from pigtable.rules.totals import leaders
from pigtable.rules.variants import Effect


def roll(state: State, values: tuple[Face, ...]) -> State:
    result = outcome(state.rules, values)
    player = state.players[state.seat]
    kind = EventKind(result.effect)
    if result.effect is Effect.ADD:
        turn = (*state.turn, Throw(values, result.points))
        return replace(state, turn=turn, last=Event(kind, player.name, values, result.points))
    lost = state.turn_total
    if result.effect is Effect.WIPE_OUT:
        lost += player.score
        state = replace(state, players=state.with_player(state.seat, score=0, head_start=0))
    elif result.effect is Effect.OUT:
        state = replace(state, players=state.with_player(state.seat, out=True))
    return _end_turn(state, Event(kind, player.name, values, result.points, lost, state.turn))


def hold(state: State) -> State:
    if state.rules.game.one_throw:
        raise IllegalMoveError(f"There is no Hold in {state.rules.variant}: each throw banks by itself.")
    if not state.turn:
        raise IllegalMoveError(f"{state.current} must throw before holding.")
    return _end_turn(state, Event(EventKind.BANK, state.current, points=state.turn_total, turn=state.turn))


def pass_die(state: State) -> State:
    return _end_turn(state, Event(EventKind.PASS, state.current, lost=state.turn_total, turn=state.turn))


def _end_turn(state: State, event: Event) -> State:
    player = state.players[state.seat]
    players = state.with_player(state.seat, score=player.score + event.points, turns=player.turns + 1)
    return settle(replace(state, players=players, seat=state.seat + 1, turn=(), last=event))


def settle(state: State) -> State:
    """Give the die to the first player from `state.seat` on who is still in, or end the game."""
    seat = state.seat % len(state.players)
    while state.players[seat].out:
        seat = (seat + 1) % len(state.players)
    still_in = [player for player in state.players if not player.out]
    home = [player.turns for player in still_in if player.score >= state.rules.target]
    owed_a_turn = state.rules.fair_finish and state.players[seat].turns < min(home, default=0)
    if len(still_in) == 1 or (home and not owed_a_turn):
        winners = leaders({player.name: player.score for player in still_in})
        return replace(state, seat=seat, turn=(), over=True, winners=winners)
    return state if seat == state.seat else replace(state, seat=seat)
