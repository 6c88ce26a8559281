import pytest

from pigtable.rules import (
    Effect,
    Game,
    Hold,
    IllegalMoveError,
    InvalidMoveError,
    InvalidRulesError,
    Outcome,
    Roll,
    Rules,
    distribution,
    outcome,
)
from pigtable.rules.state import EventKind
from pigtable.rules.turn import as_sum
from tests.rules.stories import PIG_GAMES, played, standing, then

BANK_9_EACH = "4 5, hold, 4 5, hold, "


@pytest.mark.parametrize(
    ("variant", "moves", "ada_ben_turn_current"),
    [
        ("classic", "5, 2, 1, 4, 5, 3, 5, 6, hold", (0, 23, 0, "Ada")),
        ("classic", "6, hold, 1, 4, 1", (6, 0, 0, "Ben")),
        ("classic", "6, 6, next", (0, 0, 0, "Ben")),
        ("classic", "next", (0, 0, 0, "Ben")),
        ("two-dice", BANK_9_EACH + "3 3", (9, 9, 6, "Ada")),
        ("two-dice", BANK_9_EACH + "3 4, 6 1", (9, 9, 0, "Ben")),
        ("two-dice", BANK_9_EACH + "3 4, 1 1", (0, 9, 0, "Ben")),
        ("big-pig", "2 2", (0, 0, 8, "Ada")),
        ("big-pig", "5 5, 2 3", (0, 0, 25, "Ada")),
        ("big-pig", BANK_9_EACH + "3 4, 1 1", (9, 9, 32, "Ada")),
        ("big-pig", BANK_9_EACH + "1 1, 1 2", (9, 9, 0, "Ben")),
        ("gentle", "6 6", (0, 0, 24, "Ada")),
        ("gentle", BANK_9_EACH + "1 1", (34, 9, 0, "Ben")),
        ("gentle", "6 6, 6 6, 1 1", (25, 0, 0, "Ben")),
        ("gentle", "6 6, 1 6", (0, 0, 0, "Ben")),
        ("hog", "4, 3 3, 2 2 2 2 2 2 2 2 2 6", (0, 0, 34, "Ada")),
        ("hog", BANK_9_EACH + "5, 6 6 1", (9, 9, 0, "Ben")),
        ("hog", BANK_9_EACH + "5, 1 1", (9, 9, 0, "Ben")),
        ("hog-once", "3 3 6", (12, 0, 0, "Ben")),
        ("hog-once", "3 3, 5, 1 1 6", (6, 5, 0, "Ben")),
        ("pigs", "trotter snouter, side side, hold", (16, 0, 0, "Ben")),
        ("pigs", "jowler dot, hold, next, jowler jowler, side dot", (15, 0, 0, "Ben")),
        ("pigs", "jowler dot, hold, next, dot dot, touching", (0, 0, 0, "Ben")),
    ],
)
def test_worked_turns(variant, moves, ada_ben_turn_current):
    assert standing(played(moves, variant)) == ada_ben_turn_current


@pytest.mark.parametrize(
    ("variant", "moves", "ada_ben_turn_current"),
    [
        ("classic", "1, 1", (0, 0, 2, "Ada")),
        ("classic", "1, 6", (0, 0, 0, "Ben")),
        ("two-dice", "1 1, 1 2", (0, 0, 5, "Ada")),
        ("two-dice", BANK_9_EACH + "6 6", (0, 9, 0, "Ben")),
        ("big-pig", "1 1, 6 6", (0, 0, 29, "Ada")),
        ("gentle", "1 1, 6 6", (25, 0, 0, "Ben")),
        ("hog", "1 1 1, hold, 2 6", (3, 0, 0, "Ada")),
        ("hog-once", "1 1, 6", (2, 0, 0, "Ada")),
        ("skunk", "1 1, sit Ada, 6 1", (2, 0, 0, None)),
    ],
)
def test_change_the_number_to_six(variant, moves, ada_ben_turn_current):
    assert standing(played(moves, variant, bad=6)) == ada_ben_turn_current


