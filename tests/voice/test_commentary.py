import random
import re

import pytest

from pigtable.coach.throws import random_throw
from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.match.commands import ChangeSetting, EditPlayer
from pigtable.messages import speech
from pigtable.panel.inputs import Action, Pick, TypedFace
from pigtable.rules import VARIANTS, Rules
from tests.match.clients import Client, cocked, key, possible, unread
from tests.voice.ears import SpokenStory


def test_a_short_game_is_told_from_first_turn_to_winner():
    story = SpokenStory.begun(Rules(target=20))
    assert story.heard().endswith("Pig to 20. Ada's turn.")
    assert story.after(story.turn, 5, 3) == (
        "It's a 5. It's a 3. That makes 8. Ada banks 8. Ada takes the lead! Ben's turn."
    )
    assert story.after(story.turn, 6, 2).endswith("Ben banks 8. Ada and Ben are level. Ada's turn.")
    assert story.after(story.turn, 2).endswith("Ada banks 2. Ada has 10. Ada takes the lead! Ben's turn.")
    story.throw(4)
    assert story.after(story.throw, 1) == "It's a 1. Oh no! Ben loses 4. Ada's turn."
    story.throw(6)
    assert story.after(story.throw, 5) == "It's a 5. That makes 11. Hold to win!"
    assert story.after(story.press_hold) == (
        "Ada banks 11. Ada wins! Ada has 21. Ben has 8. Ada wins a badge: First win! "
        "An award for Ada: Super turn. An award for Ben: Mighty throw."
    )


def test_chatty_adds_the_choice_and_how_far_there_is_to_go():
    story = SpokenStory.begun(voice="chatty")
    assert story.after(story.throw, 5) == "It's a 5. Roll again, or hold?"
    story.press_hold()
    assert story.after(story.throw, 1).endswith("Ada's turn. Ada has 5. 95 points to go.")


@pytest.mark.parametrize("settings", [{"voice": "off"}, {"sound": False, "read_aloud": True}])
def test_off_or_muted_it_says_nothing(settings):
    story = SpokenStory.begun(**settings)
    story.turn(5)
    story.send(possible(3))
    assert story.heard() == ""


def test_muting_cuts_the_voice_short():
    story = SpokenStory.begun()
    story.send(Action.MUTE)
    last = story.ear.announcements[-1]
    assert (last.lines, last.interrupts, last.starts_afresh) == ((), True, True)


def test_every_question_is_put_with_its_answers():
    story = SpokenStory.begun()
    assert story.after(story.send, possible(3)) == (
        "Was that a throw? It's a 3. Or was it only a nudge? "
        "Press Hold for: Yes, score it. Press Next for: No, a nudge."
    )
    story.wait(1)
    story.press_hold()
    assert "Give up 3 points?" in story.after(story.press_next)
    for _ in range(2):
        assert "Please throw again. A die is not lying flat." in story.after(story.send, cocked(2))


def test_refusals_and_warnings_are_said_once_each_time():
    story = SpokenStory.begun()
    refusal = story.after(story.press_hold)
    assert refusal and story.after(story.press_hold) == refusal == story.view.notice
    story.panel.show_faults([CameraError(CameraFault.UNPLUGGED, "")])
    assert story.after(story.wait, 1) == "The camera is disconnected."
    assert story.after(story.wait, 10) == ""


def test_an_undo_says_how_the_game_stands_and_outdates_all_before():
    story = SpokenStory.begun()
    story.turn(5, 4)
    assert story.after(story.send, Action.UNDO) == (
        "Took back Ada's hold. Ada has 0. Ben has 0. Ada's turn. This turn has made 9."
    )
    assert story.ear.announcements[-1].starts_afresh


def test_a_sum_is_asked_and_not_given_away():
    story = SpokenStory.begun(sum_first=True)
    story.throw(6)
    assert story.after(story.throw, 5) == "It's a 5. What is 6 + 5?"
    while (offered := story.after(story.press_next)) != "Is it 11?":
        assert re.fullmatch(r"Is it \d+\?", offered)
    assert story.after(story.press_hold) == "Yes! It makes 11."


def test_pips_are_counted_for_the_player_who_wants_it():
    story = SpokenStory.begun(Rules("two-dice"))
    Client(story.match).do(EditPlayer(key(story.match, "Ada"), preferences={"count_pips": True}))
    assert story.after(story.throw, 4, 2) == "1, 2! 1, 2, 3, 4! Rolled 2 and 4. That makes 6."
    story.press_hold()
    assert story.after(story.throw, 4, 2) == "Rolled 2 and 4. That makes 6."


def test_the_wait_after_a_bust_holds_back_the_next_name():
    story = SpokenStory.begun(wait_after_bust=True)
    assert story.after(story.throw, 1).endswith("Press Next to carry on.")
    assert story.after(story.press_next) == "Ben's turn."


def test_people_are_asked_to_throw_for_a_robot():
    story = SpokenStory.begun(players=("Calm Bot", "Ada"), robots_throw=False)
    assert story.heard().endswith("Throw for Calm Bot.")
    assert story.after(story.throw, 3) == "It's a 3. Throw for Calm Bot."


