"""Undo, corrections, and coming back to a game."""

from pigtable.hardware.panel import Button
from pigtable.match.settings import TableSettings
from pigtable.panel.inputs import Action
from pigtable.panel.view import (
    RollOffBoard,
    Scoreboard,
)
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from tests.panel.story import Story


def test_undo_reaches_across_turns_and_a_win():
    story = Story.playing(rules={"target": 10})
    story.turn(4)
    story.turn(6, 6)
    story.press_long()
    assert story.page.items[0].detail == "Take back Ben's hold"
    story.mash(Button.HOLD)
    assert (story.page.headline, story.page.total) == ("Ben's turn", 12)
    story.send(*[Action.UNDO] * 3)
    assert (story.current, story.page.total, story.events.count("undo")) == ("Ada", 4, 4)


def test_undo_with_nothing_to_undo_says_so():
    for story in (Story(), Story.playing()):
        story.send(Action.UNDO)
        assert "There is nothing to undo." in (*story.view.warnings, getattr(story.page, "note", ""))


def test_correcting_a_roll_shows_its_picture():
    story = Story.playing()
    story.turn(3, 4)
    story.throw(2)
    story.menu("Correct a roll")
    story.press_next()
    assert story.page.picture == "picture 2"
    story.press_hold()
    story.choose("6")
    assert (story.scores["Ada"], story.page.terms) == (9, (2,))


def misread_bust():
    story = Story.playing()
    for value in (5, 1):
        story.throw(value)
    story.turn(6)
    story.menu("Correct a roll", "Ada", "4")
    return story


def test_a_correction_that_moves_later_throws_shows_the_outcome_first():
    story = misread_bust()
    assert story.scores == {"Ada": 0, "Ben": 6}
    assert story.page.lines[:2] == ("Ada: 15, not 0", "Ben: 0, not 6")
    story.press_next()
    assert (story.scores, story.events[-1]) == ({"Ada": 15, "Ben": 0}, "correct")


def test_a_declined_correction_changes_nothing():
    story = misread_bust()
    story.press_hold()
    assert isinstance(story.page, Scoreboard) and story.scores == {"Ada": 0, "Ben": 6}


def test_each_move_is_on_disk_by_the_time_it_is_shown(tmp_path):
    with Store(tmp_path) as store:
        story = Story.playing(store=store)
        for act in (lambda: story.throw(5), story.press_hold, lambda: story.send(Action.UNDO)):
            act()
            with Archive(tmp_path) as archive:
                (saved,) = archive.games()
            assert saved.game.moves == story.game.moves


def test_a_restart_resumes_mid_turn_with_the_same_animals_and_settings(tmp_path):
    with Store(tmp_path) as store:
        story = Story.playing("big-pig", ("Ada", "Fox"), store=store)
        story.turn((2, 3))
        story.throw(4, 6)
        story.send(Action.MUTE)
        before = story.page
    with Store(tmp_path) as store:
        story = Story(store)
        assert (story.page, story.view.muted, story.dice_expected) == (before, True, 2)


def test_play_goes_on_with_a_warning_when_nothing_can_be_saved(tmp_path):
    (tmp_path / "taken").write_text("a file, where the folder should be")
    with Store(tmp_path / "taken" / "data") as store:
        story = Story.playing(store=store)
        story.turn(5)
        assert story.scores["Ada"] == 5 and "Not being saved" in story.view.warnings[0]
        story.menu("Shut down")
        assert story.page.lines == ("What has not been saved will be lost.",)


def test_nonsense_among_the_stored_settings_is_passed_over():
    store = Store()
    for key in ("sound", "volume", "language"):
        store.set_preference(key, {"rules": 7})
    assert Story(store).match.snapshot.settings == TableSettings()


def test_one_hold_too_many_after_a_win_is_undone_from_the_menu():
    story = Story.playing(rules={"target": 10})
    story.turn(6, 6)
    story.wait(2)
    story.press_hold()
    assert isinstance(story.page, RollOffBoard)
    story.menu("Undo")
    assert (story.page.headline, story.events[-1], len(story.store.results())) == ("Ada wins!", "undo", 1)
