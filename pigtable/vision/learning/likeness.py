"""How unlike two crops of faces are, whatever their rotation, slant and light.

Rings of samples give every best rotation at once, by FFT. The likeliest few pictures are then laid over
the face by an affine warp (inverse compositional Lucas-Kanade), and what still differs is measured.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from pigtable.vision.dice import Image
from pigtable.vision.learning.examples import CROP, FACE

Array: TypeAlias = NDArray[Any]

_MIDDLE = (CROP - 1) / 2
# Only the disc inside the face is compared: the rest changes with the table, the shadow and the view.
_RADIUS = 0.45 * FACE
# Marks lie between two blurs, in pixels: what is finer is noise, and what is broader is mostly glare.
_FINE, _BROAD, _BROAD_REMOVED = 0.9, 2.5, 0.85
_CORE = np.s_[11:-11, 11:-11]
# Brightness and two colour differences, from blue, green and red.
_OPPONENTS = np.array([[0.25, 0.45, 0.3], [0, -0.6, 0.6], [0.5, -0.25, -0.25]], np.float32)
# Marks fainter than this share of the face's brightness count for little, so that blank faces are alike.
_FAINT = 0.03
_RINGS, _ANGLES = 6, 32
_HONEYCOMB = [
    1.7 * (i + j * np.exp(1j * np.pi / 3)) for i in range(-2, 3) for j in range(-2, 3) if abs(i + j) < 3
]
_POSES = [(shift.real, shift.imag, scale) for shift in _HONEYCOMB for scale in (0.87, 1, 1.15)]
# How many pictures are aligned exactly, and how far below the best rough fit a rival picture or turn may be.
_SHORTLIST, _RELATIVES, _RIVAL = 6, 4, 0.1
_MOST_STARTS, _STEPS, _SETTLED = 3, 8, 0.1
_GOOD_ENOUGH = 0.2
_MOST_STRETCH = 1.45
# The side of the worst patch, and the weights of it and of the face's colour beside the mean misfit.
_PATCH = 5
_LOCAL, _TINT = 0.25, 0.7

_SIDE = 2 * int(_RADIUS) + 1
_Y, _X = np.mgrid[:_SIDE, :_SIDE].astype(np.float32) - _SIDE // 2
_WEIGHT = np.sqrt(np.clip((_RADIUS + 0.5 - np.hypot(_X, _Y)) / 7, 0, 1)).reshape(-1, 1).astype(np.float32)
# An even colour and a slope across the face are the lamp's doing.
_LAMP = np.linalg.qr(np.column_stack([np.ones_like(_X).ravel(), _X.ravel(), _Y.ravel()]) * _WEIGHT)[0]
_AREA = float((_WEIGHT**2).sum())
_FROM_CORNER = np.array([[1, 0, -(_SIDE // 2)], [0, 1, -(_SIDE // 2)], [0, 0, 1]], float)

_RADII = (np.arange(_RINGS)[:, None] + 0.8) * _RADIUS * 0.9 / _RINGS
_RING_WEIGHTS = _RADII * np.minimum((_RADIUS + 0.5 - _RADII) / 7, 1)
_CIRCLES = _RADII * np.exp(2j * np.pi * np.arange(_ANGLES) / _ANGLES)
# The inverse FFT as a matrix, which is quicker for so many short rows.
_TO_TURNS = np.hstack([np.fft.irfft(np.eye(_ANGLES // 2 + 1) * unit).T for unit in (1, 1j)]).astype(
    np.float32
)


def _ring_map(poses: Sequence[tuple[float, float, float]]) -> Array:
    points = np.concatenate([_CIRCLES * scale + complex(_MIDDLE + x, _MIDDLE + y) for x, y, scale in poses])
    return np.stack([points.real, points.imag]).astype(np.float32)


_AT_REST, _IN_EVERY_POSE = _ring_map([(0, 0, 1)]), _ring_map(_POSES)


def _softened(picture: Image) -> Array:
    fine = cv2.GaussianBlur(cv2.transform(picture.astype(np.float32), _OPPONENTS), (5, 5), _FINE)
    broad = cv2.GaussianBlur(fine, (13, 13), _BROAD)
    return np.asarray(fine - _BROAD_REMOVED * (broad - fine[_CORE].mean((0, 1))))


def _spectra(soft: Array, ring_map: Array) -> Array:
    """Frequency x pose x ring and channel."""
    rings = cv2.remap(soft, ring_map[0], ring_map[1], cv2.INTER_LINEAR).reshape(-1, _RINGS, _ANGLES, 3)
    weight = (_RING_WEIGHTS / (_RING_WEIGHTS.sum() * _ANGLES))[..., None].astype(np.float32)
    mean = (np.repeat(weight.ravel(), _ANGLES) @ rings.reshape(len(rings), -1, 3))[:, None, None]
    rings = (rings - mean) * np.sqrt(weight)
    rings /= np.sqrt((rings**2).sum((1, 2, 3), keepdims=True) + (_FAINT * mean[..., :1]) ** 2 + 1)
    spectra = np.fft.rfft(rings, axis=2).transpose(2, 0, 1, 3)
    return spectra.reshape(len(spectra), len(rings), -1).astype(np.complex64)


def _disc(soft: Array, warp: Array) -> Array:
    """`warp` takes a point of the disc to the crop. Both are measured from their middles."""
    matrix = (warp @ _FROM_CORNER)[:2]
    matrix[:, 2] += _MIDDLE
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(soft, matrix, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _marks(disc: Array) -> tuple[Array, Array, float]:
    """What is drawn on the face, at a standard contrast; the face's mean colour; and the gain applied."""
    weighted = disc.reshape(-1, 3) * _WEIGHT
    colour = (_WEIGHT.T @ weighted)[0] / _AREA
    marks = weighted - _LAMP @ (_LAMP.T @ weighted)
    gain = float(np.vdot(marks, marks) / _AREA + (_FAINT * colour[0]) ** 2 + 4) ** -0.5
    return marks * gain, colour, gain