@pytest.mark.parametrize(
    ("position", "alone", "both"),
    [
        ("side", 0, 1),
        ("dot", 0, 1),
        ("razorback", 5, 20),
        ("trotter", 5, 20),
        ("snouter", 10, 40),
        ("jowler", 15, 60),
    ],
)
def test_each_position_of_a_pig(position, alone, both):
    rules = Rules("pigs")
    assert outcome(rules, (position, position)) == Outcome(Effect.ADD, both)
    if alone:
        assert outcome(rules, ("side", position)) == Outcome(Effect.ADD, alone)


def test_a_piggyback_puts_a_player_out_and_the_last_one_left_wins():
    game = played("jowler jowler, hold, next, next, piggyback, next, next", "pigs", "Ada Ben Cy")
    assert (game.state.current, game.state.to_json()["out"]) == ("Ben", ["Ada"])
    assert then(game, "piggyback").state.winners == ("Cy",)


def test_points_count_only_once_banked():
    game = played("6, 4", target=10)
    assert not game.state.over
    assert game.hold_wins and not game.undo().hold_wins
    assert then(game, "1").state.winners == ()
    assert then(game, "hold").state.to_json() == {
        "scores": {"Ada": 10, "Ben": 0},
        "turn_total": 0,
        "current": None,
        "over": True,
        "winners": ["Ada"],
    }


@pytest.mark.parametrize(("variant", "throw"), [("gentle", "1 1"), ("hog-once", "6 6 6 6 2")])
def test_a_throw_that_banks_by_itself_can_win(variant, throw):
    assert played(throw, variant, target=25).state.winners == ("Ada",)


@pytest.mark.parametrize(
    ("moves", "winners"),
    [
        ("6, 4, hold", ()),
        ("6, 4, hold, 6, 6, hold", ()),
        ("6, 4, hold, 6, 6, hold, 1", ("Ben",)),
        ("6, 4, hold, next, 5, 5, hold", ("Ada", "Cy")),
        ("1, 6, 4, hold, 1", ("Ben",)),
        ("1, 1, 6, 4, hold", ("Cy",)),
    ],
)
def test_a_fair_finish_gives_everyone_as_many_turns(moves, winners):
    state = played(moves, players="Ada Ben Cy", target=10, fair_finish=True).state
    assert (state.winners, state.over, state.last_round) == (winners, bool(winners), not winners)


def test_hold_does_not_win_a_fair_finish_while_someone_has_a_turn_left():
    game = played("6, 4", target=10, fair_finish=True)
    assert not game.hold_wins
    assert then(game, "hold, 6, 5").hold_wins


def test_the_screen_is_told_what_the_last_move_did():
    game = played("4 5, hold, next, 3 2, 2 6", "two-dice")
    assert game.state.turn_sum == "5 + 8 = 13"
    bust, wipe_out, bank = (then(game, move).state.last for move in ("1 2", "1 1", "hold"))
    assert (bust.kind, bust.player, bust.values, bust.lost) == (EventKind.BUST, "Ada", (1, 2), 13)
    assert (wipe_out.kind, wipe_out.lost) == (EventKind.WIPE_OUT, 22)
    assert (bank.kind, bank.points, as_sum(bank.turn)) == (EventKind.BANK, 13, "5 + 8 = 13")


@pytest.mark.parametrize(
    ("variant", "moves", "error", "reason"),
    [
        ("classic", "hold", IllegalMoveError, "Ada must throw before holding"),
        ("classic", "6, 6, hold, 2", IllegalMoveError, "game is over"),
        ("classic", "undo", IllegalMoveError, "nothing to undo"),
        ("classic", "7", InvalidMoveError, "1 to 6, not 7"),
        ("classic", "2 3", InvalidMoveError, "has 1 die, not 2"),
        ("classic", "trotter", InvalidMoveError, "1 to 6, not 'trotter'"),
        ("classic", "3, sit Ada", InvalidMoveError, "only in skunk"),
        ("big-pig", "2", InvalidMoveError, "has 2 dice, not 1"),
        ("hog", "2 " * 11, InvalidMoveError, "1 to 10 dice, not 11"),
        ("hog-once", "hold", IllegalMoveError, "banks by itself"),
        ("pigs", "2 3", InvalidMoveError, "not a pig's position"),
        ("pigs", "side", InvalidMoveError, "one for each pig"),
        ("pigs", "side touching", InvalidMoveError, "stands alone"),
    ],
)
def test_a_refused_move_says_why(variant, moves, error, reason):
    with pytest.raises(error, match=reason):
        played(moves, variant, target=10)


