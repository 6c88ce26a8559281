"""What a rendered die is said to show, going by what can be seen of it in the photo."""

import cv2
import numpy as np

from calibration.training.chance import Array
from calibration.training.drawing import Decoy
from calibration.training.glyphs import PRINT
from calibration.training.polyhedra import INRADII
from calibration.training.prints import prints
from calibration.training.staging import (
    SIDE,
    Placed,
    project,
)
from calibration.training.tracer import Record
from pigtable.vision.dice import Doubt
from pigtable.vision.judge import CONDITIONS, NO_NUMBER

# A row is a die's top face, or with value 0 a decoy. `condition` indexes CONDITIONS.
LABEL = np.dtype(
    [
        ("scene", "i4"),
        ("x", "f4"),
        ("y", "f4"),
        ("size", "f4"),
        ("value", "i1"),
        ("condition", "i1"),
        ("seen", "f4"),
        ("lean", "f4", 2),
        ("numeral", "?"),
    ]
)
BORDERLINE = -1
_LEAST_CONTRAST = 11
_RING = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(6) * np.pi / 3])
_PIP_AREA = np.array([(u, v, 1) for u in np.linspace(-0.66, 0.66, 5) for v in np.linspace(-0.66, 0.66, 5)])


def no_die(scene: int, spot: Decoy) -> tuple[object, ...]:
    return scene, *spot, 0, 0, 0, (0, 0), False


def _pixels_of(stage: Record, solid: Record, flat: Array, photo: Array) -> Array:
    """What the photo shows at these points of the top face."""
    points = solid["centre"] + flat @ solid["axes"][:2] + solid["axes"][2] * solid["half"][2]
    x, y = np.moveaxis(np.clip(np.rint(project(stage, points)[0]), 0, SIDE - 1).astype(int), -1, 0)
    return np.asarray(photo[y, x], np.float32)


def _marking_contrast(stage: Record, solid: Record, photo: Array) -> float:
    """How far, in grey levels, the top face's pips or print stand out from what lies just round them."""
    pips = solid["pips"][4][solid["pips"][4][:, 2] > 0]
    if len(pips):
        flat = pips[:, None, :2] + pips[:, None, 2:] * np.concatenate([_RING * 0.45, _RING * 1.5])
        inside, around = np.split(_pixels_of(stage, solid, flat, photo), 2, axis=1)
        return float(np.abs((inside - np.median(around, axis=1, keepdims=True)).mean(1)).mean(0).max())
    ink = prints()[solid["marks"][4]][10:-10:3, 10:-10:3] > 127
    if not ink.any():
        return 0
    down, across = (np.indices(ink.shape) * 3 + 10.5) / PRINT - 0.5
    face = _pixels_of(stage, solid, np.dstack([across, -down]) * solid["print_size"], photo)
    # Thin strokes are lost in a swirl or a blur that pips would survive.
    return float((np.abs(face[ink].mean(0) - face[~ink].mean(0)) - 1.2 * face[~ink].std(0)).max())


def _outline_contrast(photo: Array, visible: Array) -> float:
    """How far a solid stands out from the table round it, counting the table's own pattern against it."""
    around = cv2.dilate(visible.view(np.uint8), np.ones((7, 7), np.uint8)) - visible
    (inside, _), (outside, pattern) = (
        cv2.meanStdDev(photo, mask=mask) for mask in (visible.view(np.uint8), around)
    )
    return float((np.abs(inside - outside) - pattern / 2).max())


def label_die(stage: Record, die: Placed, photo: Array, visible: Array, scene: int) -> tuple[object, ...]:
    solid, value = die.solid, die.value
    half = np.array([0.4, 0.4, INRADII[solid["shape"]]]) if solid["shape"] else solid["half"]
    pixels, scales = project(stage, solid["centre"] + (_PIP_AREA * half) @ solid["axes"])
    x, y = np.rint(pixels).astype(int).T
    inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
    seen = float(visible[y[inside], x[inside]].sum()) / len(pixels)
    if solid["shape"]:
        condition = BORDERLINE
    elif die.doubt:
        condition = CONDITIONS.index(die.doubt) if seen > 0.8 else BORDERLINE
    else:
        condition = CONDITIONS.index(None if seen > 0.9 else Doubt.HIDDEN)
        condition = BORDERLINE if 0.75 < seen <= 0.9 else condition
    pips = bool(solid["pips"][4, :, 2].any())
    contrast = 0 if solid["shape"] else _marking_contrast(stage, solid, photo)
    if contrast < _LEAST_CONTRAST:
        # Asking for a value that is lost in glare or darkness would teach the networks to guess.
        lost = value > 6 or contrast < _LEAST_CONTRAST / 2 * pips
        if lost and _outline_contrast(photo, visible) > 2 * _LEAST_CONTRAST:
            value = max(value, NO_NUMBER)
        else:
            condition, seen = BORDERLINE, 0
    middle, sight = len(pixels) // 2, solid["centre"] - stage["eye"]
    up = solid["axes"][2] - sight * (solid["axes"][2] @ sight) / (sight @ sight)
    size = scales[middle] * solid["print_size"]
    return (
        scene,
        *pixels[middle],
        size,
        value,
        condition,
        seen,
        stage["axes"][:2] @ up,
        value <= 6 and not pips,
    )
