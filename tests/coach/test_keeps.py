"""Farkle's coach and robots."""

import random
from functools import cache
from itertools import product

import pytest

from benchmarks.self_play import computer_move
from pigtable.coach import STRATEGIES, Coach
from pigtable.coach.advice import Aim
from pigtable.coach.errors import StrategyError
from pigtable.coach.keep_advice import keep_choices
from pigtable.coach.keep_solver import for_points, keep_throws_of
from pigtable.coach.position import after_throw
from pigtable.coach.review import review
from pigtable.coach.strategies import OPTIMAL, Decision
from pigtable.messages import players
from pigtable.messages.coach import coaching, findings, risk
from pigtable.rules import Game, HeadStart, Hold, Join, Leave, Next, Roll, Rules
from pigtable.rules.throws import possible_throws
from tests.coach.positions import ADVISER, NAMES, at, game_of

FARKLE, NO_OPENING = Rules("farkle"), Rules("farkle", opening=0)
THROWS, DICE = keep_throws_of(FARKLE), range(1, 7)


def thrown(banks, kept, faces, rules=FARKLE):
    """Ada has `kept` some points and just thrown `faces`. Rivals from the first one home on have finished."""
    waiting = next((seat for seat, bank in enumerate(banks[1:]) if bank >= rules.target), len(banks) - 1)
    return after_throw(at(rules, banks, kept, after_me=waiting), [int(face) for face in faces])


def said(*where):
    return coaching(ADVISER.advise(thrown(*where)))


def test_the_known_values():
    solver = for_points(THROWS, 0)
    assert [THROWS.risk(dice) * 6**dice for dice in DICE] == pytest.approx([4, 16, 60, 204, 600, 1080])
    assert [solver.holds_from(dice) for dice in DICE] == [300, 250, 400, 950, 2800, 16800]
    assert solver.whole_turn == pytest.approx(542.063, abs=5e-4)


@pytest.mark.parametrize(("dice", "total"), [*enumerate([300, 250, 400, 950, 2800, 16800], 1)])
def test_advice_turns_at_each_threshold(dice, total):
    far = NO_OPENING.with_options(target=20000)
    assert keep_choices(at(far, [0, 0], total - 50, after_me=1), dice).best_dice == dice
    assert keep_choices(at(far, [0, 0], total, after_me=1), dice).best_dice is None


def test_the_solver_follows_a_games_own_scoring():
    data = FARKLE.to_data()
    for table in ("singles", "triples", "more_alike", "all_six"):
        data["parameters"][table] = [2 * points for points in data["parameters"][table]]
    doubled = for_points(keep_throws_of(Rules.from_data(data)), 0)
    assert doubled.whole_turn == pytest.approx(2 * 542.063, abs=1e-3)


def test_it_says_what_to_keep_and_what_it_aims_at():
    aim = " Aim: the most points a turn."
    assert coaching(ADVISER.advise(game_of(FARKLE, "").state)) == "Roll 6 dice!" + aim
    assert said([600, 0], 0, "153446") == "Keep a 1, and throw 5 dice." + aim
    assert said([600, 0], 0, "123456") == "Roll 6 dice!" + aim
    assert said([600, 0], 0, "666123") == "Hold!" + aim


def test_a_small_risk_is_one_in_many():
    advice = ADVISER.advise(thrown([600, 0], 0, "153446"))
    assert risk(advice) == "About 1 throw in 13 loses your 100 points."


def test_nobody_is_told_to_hold_under_the_opening():
    assert ADVISER.advise(thrown([500, 0], 350, "12")).action == "hold"
    assert ADVISER.advise(thrown([0, 0], 350, "12")).action == "roll"
    assert ADVISER.advise(thrown([0, 0], 400, "12")).action == "hold"


def test_a_total_beyond_the_table_is_held():
    choices = keep_choices(thrown([0, 0], 17000, "123456", FARKLE.with_options(target=20000)))
    assert choices.aim is Aim.POINTS and choices.throwing[6] < choices.holding == 18500


@pytest.mark.parametrize("gap", [50, 100, 480, 900])
def test_the_last_turn_has_the_best_chance_by_plain_recursion(gap):
    def banked(total):
        return (total > gap) + (total == gap) / 2

    @cache
    def throwing(dice, total):
        return sum(
            chance * max(after(keep.left, total + keep.points) for keep in keeps)
            for values, chance in possible_throws(FARKLE, dice)
            if (keeps := FARKLE.keeps(values))
        )

    def after(dice, total):
        return 1 if total > gap else max(banked(total), throwing(dice, total))

    choices = keep_choices(at(FARKLE, [9950, 9950 + gap]))
    assert choices.exact and choices.best == pytest.approx(throwing(6, 0))


