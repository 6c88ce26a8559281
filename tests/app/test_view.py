"""A poor view at a running table, and the ten throws that try the camera."""

from dataclasses import replace

import cv2

from benchmarks.views.spoiling import darker
from pigtable.panel.inputs import Action, TypedFace
from pigtable.store.pictures import Pictures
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
