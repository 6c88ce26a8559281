import json
import random
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest

from pigtable.rules import (
    Effect,
    Game,
    Hold,
    IllegalMoveError,
    InvalidMoveError,
    InvalidRulesError,
    Next,
    Outcome,
    Roll,
    Rules,
    distribution,
)
from pigtable.rules.state import EventKind
from tests.rules.stories import played, standing, then

FARKLE = Rules("farkle")
NOTHING, STRAIGHT = "2 2 3 3 4 6", "1 2 3 4 5 6"


def farkle(moves, players="Ada Ben", **options):
    return played(moves, "farkle", players, **options)


@cache
def worth(dice):
    """The table of scores, read another way: take one row's dice off at a time. None if any are left over."""
    if not dice:
        return 0
    rows = {(1,): 100, (5,): 50, (1, 2, 3, 4, 5, 6): 1500}
    for a in set(dice):
        rows |= {(a,) * 3: 300 if a == 1 else 100 * a, (a,) * 4: 1000, (a,) * 5: 2000, (a,) * 6: 3000}
    for a, b in combinations(sorted(set(dice)), 2):
        rows |= {(a, a, a, b, b, b): 2500, (a, a, a, a, b, b): 1500, (a, a, b, b, b, b): 1500}
    rows |= {(a, a, b, b, c, c): 1500 for a, b, c in combinations(sorted(set(dice)), 3)}
    ways = []
    for row, points in rows.items():
        if all(dice.count(face) >= row.count(face) for face in row):
            rest = list(dice)
            for face in row:
                rest.remove(face)
            if (more := worth(tuple(rest))) is not None:
                ways.append(points + more)
    return max(ways, default=None)


def best_by_number(dice):
    """The most points for each number of dice that can be kept."""
    found = {n: [worth(kept) or 0 for kept in combinations(sorted(dice), n)] for n in range(1, len(dice) + 1)}
    return {n: max(points) for n, points in found.items() if any(points)}


@pytest.mark.parametrize("count", range(1, 7))
def test_every_keep_of_every_throw_agrees_with_a_plain_enumeration(count):
    rng = random.Random(count)
    for dice in combinations_with_replacement(range(1, 7), count):
        thrown = rng.sample(dice, count)
        keeps, expected = FARKLE.keeps(thrown), best_by_number(dice)
        assert {len(keep.faces): keep.points for keep in keeps} == expected
        assert FARKLE.score(thrown).points == max(expected.values(), default=0)
        for keep in keeps:
            kept = tuple(sorted(thrown[place] for place in keep.places_in(thrown)))
            assert worth(kept) == keep.points == sum(each.points for each in keep.combinations)
            assert (keep.left, keep.hot) == (count - len(kept) or 6, len(kept) == count)


@pytest.mark.parametrize(("dice", "ways"), [(1, 4), (2, 16), (3, 60), (4, 204), (5, 600), (6, 1080)])
def test_the_known_numbers_of_throws_score_nothing(dice, ways):
    assert distribution(FARKLE, dice)[Outcome(Effect.BUST)] == pytest.approx(ways / 6**dice)


@pytest.mark.parametrize("seed", range(10))
def test_random_turns_add_up_as_they_would_on_paper(seed):
    rng, game = random.Random(seed), Game(Rules("farkle", 20000, opening=0), ["Ada"])
    bank, aside, dice = 0, 0, 6
    for _ in range(40):
        thrown = rng.choices(range(1, 7), k=dice)
        game, offers = game.play(Roll(thrown)), best_by_number(thrown)
        assert game.state.turn_total == (aside + max(offers.values()) if offers else 0)
        assert set(game.state.dice) == ({dice - kept or 6 for kept in offers} or {6})
        if offers and rng.random() < 0.7:
            kept = rng.choice(list(offers))
            aside, dice = aside + offers[kept], dice - kept or 6
            continue
        if offers:
            game, bank = game.play(Hold()), bank + aside + max(offers.values())
        aside, dice = 0, 6
        assert game.state.scores == {"Ada": bank}


