"""The decision table, over every kind of evidence, and what answers teach it."""

import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.vision.tracking.arrival import Arrival
from pigtable.vision.tracking.decision import TABLE, Habits, Verdict, row_for
from pigtable.vision.tracking.evidence import Departure, Evidence

EVERY_CASE = [Evidence(*case) for case in product(Departure, Arrival, *[(False, True)] * 3)]
UNDER_A_CUP = [
    case
    for case in EVERY_CASE
    if (case.arrival is Arrival.CUPPED or (case.arrival, case.departure) == (Arrival.BURIED, Departure.AWAY))
    and case.departure is not Departure.STAYED
    and not case.partial
]
CARRIED = Evidence(Departure.LIFTED, Arrival.UNCOVERED, near=False, changed=False)
TIPPED = Evidence(Departure.COVERED, Arrival.UNCOVERED, near=True, changed=True)
SET_DOWN = Evidence(Departure.LIFTED, Arrival.UNCOVERED, near=False, changed=True)
HIDDEN_DROP = Evidence(Departure.LIFTED, Arrival.LET_FALL, near=False, changed=True)
ANSWERS = st.lists(st.tuples(st.sampled_from(EVERY_CASE), st.booleans()), max_size=12)


def taught(answers):
    habits = Habits()
    for evidence, was_throw in answers:
        habits.learn(evidence, was_throw)
    return habits


def test_every_case_has_a_row_and_every_row_decides_some_case():
    assert set(map(row_for, EVERY_CASE)) == set(TABLE)


@given(ANSWERS)
def test_whatever_is_answered_a_die_that_stayed_is_no_throw_and_one_that_flew_is(answers):
    habits = taught(answers)
    for case in EVERY_CASE:
        if case.departure is Departure.STAYED:
            assert habits.decide(case) is not Verdict.THROW
        elif case.arrival is Arrival.FLEW:
            assert habits.decide(case) is Verdict.THROW
        elif case.changed or case.arrival is Arrival.UNSEEN:
            assert habits.decide(case) is not Verdict.NOTHING


@given(st.lists(st.sampled_from(UNDER_A_CUP), max_size=40))
def test_people_who_use_a_cup_are_asked_at_most_twice(throws):
    habits, asked = Habits(), 0
    for evidence in throws:
        verdict = habits.decide(evidence)
        assert verdict is not Verdict.NOTHING
        if verdict is Verdict.ASK:
            asked += 1
            habits.learn(evidence, was_throw=True)
    assert asked <= 2


def test_two_yeses_to_the_same_face_again_do_not_make_a_tipped_die_a_roll():
    habits = taught([(CARRIED, True)] * 2)
    assert [habits.decide(case) for case in (CARRIED, TIPPED, SET_DOWN)] == [
        Verdict.THROW,
        *[Verdict.ASK] * 2,
    ]


def test_people_who_pass_the_die_along_are_asked_twice_but_a_new_face_still_counts():
    habits = taught([(CARRIED, False)] * 2)
    assert habits.decide(CARRIED) is Verdict.NOTHING
    assert habits.decide(TIPPED) is Verdict.ASK
    assert habits.decide(HIDDEN_DROP) is Verdict.THROW


@pytest.mark.parametrize(
    ("answers", "evidence"),
    [([(CARRIED, True)] * 9 + [(CARRIED, False)], CARRIED), ([(HIDDEN_DROP, False)] * 2, HIDDEN_DROP)],
)
def test_taking_back_rolls_that_had_no_tumble_brings_the_question_back(answers, evidence):
    assert taught(answers).decide(evidence) is Verdict.ASK


@given(ANSWERS)
def test_habits_are_the_same_after_a_restart(answers):
    before = taught(answers)
    after = Habits.from_data(json.loads(json.dumps(before.to_data())))
    assert list(map(after.decide, EVERY_CASE)) == list(map(before.decide, EVERY_CASE))


def test_stored_habits_cannot_change_a_row_that_does_not_learn():
    habits = Habits.from_data({"version": 1, "rows": {"slid or tipped": 2, "no such row": 1, "carried": -2}})
    assert habits.to_data() == {"version": 1, "rows": {"carried": -2}}


@pytest.mark.parametrize(
    "data", [None, [], {"version": 2, "rows": {}}, {"version": 1}, {"version": 1, "rows": {"cup": "yes"}}]
)
def test_anything_else_is_not_habits(data):
    with pytest.raises(ValueError, match="habits"):
        Habits.from_data(data)
