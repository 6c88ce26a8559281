import gc
import gettext
import itertools
import json
import pickle
import random
import sys
import tracemalloc
from dataclasses import asdict, replace

import pytest

from pigtable.rules import (
    Game,
    HeadStart,
    Hold,
    Join,
    Leave,
    Next,
    Reseat,
    Roll,
    Rules,
    RulesError,
    Sit,
    Stand,
)
from pigtable.rules.errors import Refusal
from pigtable.rules.options import OPTIONS
from pigtable.rules.outcomes import Cause
from pigtable.rules.state import Mark
from pigtable.rules.throws import possible_throws
from pigtable.rules.typed import play_typed
from tests.rules.stories import PIG_GAMES


def played(moves, players=("Ada", "Ben"), **rules):
    return play_typed(Game(Rules(**rules), players), [moves])


def refusal(game, moves):
    with pytest.raises(RulesError) as caught:
        play_typed(game, [moves])
    return caught.value.cause, caught.value.details


@pytest.mark.parametrize(
    ("variant", "bad", "moves", "cause"),
    [
        ("classic", 1, "6, 6, 6, 3", Cause.PAST_TARGET),
        ("classic", 1, "6, 6, 4, 3", Cause.DEAD_END),
        ("classic", 2, "6, 6, 4, 3", None),
        ("two-dice", 1, "6 6, 2 3", Cause.DEAD_END),
        ("two-dice", 1, "6 6, 2 2", None),
        ("big-pig", 1, "5 6, 2 3", Cause.DEAD_END),
        ("gentle", 1, "2 3, 1 1", Cause.PAST_TARGET),
        ("hog-once", 1, "6 6 6 3", Cause.PAST_TARGET),
        ("pigs", 1, "snouter jowler", Cause.PAST_TARGET),
    ],
)
def test_an_exact_finish_loses_the_turn_past_the_target_or_short_of_any_way_to_it(variant, bad, moves, cause):
    state = played(moves, variant=variant, bad=bad, target=20, exact_finish=True).state
    assert (state.last.cause, state.current) == (cause, "Ben" if cause else "Ada")
    assert bool(state.explanation) == bool(cause)


def test_landing_on_the_target_wins_once_it_is_banked():
    game = played("6, 6, hold, 1, 5", target=20, exact_finish=True)
    assert game.state.notes == ("Exactly 3 to go",)
    assert game.play(Roll((3,)), Hold()).state.winners == ("Ada",)


def test_gentles_25_is_judged_without_the_turn_that_it_replaces():
    assert played("6 5, 1 1", variant="gentle", target=25, exact_finish=True).state.winners == ("Ada",)


def test_a_head_start_cannot_strand_a_player():
    game = played("6, 6", target=20, exact_finish=True)
    assert refusal(game, "head-start Ben 19")[0] is Refusal.HEAD_START_DECIDES
    assert refusal(game, "head-start Ada 10")[0] is Refusal.HEAD_START_DECIDES


@pytest.mark.parametrize(
    ("variant", "moves", "total"),
    [
        ("classic", "6, 6, 6", 0),
        ("classic", "6, 6, 2, 6, 6", 26),
        ("classic", "6, 6, hold, 6", 6),
        ("two-dice", "6 6, 6 2", 20),
        ("two-dice", "6 3, 2 6, 6 4", 0),
        ("hog", "6 6 6", 18),
        ("skunk", "6 2, 6 2, 6 2", 24),
    ],
)
def test_a_third_throw_running_with_a_six_loses_the_turn(variant, moves, total):
    state = played(moves, variant=variant, three_sixes=True).state
    assert (state.turn_total, state.last.cause) == (total, None if total else Cause.THIRD_SIX)


def test_one_player_races_to_the_target_against_their_best():
    game = played("6, hold, 1, 5", ["Ada"], target=10, fair_finish=True)
    assert (game.rules.title, game.state.notes) == ("Pig to 10, solo", ("Turn 3",))
    assert refusal(game, "join Ben")[0] is Refusal.PLAYER_COUNT
    assert refusal(game, "leave Ada")[0] is Refusal.TOO_FEW_LEFT
    end = game.play(Hold()).state
    assert end.verdict == "Ada reached 10 in 3 turns"
    assert end.mark == Mark(Rules(target=10, solo=True).contest, 3)
    assert end.mark.contest != Rules(target=10, solo=True, three_sixes=True).contest


def test_a_solo_game_sets_no_mark_after_a_head_start_or_a_piggyback():
    assert played("head-start Ada 5, 5, hold", ["Ada"], target=10).state.mark is None
    out = played("piggyback", ["Ada"], variant="pigs").state
    assert (out.over, out.winners, out.mark) == (True, (), None)


@pytest.mark.parametrize("variant", [name for name in PIG_GAMES if Rules(name).goal])
@pytest.mark.parametrize("players", [["Ada"], ["Ada", "Ben", "Zoë"]])
def test_games_under_every_house_rule_end_on_the_target(variant, players):
    rng = random.Random(variant)
    rules = Rules(variant, 30, rng.randint(1, 6), True, exact_finish=True, three_sixes=True)
    throws, chances = zip(*possible_throws(rules), strict=True)
    game = Game(rules, players)
    while not game.state.over:
        hold = Hold() in game.legal_moves() and (game.hold_wins or rng.random() < 0.5)
        game = game.play(Hold() if hold else Roll(rng.choices(throws, chances)[0]))
    assert max(game.state.scores.values()) == 30


