"""A poor view at a running table, and the ten throws that try the camera."""

from dataclasses import replace

import cv2

from benchmarks.views.spoiling import darker
from pigtable.app.loop import App
from pigtable.panel.inputs import Action, TypedFace
from pigtable.rules import Rules
from pigtable.store.pictures import Pictures
from pigtable.vision import Throw
from tests.app.rig import FaultyFeed


def spoil_view(table, spoil, degree):
    read = table.simulator.read
    table.simulator.read = lambda: replace(frame := read(), image=spoil(frame.image, degree))


def test_repeated_trouble_names_the_cause_and_offers_the_set_up_once(switch_on, capsys):
    table = switch_on(open_feed=FaultyFeed)
    spoil_view(table, cv2.blur, (31, 31))
    offers = 0
    for _ in range(4):
        table.throw(5)
        table.wait_for(lambda: table.app.match.snapshot.question, seconds=4)
        table.app.panel.handle(Action.LONG_NEXT, table.app.devices.clock.now())
        table.wait(0.1)
        if table.view.buttons.hold == "Camera set-up":
            offers += 1
            assert not table.app.match.snapshot.paused
            table.wait(0.6)
            table.next()
    assert offers == 1
    assert "The picture is blurred. Focus the camera" in table.warnings
    assert capsys.readouterr().err.count("pigtable: The picture is blurred.") == 1


def test_a_poor_view_that_still_scores_does_not_disturb_the_game(switch_on):
    table = switch_on(open_feed=FaultyFeed)
    spoil_view(table, darker, 0.24)
    table.throw(5)
    table.wait(1.5)
    assert [problem.fault for problem in table.app.camera.view().problems] == ["dark"]
    assert (table.state.turn_total, table.warnings) == (5, "")


def test_the_ten_throws_get_a_score_and_clips_and_never_reach_the_game(switch_on, tmp_path):
    table = switch_on(data_dir=tmp_path)
    table.app.camera.start_trial()
    table.wait(0.3)
    table.throw(4)
    assert (table.view.page.title, table.view.page.faces) == ("Throw 1 of 10", (4,))
    table.wait(0.6)
    table.hold()
    table.throw(2)
    table.next()
    table.wait(0.4)
    table.choose("3")
    for _ in range(8):
        table.app.panel.handle(TypedFace(6), table.app.devices.clock.now())
        table.wait(0.1)
    page = table.view.page
    assert (page.title, [check.label for check in page.checks]) == (
        "1 of 10 right",
        ["Wrong: 1", "Missed: 8"],
    )
    assert page.text.startswith("Let the dice roll")
    table.wait(0.6)
    table.hold()
    assert (table.moves, table.app.match.snapshot.paused) == ([], False)
    kept = {
        (each.values, each.read) for each in Pictures(tmp_path).misreads().values() if each.reason == "set-up"
    }
    assert kept >= {((4,), (4,)), ((3,), (2,))}
    table.throw(5)
    assert table.state.turn_total == 5


def test_a_die_in_the_air_when_the_throws_are_left_is_not_scored(switch_on):
    table = switch_on()
    table.app.camera.start_trial()
    table.wait(0.7)
    table.simulator.throw([5])
    table.wait_for(lambda: table.app.match.snapshot.tumbling)
    table.hold()
    table.settle()
    assert (table.app.camera.setting_up, table.moves) == (False, [])


def test_set_up_does_not_go_on_unseen_when_a_host_begins_a_game(table):
    table.app.camera.start_setup()
    table.wait(1)
    page = table.view.page
    table.app.panel.start(Rules(), ["Kim", "Lee"])
    table.wait(0.7)
    assert table.view.page == page
    table.long_next()
    table.wait(0.3)
    table.throw(5)
    assert table.state.turn_total == 5


def test_missed_throws_of_the_ten_each_keep_a_clip_and_their_answer(switch_on, tmp_path, monkeypatch):
    table = switch_on(data_dir=tmp_path)
    camera = table.app.camera
    camera.start_trial()
    monkeypatch.setattr(camera.watcher.tracker, "update", lambda *_: [])
    monkeypatch.setattr("pigtable.app.clip_checker.gives_its_verdict", lambda *_: True)
    for face in 2, 6:
        table.wait(0.3)
        table.throw(face)
        table.app.panel.handle(TypedFace(face), table.app.devices.clock.now())
    table.wait(0.2)
    assert camera.clips.keep_offered(camera.clips.offers()[0].key)
    kept = [(each.values, each.reason) for each in Pictures(tmp_path).misreads().values()]
    assert kept == [((2,), "set-up"), ((6,), "set-up")]


def test_with_no_screen_a_throw_before_any_game_says_how_to_begin_one(switch_on, monkeypatch, capsys):
    monkeypatch.setattr(App, "unattended", True)
    table = switch_on(players=None)
    for _ in range(2):
        table.app.match.see(Throw(t=0, dice=(), image=None))
        table.wait(0.1)
    assert capsys.readouterr().err.count("no game has begun. Start one with --players") == 1
