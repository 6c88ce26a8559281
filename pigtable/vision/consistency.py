"""Which of the judge's predictions can all be true of one table."""

import math
from collections.abc import Sequence

from pigtable.vision.judge import PRESENT, SURE, Prediction, Spot

_BEYOND_DOUBT = 0.99
_SIZE_RANGE = 1.8
# A camera that sees side faces is nearly always upright, so top faces lean up the picture.
_USUAL_LEAN = (0, -0.3)
# Leans at right angles differ by at least 1, and the judge understates them.
_ANOTHER_WAY = 0.7
# Beyond this lean, the next face of the cube is plainly the better seen.
_SIDE_ON = 0.8


def overlap(a: Spot, b: Spot) -> bool:
    return a.apart(b) < max(0.33 * (a.size + b.size), 0.5 * max(a.size, b.size))


def could_join(spot: Spot, others: Sequence[Prediction]) -> bool:
    """Dice on one table do not overlap, and none is a speck or a giant beside the clear ones."""
    sizes = [other.spot.size for other in others if other.confidence > SURE]
    in_scale = not sizes or min(sizes) / _SIZE_RANGE < spot.size < max(sizes) * _SIZE_RANGE
    return in_scale and not any(overlap(spot, other.spot) for other in others if other.presence > PRESENT)


def is_taken(spot: Spot, others: Sequence[Prediction]) -> bool:
    """Whether it is a pip of a certain die, or the tray round one."""
    return any(
        other.presence > _BEYOND_DOUBT
        and other.confidence > SURE
        and overlap(spot, other.spot)
        and not 1 / _SIZE_RANGE < spot.size / other.spot.size < _SIZE_RANGE
        for other in others
    )


def _is_side_of(face: Prediction, top: Prediction) -> bool:
    """Two faces of one cube lean different ways from the same middle."""
    if top.presence < min(face.presence, PRESENT) or math.dist(face.lean, top.lean) < _ANOTHER_WAY:
        return False
    if math.dist(face.cube_middle, top.cube_middle) > 0.45 * top.spot.size:
        return False
    return face.presence < PRESENT or math.dist(face.lean, _USUAL_LEAN) > math.dist(top.lean, _USUAL_LEAN)


def top_beside(face: Prediction) -> Spot | None:
    """Where the top would be, if this face leans as a side does."""
    steep = math.hypot(*face.lean)
    if steep < _SIDE_ON:
        return None
    lean = [-part / steep * math.sqrt(max(0, 1 - steep**2)) for part in face.lean]
    if math.dist(lean, _USUAL_LEAN) > math.dist(face.lean, _USUAL_LEAN):
        return None
    (x, y), size = face.cube_middle, face.spot.size
    return Spot(x + lean[0] * size / 2, y + lean[1] * size / 2, size)


def consistent(predictions: Sequence[Prediction]) -> list[Prediction]:
    tops = [face for face in predictions if not any(_is_side_of(face, other) for other in predictions)]
    kept: list[Prediction] = []
    for prediction in sorted(tops, key=lambda prediction: -prediction.presence):
        if any(overlap(prediction.spot, other.spot) for other in kept):
            continue
        if prediction.certainty > _BEYOND_DOUBT or could_join(prediction.spot, kept):
            kept.append(prediction)
    return kept
