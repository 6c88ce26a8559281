"""Seeded abuse: whatever is pressed, the table stays up and two buttons lead back to the game."""

import random

import pytest

from pigtable.coach import Coach
from pigtable.coach.throws import random_throw
from pigtable.hardware.panel import Button
from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Action, Pick, TypedFace, TypedText
from pigtable.panel.view import (
    Menu,
    Scoreboard,
)
from pigtable.rules import VARIANTS, Rules
from tests.match.clients import READ, ROLLING, cocked, possible, throw, unread
from tests.panel.story import DARK, NO_CAMERA, READY, Down, Story, Up


class QuickCoach(Coach):
    """Leaves the long sums undone, as a started coach does at first. They are tested elsewhere."""

    def advice(self, *_):
        return None

    review = lab = advice

    def decide(self, game, strategy, player=None):
        return super().decide(game, "cautious", player)


def anything(luck):
    dice = tuple(luck.randint(1, 6) for _ in range(luck.choice([1, 1, 2, 2, 2, 3, 11])))
    kinds = [
        (30, luck.choice([Down, Up])(luck.choice(list(Button)))),
        (30, luck.choice([Action.HOLD, Action.NEXT])),
        (8, luck.choice(list(Action))),
        (14, Pick(luck.randint(-1, 12))),
        (12, throw(*dice, tumbled=luck.random() < 0.8)),
        (2, cocked(*dice[: luck.randint(0, 3)])),
        (2, possible(*dice)),
        (3, unread(*dice)),
        (5, TypedFace(luck.choice([0, 2, 3, 7, 9, "dot", "touching"]))),
        (
            3,
            TypedText(luck.choice(["Ada\n", "12\n", "Pig\n", "shy bot\n", "é\0", " ", "9" * 99, "\n"])),
        ),
        (4, luck.choice([NO_CAMERA, DARK, READY, READ, ROLLING, ROLLING])),
    ]
    return luck.choices([event for _, event in kinds], [weight for weight, _ in kinds])[0]


def reach_main_menu(story):
    """A long Next, again and again, must be enough."""
    story.send(Up(Button.HOLD), Up(Button.NEXT))
    story.wait(2)
    for _ in range(60):
        if isinstance(story.page, Menu) and "Shut down" in story.labels:
            return
        assert story.view.buttons.long_next
        story.press_long()
    pytest.fail(f"Stuck on {story.page}")


def abuse(variant, seed, steps):
    luck = random.Random(f"{variant} {seed}")
    switches = TableSettings(*(luck.random() < 0.5 for _ in range(6)))
    story = Story(coach=QuickCoach(), settings=switches)
    if seed:
        story.panel.start(
            Rules(variant, 15 * Rules(variant).scale), ["Ada", "Shy Bot", "Cy"][: luck.randint(2, 3)]
        )
    for step in range(steps):
        story.send(anything(luck))
        story.wait(luck.choice([0.001, 0.05, 0.3, 0.7, 2]), step=2)
        buttons, page = story.view.buttons, story.page
        assert buttons.hold or buttons.next or buttons.long_next
        assert not isinstance(page, Menu) or 0 <= page.selected < len(page.items)
        if step % 100 == 99:
            reach_main_menu(story)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("variant", VARIANTS)
def test_no_input_crashes_or_traps_the_table(variant, seed):
    abuse(variant, seed, steps=400)


@pytest.mark.parametrize("variant", ["classic", "hog", "skunk", "pigs"])
def test_every_press_shows_on_the_screen(variant):
    luck = random.Random(variant)
    story = Story(coach=QuickCoach(), settings=TableSettings(wait_after_bust=True))
    story.panel.start(
        Rules(variant, 15 * Rules(variant).scale), ["Ada", "Shy Bot", "Cy"], roll_off=variant != "skunk"
    )
    for _ in range(500):
        story.send(anything(luck))
        story.wait(luck.choice([0.05, 0.7, 4]), step=4)
        before, press = story.view, luck.choice([Action.HOLD, Action.NEXT])
        story.cues.clear()
        story.asked.clear()
        story.send(press)
        assert story.view != before or story.cues or story.asked or "Too quick" in repr(before), (
            press,
            before.page,
        )


def burst(story, luck):
    """A child drums on both buttons, whose contacts bounce."""
    for _ in range(luck.randint(2, 12)):
        buttons = luck.sample(list(Button), luck.randint(1, 2))
        for edge, other in ((Down, Up), (Up, Down)):
            for button in buttons:
                for bounce in [edge, *[other, edge] * luck.randint(0, 2)]:
                    story.send(bounce(button))
                    story.wait(0.003)
            story.wait(luck.uniform(0.04, 0.1))
    story.wait(2)


@pytest.mark.parametrize("variant", ["classic", "two-dice", "big-pig", "gentle", "hog", "hog-once"])
def test_mashing_never_skips_a_player_or_loses_points(variant):
    luck = random.Random(variant)
    story = Story.playing(variant, ("Ada", "Ben", "Cy"), rules={"target": 1000})
    for _ in range(60):
        story.throw(*random_throw(story.state.rules, luck))
        before = story.state
        burst(story, luck)
        after, banked = story.state, before.scores[before.current] + before.turn_total
        if after != before:
            assert after.scores == before.scores | {before.current: banked}
            assert before.turn and after.seat == (before.seat + 1) % 3
    assert "next" not in story.events
    story.throw(*random_throw(story.state.rules, luck))
    assert isinstance(story.page, Scoreboard)
