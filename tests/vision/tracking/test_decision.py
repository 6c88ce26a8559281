"""The decision table, over every kind of evidence, and what answers teach it."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.vision.tracking.decision import TABLE, Habits, Verdict
from pigtable.vision.tracking.evidence import Departure, Evidence
from pigtable.vision.tracking.track import Arrival

EVERY_CASE = [Evidence(*case) for case in product(Departure, Arrival, *[(False, True)] * 3)]
SAME_FACE_FROM_A_CUP = Evidence(Departure.LIFTED, Arrival.LONG_COVERED, near=False, changed=False)
TURNED_UNDER_COVER = Evidence(Departure.COVERED, Arrival.UNCOVERED, near=True, changed=True)
HIDDEN_DROP = Evidence(Departure.LIFTED, Arrival.UNCOVERED, near=False, changed=True)
ANSWERS = st.lists(st.tuples(st.sampled_from(EVERY_CASE), st.booleans()), max_size=12)


def taught(answers):
    habits = Habits()
    for evidence, was_throw in answers:
        habits.learn(evidence, was_throw)
    return habits


def test_every_case_has_a_row_and_every_row_decides_some_case():
    deciding = {next(row for row in TABLE if row.matches(case)) for case in EVERY_CASE}
    assert deciding == set(TABLE)


def test_dice_that_were_taken_up_and_lie_otherwise_never_end_in_silence():
    taken_up = [case for case in EVERY_CASE if case.departure >= Departure.LIFTED and not case.partial]
    assert Verdict.NOTHING not in map(Habits().decide, taken_up)


@given(ANSWERS)
def test_whatever_is_answered_a_die_that_stayed_is_no_throw_and_one_that_flew_is(answers):
    habits = taught(answers)
    for case in EVERY_CASE:
        if case.departure is Departure.STAYED:
            assert habits.decide(case) is not Verdict.THROW
        elif case.arrival is Arrival.FLEW:
            assert habits.decide(case) is Verdict.THROW


@given(st.lists(st.sampled_from([SAME_FACE_FROM_A_CUP, TURNED_UNDER_COVER, HIDDEN_DROP]), max_size=40))
def test_people_who_use_a_cup_are_asked_at_most_twice(throws):
    habits, asked = Habits(), 0
    for evidence in throws:
        verdict = habits.decide(evidence)
        assert verdict is not Verdict.NOTHING
        if verdict is Verdict.ASK:
            asked += 1
            habits.learn(evidence, was_throw=True)
    assert asked <= 2


def test_people_who_pass_the_die_along_are_asked_twice_but_a_new_face_still_counts():
    habits = taught([(SAME_FACE_FROM_A_CUP, False)] * 2)
    assert habits.decide(SAME_FACE_FROM_A_CUP) is Verdict.NOTHING
    assert habits.decide(TURNED_UNDER_COVER) is Verdict.ASK
    assert habits.decide(HIDDEN_DROP) is Verdict.THROW


@pytest.mark.parametrize(
    ("answers", "evidence"),
    [
        ([(SAME_FACE_FROM_A_CUP, True)] * 9 + [(SAME_FACE_FROM_A_CUP, False)], SAME_FACE_FROM_A_CUP),
        ([(HIDDEN_DROP, False)] * 2, HIDDEN_DROP),
    ],
)
def test_taking_back_rolls_that_had_no_tumble_brings_the_question_back(answers, evidence):
    assert taught(answers).decide(evidence) is Verdict.ASK
