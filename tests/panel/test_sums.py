"""Sums practice: the sum that each child is asked, and how it follows their answers."""

import random

import pytest

from pigtable.coach.throws import random_throw
from pigtable.match import sums
from pigtable.match.commands import AnswerSum, EditPlayer, Play
from pigtable.match.helps import Helps
from pigtable.match.settings import TableSettings
from pigtable.rules import Hold, Roll
from pigtable.store.journal import Store
from tests.match.clients import Client, key
from tests.panel.story import Story
from tests.panel.test_helps import answer, helped


def level(story, name="Ada"):
    return sums.level(story.match.snapshot.helps(name).sums_steps)


@pytest.mark.parametrize(
    ("variant", "throws", "by_level"),
    [
        ("hog", [(6, 6), (5, 5), (4, 5, 6)], [(4, 5), (4, 5), (22, 15), (22, 15)]),
        ("two-dice", [(3, 4), (2, 6)], [(2, 6), (7, 8), (7, 8), (7, 2, 6)]),
        ("classic", [(6,), (6,), (3,)], [None, (12, 3), (12, 3), (12, 3)]),
    ],
)
def test_one_throw_makes_a_different_sum_at_each_level(variant, throws, by_level):
    for at, terms in enumerate(by_level):
        story = helped(variant, sums=True, sums_steps=sums.middle_of(at))
        for faces in throws:
            Client(story.match).do(Play(Roll(faces)))
        assert (story.page.terms if story.page.pad else None) == terms


def test_the_sum_of_the_dice_alone_is_marked_as_such_and_then_the_turn_is_shown():
    story = helped("two-dice", sums=True)
    story.throw(6, 6)
    story.throw(2, 3)
    answer(story, "Is it 5?")
    assert (story.cues[-1].text, story.page.terms, story.page.total) == ("Yes! It makes 5.", (12, 5), 17)


@pytest.mark.parametrize(("knows_up_to", "settles_at"), [(0, {0}), (20, {1, 2}), (1000, {3})])
@pytest.mark.parametrize("seed", range(3))
def test_the_level_settles_near_what_a_child_can_do(knows_up_to, settles_at, seed):
    story, luck, levels = helped("two-dice", {"target": 1000}, sums=True), random.Random(seed), []
    host = Client(story.match)
    while len(levels) < 100 and story.match.snapshot.in_play:
        host.do(Play(Hold() if story.state.turn_total > 50 else Roll(random_throw(story.state.rules, luck))))
        asked = story.match.snapshot.terms
        while (now := story.match.snapshot).sum_asked:
            assert now.terms == asked and sum(asked) <= (sums.LEVELS[level(story)] or 1000)
            guess = luck.choice([each for each in now.sum_choices if each not in now.guesses])
            host.do(AnswerSum(sum(asked) if sum(asked) <= knows_up_to else guess))
            levels.append(level(story))
    assert sorted(levels[-40:])[20] in settles_at


def test_each_child_has_a_level_that_is_kept_and_can_be_set(tmp_path):
    with Store(tmp_path) as store:
        story = Story.playing("two-dice", store=store, settings=TableSettings(sum_first=True))
        for _ in range(3):
            story.throw(2, 2)
            answer(story, f"Is it {story.state.turn_total}?")
    with Store(tmp_path) as store:
        story = Story.playing(store=store)
        assert (level(story), level(story, "Ben")) == (1, 0)
        story.menu("Players", "Help for a player", "Ben", "Level of sums", "Up to 50")
        assert level(story, "Ben") == 2


def test_skunk_asks_a_sum_that_the_youngest_who_stands_can_do():
    story = helped("skunk", sums=True, sums_steps=sums.MOST_STEPS)
    Client(story.match).do(EditPlayer(key(story.match, "Ben"), preferences={"sums": True}))
    story.throw(6, 6)
    story.throw(2, 3)
    assert story.page.terms == (2, 3)
    answer(story, "Show me")
    assert level(story) == 3


def test_no_sum_stands_between_a_child_and_a_win():
    story = Story.playing(rules={"target": 10}, settings=TableSettings(sum_first=True))
    story.throw(6)
    story.throw(5)
    assert (story.page.pad, story.page.hold_to_win, story.view.buttons.hold) == (None, True, "Win!")


def test_helps_from_before_levels_or_with_a_language_that_has_gone_still_open():
    assert Helps.among({"sums": True, "head_start": 5, "language": "xx", "sums_steps": 99}) == Helps(5, True)