def test_the_number_thrown_says_what_was_kept():
    game = farkle("2 1 2 2 3 4")
    assert (game.state.turn_total, game.state.dice) == (300, (2, 3, 5))
    assert [each.name for each in game.state.keeps[0].combinations] == ["three 2s", "a 1"]
    assert then(game, "5 3 3 4 6").state.turn_sum == "100 + 50 = 150"
    lost = then(game, "3 4 6").state
    assert (lost.last.lost, lost.last.kept.faces, lost.explanation) == (200, (2, 2, 2), "Farkle!")
    assert (lost.current, lost.dice, lost.culprits) == ("Ben", (6,), (0, 1, 2))


def test_only_dice_of_one_throw_combine():
    assert farkle("4 4 4 2 3 6, 4 1 2").state.turn_total == 500


def test_hot_dice_are_all_thrown_again():
    game = farkle("1 1 5 2 3 4, 3 3 3")
    assert (game.state.last.hot_dice, game.state.dice, game.state.turn_total) == (True, (6,), 550)
    assert standing(then(game, f"{STRAIGHT}, hold")) == (2050, 0, 0, "Ben")


@pytest.mark.parametrize(
    ("moves", "error", "reason"),
    [
        ("1 2 2 2 3 4, 1 1 1 1", IllegalMoveError, "leaves 4 to throw. Throw 2, 3 or 5."),
        ("1 2 2 3 3 4, 1 2 3 4 5 6", IllegalMoveError, "leaves 6 to throw. Throw 5."),
        ("1 2 3 4 5", InvalidMoveError, "has 6 dice, not 5"),
        ("1 2 2 3 3 4, 1 2 3 4 7", InvalidMoveError, "not 7"),
        ("1 2 2 3 3 4, 1 1 1 1 1 1 1", InvalidMoveError, "not 7"),
        ("4 4 4 5 2 3, hold", IllegalMoveError, "Ada needs 500 to open, and has 450"),
        ("head-start Ada 2000, 1 2 2 3 3 4, hold", IllegalMoveError, "needs 500"),
    ],
)
def test_a_refusal_says_what_would_do(moves, error, reason):
    with pytest.raises(error, match=reason):
        farkle(moves)


def test_the_opening_is_asked_of_each_player_once():
    game = farkle(f"5 5 5 2 3 4, hold, {NOTHING}, 5 2 2 3 3 4, hold, 5 2 2 3 3 4")
    assert (standing(game), game.allows(Hold()), game.state.notes) == (
        (550, 0, 50, "Ben"),
        False,
        ("500 to open",),
    )
    assert standing(farkle("5 2 2 3 3 4, hold", opening=0)) == (50, 0, 0, "Ben")


def test_each_of_the_others_has_one_more_turn():
    game = farkle(f"{NOTHING}, {STRAIGHT}", "Ada Ben Zoë", target=1500)
    assert not game.hold_wins
    game = then(game, "hold")
    assert game.state.last_round and "Last turn to beat 1500" in game.state.notes
    game = then(game, "6 6 6 6 6 2, hold, 1 1 1 2 2 2")
    assert game.hold_wins and then(game, "hold").state.winners == ("Ada",)
    assert then(game, NOTHING).state.winners == ("Zoë",)


def test_a_tie_is_shared_and_a_lone_player_ends_at_once():
    assert farkle(f"{STRAIGHT}, hold, {STRAIGHT}, hold", target=1000).state.winners == ("Ada", "Ben")
    assert farkle(f"{NOTHING}, {STRAIGHT}, hold", "Ada", target=1000).state.mark.value == 2


def test_the_last_round_follows_those_who_come_and_go():
    game = farkle(f"{STRAIGHT}, hold, next", "Ada Ben Zoë", target=1000)
    assert then(game, "leave Zoë").state.winners == ("Ada",)
    assert then(game, "join Kim, next").state.current == "Kim"
    assert then(game, "reseat Zoë 1, next").state.winners == ("Ada",)
    assert standing(then(game, "leave Ada, next")) == (0, 0, 0, "Ben")


@pytest.mark.parametrize(
    "options",
    [{"bad": 6}, {"fair_finish": True}, {"exact_finish": True}, {"three_sixes": True}],
)
def test_pigs_options_are_refused_and_left_behind(options):
    with pytest.raises(InvalidRulesError, match=r"farkle has no .* option"):
        Rules("farkle", **options)
    assert Rules(target=50, **options).with_options(variant="farkle") == FARKLE


