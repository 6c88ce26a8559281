"""Turns in which some dice are kept and the rest thrown again, with no count to go by."""

import pytest

from pigtable.sim import Keeping
from tests.vision.tracking.rig import Rig


@pytest.mark.parametrize("way", Keeping)
def test_only_the_dice_that_are_thrown_again_are_the_next_roll(way):
    rig = Rig(None)
    rig.camera.keeping = way
    rig.throw(1, 2, 4, 5)
    rig.camera.throw([3, 6], kept=[1, 5])
    rig.finish()
    rig.wait(0.5)
    assert [event.values for event in rig.events] == rig.rolls == [[1, 2, 4, 5], [3, 6]]
