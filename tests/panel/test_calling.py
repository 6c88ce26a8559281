"""A table that only calls the dice, for a board game or for a player who cannot see them."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from pigtable.errors import PigtableError
from pigtable.match.calls import AnswerCall, CallDice, EnterCall
from pigtable.match.commands import Access, ChangeSetting, Command, Play, Sender, Undo
from pigtable.match.settings import TableSettings
from pigtable.messages.language import _, set_language
from pigtable.panel.call_board import CallBoard
from pigtable.panel.inputs import Action, Pick, TypedFace
from pigtable.panel.view import Scoreboard
from pigtable.rules import Hold, Origin, Roll, Rules
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from pigtable.vision.tracking.events import SpoiltThrow
from pigtable.voice.announcer import Announcer
from pigtable.web.views.calls import calls
from tests.match.clients import READ, Client, cocked, possible, throw
from tests.panel.story import DARK, NO_CAMERA, Story
from tests.screen.proofreading import faults, laid_out
from tests.screen.samples import SIZES
from tests.voice.ears import Ear, SpokenStory


def calling(kind=SpokenStory, **options):
    story = kind(**options)
    story.choose(_("Just call the dice"))
    return story


def sees(story, event):
    story.send(event, READ)
    story.wait(1)


def spoilt(*values, **details):
    seen = throw(*values)
    return SpoiltThrow(t=0, dice=seen.dice, image=seen.image, **details)


def on_show(story):
    return [(each.faces, each.total) for each in (story.page.latest, *story.page.earlier) if each]


def counted(story):
    return sorted(story.store.face_counts().get(Origin.CAMERA, Counter()).elements())


def test_each_throw_is_shown_and_said_with_its_sum_though_the_voice_is_off():
    story = calling(settings=TableSettings(voice="off"))
    assert story.heard().startswith("Throw the dice! Press Hold for: Say it again")
    assert story.after(story.throw, 5, 3) == "Rolled 3 and 5. That makes 8."
    assert story.after(story.throw, 6) == "It's a 6."
    assert story.after(story.throw, 1, 2, 2) == "3 dice. Rolled 1, 2 and 2. That makes 5."
    assert on_show(story) == [((1, 2, 2), "5"), ((6,), "6"), ((3, 5), "8")]


def test_the_same_two_dice_again_at_once_are_two_calls():
    story = calling()
    story.land(4, 4)
    assert story.after(story.land, 4, 4) == "Rolled 4 and 4. That makes 8."
    assert on_show(story) == [((4, 4), "8")] * 2
    assert story.records == [{"event": "roll", "t": 0, "values": [4, 4]}] * 2


def test_hold_repeats_the_last_call_however_often_and_never_as_a_new_throw():
    story = calling()
    story.throw(3, 5)
    for _press in range(2):
        assert story.after(story.press_hold) == "The last throw was 3 and 5. That makes 8."
    assert counted(story) == [3, 5]


def test_a_muted_table_offers_its_voice_with_one_press():
    story = calling(settings=TableSettings(sound=False))
    assert story.after(story.throw, 2) == ""
    story.press_hold()
    assert story.after(story.throw, 3) == "It's a 3."


def test_a_voice_turned_off_by_a_flag_or_while_calling_stays_off_until_hold_is_pressed():
    by_flag, by_menu = calling(overrides={"voice": "off"}), calling()
    Client(by_menu.match).do(ChangeSetting("voice", "off"))
    for story in by_flag, by_menu:
        assert (story.after(story.throw, 2), story.view.buttons.hold) == ("", "Voice on")
        story.press_hold()
        assert story.after(story.throw, 3) == "It's a 3."


@pytest.mark.parametrize("count", ["2", "Any number"])
def test_the_calling_outlasts_a_restart_and_so_does_the_game_that_waits(tmp_path, count):
    with Store(tmp_path) as store:
        story = Story.playing(store=store)
        story.throw(4)
        story.menu("Just call the dice")
        story.menu("How many dice?", count)
    with Store(tmp_path) as store:
        story = Story(store)
        assert (type(story.page), story.dice_expected) == (CallBoard, 2 if count == "2" else None)
        story.menu("Stop calling")
    with Store(tmp_path) as store:
        assert Story(store).state.turn_total == 4


def test_a_game_that_ended_the_calling_is_what_a_restart_finds():
    story = calling(Story)
    story.panel.start(Rules(), ("Ada", "Ben"))
    assert Story(story.store).current == "Ada"


def test_a_wrong_call_is_taken_back_and_a_stray_press_is_undone_by_the_next():
    story = calling()
    story.throw(3, 5)
    assert story.after(story.press_next) == "Taken back: 3 and 5. Press Next for: Put it back."
    assert (story.page.latest.taken_back, counted(story)) == (True, [])
    story.press_next()
    assert counted(story) == [3, 5]
    story.send(Action.UNDO)
    story.throw(1, 1)
    assert (on_show(story), counted(story)) == ([((1, 1), "2")], [1, 1])
    assert story.events == ["roll", "undo", "roll", "undo", "roll"]


@pytest.mark.parametrize("doubtful", [possible(2, 6), cocked(2, 6)])
def test_a_doubt_is_shown_and_said_as_one_and_takes_one_press_either_way(doubtful):
    story = calling()
    story.throw(1, 1)
    assert story.after(sees, story, doubtful).startswith("Not sure. It looks like 2 and 6.")
    assert (story.page.latest.total, counted(story)) == ("8?", [1, 1])
    assert story.after(story.press_next) == "That one does not count."
    assert on_show(story) == [((1, 1), "2")]
    sees(story, doubtful)
    assert story.after(story.press_hold) == "Rolled 2 and 6. That makes 8."
    assert counted(story) == [1, 1, 2, 6]
    assert story.events == ["roll", "unsure", "unsure", "roll"]


def test_a_hold_meant_for_the_last_call_does_not_answer_a_doubt_that_has_just_come():
    story = calling()
    story.send(possible(4))
    story.press_hold()
    assert (story.page.latest.doubtful, counted(story)) == (True, [])


def test_a_doubt_that_nobody_answers_holds_up_nothing_and_is_never_asked_again():
    story = calling()
    sees(story, cocked(3))
    story.throw(5)
    assert (on_show(story), counted(story)) == ([((5,), "5"), ((3,), "3?")], [5])
    story.send(Action.UNDO)
    sees(story, possible(2))
    story.press_next()
    assert (on_show(story), story.view.buttons.hold) == ([((3,), "3?")], "Say it again")


@pytest.mark.parametrize(("press", "totals"), [("press_hold", ["7"]), ("press_next", ["4", "3"])])
def test_a_die_that_comes_late_joins_the_last_throw_or_stands_alone(press, totals):
    story = calling()
    story.throw(3)
    sees(story, spoilt(4, late=True))
    getattr(story, press)()
    assert ([total for _faces, total in on_show(story)], counted(story)) == (totals, [3, 4])


def test_with_a_number_of_dice_a_throw_that_lacks_one_cannot_stand():
    story = calling()
    story.menu("How many dice?", "2")
    assert story.dice_expected == 2
    assert story.after(sees, story, spoilt(4, expected=2)).startswith("1 die was seen, not 2. Please throw")
    story.press_hold()
    story.press_next()
    assert (on_show(story), counted(story)) == ([], [])


def test_a_throw_made_while_the_menu_is_open_is_still_called():
    story = calling()
    assert "Stop calling" in story.after(story.press_long)
    assert story.after(story.throw, 2, 3) == "Rolled 2 and 3. That makes 5."


def test_with_no_camera_it_says_so_and_takes_entered_rolls_apart_from_seen_ones():
    story = calling(camera=NO_CAMERA)
    assert "No camera is watching" in story.heard()
    story.press_next()
    story.choose("4", "2", "That's all")
    story.send(TypedFace(6))
    story.wait(1)
    story.choose("That's all")
    assert on_show(story) == [((6,), "6"), ((2, 4), "6")]
    assert story.store.face_counts() == {Origin.ENTERED: {2: 1, 4: 1, 6: 1}}


def test_someone_who_cannot_see_is_told_when_the_camera_cannot_either():
    story = calling()
    assert story.after(story.send, DARK) == "It is too dark to see the dice."
    assert story.after(story.send, READ).startswith("Throw the dice!")


def test_a_table_that_starts_by_calling_does_not_say_that_a_slow_camera_is_missing():
    story, ear = Story(camera=NO_CAMERA), Ear()
    announcer = Announcer(story.match, [ear])
    Client(story.match).do(CallDice())
    announcer.step(story.view, [], 0)
    assert ear.sentences() == ["Just call the dice.", "Waiting for the camera…"]


def test_faces_are_stored_and_simulated_ones_are_kept_apart(tmp_path):
    for simulated, face in (False, 2), (True, 5), (False, 2):
        with Store(tmp_path) as store:
            story = calling(Story, store=store, simulated=simulated)
            story.throw(face)
            story.menu("Stop calling")
    with Archive(tmp_path) as archive:
        assert archive.face_counts() == {Origin.CAMERA: {2: 2}, Origin.SIMULATED: {5: 1}}
    with Store(tmp_path) as store:
        store.forget_all()
        assert store.face_counts() == {}


def test_a_change_to_the_simulated_camera_goes_on_calling_and_counts_apart():
    story = calling()
    story.throw(2)
    story.match.set_simulated(True)
    story.throw(5)
    assert story.store.face_counts() == {Origin.CAMERA: {2: 1}, Origin.SIMULATED: {5: 1}}


@pytest.mark.parametrize("variant", ["classic", "pigs"])
def test_a_game_waits_untouched_and_two_buttons_bring_it_back(variant):
    story = Story.playing(variant, ("Ada", "Ben"))
    Client(story.match).do(Play(Roll([4] if variant == "classic" else ["side", "side"])))
    before = story.game.moves
    story.menu("Just call the dice")
    story.throw(1, 1)
    assert (type(story.page), story.dice_expected, story.match.snapshot.uses_dice) == (CallBoard, None, True)
    with pytest.raises(PigtableError):
        Client(story.match).do(Play(Hold()))
    story.menu("Stop calling")
    assert (type(story.page), story.game.moves, story.match.snapshot.paused) == (Scoreboard, before, False)


def test_a_game_begun_from_afar_ends_the_calling_and_undo_reaches_the_one_that_waited():
    story = Story.playing()
    story.throw(4)
    story.menu("Just call the dice")
    story.panel.start(Rules("hog"), ("Cy", "Di"))
    assert story.match.snapshot.calling is None
    story.send(Action.UNDO)
    assert (story.current, story.state.turn_total) == ("Ada", 4)


def test_phones_see_the_calls_and_cannot_change_them():
    story = calling()
    story.throw(2, 5)
    now = story.match.snapshot
    assert [(each["faces"], each["total"]) for each in calls(now)["throws"]] == [((2, 5), "7")]
    for request in CallDice(2), AnswerCall(1, False), EnterCall((1,)), Undo():
        with pytest.raises(PigtableError):
            story.match.send(Command(Sender("phone", Access.PLAYER), now.revision, request))


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_thrown_and_pressed_the_faces_counted_are_those_of_the_lines_printed(seed):
    luck, story = random.Random(seed), calling(Story)
    kinds = (throw, throw, possible, cocked, lambda *faces: spoilt(*faces, late=True))
    for _step in range(150):
        faces = luck.choices(range(1, 7), k=luck.randint(1, 3))
        story.send(luck.choice([luck.choice(kinds)(*faces), Action.HOLD, Action.NEXT, Action.UNDO]))
        story.wait(luck.choice((0.1, 1)))
    standing = []
    for record in story.records:
        if record["event"] != "unsure":
            standing.append(record["values"]) if record["event"] == "roll" else standing.pop()
    assert counted(story) == sorted(face for faces in standing for face in faces) != []


def views():
    """Each state of the page, by name."""
    story = calling(Story)
    yield "empty", story.view
    for faces in (6,), (1, 2, 3, 4, 5, 6, 6), (6,) * 10, (2, 4, 6), (3, 5):
        story.throw(*faces)
        yield f"{len(faces)}-dice", story.view
    for name, event in ("nudge", possible(1, 6)), ("cocked", cocked(*[5] * 6)), ("lost", spoilt()):
        sees(story, event)
        yield name, story.view
    story.throw(4, 4, tumbled=False)
    yield "cup", story.view
    sees(story, spoilt(2, late=True))
    yield "late", story.view
    story.send(Action.HOLD, Action.UNDO)
    yield "taken-back", story.view
    story.send(NO_CAMERA)
    yield "no-camera", story.view
    story.press_long()
    yield "menu", story.view
    story.send(Pick(3))
    yield "how-many", story.view
    yield "voice-off", calling(Story, overrides={"voice": "off"}).view


@pytest.mark.parametrize("code", ["en", "de", "es", "fr"])
def test_every_state_of_the_page_fits(code):
    set_language(code)
    for name, view in views():
        for size in SIZES[:3] if code == "en" else SIZES[:1]:
            for large in False, True:
                assert faults(laid_out(replace(view, large_print=large), size)) == [], (name, size, large)
