"""What the match does with the camera's events."""

import pytest

from pigtable.match.commands import Answer, CarryOn, ChangeSetting, Pause, Play, Undo
from pigtable.match.events import Answered, Moved, MoveDropped, MoveUndone, ThrowUnscored, Unscored
from pigtable.match.refusals import RefusedError
from pigtable.rules import Hold, Roll
from tests.match.clients import READ, ROLLING, Client, cocked, playing, possible, throw

HOLD = Play(Hold())


@pytest.mark.parametrize(("landing", "banked"), [(throw(3), 8), (throw(1), 0), (cocked(3), 0), (None, 5)])
def test_a_hold_waits_for_tumbling_dice(landing, banked):
    match, host = playing()
    match.see(throw(5))
    match.tray_changed(ROLLING)
    host.do(HOLD)
    assert match.snapshot.waiting == (Hold(),)
    if landing:
        match.see(landing)
    match.tray_changed(READ)
    assert (match.snapshot.state.scores["Ada"], len(host.events(MoveDropped))) == (banked, not banked)


@pytest.mark.parametrize(("landing", "banked"), [(throw(1), 0), (None, 5)])
def test_a_hold_comes_after_the_frames_that_were_taken_before_it(landing, banked):
    match, host = playing()
    match.see(throw(5))
    match.frames_read(9.5)
    match.advance(10)
    host.do(HOLD)
    match.tick(11)
    assert match.snapshot.state.turn_total == 5
    if landing:
        match.see(landing)
    match.frames_read(10.1)
    match.tick(12)
    assert match.snapshot.state.scores == {"Ada": banked, "Ben": 0}


def test_a_tracker_that_hangs_does_not_keep_hold_waiting_for_ever():
    match, host = playing()
    match.see(throw(5))
    match.frames_read(-1)
    host.do(HOLD)
    match.tick(16)
    assert match.snapshot.state.scores["Ada"] == 5


@pytest.mark.parametrize(("was_throw", "total"), [(True, 9), (False, 3)])
def test_throws_wait_for_the_answer_to_a_possible_one(was_throw, total):
    match, host = playing()
    match.see(possible(6))
    match.see(throw(3))
    with pytest.raises(RefusedError):
        host.do(HOLD)
    host.do(Answer(was_throw))
    assert (match.snapshot.state.turn_total, host.events(Answered)[0].was_throw) == (total, was_throw)


def test_with_nobody_there_no_question_or_bust_blocks_a_later_throw():
    match, host = playing()
    host.do(ChangeSetting("wait_after_bust", True))
    match.set_attended(False)
    for event in (possible(6), throw(1), cocked(2), throw(3)):
        match.see(event)
    assert (match.snapshot.state.current, match.snapshot.state.turn_total) == ("Ben", 3)
    assert [answered.was_throw for answered in host.events(Answered)] == [None, None]


def test_an_entered_roll_answers_a_spoilt_throw():
    match, host = playing()
    match.see(cocked(4), "picture")
    host.do(Play(Roll((5,))))
    (answered,) = host.events(Answered)
    assert (answered.question.picture, answered.values, match.snapshot.question) == ("picture", (5,), None)


def test_an_untumbled_throw_is_marked_and_its_undoing_names_it():
    match, host = playing()
    match.see(cup := throw(4, tumbled=False))
    assert (match.snapshot.untumbled, host.events(Moved)[0].throw) == (True, cup)
    host.do(HOLD)
    assert not match.snapshot.untumbled
    host.do(Undo(), Undo())
    assert [undone.throw for undone in host.events(MoveUndone)] == [None, cup]


def test_a_pause_is_the_tables_so_any_host_ends_it_and_closing_a_menu_does_not():
    match, host = playing()
    other = Client(match)
    other.sender = type(host.sender)("tablet", host.sender.access)
    other.do(Pause(True, for_menu=True))
    host.do(Pause(True))
    other.do(Pause(False, for_menu=True))
    match.see(throw(4))
    other.do(Pause(False))
    match.see(throw(5))
    assert host.events(ThrowUnscored) == [ThrowUnscored(Unscored.PAUSED)]
    assert match.snapshot.state.turn_total == 5


def test_the_next_player_ends_the_wait_after_a_bust():
    match, host = playing()
    host.do(ChangeSetting("wait_after_bust", True))
    match.see(throw(1))
    match.see(throw(6))
    Client(match, "Ben").do(CarryOn())
    match.see(throw(4))
    assert match.snapshot.state.turn_total == 4
