import os
import subprocess
import sys

import numpy as np
import pytest

from pigtable.errors import PigtableError
from pigtable.resources import ASSETS
from pigtable.vision.network import Network


@pytest.mark.parametrize(
    ("name", "shape"), [("judge", (48, 48, 3)), ("quick-judge", (48, 48, 3)), ("finder", (96, 136, 3))]
)
def test_opencv_alone_gives_the_same_answers(monkeypatch, name, shape):
    picture = np.random.default_rng(0).normal(size=shape)
    usual = Network(ASSETS / "model" / f"{name}.onnx")(picture)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert Network(ASSETS / "model" / f"{name}.onnx")(picture) == pytest.approx(usual, abs=1e-3)


@pytest.mark.parametrize("opencv_alone", [False, True])
def test_a_damaged_model_is_named(monkeypatch, tmp_path, opencv_alone):
    if opencv_alone:
        monkeypatch.setitem(sys.modules, "onnxruntime", None)
    (tmp_path / "judge.onnx").write_bytes((ASSETS / "model" / "judge.onnx").read_bytes()[:5000])
    with pytest.raises(PigtableError, match=r"judge\.onnx is missing or damaged"):
        Network(tmp_path / "judge.onnx")


def test_onnxruntime_is_told_to_report_nothing_before_it_loads(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("import os; print(os.environ['ORT_DISABLE_TELEMETRY']); exit()")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    program = "from pigtable.vision.reader import Reader; Reader()"
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "1\n"
