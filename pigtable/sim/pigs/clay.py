"""Rounded limbs, blended into one solid, and that solid's skin as a cloud of points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pigtable.sim.sprite import Pixels

# Points of skin, and cells of the grid, to a unit of length.
FINENESS = 80
_CORNER, _CELLS = np.array([-0.7, -0.55, -0.62]), np.array([112, 88, 88])
_FAR = 0.2
_CREVICE_PROBE = 0.06


@dataclass(frozen=True)
class Skin:
    """Each row is a point. `openness` falls from 1 in the creases, where less light reaches."""

    points: Pixels
    normals: Pixels
    openness: Pixels
    centre_of_mass: Pixels


class Clay:
    """A grid of signed distances to the surface."""

    def __init__(self) -> None:
        self._distance = np.full(_CELLS, _FAR, np.float32)

    def limb(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radii: tuple[float, float],
        blend: float = 0.03,
        flat: ArrayLike = (0, 1, 0),
        thinness: float = 1,
    ) -> None:
        """A cone with round ends, `thinness` times thinner along the unit vector `flat`."""
        ends, margin = np.array([start, end], float), max(radii) + blend + 0.03
        low = np.clip((ends.min(0) - margin - _CORNER) * FINENESS, 0, _CELLS).astype(int)
        high = np.clip((ends.max(0) + margin - _CORNER) * FINENESS, 0, _CELLS).astype(int)
        box = tuple(map(slice, low, high))
        x, y, z = (
            (cells / FINENESS + offset).astype(np.float32)
            for cells, offset in zip(np.ogrid[box], _CORNER - ends[0], strict=True)
        )
        stretch = np.eye(3) + (thinness - 1) * np.outer(np.asarray(flat), np.asarray(flat))
        x, y, z = (a * x + b * y + c * z for a, b, c in stretch.tolist())
        a, b, c = (stretch @ (ends[1] - ends[0])).tolist()
        along = np.clip((a * x + b * y + c * z) / (a * a + b * b + c * c + 1e-9), 0, 1)
        away = np.sqrt((x - a * along) ** 2 + (y - b * along) ** 2 + (z - c * along) ** 2)
        new = (away - float(radii[0]) - along * float(radii[1] - radii[0])) / float(thinness) ** 0.5
        old = self._distance[box]
        fillet = np.maximum(blend - abs(new - old), 0) ** 2 / (4 * blend)
        self._distance[box] = np.minimum(new, old) - fillet

    def skin(self) -> Skin:
        distance = self._distance
        cells = np.argwhere(abs(distance[1:-1, 1:-1, 1:-1]) < 0.7 / FINENESS) + 1
        steps = np.eye(3, dtype=int)
        slopes = np.stack([self._at(cells + step) - self._at(cells - step) for step in steps], 1) / 2
        steepness = np.linalg.norm(slopes, axis=1, keepdims=True) + 1e-9
        normals = slopes / steepness
        places = cells - normals * np.clip(self._at(cells)[:, None] / steepness, -1, 1)
        probes = np.rint(places + normals * _CREVICE_PROBE * FINENESS).astype(int)
        openness = np.clip(self._at(np.clip(probes, 0, _CELLS - 1)) / _CREVICE_PROBE, 0, 1)
        centre = np.argwhere(distance[::2, ::2, ::2] < 0).mean(0) * 2
        points = (places / FINENESS + _CORNER).astype(np.float32)
        return Skin(points, normals, openness, centre / FINENESS + _CORNER)

    def _at(self, cells: Pixels) -> Pixels:
        return np.asarray(self._distance[tuple(cells.T)])
