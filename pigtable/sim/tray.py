"""Draws the empty tray: a lined floor inside a wooden rim."""

from functools import lru_cache

import cv2
import numpy as np

from pigtable.sim.look import Look
from pigtable.sim.sprite import SHADOW_SLANT, Pixels

_RIM_COLOUR = (62, 104, 156)
_RIM_SHARE = 0.055


def floor_of(size: tuple[int, int]) -> tuple[int, int, int, int]:
    """The floor's x, y, width and height."""
    rim = round(min(size) * _RIM_SHARE)
    return rim, rim, size[0] - 2 * rim, size[1] - 2 * rim


def _mottle(rng: np.random.Generator, size: tuple[int, int], across: float, down: float) -> Pixels:
    """Smooth noise whose blotches are about this many pixels across and down."""
    cells = rng.standard_normal((int(size[1] / down) + 2, int(size[0] / across) + 2), np.float32)
    return cv2.resize(cells, size, interpolation=cv2.INTER_CUBIC)


def _grain(rng: np.random.Generator, size: tuple[int, int]) -> Pixels:
    return 1 + 0.045 * _mottle(rng, size, 110, 3) + 0.05 * _mottle(rng, size, 260, 16)


def _lining(look: Look, rng: np.random.Generator, size: tuple[int, int]) -> Pixels:
    nap = 1 + 0.022 * _mottle(rng, size, 2, 2) + 0.014 * _mottle(rng, size, 40, 40)
    if look.weave == "wood":
        return _grain(rng, size)
    if look.weave == "speckle":
        return nap + 0.11 * _mottle(rng, size, 3, 3) + 0.05 * _mottle(rng, size, 14, 14)
    if look.weave == "checks":
        across, down = (np.arange(length) * 16 // min(size) % 2 for length in size)
        return np.asarray(nap * (1.14 - 0.14 * (across + down[:, None])), np.float32)
    return nap


@lru_cache(maxsize=2)
def draw_tray(look: Look, size: tuple[int, int]) -> Pixels:
    rng = np.random.default_rng(0)
    rim = floor_of(size)[0]
    x, y = (abs(np.arange(length, dtype=np.float32) - (length - 1) / 2) for length in size)
    past_x, past_y = x - (size[0] / 2 - 2 * rim), y[:, None] - (size[1] / 2 - 2 * rim)
    # From 0 at the floor's rounded edge to 1 at the picture's.
    outwards = np.hypot(np.maximum(past_x, 0), np.maximum(past_y, 0)) / rim - 1
    on_rim = np.clip(outwards * rim + 0.5, 0, 1)

    fall = np.column_stack([np.eye(2), SHADOW_SLANT * rim * 0.7])
    shadow = cv2.blur(
        cv2.warpAffine(on_rim, fall, size, borderMode=cv2.BORDER_REPLICATE), (rim // 2 + 1,) * 2
    )
    floor = _lining(look, rng, size) * (1 - 0.42 * shadow) * (1 - on_rim)
    wood = _grain(rng, size) * (0.66 + 0.4 * np.sin(np.clip(outwards * 2.1 + 0.3, 0, 2.9))) * on_rim
    vignette = 1.05 - 0.5 * ((x / size[0]) ** 2 + (y[:, None] / size[1]) ** 2) * 0.7
    channels = [(floor * a + wood * b) * vignette for a, b in zip(look.surface, _RIM_COLOUR, strict=True)]
    return np.asarray(cv2.convertScaleAbs(cv2.merge(channels)))
