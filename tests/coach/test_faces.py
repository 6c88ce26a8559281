import random
from collections import Counter

import pytest

from pigtable.coach.faces import chi_squared_tail, face_report, face_reports
from pigtable.coach.throws import random_throw
from pigtable.messages import coach
from pigtable.rules import Origin, Rules


def report(*counts):
    return face_report(dict(enumerate(counts, 1)), Origin.CAMERA)


@pytest.mark.parametrize(
    ("statistic", "freedom"), [(3.841, 1), (5.991, 2), (7.815, 3), (9.488, 4), (11.070, 5)]
)
def test_the_five_percent_points_of_the_chi_squared_table(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=2e-5)


def test_a_few_throws_prove_nothing_however_odd():
    result = report(0, 0, 0, 0, 1, 9)
    assert (coach.fairness(result)[1], result.p_value) == ("Too few to tell.", None)
    assert coach.fairness(report(0, 0, 0, 0, 0, 0))[0] == "0 dice read by the camera"


def test_an_even_tally_says_what_it_cannot_rule_out():
    small, large = report(*[10] * 6), report(*[1000] * 6)
    assert coach.fairness(small)[1] == coach.fairness(large)[1] == "No sign of an unfair die."
    assert "a face that comes up twice as often" in coach.fairness(small)[2]
    assert "a face that comes up 10% too often" in coach.fairness(large)[2]


def test_a_somewhat_uneven_tally_may_be_luck():
    result = report(20, 8, 8, 8, 8, 8)
    assert coach.fairness(result)[1] == "A little uneven. Keep throwing."
    assert coach.fairness(result)[2] == "It may be luck. Fair dice stray this far about 1 time in 29."


def test_a_loaded_die_is_named():
    assert (
        coach.fairness(report(50, 50, 50, 50, 50, 110))[1] == "This does not look fair: 6 comes up too often."
    )
    assert (
        coach.fairness(report(50, 5, 50, 50, 50, 50))[1] == "This does not look fair: 2 comes up too seldom."
    )
    assert report(10**12, 0, 0, 0, 0, 0).p_value == 0


@pytest.mark.parametrize("variant", ["two-dice", "pigs"])
def test_fair_throws_are_doubted_one_time_in_twenty(variant):
    rules, rng = Rules(variant), random.Random(6)
    tallies = [Counter(face for _ in range(40) for face in random_throw(rules, rng)) for _ in range(600)]
    doubted = sum(face_report(tally, Origin.COMPUTER).p_value < 0.05 for tally in tallies)
    assert doubted / len(tallies) == pytest.approx(0.05, abs=0.025)


def test_origins_and_toy_pigs_are_never_mixed():
    counts = {Origin.ENTERED: {3: 2, "dot": 4, "touching": 1}, Origin.CAMERA: {3: 1}, Origin.SIMULATED: {}}
    assert [coach.fairness(result)[0] for result in face_reports(counts)] == [
        "1 die read by the camera",
        "2 dice entered by hand",
        "4 toy pigs entered by hand",
    ]
