import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.errors import PigtableError
from pigtable.rules.pieces import PIG_SHARES
from pigtable.sim import Look, Mishap, Simulator, moves
from pigtable.sim.mishaps import AWKWARD_THROWS, DISTURBANCES
from pigtable.sim.pieces import MouldedPigs
from pigtable.sim.pigs.pig import Pig
from pigtable.sim.pigs.resting import SHARES, hull, position, topple, touching_distance
from pigtable.sim.stage import Stage
from pigtable.vision.pigs import POSITIONS

PIG, PIGS = Pig.random(np.random.default_rng(0)), MouldedPigs(0)
CORNERS = hull(PIG.figure.points)
directions = st.tuples(*[st.floats(-1, 1)] * 3).map(np.array).filter(lambda way: way @ way > 0.01)


def last_frame(camera):
    while not camera.idle:
        frame = camera.read()
    return frame.image


def stage_after(*scripts, seed=0):
    stage = Stage(Look(), (640, 480), 10, seed)
    stage.kind = PIGS
    for script in scripts:
        list(script(stage))
    return stage


def test_the_simulator_the_reader_and_the_rules_agree_on_the_positions():
    assert tuple(SHARES) == POSITIONS == tuple(PIG_SHARES)
    scale = sum(SHARES.values()) / sum(PIG_SHARES.values())
    assert list(SHARES.values()) == pytest.approx([share * scale for share in PIG_SHARES.values()])


def test_a_box_set_down_askew_falls_flat():
    box = np.array([(x, y, z) for x in (-3, 3) for y in (-2, 2) for z in (-1, 1)], float)
    assert topple(box, np.array([0.3, 0.2, 1])) == pytest.approx((0, 0, 1), abs=1e-6)


@given(up=directions, nudge=directions)
def test_a_dropped_pig_ends_lower_than_it_began_and_any_small_nudge_raises_it(up, nudge):
    def height(up):
        return (CORNERS @ -up).max() / np.linalg.norm(up)

    rest = topple(CORNERS, up)
    assert height(rest) <= min(height(up), height(rest + nudge * 1e-4)) + 1e-7


@given(value=st.integers(1, 6), heading=st.floats(0, 7))
def test_a_pig_laid_in_a_position_stays_in_it(value, heading):
    attitude = PIG.lying(value, heading)
    assert position(topple(CORNERS, attitude[2])) == PIG.nearest_rest(attitude)[0] == value


@pytest.mark.parametrize("seed", range(3))
def test_the_dot_is_on_top_only_when_the_position_says_so(seed):
    pig = Pig.random(np.random.default_rng(seed))
    dot = pig.figure.points[pig.figure.marks[:, 3] > 0.5].mean(0)
    assert pig.lying(1, 0)[2] @ dot < 0 < pig.lying(2, 0)[2] @ dot


@given(values=st.tuples(st.integers(1, 6), st.integers(1, 6)), heading=st.floats(0, 7))
@settings(max_examples=10)
def test_pigs_at_their_touching_distance_touch(values, heading):
    first, second = (PIG.figure.stood(PIG.lying(value, value + heading * 3)) for value in values)
    way = np.array([math.cos(heading), math.sin(heading), 0])
    second = second + way * touching_distance(first, second, heading)
    squares = (first**2).sum(1)[:, None] + (second**2).sum(1) - 2 * first @ second.T
    assert squares.min() < 0.04**2


def test_pigs_fall_in_their_real_shares():
    camera = Simulator(pigs=True)
    counts = Counter(value for _ in range(2000) for value in camera.throw(count=10))
    for value, percent in enumerate(SHARES.values(), 1):
        assert abs(counts[value] - 200 * percent) < 5 * math.sqrt(200 * percent)


@given(
    seed=st.integers(0, 9999),
    faces=st.lists(st.integers(1, 6), min_size=2, max_size=2).map(sorted),
    mishap=st.sampled_from([None, *AWKWARD_THROWS]),
)
def test_every_good_toss_leaves_the_positions_asked_for(seed, faces, mishap):
    stage = stage_after(lambda stage: AWKWARD_THROWS.get(mishap, moves.throw)(stage, faces), seed=seed)
    assert sorted(position(pig.attitude[2]) for pig in stage.dice) == faces


@pytest.mark.parametrize("mishap", [Mishap.NUDGE, Mishap.TIP, Mishap.KNOCK, Mishap.CARRY])
def test_a_pig_that_is_disturbed_comes_to_rest_again(mishap):
    (pig,) = stage_after(lambda stage: moves.throw(stage, [5]), DISTURBANCES[mishap]).dice
    assert position(pig.attitude[2]) == pig.value


def test_the_seed_chooses_the_pigs():
    def tossed(seed):
        camera = Simulator(seed, size=(160, 120), pigs=True)
        camera.throw([1, 4])
        return last_frame(camera)

    assert np.array_equal(tossed(1), tossed(1))
    assert not np.array_equal(MouldedPigs(1).lying(5, 0), MouldedPigs(2).lying(5, 0))


@pytest.mark.parametrize(("pigs", "faces"), [(False, None), (True, [1]), (True, [1, 2, 3])])
def test_only_two_pigs_can_land_touching(pigs, faces):
    camera = Simulator(pigs=pigs)
    with pytest.raises(PigtableError, match="two toy pigs"):
        camera.throw_touching(faces)
    assert camera.idle
