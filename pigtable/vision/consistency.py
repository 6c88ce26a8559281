"""Which of the judge's predictions can all be true of one table."""

import math
from collections.abc import Sequence

from pigtable.vision.judge import PRESENT, SURE, Prediction, Spot

_BEYOND_DOUBT = 0.99
_SIZE_RANGE = 1.8
_CLEAR, _SIZE_SPREAD = 0.9, 0.3
# Odds: of a numbered die beside its like; of one with no number, beside unlike dice and alone.
_COMPANY, _ODD_ONE, _LONE = 3, 0.03, 0.5
# A camera that sees side faces is nearly always upright, so top faces lean up the picture.
_USUAL_LEAN = (0, -0.3)
# Leans at right angles differ by at least 1, and the judge understates them.
_ANOTHER_WAY = 0.7


def _overlap(a: Spot, b: Spot) -> bool:
    return a.apart(b) < max(0.33 * (a.size + b.size), 0.5 * max(a.size, b.size))


def could_join(spot: Spot, others: Sequence[Prediction]) -> bool:
    """Dice on one table do not overlap, and none is a speck or a giant beside the clear ones."""
    sizes = [other.spot.size for other in others if other.confidence > SURE]
    in_scale = not sizes or min(sizes) / _SIZE_RANGE < spot.size < max(sizes) * _SIZE_RANGE
    return in_scale and not any(_overlap(spot, other.spot) for other in others if other.presence > PRESENT)


def _likeness(a: Spot, b: Spot) -> float:
    return math.exp(-((math.log(a.size / b.size) / _SIZE_SPREAD) ** 2) / 2)


def in_company(predictions: Sequence[Prediction]) -> list[Prediction]:
    """A thing of a clear die's size is likelier a die too. One with no number needs such company."""
    clear = consistent([each for each in predictions if each.values[each.value] > _CLEAR])
    weighed = []
    for one in predictions:
        company = [_likeness(one.spot, other.spot) for other in clear if other is not one]
        # Company cannot choose between two readings of one place.
        disputed = any(
            other.value != one.value and other.presence > one.presence and _overlap(one.spot, other.spot)
            for other in predictions
        )
        numbered = 1 if disputed else max(1, _COMPANY * max(company, default=0))
        # With no number to vouch for it, its size must match more closely.
        weighed.append(one.weighted(numbered, max(_ODD_ONE, max(company) ** 3) if company else _LONE))
    return weighed


def _is_side_of(face: Prediction, top: Prediction) -> bool:
    """Two faces of one cube lean different ways from the same middle."""
    if top.presence < min(face.presence, PRESENT) or math.dist(face.lean, top.lean) < _ANOTHER_WAY:
        return False
    if math.dist(face.cube_middle, top.cube_middle) > 0.45 * top.spot.size:
        return False
    return face.presence < PRESENT or math.dist(face.lean, _USUAL_LEAN) > math.dist(top.lean, _USUAL_LEAN)


def consistent(predictions: Sequence[Prediction]) -> list[Prediction]:
    tops = [face for face in predictions if not any(_is_side_of(face, other) for other in predictions)]
    kept: list[Prediction] = []
    for prediction in sorted(tops, key=lambda prediction: -prediction.presence):
        if any(_overlap(prediction.spot, other.spot) for other in kept):
            continue
        if prediction.certainty > _BEYOND_DOUBT or could_join(prediction.spot, kept):
            kept.append(prediction)
    return kept
