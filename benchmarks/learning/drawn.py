"""Seeded dice with a logo, letter or picture on each face, as a cheap camera sees them."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from pigtable.vision.dice import Die, Doubt, Image

_ART, _VIEW = 96, 160
_FULL = (255,)
_BODIES = ((238, 242, 244), (196, 226, 238), (112, 168, 214), (34, 32, 32), (42, 36, 200), (176, 84, 28))
_DARK_INKS = ((28, 26, 26), (30, 30, 190), (170, 70, 20), (40, 130, 20), (130, 30, 120))
_LIGHT_INKS = ((240, 242, 242), (60, 210, 240))
# No letter is another turned round or stretched.
_LETTERS = "ABEGHJKMPRSTXZ&?345"


def _letter(art: Image, rng: Generator, text: str) -> None:
    font = cv2.FONT_HERSHEY_DUPLEX
    scale, thickness = cv2.getFontScaleFromHeight(font, int(rng.integers(50, 70))), int(rng.integers(4, 8))
    (width, height), _ = cv2.getTextSize(text, font, scale, thickness)
    cv2.putText(art, text, ((_ART - width) // 2, (_ART + height) // 2), font, scale, _FULL, thickness)


def _silhouette(art: Image, rng: Generator, text: str) -> None:
    """Like an animal or a leaf: a body with limbs and an eye."""
    cv2.ellipse(art, (48, 48), rng.integers(11, 22, 2).tolist(), rng.uniform(0, 180), 0, 360, _FULL, -1)
    for turn in rng.uniform(0, 2 * np.pi, rng.integers(3, 7)):
        tip = (48 + rng.uniform(28, 38) * np.array([np.cos(turn), np.sin(turn)])).astype(int).tolist()
        cv2.line(art, rng.integers(38, 58, 2).tolist(), tip, _FULL, int(rng.integers(4, 12)))
    cv2.circle(art, rng.integers(38, 58, 2).tolist(), 4, (0,), -1)


def _line_drawing(art: Image, rng: Generator, text: str) -> None:
    cv2.polylines(art, [rng.integers(16, 80, (rng.integers(5, 9), 2)).astype(np.int32)], True, _FULL, 3)


def _badge(art: Image, rng: Generator, text: str) -> None:
    """All badges share a ring, and differ only inside it."""
    inside = np.zeros_like(art)
    (_letter, _silhouette)[rng.integers(2)](inside, rng, text)
    art[16:80, 16:80] = cv2.resize(inside, (64, 64), interpolation=cv2.INTER_AREA)
    cv2.circle(art, (48, 48), 34, _FULL, 4)


_KINDS: tuple[Callable[[Image, Generator, str], None], ...] = (_letter, _silhouette, _line_drawing, _badge)


def painted(art: Image, body: tuple[int, int, int], ink: tuple[int, int, int]) -> Image:
    share = art[..., None] / 255
    return np.asarray(np.array(body) * (1 - share) + np.array(ink) * share, np.float32)


@dataclass(frozen=True)
class PictureDie:
    """One die on one table. `side` is a face's, in pixels, and `swirl` how marbled its set is."""

    faces: tuple[Image, ...]
    table: Image
    side: float
    swirl: float = 0

    @classmethod
    def random(cls, seed: int) -> "PictureDie":
        """Six faces in one style and one ink, which is harder than most real dice."""
        rng = np.random.default_rng(seed)
        body = _BODIES[rng.integers(len(_BODIES))]
        inks = _DARK_INKS if body[1] > 128 else _LIGHT_INKS
        ink, kind = inks[rng.integers(len(inks))], _KINDS[seed % len(_KINDS)]
        arts: list[Image] = []
        for text in rng.choice(list(_LETTERS), 6, replace=False):
            kind(art := np.zeros((_ART, _ART), np.uint8), rng, str(text))
            arts.append(art)
        grain = cv2.resize(rng.normal(0, 14, (40, 8)), (_VIEW, _VIEW))[..., None]
        table = (rng.uniform(40, 200, 3) + grain).astype(np.float32)
        faces = tuple(painted(art, body, ink) for art in arts)
        return cls(faces, table, rng.uniform(26, 64), max(0, rng.uniform(-0.3, 0.3)))

    def thrown(self, value: int, rng: Generator) -> tuple[Image, Die]:
        """At any rotation and up to 30° of slant, with a change of light. The die is found only roughly."""
        side, middle = self.side * rng.uniform(0.92, 1.08), _VIEW / 2 + rng.uniform(-10, 10, 2)
        slant, towards = np.radians(rng.uniform(0, 30)), _turn(rng.uniform(0, 2 * np.pi))
        shape = towards @ np.diag([1, np.cos(slant)]) @ _turn(rng.uniform(0, 2 * np.pi)) * side / _ART
        face = cv2.GaussianBlur(self._marbled(self.faces[value - 1], rng), (0, 0), 0.4 * _ART / side)
        image = np.roll(self.table, rng.integers(_VIEW), 0)
        for depth in (1, 0.66, 0.33, 0):
            corner = middle + towards[:, 1] * np.sin(slant) * side * depth - shape.sum(1) * _ART / 2
            layer = np.full_like(face, face[0, 0] * 0.6) if depth else face
            matrix = np.column_stack([shape, corner])
            cv2.warpAffine(layer, matrix, (_VIEW, _VIEW), image, borderMode=cv2.BORDER_TRANSPARENT)
        x, y = middle + rng.normal(0, 0.04 * side, 2)
        return _filmed(image, side, rng), Die(1, x, y, side * rng.lognormal(0, 0.06), 0.2, Doubt.UNCLEAR)

    def _marbled(self, face: Image, rng: Generator) -> Image:
        """No two dice of a marbled set are alike."""
        if not self.swirl:
            return face
        flow = cv2.resize(rng.normal(0, 1.5, (3, 3)), (_ART, _ART), interpolation=cv2.INTER_CUBIC)
        bare = (face == face[0, 0]).all(2)
        return np.asarray(
            face + (150 - face) * (self.swirl * (1 + np.sin(flow)) * bare)[..., None], np.float32
        )


def _turn(angle: float) -> Image:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _filmed(image: Image, side: float, rng: Generator) -> Image:
    y, x = (np.mgrid[:_VIEW, :_VIEW].astype(np.float32) - _VIEW / 2) / side
    light = rng.uniform(0.6, 1.1) * (1 + rng.normal(0, 0.08) * x + rng.normal(0, 0.08) * y)
    glare = rng.uniform(0, 35) * np.exp(-((x - rng.normal(0, 0.5)) ** 2 + (y - rng.normal(0, 0.5)) ** 2) * 6)
    lit = image * light[..., None] * rng.uniform(0.94, 1.06, 3).astype(np.float32) + glare[..., None]
    noise = rng.standard_normal(image.shape, np.float32) * rng.uniform(1, 5)
    seen = (cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.4, 1)) + noise).clip(0, 255)
    return np.asarray(seen, np.uint8)
