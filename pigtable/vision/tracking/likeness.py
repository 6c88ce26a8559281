"""A small picture of one face, by which it is known again without the reader."""

from dataclasses import replace

import cv2

from pigtable.vision.dice import Die, Image

# A face is compared at this many pixels a side, with its outline, and with some play for a drifting camera.
_FACE, _OUTLINE, _PLAY = 16, 2, 3
# Correlations: with a die that has not stirred, and with one that is the same in another light.
STILL, SAME = 0.88, 0.75


def _patch(image: Image, die: Die, play: int) -> Image:
    pixels = _FACE + 2 * (_OUTLINE + play)
    span = max(2, round(die.size * pixels / _FACE))
    centre = (min(max(die.x, 0), image.shape[1] - 1), min(max(die.y, 0), image.shape[0] - 1))
    grey = cv2.cvtColor(cv2.getRectSubPix(image, (span, span), centre), cv2.COLOR_BGR2GRAY)
    twice = cv2.resize(grey, (2 * pixels, 2 * pixels))
    small = cv2.resize(twice, (pixels, pixels), interpolation=cv2.INTER_AREA)
    # Less its local mean, so that the pips count and a shadow's edge hardly does.
    return cv2.subtract(cv2.GaussianBlur(small, (3, 3), 0.7), cv2.blur(small, (7, 7)), dtype=cv2.CV_32F)


class Likeness:
    """How `die` looks in `image`."""

    def __init__(self, image: Image, die: Die) -> None:
        self._face = _patch(image, die, _PLAY)[_PLAY:-_PLAY, _PLAY:-_PLAY]

    def find(self, image: Image, die: Die, *, far: bool = False) -> tuple[float, Die]:
        """The best correlation close to `die`, or as `far` as two sides away, and the die moved to there."""
        play, step = 2 * _FACE if far else _PLAY, die.size / _FACE
        scores = cv2.matchTemplate(_patch(image, die, play), self._face, cv2.TM_CCOEFF_NORMED)
        _, match, _, (x, y) = cv2.minMaxLoc(scores)
        return match, replace(die, x=die.x + (x - play) * step, y=die.y + (y - play) * step)

    def shows_in(self, image: Image, die: Die, least: float = SAME) -> bool:
        return self.find(image, die)[0] >= least
