"""Games played in turns: everything but Skunk."""

from dataclasses import replace

from pigtable.rules.errors import IllegalMoveError, InvalidMoveError, Refusal
from pigtable.rules.keeps import Keep
from pigtable.rules.outcomes import Effect
from pigtable.rules.pieces import Face, one_of
from pigtable.rules.state import Event, EventKind, State
from pigtable.rules.totals import leaders
from pigtable.rules.turn import NO_THROWS, ScoredThrow


def roll(state: State, values: tuple[Face, ...]) -> State:
    player = state.players[state.seat]
    state, kept = _set_aside(state, values)
    result = state.rules.judge(player.score, state.linked_turn, values)
    kind = EventKind(result.effect)
    if result.effect is Effect.ADD:
        best = next((keep.faces for keep in state.rules.definition.keeps(values)), ())
        turn = state.linked_turn.then(ScoredThrow(values, result.points, best))
        event = Event(kind, player.name, values, result.points, cause=result.cause, kept=kept)
        return state.changed(turn=turn, last=event)
    lost = state.turn_total
    if result.effect is Effect.WIPE_OUT:
        lost += player.score
        state = state.changed(players=state.with_player(state.seat, score=0, head_start=0))
    elif result.effect is Effect.OUT:
        state = state.changed(players=state.with_player(state.seat, out=True))
    return _end_turn(
        state, Event(kind, player.name, values, result.points, lost, state.linked_turn, result.cause, kept)
    )


def _set_aside(state: State, values: tuple[Face, ...]) -> tuple[State, Keep | None]:
    """The number of dice thrown says what was kept from the throw before, and so what that one is worth."""
    rules, turn, count = state.rules, state.linked_turn, len(values)
    if not rules.keeps_dice:
        return state, None
    if turn.latest is None:
        state.pieces.check(values, f"{rules.variant} that begins a turn")
        return state, None
    rules.pieces.check(values, rules.variant)
    if (keep := state.keep_for(count)) is None:
        faces = " ".join(map(str, turn.latest.values))
        message = f"No keep from {faces} leaves {count} to throw. Throw {one_of(state.dice)}."
        raise IllegalMoveError(message, cause=Refusal.NO_SUCH_KEEP, counts=state.dice, count=count)
    settled = ScoredThrow(turn.latest.values, keep.points, keep.faces)
    return state.changed(turn=turn.earlier.then(settled)), keep


def hold(state: State) -> State:
    if not state.rules.can_hold:
        raise IllegalMoveError(
            f"There is no Hold in {state.rules.variant}: each throw banks by itself.", cause=Refusal.NO_HOLD
        )
    if not state.linked_turn:
        raise IllegalMoveError(
            f"{state.current} must throw before holding.", cause=Refusal.THROW_FIRST, name=state.current
        )
    if state.turn_total < (opening := state.least_to_hold):
        message = f"{state.current} needs {opening} to open, and has {state.turn_total}. Throw again."
        raise IllegalMoveError(message, cause=Refusal.UNDER_OPENING, name=state.current, opening=opening)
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
    score = player.score + event.points
    finished = state.rules.last_turns and (state.last_round or score >= state.rules.target)
    players = state.with_player(state.seat, score=score, turns=player.turns + 1, finished=finished)
    return settle(state.changed(players=players, seat=state.seat + 1, turn=NO_THROWS, last=event))


def settle(state: State) -> State:
    """Give the die to the first player from `state.seat` on who is still in, or end the game."""
    seat = state.seat % len(state.players)
    still_in = [player for player in state.players if not player.out]
    if not still_in:
        return state.changed(seat=seat, over=True)
    home = [player.turns for player in still_in if player.score >= state.rules.target]
    if not home and any(player.finished for player in still_in):
        # Whoever reached the target has left, so the last round is off.
        state = state.changed(players=tuple(replace(player, finished=False) for player in state.players))
    in_order = (place % len(state.players) for place in range(seat, seat + len(state.players)))
    to_play = [at for at in in_order if not (state.players[at].out or state.players[at].finished)]
    seat = to_play[0] if to_play else seat
    if state.rules.last_turns:
        owed_a_turn = bool(to_play)
    else:
        owed_a_turn = state.rules.finishes_round and state.players[seat].turns < min(home, default=0)
    if len(still_in) == 1 < len(state.players) or (home and not owed_a_turn):
        winners = leaders({player.name: player.score for player in still_in})
        return state.changed(seat=seat, turn=NO_THROWS, over=True, winners=winners)
    return state if seat == state.seat else state.changed(seat=seat)