@pytest.mark.parametrize("face", [True, 2.0, "2", None])
def test_only_whole_numbers_are_faces(face):
    assert not played("").allows(Roll((face,)))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"variant": "bigpig"}, "Did you mean big-pig"),
        ({"bad": 7}, "1 to 6, not 7"),
        ({"bad": True}, "1 to 6, not True"),
        ({"target": 9}, "10 to 1000"),
        ({"target": 1001}, "10 to 1000"),
        ({"fair_finish": "no"}, "true or false"),
    ],
)
def test_impossible_settings_are_refused(options, reason):
    with pytest.raises(InvalidRulesError, match=reason):
        Rules(**options)


@pytest.mark.parametrize(
    ("variant", "players", "reason"),
    [
        ("classic", [], "2 to 12 players, not 0"),
        ("classic", [str(n) for n in range(13)], "not 13"),
        ("skunk", ["Ada"], "2 to 40 players, not 1"),
        ("skunk", [str(n) for n in range(41)], "not 41"),
        ("classic", ["Zoë", " ZOE\u0308 "], "Two players are called Zoë"),
        ("classic", ["Ada", " \u200b"], "cannot be empty"),
        ("classic", ["Ada", "B\x1ben"], "cannot be shown"),
        ("classic", ["Ada", "n" * 81], "at most 80"),
        ("classic", "Ada", "list of names"),
    ],
)
def test_impossible_players_are_refused(variant, players, reason):
    with pytest.raises(InvalidRulesError, match=reason):
        Game(Rules(variant), players)


@pytest.mark.parametrize("variant", PIG_GAMES)
def test_the_chances_of_a_throw_add_up_to_one(variant):
    rules = Rules(variant, bad=3)
    for dice in (rules.definition.dice[0], rules.definition.dice[-1]):
        assert sum(distribution(rules, dice).values()) == pytest.approx(1)


def test_known_chances():
    bust, wipe_out = Outcome(Effect.BUST), Outcome(Effect.WIPE_OUT)
    two_dice = distribution(Rules("two-dice"))
    assert (two_dice[bust], two_dice[wipe_out]) == pytest.approx((10 / 36, 1 / 36))
    assert distribution(Rules("hog"), 6)[bust] == pytest.approx(1 - (5 / 6) ** 6)
    pigs = distribution(Rules("pigs"))
    assert (pigs[bust], pigs[wipe_out]) == pytest.approx((2 * 0.349 * 0.302, 0.004), abs=0.001)


@pytest.mark.parametrize("variant", PIG_GAMES)
def test_how_to_play_follows_the_options(variant):
    rules = Rules(variant, target=50, bad=4, fair_finish=True)
    lines = [line.text for line in rules.how_to_play]
    text = " ".join(lines)
    assert len(lines) <= 6
    assert ("banks 50, finish the round" in text) == rules.definition.has_target
    assert any(words in text for words in (" 4 ", " 4,")) == rules.definition.has_bad_number


def test_the_example_double_is_never_the_bad_number():
    assert "3 and 3 make 12" in " ".join(line.text for line in Rules("big-pig", bad=2).how_to_play)


def test_a_title_names_only_the_options_that_apply():
    assert Rules("big-pig", 50, 6, True).title == "Big Pig to 50, bad number 6, fair finish"
    assert Rules("skunk", 50, 1, True).title == "Skunk"


def test_a_move_leaves_the_old_game_as_it_was():
    game = played("5")
    game.play(Hold())
    assert standing(game) == (0, 0, 5, "Ada")
