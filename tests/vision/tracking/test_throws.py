"""What happens at a table, and what the tracker makes of it, through drawn frames and the real reader."""

from dataclasses import replace

import pytest

from pigtable.sim import Mishap
from pigtable.vision.dice import Doubt
from pigtable.vision.tracking.events import Activity, PossibleThrow, SpoiltThrow, Throw
from tests.vision.tracking.rig import Rig


def test_a_throw_passes_through_the_named_states():
    rig = Rig()
    rig.throw(5)
    assert rig.rolls == [[5]]
    assert rig.states == [Activity.READY, Activity.HAND, Activity.ROLLING, Activity.READ]
    assert [die.value for die in rig.tracker.status.dice] == [5]


def test_a_throw_is_in_flight_from_its_tumble_until_its_verdict():
    rig = Rig()
    rig.camera.throw([1])
    while not rig.events:
        rig.step()
    *before, last = (sight.in_flight for sight in rig.sights)
    tumbling = before[before.index(True) :]
    assert all(tumbling) and len(tumbling) >= 6
    assert not last


@pytest.mark.parametrize("faces", [(4,), (2, 6)])
def test_the_same_values_in_the_same_places_are_a_second_roll(faces):
    rig = Rig(len(faces))
    rig.throw(*faces)
    rig.act(Mishap.SAME_PLACE, *faces)
    assert rig.rolls == [list(faces)] * 2


def test_a_die_thrown_again_by_a_hand_that_never_leaves_is_a_new_roll():
    rig = Rig()
    for face in (3, 3, 6):
        rig.act(Mishap.HAND_STAYS, face)
    assert rig.rolls == [[3], [3], [6]]
    assert not rig.asked


@pytest.mark.parametrize("faces", [(5,), (1, 4)])
@pytest.mark.parametrize(
    "mishap", [Mishap.HOVER, Mishap.NUDGE, Mishap.TIP, Mishap.BUMP, Mishap.LIGHT, Mishap.FLICKER]
)
def test_the_first_reading_stands_and_the_next_throw_counts(mishap, faces):
    rig = Rig(len(faces), seed=len(faces))
    rig.throw(*faces)
    rig.act(mishap)
    rig.wait(1.5)
    assert len(rig.events) == 1
    rig.throw(*faces)
    assert rig.rolls == [list(faces)] * 2


@pytest.mark.parametrize("faces", [(6,), (2, 3)])
def test_dice_on_an_open_palm_count_only_once_they_land(faces):
    rig = Rig(len(faces))
    rig.act(Mishap.PALM, *faces)
    assert [event.values for event in rig.events] == rig.rolls == [list(faces)]
    assert rig.events[0].t > rig.time - 0.7


@pytest.mark.parametrize("count", [2, None])
def test_a_spinning_die_is_waited_for(count):
    rig = Rig(count)
    rig.act(Mishap.SPIN, 2, 5)
    assert [event.values for event in rig.events] == rig.rolls == [[2, 5]]


def test_two_dice_thrown_and_then_lifted_one_at_a_time_make_two_rolls():
    rig = Rig(2)
    rig.act(Mishap.ONE_AT_A_TIME, 2, 5)
    rig.act(Mishap.ONE_AT_A_TIME, 2, 6)
    assert [event.values for event in rig.events] == rig.rolls == [[2, 5], [2, 6]]
    assert any(sight.landed == (1, 2) and sight.in_flight for sight in rig.sights)


@pytest.mark.parametrize(
    ("mishap", "faces", "reasons"),
    [
        (Mishap.LOST, (3,), ["no die could be seen in the tray"]),
        (Mishap.LOST, (3, 4), ["1 of 2 dice"]),
        (Mishap.SPARE, (3,), ["2 dice, not 1"]),
        (Mishap.COCKED, (3,), [Doubt.COCKED]),
        (Mishap.STACKED, (3, 4), [Doubt.STACKED, Doubt.HIDDEN, "1 of 2 dice"]),
    ],
)
def test_a_spoilt_throw_scores_nothing_says_why_and_can_be_thrown_again(mishap, faces, reasons):
    rig = Rig(len(faces))
    rig.throw(*faces)
    rig.act(mishap, *faces)
    (unsure,) = rig.events[1:]
    assert isinstance(unsure, SpoiltThrow) and unsure.reason in reasons
    assert unsure.image.shape == (480, 640, 3)
    assert rig.tracker.status.activity is Activity.NEEDS_A_LOOK
    rig.throw(*faces)
    assert rig.rolls == [list(faces)] * 2


def test_a_stack_is_refused_in_hog():
    rig = Rig(None)
    rig.act(Mishap.STACKED, 3, 4)
    assert [event.doubt for event in rig.events] == [Doubt.STACKED]


def test_in_hog_a_die_that_comes_late_is_asked_about_and_is_not_another_throw():
    rig = Rig(None)
    rig.throw(2, 5)
    rig.act(Mishap.OWN_DICE, 3)
    assert rig.rolls == [[2, 5]]
    assert [(event.values, event.reason) for event in rig.asked] == [
        ([3], "a die came after the others were scored")
    ]


def test_in_hog_a_die_that_the_reader_cannot_find_is_not_left_out():
    rig = Rig(None)
    find = rig.reader.find
    rig.reader.find = lambda *args: [die for die in find(*args) if die.value != 6]
    rig.throw(2, 4, 6)
    rig.wait(1)
    assert [event.doubt for event in rig.events] == [Doubt.MAYBE_NOT_A_DIE]


@pytest.mark.parametrize("mishap", [Mishap.HAND_OVER, Mishap.TURN_OVER])
def test_a_die_that_is_put_on_another_face_by_hand_is_asked_about(mishap):
    rig = Rig()
    rig.throw(3)
    rig.act(mishap)
    rig.wait(1)
    assert [(type(event), event.values) for event in rig.events] == [(Throw, [3]), (PossibleThrow, [4])]


