"""What the dice lie on: wood, cloth, paper, grilles. `face` is a die's side in pixels."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from calibration.training.chance import (
    Array,
    Rng,
    any_colour,
    clouds,
    contrasting,
    happens,
    log_uniform,
    noise,
    timber,
)


def _grid(rng: Rng, side: int, period: float) -> tuple[Array, Array]:
    """Turned, slightly wavy coordinates that advance by one every `period` pixels."""
    angle = rng.uniform(0, np.pi) if happens(rng, 0.7) else rng.normal(0, 0.04)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    x = np.arange(side, dtype=np.float32)[None] / period + rng.random()
    y = x.T + rng.random()
    wave = noise(rng, side, side / 3) * rng.uniform(0, 0.4) ** 2
    return x * cos + y * sin + wave, y * cos - x * sin - wave


def _from_line(u: Array) -> Array:
    return np.asarray(np.abs(u - np.rint(u)))


def _plain(rng: Rng, side: int, face: float) -> Array:
    return 0.5 + clouds(rng, side, face * log_uniform(rng, 0.5, 6)) * log_uniform(rng, 0.01, 0.2)


def _pile(rng: Rng, side: int, face: float) -> Array:
    tuft = max(1.2, face * log_uniform(rng, 0.03, 0.25))
    height = noise(rng, side, tuft, tuft * rng.uniform(1, 2))
    if happens(rng, 0.5):
        loops = cv2.GaussianBlur(np.abs(height), (0, 0), 0.7)
        height = (loops - np.roll(loops, 1 + int(tuft / 4), int(rng.integers(2)))) * 2 - loops + 0.8
    return rng.uniform(0, 0.7) + height * rng.uniform(0.1, 0.6)


def _wood(rng: Rng, side: int, face: float) -> Array:
    grain = noise(rng, side, log_uniform(rng, 1.2, 5), rng.uniform(15, 90)) * rng.uniform(0.05, 0.3)
    grain += np.sin(noise(rng, side, face * rng.uniform(0.6, 3), side) * rng.uniform(2, 9)) * 0.2
    if happens(rng, 0.4):
        knots = np.maximum(0, noise(rng, side, face * 0.4, face * 0.7) - 1.5)
        grain += knots**2 * 2 + np.sin(knots * 14) * 0.2
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), 1)
    return 0.5 + cv2.warpAffine(grain, turn, (side, side), borderMode=cv2.BORDER_REFLECT)


def _weave(rng: Rng, side: int, face: float) -> Array:
    period = max(3, face * log_uniform(rng, 0.08, 0.6))
    u, v = _grid(rng, side, period)
    threads = np.sin(u * 6.283) * np.sin(v * rng.uniform(2, 6.283))
    return np.asarray(rng.uniform(0, 0.6) + threads * 0.7 + noise(rng, side, period) * rng.uniform(0, 0.5))


def _checks(rng: Rng, side: int, face: float) -> Array:
    period = face * log_uniform(rng, 0.3, 3)
    u, v = (np.clip((_from_line(axis) - 0.25) * period + 0.5, 0, 1) for axis in _grid(rng, side, period))
    return np.asarray([u, (u + v) / 2, np.abs(u - v)][rng.integers(3)])


def _dots(rng: Rng, side: int, face: float) -> Array:
    period = face * log_uniform(rng, 0.2, 1.6)
    u, v = _grid(rng, side, period)
    if happens(rng, 0.5):
        u = u + np.rint(v) / 2
    gap = np.hypot(_from_line(u), _from_line(v * (1 if happens(rng, 0.8) else 0.3)))
    return np.asarray((rng.uniform(0.1, 0.38) - gap) * period + 0.5)


def _grille(rng: Rng, side: int, face: float) -> Array:
    period = face * log_uniform(rng, 0.15, 1.5)
    u, v = _grid(rng, side, period)
    bars = np.minimum(_from_line(u), _from_line(v * (1 if happens(rng, 0.5) else rng.uniform(0.2, 1))))
    return np.asarray((rng.uniform(0.03, 0.25) - bars) * period + 0.5)


def _blotches(rng: Rng, side: int, face: float) -> Array:
    spot = max(2, face * log_uniform(rng, 0.12, 0.8))
    field = noise(rng, side, spot, spot * rng.uniform(1, 1.6)) + 0.2 * noise(rng, side, max(1.5, spot / 4))
    return (field - rng.uniform(0, 1.8)) * rng.uniform(2, 8)


_BOLD: list[Callable[[Rng, int, float], Array]] = [
    _pile,
    _weave,
    _checks,
    _dots,
    _grille,
    _blotches,
    _blotches,
]


def _dead_leaves(rng: Rng, side: int, face: float) -> Array:
    """Shaded scraps of every size, one over another, which have the statistics of real clutter."""
    picture: Array = np.full((side, side, 3), any_colour(rng) * 255, np.uint8)
    palette, mottle = [any_colour(rng) for _ in range(rng.choice([1, 2, 6]))], rng.uniform(0.1, 0.5)
    smallest, shaded = face * log_uniform(rng, 0.06, 0.35), happens(rng, 0.6)
    count = int(min(420, (side / smallest) ** 2 / 6))
    for size in np.sort(smallest / np.sqrt(rng.uniform(0.004, 1, count)))[::-1]:
        centre, colour = rng.uniform(0, side, 2), palette[rng.integers(len(palette))]
        ink = colour * 255 * math.exp(rng.normal(0, mottle))
        outline = cv2.convexHull(
            (centre + rng.normal(0, size, (7, 2)) * rng.uniform(0.3, 1, 2)).astype(np.int32)
        )
        if shaded:
            cv2.fillConvexPoly(picture, outline + int(size / 5 + 1), (ink * 0.35).tolist())
        cv2.fillConvexPoly(picture, outline, ink.tolist(), cv2.LINE_AA)
    y, x = np.indices((side, side), np.float32)
    bend = rng.uniform(6, 40)
    across, down = (noise(rng, side, bend) * bend * rng.uniform(0, 0.25) for _ in range(2))
    picture = cv2.remap(picture, x + across, y + down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    shade = np.exp(clouds(rng, side, face * log_uniform(rng, 0.2, 2)) * rng.uniform(0, 0.3))
    return cv2.convertScaleAbs(picture * shade[..., None])


def surface(rng: Rng, side: int, face: float, colour: Array | None = None) -> Array:
    """A square of table as bytes."""
    if colour is None and happens(rng, 0.14):
        return _dead_leaves(rng, side, face)
    kind, ground = rng.random(), any_colour(rng) if colour is None else colour
    figure = ground * rng.uniform(0.45, 0.95)
    if kind < 0.36:
        pattern = _plain(rng, side, face)
    elif kind < 0.52:
        ground = timber(rng)
        figure, pattern = ground * rng.uniform(0.45, 0.9), _wood(rng, side, face)
    elif kind < 0.68:
        pattern = (_pile if happens(rng, 0.6) else _weave)(rng, side, face)
    else:
        figure, pattern = contrasting(rng, ground), _BOLD[rng.integers(len(_BOLD))](rng, side, face)
    pattern = np.clip(pattern, 0, 1) + noise(rng, side, 1.5) * rng.uniform(0, 0.1)
    if happens(rng, 0.3):
        pattern += clouds(rng, side, face * log_uniform(rng, 0.3, 2)) * rng.uniform(0.05, 0.25)
    ramp = np.clip(ground + np.linspace(-0.25, 1.25, 256)[:, None] * (figure - ground), 0, 1) * 255
    levels = np.clip((pattern + 0.25) * 170, 0, 255).astype(np.uint8)
    return cv2.LUT(cv2.merge([levels] * 3), ramp.astype(np.uint8)[None])
