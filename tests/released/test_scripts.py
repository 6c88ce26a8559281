"""What scripts written against the first release do. Each of these passes under that release too."""

import copy
import dataclasses
import json
import pickle

import pytest

from pigtable import rules as r
from tests.released import surface

GAME = r.Game(r.Rules(), ["Ada", "Ben"]).play(r.Roll((5,)), r.Roll((3,)))
BANKED = GAME.play(r.Hold())
MOVES = [r.Roll((5,)), r.Hold(), r.Next(), r.SkipRollOff(), r.HeadStart("Ada", 3)]
MOVES += [kind("Ada") for kind in (r.Sit, r.Stand, r.Join, r.Leave)]
PLAIN = [GAME.state, BANKED.state, BANKED.state.last, GAME.rules, r.outcome(GAME.rules, [1]), *MOVES]
VALUES = [*PLAIN, *r.VARIANTS.values()]


@pytest.fixture
def printed(tmp_path):
    def run(*words):
        (tmp_path / "moves").write_text("# none")
        status, lines = surface.run([*words, "--json", "--data-dir", "data"], tmp_path)
        assert status == 0
        return [json.loads(line) for line in lines]

    return run


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_can_be_copied_pickled_rebuilt_and_used_as_a_key(value):
    parts = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    copies = [copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))]
    assert {value, *copies, dataclasses.replace(value), type(value)(**parts)} == {value}
    assert type(value).__match_args__ == tuple(parts)


@pytest.mark.parametrize("value", PLAIN, ids=lambda value: type(value).__name__)
def test_a_value_can_be_written_as_json(value):
    assert json.loads(json.dumps(dataclasses.asdict(value))).keys() == dataclasses.asdict(value).keys()
    assert json.dumps(dataclasses.astuple(value))


def test_a_turn_is_a_plain_tuple():
    state, turn = GAME.state, GAME.state.turn
    assert type(turn) is type(BANKED.state.turn) is type(BANKED.state.last.turn) is tuple
    throws = dataclasses.asdict(state)["turn"]
    assert [(throw["values"], throw["points"]) for throw in throws] == [((5,), 5), ((3,), 3)]
    assert dataclasses.replace(state, turn=turn * 2 + turn[:1]).turn_total == 21
    assert r.State(state.rules, state.players).turn == ()
    assert dataclasses.replace(state, turn=turn[:1]) != state
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.turn = ()


def test_patterns_match_by_position():
    match BANKED.steps()[1], r.outcome(GAME.rules, [4]):
        case (_, r.Roll((face,), _, None), r.State(r.Rules(name, 100, 1, False), _, 0, (_, last))), r.Outcome(
            r.Effect.ADD, points
        ):
            assert (face, name, last.points, points) == (3, "classic", 3, 4)
        case _:
            pytest.fail("no match")


def test_a_game_a_correction_and_an_error_can_be_sent_to_another_process():
    with pytest.raises(r.IllegalMoveError) as refused:
        BANKED.play(r.Hold())
    game, correction, error = pickle.loads(pickle.dumps((GAME, GAME.correct(0, [4]), refused.value)))
    assert (game.play(r.Hold()).state, correction.game.state.turn_total) == (BANKED.state, 7)
    assert (type(error), error.args) == (r.IllegalMoveError, ("Ben must throw before holding.",))


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ada,Ben\nCy,Dee", "Ada|Ben|Cy|Dee"),
        ("Ada, Ben\r\nCy, Dee\r\n", "Ada|Ben|Cy|Dee"),
        ("Ada,\nBen,\nCy", "Ada|Ben|Cy"),
        ("Ada\n\nBen\nCy", "Ada|Ben|Cy"),
        ("Boys\nGirls", "Boys|Girls"),
        ("Year 5\nYear 6\nTeacher", "Year 5|Year 6|Teacher"),
        ("1 Red\n2 Blue", "1 Red|2 Blue"),
        ('Ada "Ace",Ben "Big"', 'Ada "Ace"|Ben "Big"'),
    ],
)
def test_commas_and_line_ends_both_separate_players(printed, typed, names):
    assert "|".join(printed("score", "moves", "--players", typed)[0]["scores"]) == names


def test_a_seed_repeats_its_games_which_agree_with_the_exact_answer(printed):
    pair = ("lab", "hold-at-3", "cautious", "--target", "20")
    first, again, other = (printed(*pair, "--games", "2000", "--seed", seed)[0] for seed in "112")
    assert first == again != other
    assert first["win"] == pytest.approx(printed(*pair)[0]["win"], abs=2 * first["margin"])
