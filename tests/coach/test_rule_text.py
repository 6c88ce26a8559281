import random

import pytest

from pigtable.coach import Coach
from pigtable.coach.errors import StrategyError
from pigtable.coach.rule import Moment
from pigtable.coach.rule_list import read_rules
from pigtable.coach.rule_parts import AMOUNTS, COMPARISONS, Condition, rule_from_parts
from pigtable.coach.rule_text import RuleError, parse_rule
from pigtable.rules import Rules
from tests.coach.positions import game_of

CLASS = (("Ada", "hold at 20"), ("Ben Li", "hold at 25, or after 4 throws"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("hold at 20", lambda m: m.turn >= 20),
        ("Stop after 4 rolls.", lambda m: m.throws >= 4),
        ("hold at 20, or after 5 throws", lambda m: m.turn >= 20 or m.throws >= 5),
        ("hold at 15 if me > them or at 25", lambda m: (m.turn >= 15 and m.me > m.them) or m.turn >= 25),
        ("hold at 21 + (them − me) ÷ 8", lambda m: m.turn >= 21 + (m.them - m.me) / 8),
        ("roll until turn≥target/4", lambda m: m.turn >= m.target / 4),
        ("roll while turn < 20 or them >= 80", lambda m: m.turn >= 20 and m.them < 80),
        ("hold if my score + turn total is at least their score", lambda m: m.me + m.turn >= m.them),
        (
            "not (throws = 2 or turn - 5 - 5 < 2 x throws)",
            lambda m: m.throws != 2 and m.turn - 10 >= 2 * m.throws,
        ),
        ("hold when me - them > -10 and turn > 9", lambda m: m.me - m.them > -10 and m.turn > 9),
        ("\ufeffＨＯＬＤ\u00a0at  ２０", lambda m: m.turn >= 20),
    ],
)
def test_a_rule_means_what_it_says(text, meaning):
    rule, rng = parse_rule(text), random.Random(text)
    for _ in range(200):
        moment = Moment(rng.randrange(40), rng.randrange(8), rng.randrange(100), rng.randrange(100), 100)
        assert rule.holds(moment) == meaning(moment)
    assert parse_rule(rule.text) == rule


@pytest.mark.parametrize(
    ("text", "pointed_at", "problem"),
    [
        ("hold when trun >= 20", "trun", "Did you mean 'turn'?"),
        ("hold when me + turn", "me + turn", "only a number"),
        ("hold at 20 or 25", "25", "only a number"),
        ("hold when 10 < turn < 20", "10 < turn", "already a comparison"),
        ("hold at (20 + me", "(", "never closed"),
        ("hold at 20)", ")", "never opened"),
        ("hold at 20 me > them", "me", "Put 'and'"),
        ("hold at 100 / them", "them", "Divide only"),
        ("hold at 1 / 0", "0", "Divide only"),
        ("hold at 20.5", "20.5", "whole number"),
        ("hold at 1001", "1001", "0 to 1000"),
        ("hold after 4", "", "after 4 throws"),
        ("hold when turn >=", "", "stops too soon"),
        ("hold when turn > > 2", ">", "A number belongs here"),
        ("roll at 20", "at", "roll until"),
        ("", "", "Say when to hold"),
        ("print(turn)", "print", "cannot use"),
        ("hold at " + "(" * 20 + "1", "(", "at most 10"),
        ("hold at " + "1+" * 100_000, "1", "at most 200"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_pointed_at(text, pointed_at, problem):
    with pytest.raises(RuleError) as caught:
        parse_rule(text)
    error = caught.value
    assert (error.text[error.start : error.end], problem in error.problem) == (pointed_at, True)
    assert str(error).splitlines()[-1] == "  " + " " * error.start + "^" * (len(pointed_at) or 1)


def test_any_jumble_is_a_rule_or_a_mistake():
    words = ["hold", "roll", "when", "until", "at", "after", "not", "and", "or", "turn", "throws", "me"]
    words += ["1000", ">=", *"()07+-*/=,é²"]
    rng, rules = random.Random(0), 0
    for _ in range(5000):
        try:
            rule = parse_rule(" ".join(rng.choices(words, k=rng.randrange(7))))
        except RuleError:
            continue
        assert rule.holds(Moment(8, 2, 0, 0, 100)).dtype == bool
        rules += 1
    assert rules > 5


def test_every_part_builds_a_rule():
    for amount in AMOUNTS:
        for comparison in COMPARISONS:
            assert rule_from_parts([[Condition(amount, comparison, amount)]]).quantities
    rule = rule_from_parts([[["turn", ">=", 15], ["me", ">", "them"]], [], [["throws", ">=", 6]]])
    assert rule.text == "hold when turn >= 15 and me > them or throws >= 6"


@pytest.mark.parametrize(
    "cases", [[], [[["turn", ">=", "1 or me"]]], [[["turn", ">="]]], [[[[], "<", 1]]], [7]]
)
def test_other_parts_are_refused(cases):
    with pytest.raises(StrategyError):
        rule_from_parts(cases)


@pytest.mark.parametrize(
    ("variant", "moves", "holds"),
    [
        ("classic", "", False),
        ("classic", "2, 2", False),
        ("classic", "2, 2, 2", True),
        ("classic", "6, 6, hold, 2, 2, 2", False),
        ("skunk", "2 2, 2 2, 2 2", True),
    ],
)
def test_a_rule_sits_down_as_a_robot(variant, moves, holds):
    game = game_of(Rules(variant), moves)
    text = "hold after 3 throws when me + turn > them"
    assert Coach().decide(game, text, game.state.current or "Ben").hold == holds


@pytest.mark.parametrize(
    "text",
    [
        "Ada: hold at 20\nBen Li: hold at 25, or after 4 throws\n",
        '# Class 4\r\n\r\n  Ada : hold at 20,,\r\n"Ben Li: hold at 25, or after 4 throws"',
        'Ada,hold at 20\nBen Li,"hold at 25, or after 4 throws"',
        "Ada,hold at 20\nBen,Li,hold at 25, or after 4 throws",
        'name,rule\nAda,hold at 20\n"Ben\nLi",hold at 25, or after 4 throws',
        "Ada\thold at 20\nBen Li\thold at 25, or after 4 throws",
        "Class 4;;\nRule;First name;Surname\nhold at 20;Ada;\n;;\nhold at 25, or after 4 throws;Ben;Li",
        'Time,Your name,Your rule\n9:15,Ada,hold at 20\n9:16,Ben Li,"hold at 25, or after 4 throws"',
    ],
)
def test_a_class_list_of_rules_as_people_save_it(text):
    assert read_rules(text) == CLASS


def test_every_mistake_in_a_list_is_named():
    with pytest.raises(
        StrategyError, match=r"(?s)line 1 \('Ada'\).*'hlod'.*line 3 \('Cy'\): There is no rule"
    ):
        read_rules("Ada: hlod at 20\nBen: hold at 20\nCy:")
    with pytest.raises(StrategyError, match="Two strategies are called ada"):
        read_rules("Ada: hold at 20\nada: hold at 21")