def test_dice_shaken_on_the_spot_are_asked_about_twice_even_on_the_same_face_and_then_scored():
    rig = Rig()
    rig.throw(3)
    for face in (3, 5, 5, 2):
        rig.act(Mishap.SHAKE, face)
        rig.wait(0.5)
        rig.tracker.answer(was_throw=True)
    assert [event.values for event in rig.asked] == [[3], [5]]
    assert rig.rolls == [[3], [5], [2]]


def test_a_cocked_die_is_refused_even_as_the_first_throw():
    rig = Rig()
    rig.act(Mishap.COCKED, 4)
    assert [type(event) for event in rig.events] == [SpoiltThrow]


def test_after_a_lost_die_the_one_that_stayed_is_no_part_of_the_next_throw():
    rig = Rig(2)
    rig.act(Mishap.LOST, 3, 4)
    rig.act(Mishap.ONE_AT_A_TIME, 5, 6)
    assert rig.rolls == [[5, 6]]


@pytest.mark.parametrize("second", [(4, 4), (1, 6)])
def test_a_cup_is_a_roll_on_any_faces_and_says_that_no_tumble_was_seen(second):
    rig = Rig(2)
    rig.throw(4, 4)
    rig.act(Mishap.CUP, *second)
    assert [(event.values, event.tumbled) for event in rig.events] == [([4, 4], True), (list(second), False)]


def test_after_a_few_answers_a_carried_die_is_no_longer_asked_about():
    rig = Rig()
    rig.throw(3)
    for _ in range(6):
        rig.act(Mishap.CARRY)
        rig.wait(0.5)
        rig.tracker.answer(was_throw=False)
    # A die that is carried only a little way stays hidden for longer, and is another row's.
    assert rig.rolls == [[3]] and 2 <= len(rig.asked) <= 4


@pytest.mark.parametrize("count", [1, None])
def test_a_players_own_die_is_a_roll_and_the_other_is_reported_as_untouched(count):
    rig = Rig(count)
    rig.throw(6)
    rig.wait(0 if count else 3)
    rig.act(Mishap.OWN_DICE, 2)
    assert rig.rolls == [[6], [2]]
    assert [die.value for die in rig.events[1].untouched] == [6]


def test_a_throw_after_an_unanswered_question_counts():
    rig = Rig()
    rig.throw(4)
    rig.act(Mishap.KNOCK)
    rig.wait(3)
    rig.act(Mishap.OWN_DICE, 4)
    assert [type(event) for event in rig.events] == [Throw, PossibleThrow, Throw]


def test_darkness_is_named_and_scores_nothing():
    rig = Rig()
    rig.throw(2)
    rig.act(Mishap.BLACKOUT)
    assert len(rig.events) == 1
    assert rig.states[-2:] == [Activity.TOO_DARK, Activity.READ]


def test_dice_that_lie_there_at_start_up_are_no_throw_even_when_nudged():
    rig = Rig(2)
    rig.camera.throw([1, 6])
    rig.look_away()
    rig.wait(1)
    rig.act(Mishap.NUDGE)
    assert not rig.events
    rig.throw(1, 6)
    assert rig.rolls == [[1, 6]]


def test_dice_that_lie_there_on_resuming_are_no_throw():
    rig = Rig()
    rig.throw(2)
    rig.camera.throw([5])
    rig.look_away()
    rig.tracker.reset()
    rig.wait(1)
    assert [event.values for event in rig.events] == [[2]]


def test_a_die_sent_rolling_without_being_lifted_is_asked_about():
    rig = Rig()
    rig.throw(4)
    rig.act(Mishap.KNOCK)
    rig.wait(1)
    (question,) = rig.asked
    assert isinstance(question, PossibleThrow) and question.values != [4]
    assert rig.rolls == [[4]]


def test_with_no_count_any_number_of_dice_is_a_throw():
    rig = Rig(None)
    throws = [[1, 1, 2, 3, 3, 4, 5, 5, 6, 6], [2], [3, 4, 6]]
    for faces in throws:
        rig.throw(*faces)
    assert rig.rolls == throws


def test_the_count_may_change_and_dice_already_scored_stay_scored():
    rig = Rig(1)
    rig.throw(6)
    rig.tracker.count = 2
    rig.wait(1)
    rig.throw(2, 3)
    rig.tracker.count = None
    rig.wait(1)
    assert [event.values for event in rig.events] == [[6], [2, 3]]


@pytest.mark.parametrize("doubt", [Doubt.UNCLEAR, Doubt.OTHER_SHAPE])
def test_a_die_with_no_number_is_asked_about_even_from_a_cup(doubt):
    rig = Rig()
    find, recheck = rig.reader.find, rig.reader.recheck

    def unread(dice):
        return [die and replace(die, confidence=0.0, doubt=doubt) for die in dice]

    rig.reader.find = lambda *args: unread(find(*args))
    rig.reader.recheck = lambda *args: unread(recheck(*args))
    rig.act(Mishap.CUP, 3)
    rig.wait(3)
    assert [event.doubt for event in rig.events] == [doubt]


@pytest.mark.parametrize("count", [2, None])
def test_a_die_that_one_search_misses_is_found_by_a_closer_one(count):
    rig = Rig(count, die_size=48)
    find = rig.reader.find

    def short_sighted(image, region, size, wanted):
        return [die for die in find(image, region, size, wanted) if die.value != 6 or (size or 48) < 41]

    rig.reader.find = short_sighted
    rig.throw(2, 6)
    rig.wait(0.5)
    assert [event.values for event in rig.events] == rig.rolls == [[2, 6]]