def test_in_the_last_round_the_aim_is_the_lead():
    assert said([8000, 10200], 1900, "12") == "Keep a 1, and throw 1 die. You need 250 more to lead."
    assert said([8000, 10200], 800, "123456") == "Hold and you win!"
    assert keep_choices(thrown([9000, 10200], 1100, "12")).best_dice is None  # a tie is better than 1 in 3
    assert keep_choices(thrown([9000, 10200], 1100, "123")).best_dice == 2  # but not than 5 in 9


def test_a_thin_lead_is_not_banked_while_a_rival_can_easily_pass_it():
    assert said([9900, 9950], 0, "123446").endswith("The others could still catch you. (Estimated.)")
    assert said([9900, 500], 0, "123446") == "Hold! You are ahead, so play safe. (Estimated.)"
    assert ADVISER.advise(thrown([9950, 9900, 10000], 0, "123446")).action == "roll"
    assert ADVISER.advise(thrown([9950, 10000, 9900], 0, "123446")).action == "hold"


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_losing_a_turn_among_equals_leaves_about_an_equal_share(seats):
    one_die = keep_choices(at(FARKLE, [5000] * seats, 20000, after_me=seats - 1), 1).throwing[1]
    # So far ahead, a throw that scores is sure to win, and the rest is what a farkle leaves.
    left = 1 - (1 - one_die) / THROWS.risk(1)
    assert left == pytest.approx(1 / seats, abs=0.03)


def test_alone_it_holds_as_soon_as_that_reaches_the_target():
    assert said([9000], 0, "123456") == "Hold and you win!"


@pytest.mark.parametrize("leader", [10000, 25000, 200000])
def test_no_robot_banks_a_losing_score(leader):
    for strategy, kept in product(STRATEGIES, (450, 3000, 8800)):
        assert ADVISER.decide(thrown([1000, leader], kept, "12"), strategy) == Decision(False, 1)


@pytest.mark.parametrize(("strategy", "aim"), [("cautious", 200), ("hold-at-20", 400), ("hold-at-25", 500)])
def test_each_robot_has_its_habit(strategy, aim):
    assert players.habit(strategy, FARKLE) == f"Holds at {aim}"
    assert ADVISER.decide(thrown([500, 0], aim - 150, "55346"), strategy) == Decision(False, 3)
    assert ADVISER.decide(thrown([500, 0], aim - 100, "55346"), strategy).hold
    assert ADVISER.decide(thrown([500, 0], aim, "55"), strategy) == Decision(False, 6)


def test_a_pupils_rule_is_read_to_scale():
    rule = "roll while turn < 20 or them >= 80"
    assert ADVISER.decide(thrown([500, 7950], 350, "523"), rule).hold
    assert not ADVISER.decide(thrown([500, 8000], 350, "523"), rule).hold


@pytest.mark.parametrize("seed", range(12))
def test_robots_make_only_legal_moves_and_wise_bot_no_mistakes(seed):
    rng = random.Random(seed)
    rules = Rules("farkle", target=rng.choice([1000, 2025]), opening=rng.choice([0, 350, 1000]))
    seats = [OPTIMAL, *rng.choices([*STRATEGIES, "hold after 2 throws"], k=seed % 4)]
    game = Game(rules, NAMES[: len(seats)], roll_off=len(seats) > 1)
    game = game.play(HeadStart("Ada", rng.choice([1, 130, 900])))
    while not game.state.over:
        advice, move = ADVISER.advise(game.state), computer_move(game.state, seats, ADVISER, rng)
        assert len(coaching(advice)) < 100
        if isinstance(move, Hold) and game.state.last_round:
            assert game.state.players[game.state.seat].score + game.state.turn_total >= max(
                game.state.scores.values()
            )
        game = game.play(move)
    assert "Ada" not in {mistake.player for mistake in review(game, ADVISER).mistakes}


def test_the_review_counts_in_points():
    rules = NO_OPENING.with_options(target=2000)
    game = game_of(rules, "1 2 3 4 4 6, hold, 6 6 6 1 2 3, 2 3, 1 1 1 2 2 2, hold, 2 2 3 3 4 6")
    judged = review(game, ADVISER)
    assert game.state.winners == ("Ada",) and not judged.chances
    assert findings(judged) == (
        "Ada's win was all down to the dice.",
        "Ada held at 100. Throwing 5 dice was worth 270 points more on average.",
        "Ben rolled on at 700. Holding was worth 212 points more on average.",
    )


def test_a_review_outlasts_players_coming_and_going():
    game = game_of(NO_OPENING.with_options(target=1000), "1 2 3 4 4 6", NAMES[:3])
    game = game.play(
        Next(), Next(), Join("Di"), Leave("Ada"), Roll((1, 2, 3, 4, 5, 6)), Hold(), Next(), Next()
    )
    judged = review(game, ADVISER)
    assert game.state.over and judged.split.player == "Cy" and not judged.mistakes


def test_the_lab_says_that_it_does_not_play():
    with pytest.raises(StrategyError, match="does not play Farkle"):
        Coach().lab(FARKLE)
