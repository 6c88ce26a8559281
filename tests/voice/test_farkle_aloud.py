"""What the table says in a game of Farkle."""

from pigtable.rules import Rules
from tests.voice.ears import SpokenStory

ONE_AND_FIVE = (1, 2, 3, 3, 5, 6)


def test_it_says_what_scores_and_what_keeping_fewer_gives():
    story = SpokenStory.begun(Rules("farkle"))
    assert story.heard().endswith("Ada's turn. 500 to open.")
    assert story.after(story.throw, *ONE_AND_FIVE) == (
        "6 dice. A 1 and a 5: 150 points. You need 350 more before you can hold. "
        "That leaves 4 dice to throw. Or keep a 1, worth 100, and throw 5 dice."
    )
    assert story.after(story.throw, 2, 3, 4, 4, 4) == (
        "5 dice. Three 4s: 400 points. That makes 500. That leaves 2 dice to throw."
    )
    assert story.after(story.throw, 5, 5).startswith(
        "Rolled 5 and 5. Hot dice! Two 5s: 100 points. That makes 600. You may throw all 6 again. Or keep"
    )
    assert story.after(story.throw, 2, 2, 3, 4, 6, 6).startswith("6 dice. Farkle! Ada loses 600. Ben")


def test_someone_who_cannot_see_hears_every_die():
    story = SpokenStory.begun(Rules("farkle"), read_aloud=True)
    assert story.after(story.throw, *ONE_AND_FIVE).startswith("6 dice. 1, 2, 3, 3, 5 and 6. A 1 and a 5:")


def test_it_asks_about_a_wrong_number_of_dice():
    story = SpokenStory.begun(Rules("farkle"))
    story.throw(*ONE_AND_FIVE)
    assert "Keep only dice that score, and throw 4 or 5 dice." in story.after(story.throw, 2, 3)


def test_it_calls_the_last_round():
    story = SpokenStory.begun(Rules("farkle", 1000, opening=0))
    story.throw(1, 2, 3, 4, 5, 6)
    assert "Last round! Ben's turn. Last turn to beat 1500." in story.after(story.press_hold)


def test_a_robot_says_once_what_it_keeps():
    story = SpokenStory.begun(Rules("farkle"), ("Wise Bot", "Ben"), robots_throw=False)
    heard = story.after(story.throw, *ONE_AND_FIVE) + story.after(story.wait, 3)
    assert heard == "6 dice. A 1 and a 5: 150 points. Wise Bot keeps a 1. Throw 5 dice for Wise Bot."
