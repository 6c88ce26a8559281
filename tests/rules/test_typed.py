import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.rules import RulesError
from pigtable.rules.typed import play_typed
from tests.rules.stories import played, standing


@pytest.mark.parametrize(
    "lines",
    [
        ["2 6", "3 3", "hold"],
        ["2 6; 3 3,HOLD"],
        ["# Friday, late", "", "  2\t6  # lucky; very", "3\u00a03,,", "Hold;"],
        ['"2 6","3 3","hold"'],
        ["\ufeff2 6", "1 1", "UNDO", "３ ３", "\ufeffhold", "\x1a"],
    ],
)
def test_the_same_turn_typed_in_many_ways(lines):
    assert standing(play_typed(played("", "two-dice"), lines)) == (14, 0, 0, "Ben")


def test_a_name_is_found_whatever_its_case_and_accents():
    assert played("2 3, SIT   ZOE\u0308", "skunk", "Zoë Ben").state.scores["Zoë"] == 5


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hodl", "Did you mean hold"),
        ("5 hold", "comma or a new line"),
        ("hold 5", "comma or a new line"),
        ("sit", "Say who"),
        ("head-start Ada", "how many points"),
        ("2.5", "not a move"),
        ("0", "1 to 6, not 0"),
        ("9" * 5000, "not a move"),
    ],
    ids=lambda text: text[:12],
)
def test_a_refused_move_gives_its_line_and_the_reason(text, reason):
    with pytest.raises(RulesError, match=f"^line 3, .*{reason}"):
        play_typed(played(""), ["5", "", text])


@given(st.lists(st.text() | st.sampled_from(["5", "hold", "undo", "sit ", "join ", "-", '"', ","])))
def test_any_text_is_played_or_refused_in_one_line(pieces):
    try:
        game = play_typed(played(""), ["".join(pieces)])
    except RulesError as error:
        assert str(error).startswith("line 1, ") and "\n" not in str(error)
    else:
        assert game.state.current in game.state.names