def test_a_robot_lets_the_voice_finish_but_not_for_ever():
    story = SpokenStory.begun(players=("Calm Bot", "Ada"))
    story.match.tick(story.now + 2, talking=True)
    assert story.game.move_count == 0
    story.match.tick(story.now + 5, talking=True)
    assert story.game.move_count == 1


def test_skunk_has_rounds_and_a_leader():
    story = SpokenStory.begun(Rules("skunk"))
    assert story.heard().endswith("Round S. Everyone stand up!")
    story.throw(3, 4)
    assert story.after(story.send, Pick(0)) == "Ada sits with 7."
    assert story.after(story.throw, 1, 3).endswith("Ada leads with 7. Round K. Everyone stand up!")


def test_the_rules_are_read_when_opened_and_menus_only_on_request():
    story = SpokenStory.begun()
    assert story.after(story.press_long) == ""
    rules = story.after(story.choose, "How to play")
    assert all(row.label in rules for row in story.page.rows)
    story.press_hold()
    assert story.after(story.send, Action.READ_ALOUD).startswith("Menu. How to play. Press Hold for: Choose.")


def test_a_win_is_followed_by_its_badges_and_awards():
    story = SpokenStory.begun(Rules(target=10))
    assert story.after(story.turn, 6, 6).endswith(
        "Ada wins a badge: First win! An award for Ada: Super turn. An award for Ben: Good sport."
    )


def test_the_warning_before_a_pass_is_read_answer_by_answer():
    story = SpokenStory.begun()
    story.throw(5)
    assert story.after(story.press_next) == "Give up 5 points? If Ada passes, they are lost. No, bank 5."
    assert story.after(story.press_next) == "No, play on."


def test_each_player_hears_their_turn_in_their_own_language():
    story = SpokenStory.begun(players=("Ada", "Cat"), sum_first=True)
    story.menu("Players", "Help for a player", "Cat", "Voice's language", "Español")
    for _ in range(3):
        story.press_long()

    def last_said():
        return [(line.language, line.text) for line in story.ear.announcements[-1].lines]

    story.turn(4)
    assert (last_said()[0], last_said()[-1]) == (("en", "Ada banks 4."), ("es", "Le toca a Gato"))
    story.throw(2)
    story.throw(3)
    assert [code for code, _ in last_said()] == ["es", "es"] and "2 + 3" in last_said()[-1][1]
    assert story.page.headline == "Cat's turn"
    story.press_hold()
    assert (last_said()[0][0], last_said()[-1]) == ("es", ("en", "Ada's turn"))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *((name, "Pig") for name in ("李明", "Ελένη", "Даша", "محمد", "Ben 李")),
        *((name, name) for name in ("Łukasz", "Zoë", "A. (B)")),
        ("Nguyễn", "Nguyen"),
        ("Kaʻiulani", "Kaiulani"),
    ],
)
def test_a_name_that_the_voice_would_spell_out_is_simplified_or_gives_way_to_the_animal(name, said):
    story = SpokenStory.begun(players=(name, "Ben"))
    assert story.heard().endswith(f"{said}'s turn.")
    assert story.page.headline == f"{name}'s turn"


def test_changing_the_level_is_answered():
    story = SpokenStory.begun(voice="off")
    Client(story.match).do(ChangeSetting("voice", "short"))
    assert story.after(story.wait, 1) == "Let's play Pig!"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_of_every_game_is_spoken_and_its_first_words_were_ready(variant):
    story, luck = SpokenStory.begun(Rules(variant), roll_off=Rules(variant).offers_roll_off), random.Random(4)
    for _ in range(60):
        if story.state.over:
            break
        ready, moves, state = story.ear.expected, story.game.move_count, story.state
        story.heard()
        if state.turn_total > max(15, state.least_to_hold) and state.current:
            story.press_hold()
        elif state.roll_off:
            story.throw(luck.randint(1, 6))
        elif story.match.snapshot.uses_dice:
            story.throw(*random_throw(state.rules, luck, luck.choice(state.dice)))
        else:
            story.send(*map(TypedFace, random_throw(state.rules, luck)))
        story.wait(1)
        assert story.game.move_count == moves + 1 and story.heard()
        assert story.ear.announcements[-1].lines[0].text in ready


def test_the_fixed_phrases_are_few_and_distinct():
    assert len(set(speech.fixed_phrases())) == len(speech.fixed_phrases()) < 200


def test_a_guess_at_toy_pigs_is_spoken_with_what_the_buttons_do():
    story = SpokenStory.begun(Rules("pigs"))
    story.heard()
    guess = story.after(story.toss, "side", "trotter")
    assert guess.startswith("Is this right? Rolled side and trotter.")
    assert guess.endswith("Press Hold for: Yes, score it. Press Next for: No, change it.")
    assert story.after(story.press_hold).endswith("That makes 5.")


def test_an_unread_die_is_asked_about_aloud_and_its_learning_is_told():
    story = SpokenStory.begun(Rules())
    story.heard()
    assert story.after(story.send, unread(3)) == "What does the die show?"
    story.send(TypedFace(2))
    story.match.face_learned(2)
    assert story.after(story.wait, 1).endswith("The camera has learned a new face: 2.")
