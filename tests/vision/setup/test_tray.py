import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.vision.setup.tray import WHOLE_PICTURE, Edge, find_tray
from tests.vision.setup.scenes import FLOOR, scene


@pytest.mark.parametrize("die_side", [None, 48])
def test_the_tray_is_found_by_its_rim(die_side):
    image = scene(die_side=die_side)
    assert find_tray(image).region(image) == pytest.approx(FLOOR, abs=16)


def test_a_bare_table_has_no_tray():
    assert find_tray(scene(scale=2, die_side=48)) is None


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 700, 3), (700, 2, 3)])
def test_odd_pictures_have_no_tray(shape):
    assert find_tray(np.zeros(shape, np.uint8)) is None


def test_an_edge_moved_too_far_starts_again_from_outside():
    tray, lefts = WHOLE_PICTURE, []
    for _ in range(22):
        tray = tray.narrowed(Edge.LEFT)
        lefts.append(tray.left)
    assert lefts[:2] == [0.04, 0.08]
    assert 0.0 in lefts


@given(st.lists(st.sampled_from(Edge), max_size=120))
def test_no_presses_can_shrink_the_tray_to_nothing(edges):
    tray = WHOLE_PICTURE
    for edge in edges:
        tray = tray.narrowed(edge)
    assert min(tray.right - tray.left, tray.bottom - tray.top) >= 0.2