def test_each_game_has_its_own_targets():
    assert (FARKLE.target, FARKLE.with_options(variant="hog").target) == (10000, 100)
    for variant, target in [("farkle", 999), ("farkle", 20001), ("classic", 1001)]:
        with pytest.raises(InvalidRulesError, match="target must be"):
            Rules(variant, target)


def test_pig_carries_the_opening_and_is_the_same_game():
    pig = Rules("farkle", opening=0).with_options(variant="classic")
    assert (pig, pig.with_options(variant="farkle").title) == (Rules(), "Farkle to 10000, no opening")


def test_a_stored_game_keeps_its_scoring():
    data = json.loads(json.dumps(FARKLE.to_data()))
    assert Rules.from_data(data) == FARKLE
    data["parameters"]["triples"][0] = 1000
    assert (Rules.from_data(data).score((1, 1, 1)).points, FARKLE.score((1, 1, 1)).points) == (1000, 300)
    assert Rules.from_data(data | {"target": 2000}).without_options() == Rules.from_data(data) != FARKLE
    data["parameters"]["singles"] = [100]
    with pytest.raises(InvalidRulesError, match="damaged"):
        Rules.from_data(data)


@pytest.mark.parametrize(
    ("turn", "seen", "bank", "dropped", "ended"),
    [
        ("1 5 5 5 2 3, 1 2, hold", (5, 5, 5, 5, 2, 3), 1100, (), ()),
        ("1 5 5 5 2 3, 1 2, hold", (3, 5, 5, 5, 2, 3), 500, (1,), ()),
        ("1 5 5 5 2 3, 1 2, hold", (1, 2, 2, 2, 4, 3), 0, (2,), (3,)),
        ("1 5 5 5 2 3, 4 2", (3, 5, 5, 5, 2, 3), 0, (1,), (2,)),
        (f"{STRAIGHT}, {STRAIGHT}, hold", (2, 2, 3, 4, 6, 6), 0, (1, 2), ()),
        (NOTHING, (2, 2, 3, 3, 4, 4), 1500, (), (1,)),
    ],
    ids=["points", "a later count", "under the opening", "lost anyway", "to a farkle", "from a farkle"],
)
def test_a_correction_stays_within_its_turn(turn, seen, bank, dropped, ended):
    correction = farkle(f"{turn}, 6 6 6 1 2 3, 5 2, hold, 1 2 2 3 3 4").correct(0, seen)
    assert standing(correction.game) == (bank, 750, 100, "Ada")
    assert (correction.dropped, correction.ended, correction.changed_hands) == (dropped, ended, ())
    assert correction.needs_preview == bool(dropped or ended)


def test_a_farkle_that_is_put_right_at_once_leaves_the_choice_to_its_player():
    assert standing(farkle(NOTHING).correct(0, (2, 2, 3, 3, 4, 4)).game) == (0, 0, 1500, "Ada")


@pytest.mark.parametrize(("face", "scores"), [(1, (0, 1500)), (3, (1500, 0))])
def test_a_corrected_roll_off_keeps_the_turns_whole(face, scores):
    correction = farkle(f"6, 3, {STRAIGHT}, hold", roll_off=True).correct(0, (face,))
    assert (standing(correction.game)[:2], correction.dropped) == (scores, ())


@pytest.mark.parametrize("seed", range(20))
def test_no_correction_touches_another_players_turns(seed):
    rng, game = random.Random(seed), Game(Rules("farkle", 20000), ["Ada", "Ben"])
    while game.move_count < 40 or game.state.turn:
        roll = Roll(rng.choices(range(1, 7), k=rng.choice(game.state.dice)))
        move = rng.choices([roll, Hold(), Next()], [10, 6, 1])[0]
        game = game.play(move if game.allows(move) else roll)

    def turns(game, name):
        ends = (step.after.last for step in game.steps() if step.after.last.kind is not EventKind.ADD)
        return [(end.kind, end.points, end.turn) for end in ends if end.player == name]

    for index, (before, move, _) in enumerate(game.steps()):
        if isinstance(move, Roll):
            correction = game.correct(index, rng.choices(range(1, 7), k=rng.choice(before.dice)))
            other = "Ben" if before.current == "Ada" else "Ada"
            assert (turns(correction.game, other), correction.changed_hands) == (turns(game, other), ())
