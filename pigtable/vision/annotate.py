"""A copy of a photo with the reading drawn on it."""

import cv2

from pigtable.vision.dice import Image, Reading

_SURE, _DOUBTFUL, _PLATE = (90, 220, 60), (0, 190, 255), (30, 30, 30)
_LEAST_WIDTH = 480


def _write(
    picture: Image, words: str, left: int, top: int, height: float, colour: tuple[int, int, int]
) -> None:
    scale, weight = height / 26, max(1, round(height / 14))
    (width, tall), below = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left, top = max(0, min(left, picture.shape[1] - width - 6)), max(0, top)
    cv2.rectangle(picture, (left, top), (left + width + 6, top + tall + below + 4), _PLATE, -1)
    cv2.putText(
        picture,
        words,
        (left + 3, top + tall + 3),
        cv2.FONT_HERSHEY_SIMPLEX,
        scale,
        colour,
        weight,
        cv2.LINE_AA,
    )


def annotate(image: Image, reading: Reading) -> Image:
    zoom = max(1, _LEAST_WIDTH / max(image.shape[:2]))
    picture = cv2.resize(image, None, fx=zoom, fy=zoom)
    letters = max(picture.shape[:2]) / 36
    for die in reading.dice:
        x, y, radius = round(die.x * zoom), round(die.y * zoom), round(die.size * zoom * 0.7)
        colour = _DOUBTFUL if die.doubt else _SURE
        cv2.circle(picture, (x, y), radius, colour, max(2, round(letters / 10)), cv2.LINE_AA)
        _write(
            picture, f"{die.value}{'?' * bool(die.doubt)}", x + radius // 2, y - radius - 8, letters, colour
        )
    caption = (
        f"unsure: {reading.reason}" if reading.reason else " ".join(map(str, reading.values)) or "no dice"
    )
    _write(picture, caption, 0, 0, letters, _DOUBTFUL if reading.reason else _SURE)
    return picture
