"""One of the reader's two small networks, run by OpenCV."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.errors import PigtableError


class Network:
    def __init__(self, path: Path) -> None:
        try:
            self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
        except (OSError, cv2.error) as error:
            raise PigtableError(
                f"The dice model {path} is missing or damaged. Install pigtable again."
            ) from error

    def __call__(self, picture: NDArray[Any]) -> NDArray[Any]:
        """Height x width x channels in, channels x height x width out."""
        self._net.setInput(np.ascontiguousarray(picture.transpose(2, 0, 1)[None], np.float32))
        return np.array(self._net.forward()[0])
