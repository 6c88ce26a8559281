"""From a lit scene to what a cheap camera under a household lamp makes of it."""

from functools import cache

import cv2
import numpy as np

from calibration.training.chance import Array, Rng, happens, log_uniform, noise


@cache
def _grain() -> Array:
    return np.random.default_rng(0).standard_normal((640, 640, 3), np.float32)


def _light_field(rng: Rng, side: int, face: float) -> Array:
    field = np.exp(noise(rng, side, side * rng.uniform(0.6, 2)) * rng.uniform(0, 0.45))
    if happens(rng, 0.25):
        edge = noise(rng, side, side * rng.uniform(0.3, 1)) * side / face * log_uniform(rng, 0.5, 12)
        field *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.3, 0.82)
    return np.asarray(field, np.float32)


def streak(rng: Rng, picture: Array, length: float) -> Array:
    """Motion blur."""
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    angle, steps = rng.uniform(0, np.pi), np.linspace(-length / 2, length / 2, 40)
    rows, columns = (np.rint(reach + steps * part).astype(int) for part in (np.sin(angle), np.cos(angle)))
    np.add.at(kernel, (rows, columns), 1 / 40)
    return cv2.filter2D(picture, -1, kernel)


def photograph(rng: Rng, light: Array, face: float) -> Array:
    """Expose linear `light` in which a die's side is `face` pixels. Returns bytes."""
    side = len(light)
    light = light * cv2.merge([_light_field(rng, side, face)] * 3)
    if happens(rng, 0.6):
        light = cv2.GaussianBlur(light, (0, 0), max(0.4, face * log_uniform(rng, 0.01, 0.045)))
    elif happens(rng, 0.2):
        light = streak(rng, light, face * rng.uniform(0.04, 0.14))
    kind = rng.random()
    exposure = log_uniform(rng, *((0.04, 0.4) if kind < 0.1 else (1.2, 2.8) if kind < 0.25 else (0.4, 1.2)))
    highlight = max(0.35, float(np.percentile(light[::6, ::6], 98)))
    warmth = rng.normal(0, 0.25)
    cast = np.exp(np.array([-warmth, rng.normal(0, 0.07), warmth])) * exposure / highlight
    haze = exposure * rng.uniform(0, 0.25) ** 2 * happens(rng, 0.5)
    picture = cv2.sqrt(np.maximum(cv2.transform(light, np.c_[np.diag(cast), [haze] * 3]), 0))
    if happens(rng, 0.3):
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.5))
        picture += (picture - soft) * rng.uniform(0.3, 1.4)
    top, left = rng.integers(640 - side, size=2)
    grain = _grain()[top : top + side, left : left + side]
    if happens(rng, 0.4):
        grain = cv2.blur(grain, (2, 2)) * 1.5
    picture += grain * log_uniform(rng, 0.001, 0.035) * min(1, 2 * exposure**0.5)
    levels = np.linspace(0, 1, 256) ** log_uniform(rng, 0.75, 1.4)
    levels += (levels * levels * (3 - 2 * levels) - levels) * rng.uniform(0, 0.9) * (exposure > 0.3)
    photo = cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255), (levels * 255).astype(np.uint8))
    if happens(rng, 0.13):
        photo = cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if happens(rng, 0.04):
        row = int(rng.integers(side))
        photo[row : row + 1] = np.roll(photo[row : row + 1, :, ::-1], int(rng.integers(side)), 1)
    if happens(rng, 0.6):
        jpeg = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))])[1]
        photo = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return photo