@pytest.mark.parametrize("variant", PIG_GAMES)
def test_rules_come_back_from_plain_data(variant):
    rules = Rules(variant, 50, 3, exact_finish=True)
    assert Rules.from_data(json.loads(json.dumps(rules.to_data()))) == rules
    assert Rules(**asdict(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    assert list(asdict(rules)) == ["variant", *(option.name for option in OPTIONS)]


@pytest.mark.parametrize("variant", PIG_GAMES)
def test_the_first_releases_games_need_only_their_variants_name(variant):
    assert Rules.from_data({"variant": variant, "target": 50, "bad": 2, "fair_finish": False}) == Rules(
        variant, 50, 2
    )


def test_a_stored_game_is_scored_by_its_own_parameters():
    data = Rules("big-pig").to_data()
    data["parameters"]["two_bad"] = ["add", 30]
    stored = Rules.from_data(data)
    assert Game(stored, ["Ada"]).play(Roll((1, 1))).state.turn_total == 30
    assert stored != Rules("big-pig") == replace(stored)


@pytest.mark.parametrize("damage", [{"parameters": {}}, {"parameters": []}, {"jokers": True}, {"bad": "1"}])
def test_damaged_rules_are_refused(damage):
    with pytest.raises(RulesError):
        Rules.from_data({**Rules().to_data(), **damage})


def test_a_variants_words_can_be_said_in_another_language():
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return {"Pig": "CERDO", "{game} to {target}": "{game} A {target}"}.get(message, message)

    assert Rules(fair_finish=True).title.render(Shouting()) == "CERDO A 100, fair finish"


def test_refusals_carry_their_cause_through_typed_moves():
    assert refusal(played(""), "hold") == (Refusal.THROW_FIRST, {"name": "Ada"})
    assert refusal(played(""), "2 2") == (Refusal.PIECE_COUNT, {"least": 1, "most": 1, "count": 2})
    assert refusal(played(""), "join ADA") == (Refusal.NAME_TAKEN, {"name": "Ada"})


def test_legal_moves_are_each_players_own():
    assert played("5").legal_moves("ada") == (Hold(), Next())
    assert played("5").legal_moves("Ben") == ()
    assert played("5 2", variant="skunk").legal_moves("Ben") == (Sit("Ben"),)


def test_renaming_keeps_the_game_even_when_names_are_swapped():
    game = played("5 2, sit ada, 2 2, join Zoë", variant="skunk").renamed({"Ada": "Ben", "ben": "Ada"})
    assert (game.state.scores, game.state.standing) == ({"Ben": 7, "Ada": 0, "Zoë": 0}, ("Ada",))
    with pytest.raises(RulesError, match="Two players"):
        game.renamed({"Ada": "Zoë"})


def test_changing_seats_leaves_the_die_where_it_is():
    game = played("1, 5", ["Ada", "Ben", "Zoë"]).play(Reseat("Zoë", 1))
    assert (game.state.names, game.state.current, game.state.turn_total) == (("Zoë", "Ada", "Ben"), "Ben", 5)
    assert game.play(Hold()).state.current == "Zoë"
    assert refusal(played("1", fair_finish=True), "reseat Ben 1")[0] is Refusal.MID_ROUND


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("join Team #2", "Team #2"),
        ("join Team #2 # late, again", "Team #2"),
        ("join C#, 5", "C#"),
        ("join Zoë #late", "Zoë"),
        ("join Team #2, head-start team #2 10 # small", "Team #2"),
    ],
)
def test_a_hash_in_a_name_starts_no_comment(moves, name):
    assert played(moves).state.names == ("Ada", "Ben", name)


def test_a_player_is_found_whatever_their_name_holds():
    game = played("5 2", variant="skunk").play(Hold(), Join("Lovelace, Ada #a"), Roll((2, 2)))
    assert play_typed(game, ["sit Lovelace, Ada #a, sit Ada #1 today"]).state.standing == ("Ben",)


def test_time_and_memory_grow_in_line_with_a_turns_length():
    def cost(throws):
        gc.collect()  # or objects reused from free lists go uncounted
        calls = itertools.count()
        sys.setprofile(lambda *_: next(calls))
        tracemalloc.start()
        game = Game(Rules("skunk", three_sixes=True), ["Ada", "Ben"])
        game.play(*[Roll((2, 2)), Sit("Ada"), Stand("Ada"), HeadStart("Ben", 1)] * throws)
        game = Game(Rules(three_sixes=True), ["Ada", "Ben"])
        for _ in range(throws):
            game = game.play(Roll((2,)), Hold()).undo().play(Join("Cy"), Leave("Cy"))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        sys.setprofile(None)
        return next(calls), size

    assert all(long < 5 * short for long, short in zip(cost(400), cost(100), strict=True))
