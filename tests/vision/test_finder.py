import math

import numpy as np
import pytest

from pigtable.resources import ASSETS
from pigtable.vision.finder import STRIDE, TYPICAL, Finder
from pigtable.vision.network import Network


def test_a_rough_find_on_a_small_copy_does_not_crowd_out_the_die_that_a_larger_copy_shows(monkeypatch):
    def network(self, sheet):
        cells = len(sheet) // STRIDE
        output = np.zeros((4, cells, cells), np.float32)
        output[0] = -9
        if len(sheet) == 200:
            output[:, 12, 12] = 2, 0, 0, math.log(20 / TYPICAL)
        elif len(sheet) == 80:
            output[:, 4, 4] = 5, 0.2, 0.2, math.log(12 / TYPICAL)
        return output

    monkeypatch.setattr(Network, "__call__", network)
    finder = Finder(ASSETS / "model" / "finder.onnx")
    ((_, spot),) = finder.survey(np.zeros((200, 200, 3), np.uint8), 1, 9, lambda spot: None)
    assert spot == pytest.approx((100, 100, 20))
