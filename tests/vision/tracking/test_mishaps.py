"""Each row of what the table does, on other people's dice, tables and hands."""

import pytest

from benchmarks.mishaps import fault
from pigtable.sim import Mishap
from tests.vision.tracking.rig import shared_reader


@pytest.mark.parametrize("seed", range(4))
def test_every_mishap_has_its_right_verdict(seed):
    faults = {mishap: fault(mishap, seed, shared_reader()) for mishap in Mishap}
    assert {mishap: found for mishap, found in faults.items() if found} == {}
