"""Seeded abuse: whatever is pressed, the table stays up and two buttons lead back to the game."""

import random

import pytest

from pigtable.coach import Coach
from pigtable.coach.throws import random_throw
from pigtable.rules import VARIANTS, Rules
from pigtable.table import inputs
from pigtable.table.inputs import Action, Button, ButtonDown, ButtonUp, CameraChanged
from pigtable.table.outputs import ShutDown, StartSetup
from pigtable.table.preferences import Preferences
from pigtable.table.view import CameraState, Menu, Scoreboard
from tests.table.story import Story

REASONS = ("Too quick", "already", "Throw first", "the dice", "itself", "Nothing to bank", "Press Next")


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
        (30, luck.choice([ButtonDown, ButtonUp])(luck.choice(list(Button)))),
        (30, luck.choice([Action.HOLD, Action.NEXT])),
        (8, luck.choice(list(Action))),
        (14, inputs.Pick(luck.randint(-1, 12))),
        (12, inputs.Throw(dice, "picture")),
        (2, inputs.UnsureThrow("a die is blurred", "picture", dice[: luck.randint(0, 3)])),
        (2, inputs.MaybeThrow(dice)),
        (5, inputs.TypedFace(luck.choice([0, 2, 3, 7, 9, "dot", "touching"]))),
        (
            3,
            inputs.TypedText(
                luck.choice(["Ada\n", "12\n", "Pig\n", "shy bot\n", "é\0", " ", "9" * 99, "\n"])
            ),
        ),
        (4, CameraChanged(luck.choice(list(CameraState)), in_flight=luck.random() < 0.3)),
    ]
    return luck.choices([event for _, event in kinds], [weight for weight, _ in kinds])[0]


def reach_main_menu(story):
    """A long Next, again and again, must be enough."""
    story.send(ButtonUp(Button.HOLD), ButtonUp(Button.NEXT))
    story.wait(2)
    for _ in range(60):
        if isinstance(story.page, Menu) and "Shut down" in story.labels:
            return
        assert story.view.buttons.long_next
        story.press_long()
    pytest.fail(f"Stuck on {story.page}")


def abuse(variant, seed, steps):
    luck = random.Random(f"{variant} {seed}")
    switches = Preferences(*(luck.random() < 0.5 for _ in range(6)))
    story = Story(coach=QuickCoach(), preferences=switches)
    if seed:
        story.table.start(Rules(variant, 15), ["Ada", "Shy Bot", "Cy"][: luck.randint(2, 3)])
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
    story = Story(coach=QuickCoach(), preferences=Preferences(wait_after_bust=True))
    story.table.start(Rules(variant, 15), ["Ada", "Shy Bot", "Cy"], roll_off=variant != "skunk")
    for _ in range(500):
        story.send(anything(luck))
        story.wait(luck.choice([0.05, 0.7, 4]), step=4)
        before, press = story.view, luck.choice([Action.HOLD, Action.NEXT])
        story.send(press)
        words = " ".join([*before.warnings, getattr(before.page, "note", "")])
        already_told = any(reason in words for reason in REASONS)
        assert story.view != before or story.sent(ShutDown | StartSetup) or already_told, (press, before.page)
        story.outputs.clear()


def burst(story, luck):
    """A child drums on both buttons, whose contacts bounce."""
    for _ in range(luck.randint(2, 12)):
        buttons = luck.sample(list(Button), luck.randint(1, 2))
        for edge, other in ((ButtonDown, ButtonUp), (ButtonUp, ButtonDown)):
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
