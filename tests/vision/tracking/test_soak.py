from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.soak import Tally, play_table
from pigtable.sim import Mishap
from pigtable.sim.mishaps import DISTURBANCES
from pigtable.vision.tracking import Tracker
from tests.vision.tracking.rig import Rig, shared_reader


def test_a_short_soak_has_no_wrong_doubled_or_missed_roll():
    tracker, tally = Tracker(shared_reader()), Tally()
    for seed in range(1, 4):
        play_table(tracker, seed, 12, tally)
    assert tally.faults == 0, tally.notes
    assert tally.clean_asked == 0, tally.notes


@settings(max_examples=6)
@given(
    seed=st.integers(0, 999), mishaps=st.lists(st.sampled_from(sorted(DISTURBANCES)), min_size=2, max_size=3)
)
def test_no_run_of_disturbances_is_ever_a_roll(seed, mishaps):
    rig = Rig(seed=seed, fps=10)
    rig.throw(3)
    for mishap in mishaps:
        rig.act(mishap)
    assert rig.rolls == [[3]]
    assert Mishap.KNOCK in mishaps or not rig.asked
