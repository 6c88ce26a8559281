import pytest

from pigtable.coach.position import PositionError
from pigtable.messages import coach
from pigtable.messages.language import listed
from pigtable.rules import Rules
from tests.coach.positions import advice, at


@pytest.mark.parametrize(
    ("banks", "turn", "words"),
    [
        ([0, 0], 0, "Roll! You have nothing to lose yet."),
        ([0, 0], 8, "Roll again! You have more to win than to lose."),
        ([0, 0], 21, "Hold! 21 points are too good to risk."),
        ([0, 90], 30, "Roll again! You are behind, so be brave."),
        ([60, 0], 16, "Hold! You are ahead, so play safe."),
        ([80, 80], 15, "Roll again! You need 5 more to get home."),
        ([41, 49], 27, "Roll again! It is worth a try for the finish."),
        ([90, 99], 12, "Hold and you win!"),
    ],
)
def test_the_advice_gives_a_reason(banks, turn, words):
    assert coach.what_to_do(advice(Rules(), banks, turn)) == words


@pytest.mark.parametrize(
    ("variant", "bank", "turn", "risk", "words"),
    [
        ("classic", 0, 0, 1 / 6, "1 throw in 6 scores nothing."),
        ("classic", 0, 8, 1 / 6, "1 throw in 6 loses your 8 points."),
        ("big-pig", 5, 8, 10 / 36, "About 2 throws in 7 lose your 8 points."),
        ("two-dice", 0, 8, 11 / 36, "About 3 throws in 10 lose your 8 points."),
        ("two-dice", 5, 8, 11 / 36, "About 3 throws in 10 lose your 8 points. 1 in 36 empties your bank."),
        ("pigs", 0, 1, 0.2143, "About 2 throws in 9 lose your 1 point."),
    ],
)
def test_the_risk_of_this_throw(variant, bank, turn, risk, words):
    result = advice(Rules(variant, target=40), [bank, 0], turn)
    assert (result.risk, coach.risk(result)) == (pytest.approx(risk, abs=1e-4), words)


def test_nothing_that_can_still_happen_is_called_certain():
    chances = (0, 0.001, 0.005, 0.53, 0.995, 0.999, 1)
    assert [coach.percent(c) for c in chances] == [
        "0%",
        "under 1%",
        "under 1%",
        "53%",
        "over 99%",
        "over 99%",
        "100%",
    ]


def test_long_lists_of_names_are_cut_short():
    assert [listed("ABCDE"[:count], 3) for count in (1, 2, 3, 5)] == [
        "A",
        "A and B",
        "A, B and C",
        "A, B and 3 more",
    ]


@pytest.mark.parametrize(
    ("rules", "banks", "turn", "reason"),
    [
        (Rules(), [-1, 0], 0, "bank cannot be negative"),
        (Rules(), [0, 0], -2, "turn total cannot be negative"),
        (Rules(), [100, 0], 0, "game is over"),
        (Rules(target=50), [0, 0, 70], 0, "game is over"),
        (Rules(fair_finish=True), [100, 0], 0, "you have no turn to come"),
        (Rules(), [0, 0], 1, "No throws add up to a turn total of 1"),
        (Rules("two-dice"), [0, 0], 3, "the least is 4"),
        (Rules("hog-once"), [0, 0], 12, "always 0"),
        (Rules(), [0, 0], 10**12, "more than"),
    ],
)
def test_a_position_that_cannot_occur_is_refused_with_the_reason(rules, banks, turn, reason):
    with pytest.raises(PositionError, match=reason):
        at(rules, banks, turn)


def test_a_turn_total_of_1_is_possible_once_the_bad_number_has_changed():
    assert advice(Rules(target=20, bad=6), [0, 0], 1).action == "roll"