class Template:
    """A kept picture, made ready for comparing."""

    def __init__(self, picture: Image) -> None:
        self.soft = _softened(picture)
        self.spectrum = _spectra(self.soft, _AT_REST)[:, 0].conj()


class _Probe:
    """The face in question, with what every template's alignment to it needs."""

    def __init__(self, soft: Array) -> None:
        disc = _disc(soft, np.eye(3))
        self._marks, self._colour, gain = _marks(disc)
        down, across = np.gradient(disc * gain, axis=(0, 1))
        levers = (_X[..., None] / _RADIUS, _Y[..., None] / _RADIUS, 1)
        moves = np.stack(
            [(slope * lever).reshape(-1, 3) * _WEIGHT for slope in (across, down) for lever in levers]
        )
        moves = (moves - _LAMP @ (_LAMP.T @ moves)).reshape(6, -1)
        # Damped, since a ring or a blank face does not say how it is turned.
        self._solve = (np.linalg.inv(moves @ moves.T + np.eye(6) * _AREA * 2e-4) @ moves).astype(np.float32)

    def distance(self, template: Template, warp: Array) -> float:
        marks, colour, _ = _marks(_disc(template.soft, warp))
        for _ in range(_STEPS):
            step = self._solve @ (marks - self._marks).ravel()
            nudge = np.eye(3)
            nudge[:2] += step.reshape(2, 3) / (_RADIUS, _RADIUS, 1)
            moved = warp @ cv2.invert(nudge)[1]
            if not _plausible(moved):
                break
            warp = moved
            marks, colour, _ = _marks(_disc(template.soft, warp))
            if abs(step).max() < _SETTLED:
                break
        misfit = ((marks - self._marks) ** 2).sum(1).reshape(_SIDE, _SIDE)
        # One pip more is little of the whole face, but all of one patch.
        worst = float(cv2.blur(misfit, (_PATCH, _PATCH)).max())
        tint = float(np.linalg.norm(_tint(colour) - _tint(self._colour)))
        return float(np.sqrt(max(misfit.sum() / _AREA, _LOCAL * worst) + _TINT * tint**2))


def _tint(colour: Array) -> Array:
    return np.asarray(colour[1:] / (colour[0] + 40))


def _plausible(warp: Array) -> bool:
    """Enough stretching makes any mark into another."""
    (a, b, x), (c, d, y) = warp[:2].tolist()
    scale, squash = abs(complex(a + d, c - b)) / 2, abs(complex(a - d, c + b)) / 2
    in_shape = scale + squash < _MOST_STRETCH * (scale - squash)
    return in_shape and 1 / _MOST_STRETCH < scale < _MOST_STRETCH and abs(complex(x, y)) < FACE / 4


def distances(picture: Image, templates: Sequence[Template], values: Sequence[int]) -> dict[int, float]:
    """From `picture` to the few templates that it may be, by index and in order. Strangers are 1 apart."""
    if not templates:
        return {}
    soft = _softened(picture)
    kept = np.stack([template.spectrum for template in templates])
    # Many small products: OpenBLAS spreads one large one over threads, at forty times the cost on a busy CPU.
    cross = (_spectra(soft, _IN_EVERY_POSE) @ kept[..., None])[..., 0]
    fits = _TO_TURNS @ np.concatenate([cross.real, cross.imag], axis=1)
    rough = fits.max((1, 2))
    probe, ranked = _Probe(soft), np.argsort(-rough).tolist()

    def exactly(index: int) -> float:
        best = math.inf
        for warp in _starts(fits[index]):
            if best > _GOOD_ENOUGH:
                best = min(best, probe.distance(templates[index], warp))
        return best

    found = {index: exactly(index) for index in ranked[:_SHORTLIST] if rough[index] >= rough.max() - _RIVAL}
    # A slanting example fits badly until it is aligned, so the nearest one's relatives are tried too.
    nearest = values[min(found, key=found.__getitem__)]
    relatives = [index for index in ranked if values[index] == nearest][:_RELATIVES]
    found |= {index: exactly(index) for index in relatives if index not in found}
    return dict(sorted(found.items()))


def _starts(fits: Array) -> Iterator[Array]:
    """The best warp, and its near rivals: a nearly symmetrical mark fits roughly in several ways."""
    by_turn = fits.max(1)
    peaks = np.flatnonzero((by_turn >= np.roll(by_turn, 1)) & (by_turn >= np.roll(by_turn, -1)))
    for turn in peaks[np.argsort(-by_turn[peaks])][:_MOST_STARTS]:
        if by_turn[turn] >= by_turn.max() - _RIVAL:
            x, y, scale = _POSES[fits[turn].argmax()]
            spin = np.exp(-2j * np.pi * turn / _ANGLES) / scale
            shift = -spin * complex(x, y)
            yield np.array(
                [[spin.real, -spin.imag, shift.real], [spin.imag, spin.real, shift.imag], [0, 0, 1]]
            )
