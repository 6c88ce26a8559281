import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.rules import VARIANTS, Game, HeadStart, Hold, Leave, Roll, Sit, SkipRollOff, Stand
from pigtable.rules.moves import move_from_json, move_to_json
from pigtable.rules.typed import parse_move
from tests.rules.random_games import games

pytestmark = pytest.mark.parametrize("variant", VARIANTS)
few = settings(max_examples=20)


def replayed(game, moves):
    return Game(game.rules, game.players, roll_off=game.roll_off).play(*moves)


@few
@given(data=st.data())
def test_replaying_the_moves_gives_the_state(variant, data):
    game = data.draw(games(variant))
    stored = json.dumps([move_to_json(move) for move in game.moves])
    assert tuple(map(move_from_json, json.loads(stored))) == game.moves
    typed = [move if move == SkipRollOff() else parse_move(str(move)) for move in game.moves]
    assert replayed(game, game.moves).state == replayed(game, typed).state == game.state


@few
@given(data=st.data())
def test_undo_inverts_any_move(variant, data):
    game = data.draw(games(variant))
    states = [replayed(game, []).state, *(step.after for step in replayed(game, game.moves).steps())]
    for expected in reversed(states[:-1]):
        game = game.undo()
        assert game.state == expected


def bank_after(before, move, player):
    """The rules of banking, written a second time and without the engine's tables."""
    rules, variant = before.rules, before.rules.variant
    named = getattr(move, "name", None) == player.name
    riding = player.standing if variant == "skunk" else player.name == before.current
    if isinstance(move, HeadStart) and named:
        return player.score - player.head_start + move.points
    if isinstance(move, Stand) and named:
        return player.score - player.sat_with
    if (isinstance(move, Hold) and riding) or (isinstance(move, Sit) and named):
        return player.score + before.turn_total
    if isinstance(move, Roll) and riding and not before.roll_off:
        two_bad = move.values == (rules.bad, rules.bad)
        if move.values == ("touching",) or (two_bad and variant in ("two-dice", "skunk")):
            return 0
        if two_bad and variant == "gentle":
            return player.score + 25
        if variant == "hog-once" and rules.bad not in move.values:
            return player.score + sum(move.values)
    return player.score


@few
@given(data=st.data())
def test_a_bank_changes_only_as_the_rules_allow(variant, data):
    for before, move, after in data.draw(games(variant)).steps():
        expected = {player.name: bank_after(before, move, player) for player in before.players}
        assert after.scores == {name: expected.get(name, 0) for name in after.names}
        assert min(after.scores.values()) >= 0


@few
@given(data=st.data())
def test_the_game_ends_when_it_should_and_the_best_bank_wins(variant, data):
    game = data.draw(games(variant))
    rules = game.rules
    for _, move, state in game.steps():
        still_in = [player for player in state.players if not player.out]
        best = max(player.score for player in still_in)
        if variant == "skunk":
            assert state.over == (state.round == 5)
        elif variant == "farkle":
            assert state.over == all(player.finished for player in still_in)
            assert best >= rules.target or not any(player.finished for player in still_in)
            assert state.over or not state.players[state.seat].finished
        elif len(still_in) > 1:
            level = len({player.turns for player in still_in}) == 1
            if not isinstance(move, Leave):
                assert state.over == (best >= rules.target and (level or not rules.fair_finish))
            assert state.over or state.current in [player.name for player in still_in]
        assert state.winners == tuple(p.name for p in still_in if state.over and p.score == best)


@few
@given(data=st.data())
def test_a_correction_is_a_game_that_could_have_been_played(variant, data):
    game = data.draw(games(variant))
    rolls = [(n, step.move) for n, step in enumerate(game.steps()) if isinstance(step.move, Roll)]
    index, roll = data.draw(st.sampled_from(rolls))
    unchanged = game.correct(index, roll.values)
    assert (unchanged.game.state, unchanged.needs_preview) == (game.state, False)
    correction = game.remove(index)
    assert correction.game.move_count == game.move_count - 1 - len(correction.dropped) + len(correction.ended)
    assert replayed(game, correction.game.moves).state == correction.game.state
    assert correction.game.shared_moves(game) == index
