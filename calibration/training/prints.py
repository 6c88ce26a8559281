"""The patterns and markings that the tracer wraps on solids, all in one array."""

from collections.abc import Callable
from functools import cache, partial

import cv2
import numpy as np

from calibration.training.chance import Array, Rng, clouds, happens, noise, text
from calibration.training.glyphs import PRINT, centred, logo, numeral, typeset

# How far each pixel is from the middle, in sides, down and across.
_OFFSETS = np.abs((np.indices((PRINT, PRINT)) + 0.5) / PRINT - 0.5)
DISC_RADII = np.linspace(0.31, 0.44, 14)


def _border(rng: Rng) -> Array:
    away = np.hypot(*_OFFSETS) if happens(rng, 0.5) else _OFFSETS.max(0)
    return np.asarray((rng.uniform(0.01, 0.03) - np.abs(away - rng.uniform(0.4, 0.46))) * PRINT + 0.5)


def _pearl(rng: Rng) -> Array:
    """Broad sheen, with fine bright streaks where the resin flowed."""
    flow = noise(rng, PRINT, rng.uniform(40, 90))
    streaks = np.sin(flow * rng.uniform(5, 16) + noise(rng, PRINT, 14) * 0.6) ** 4
    return np.asarray(0.3 + 0.25 * flow + streaks * np.clip(noise(rng, PRINT, 30), 0, 1))


def _brand(rng: Rng) -> Array:
    """A maker's name, to one side of the middle or both, where it leaves room for a pip."""
    name = centred(rng, typeset(rng, text(rng, int(rng.integers(4, 9)))), rng.uniform(0.55, 0.85))
    name = np.roll(cv2.resize(name, None, fx=1, fy=1.4)[19 : 19 + PRINT], -int(rng.uniform(22, 30)), 0)
    return np.maximum(name, name[::-1, ::-1]) if happens(rng, 0.4) else name


def _disc(radius: float, rng: Rng) -> Array:
    return np.asarray((radius - np.hypot(*_OFFSETS)) * PRINT + 0.5)


def _rimmed_disc(radius: float, rng: Rng) -> Array:
    """Paint runs to the edge of its hollow, and lies thicker there."""
    thin = np.clip(_disc(radius - rng.uniform(0.02, 0.06), rng) / rng.uniform(1, 8), 0, 1)
    return np.asarray(np.clip(_disc(radius, rng), 0, 1) - thin * rng.uniform(0.1, 0.55))


def _ringed_disc(radius: float, rng: Rng) -> Array:
    ring = np.clip(3 - np.abs(np.hypot(*_OFFSETS) - radius * rng.uniform(0.3, 0.7)) * PRINT, 0, 1)
    return np.asarray(_rimmed_disc(radius, rng) + ring * rng.uniform(-0.6, 0.6))


# How many of each kind, and how to make one.
_KINDS: dict[str, tuple[int, Callable[[Rng], Array]]] = {
    "blank": (1, lambda rng: np.zeros((PRINT, PRINT))),
    "marble": (
        60,
        lambda rng: 0.5 + 0.5 * np.sin(clouds(rng, PRINT, rng.uniform(20, 70)) * rng.uniform(1, 5)),
    ),
    "pearl": (80, _pearl),
    "grain": (24, lambda rng: 0.5 + 0.35 * noise(rng, PRINT, rng.uniform(2, 9), rng.uniform(30, 90))),
    "speckle": (40, lambda rng: noise(rng, PRINT, rng.uniform(1.5, 6)) * 2 - rng.uniform(0, 4)),
    "two-tone": (40, lambda rng: clouds(rng, PRINT, rng.uniform(70, 160)) * rng.uniform(1, 8)),
    "serial": (200, lambda rng: centred(rng, typeset(rng, text(rng, 4)), rng.uniform(0.4, 0.85))),
    "brand": (60, _brand),
    "border": (20, _border),
    "logo": (1200, logo),
    **{f"numeral {digit}": (500, partial(numeral, digit=digit)) for digit in range(1, 7)},
    **{f"disc {size}": (1, partial(_disc, radius)) for size, radius in enumerate(DISC_RADII)},
    **{f"rimmed disc {size}": (6, partial(_rimmed_disc, radius)) for size, radius in enumerate(DISC_RADII)},
    **{f"ringed disc {size}": (6, partial(_ringed_disc, radius)) for size, radius in enumerate(DISC_RADII)},
}
_FIRST = dict(zip(_KINDS, np.cumsum([0] + [count for count, _ in _KINDS.values()]).tolist(), strict=False))


def pick(rng: Rng, kind: str) -> int:
    """The index of a print of that kind."""
    return int(_FIRST[kind] + rng.integers(_KINDS[kind][0]))


@cache
def prints() -> Array:
    rng = np.random.default_rng(0)
    made = (make(rng) for count, make in _KINDS.values() for _ in range(count))
    return np.array([cv2.convertScaleAbs(np.clip(each, 0, 1), alpha=255) for each in made])
