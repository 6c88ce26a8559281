"""One of the reader's two small networks, run by onnxruntime where it is installed and else by OpenCV."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.errors import PigtableError

_Run: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]
_FATAL_ONLY = 4


def _in_onnxruntime(model: bytes) -> _Run:
    # Unless told before it loads, it stores a device identifier and reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # More threads would spin between calls, on cores that the screen and the camera need.
    options.intra_op_num_threads = 1
    # A pattern is kept for each size of picture, for ever.
    options.enable_mem_pattern = False
    options.log_severity_level = _FATAL_ONLY
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def run(batch: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(session.run(None, {"picture": batch})[0])

    return run


def _in_opencv(model: bytes) -> _Run:
    net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))

    def run(batch: NDArray[Any]) -> NDArray[Any]:
        net.setInput(batch)
        return np.array(net.forward())

    return run


def _load(model: bytes) -> _Run:
    try:
        return _in_onnxruntime(model)
    except ImportError:
        return _in_opencv(model)


def damaged_model(path: Path) -> PigtableError:
    return PigtableError(f"The dice model {path} is missing or damaged. Install pigtable again.")


class Network:
    def __init__(self, path: Path) -> None:
        try:
            self._run = _load(path.read_bytes())
        except Exception as error:  # onnxruntime's errors have no narrower class in common.
            raise damaged_model(path) from error

    def __call__(self, picture: NDArray[Any]) -> NDArray[Any]:
        """Height x width x channels in, channels x height x width out."""
        return np.asarray(self._run(np.ascontiguousarray(picture.transpose(2, 0, 1)[None], np.float32))[0])
