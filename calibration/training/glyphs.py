"""Numerals, letters and logos, as ink from 0 to 1 on a square that is one face of a die."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

from calibration.training.chance import Array, Rng, happens, log_uniform, noise
from pigtable.resources import ASSETS

PRINT = 96
# Glyphs are drawn this tall, then reduced.
_TALL = 100
_SYMBOL_FONT = ASSETS / "fonts" / "DejaVuSans-Bold.ttf"
# Nothing here is a pip, or the same as a numeral when turned.
_SYMBOLS = "☠★✦✪❄♠♣♥♦♔♛♜♞☘⚓⚔⚜☢☣☯☮☺☹☀☂☃☎✈✂✉✿❀❦♫⚡⚑⚛⚙✚✖➜♻☾☝♈♏✓?!&@#$%*"
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Array:
    angles = np.radians(np.linspace(start, end, 18))
    return np.stack([x + across * np.cos(angles), y - down * np.sin(angles)], 1)


def _strokes(rng: Rng, digit: int) -> list[Array]:
    """An engraver's numeral, 1 tall, in one of the forms that it commonly takes."""
    width, waist = rng.uniform(0.5, 0.72), rng.uniform(0.4, 0.5)
    half, other_form, open_by = width / 2, happens(rng, 0.3), rng.uniform(0, 35)
    bowl = rng.uniform(0.29, 0.35)
    if digit == 1:
        flag = [(-rng.uniform(0.12, 0.28), rng.uniform(0, 0.26))] * happens(rng, 0.85)
        return [np.array([*flag, (0, 0), (0, 1)]), *[np.array([(-0.22, 1), (0.22, 1)])] * other_form]
    if digit == 2:
        neck = _arc(0, 0.27, half, 0.27, 185 - open_by, -rng.uniform(25, 55))
        return [np.vstack([neck, *[[(-half * 0.75, 0.78)]] * other_form, [(-half, 1), (half, 1)]])]
    if digit == 3:
        belly = _arc(0, (1 + waist) / 2, half, (1 - waist) / 2, 100, -175 + open_by)
        head = _arc(0, waist / 2, half * 0.9, waist / 2, 175 - open_by, -100)
        return [np.vstack([[(-half * 0.85, 0), (half * 0.85, 0)] if other_form else head, belly])]
    if digit == 4:
        stem, bar = half * rng.uniform(0.4, 0.6), rng.uniform(0.64, 0.78)
        top = (-half * rng.uniform(0, 1), 0) if other_form else (stem, 0)
        upright = [(stem, rng.uniform(0, 0.4) * other_form), (stem, 1)]
        return [np.array([top, (-half * 1.1, bar), (half * 1.1, bar)]), np.array(upright)]
    if digit == 5:
        belly = _arc(0, 1 - bowl, half, bowl, 145, -170 + open_by)
        return [np.vstack([[(half * 0.85, 0), (-half * rng.uniform(0.55, 0.85), 0)], belly])]
    hook = np.vstack([_arc(0, 0.4, half, 0.4, rng.uniform(30, 80), 180), [(-half, 1 - bowl)]])
    straight = np.array([(half * 0.3, 0), (-half * 0.85, 1 - bowl * 1.5)])
    return [straight if other_form else hook, _arc(0, 1 - bowl, half, bowl, 0, 360)]


def _engraved(rng: Rng, digit: int) -> Array:
    page = np.zeros((2 * _TALL, 2 * _TALL), np.uint8)
    lines = [(line * _TALL + (_TALL, _TALL / 2)).astype(np.int32) for line in _strokes(rng, digit)]
    return np.asarray(cv2.polylines(page, lines, False, (255,), int(_TALL * rng.uniform(0.1, 0.25))))


@cache
def _typefaces() -> list[Path]:
    """The project's own, and the Vera, Helvetica, Times and Courier that come with reportlab."""
    bundled = Path(reportlab.__file__).parent / "fonts"
    others = ["Vera.ttf", "VeraBd.ttf", "_a______.pfb", "_ab_____.pfb", "_eb_____.pfb", "cob_____.pfb"]
    return sorted((ASSETS / "fonts").glob("*.ttf")) + [bundled / name for name in others]


@cache
def _set_in_type(words: str, typeface: Path, bolder: int) -> Array:
    page = Image.new("L", (_TALL * (1 + len(words)), 2 * _TALL))
    middle, font = (page.width / 2, _TALL), ImageFont.truetype(typeface, _TALL)
    ImageDraw.Draw(page).text(middle, words, 255, font, anchor="mm", stroke_width=bolder)
    return np.array(page)


def typeset(rng: Rng, words: str) -> Array:
    return _set_in_type(words, _typefaces()[rng.integers(len(_typefaces()))], int(rng.choice([0, 0, 1, 2])))


def _trimmed(page: Array) -> Array:
    left, top, width, height = cv2.boundingRect(page)
    return page[top : top + height, left : left + width]


def centred(rng: Rng, page: Array, share: float) -> Array:
    """The drawing, a little warped, in the middle of a print, with its longer side that `share` of it."""
    drawing = _trimmed(page)
    shape = np.array(drawing.shape[::-1]) * (log_uniform(rng, 0.85, 1.15), 1)
    width, height = np.maximum(2, shape * share * PRINT / shape.max()).astype(int).tolist()
    ink = np.zeros((PRINT, PRINT), np.float32)
    place = ink[(PRINT - height) // 2 :, (PRINT - width) // 2 :][:height, :width]
    place[:] = cv2.resize(drawing, (width, height), interpolation=cv2.INTER_AREA) / 255
    y, x = np.indices(ink.shape, np.float32)
    x += (y - PRINT / 2) * rng.normal(0, 0.04)
    across, down = (noise(rng, PRINT, 30) * share * 1.3 + rng.normal(0, 1.2) for _ in range(2))
    return cv2.remap(ink, x + across, y + down, cv2.INTER_LINEAR)


def numeral(rng: Rng, digit: int) -> Array:
    page = _trimmed(_engraved(rng, digit) if happens(rng, 0.5) else typeset(rng, str(digit)))
    height, width = page.shape
    page, pen = np.pad(page, ((0, height), (0, height))), int(height * rng.uniform(0.08, 0.16))
    # A 6 is told from a 9 by a dot or a bar, even on a die that has no 9.
    if digit == 6 and happens(rng, 0.35):
        cv2.circle(
            page,
            (width + int(pen * rng.uniform(1, 2)), height - pen),
            int(pen * rng.uniform(0.6, 1)),
            (255,),
            -1,
        )
    elif digit == 6 and happens(rng, 0.55):
        top = height + int(pen * rng.uniform(0.6, 1.4))
        cv2.rectangle(page, (pen // 2, top), (width - pen // 2, top + pen), (255,), -1)
    return centred(rng, page, rng.triangular(0.3, 0.42, 0.8))


def _emblem(rng: Rng) -> Array:
    field = noise(rng, _TALL, rng.uniform(9, 28))
    kind = rng.random()
    field = field + field[:, ::-1] if kind < 0.5 else field + field[::-1, ::-1] if kind < 0.7 else field * 1.4
    from_middle = np.hypot(*(np.indices(field.shape) / _TALL * 2 - 1))
    field = field + rng.uniform(0.8, 2) - 4 * from_middle**4
    outlined = np.abs(field) < 0.5 if happens(rng, 0.25) else field > 0
    return np.asarray(outlined * 255, np.uint8)


def logo(rng: Rng) -> Array:
    """Anything that a face may bear in place of its number."""
    kind = rng.random()
    if kind < 0.35:
        page = _set_in_type(str(rng.choice(list(_SYMBOLS))), _SYMBOL_FONT, int(rng.integers(3)))
    elif kind < 0.6:
        page = typeset(rng, "".join(rng.choice(list(_LETTERS), rng.choice([1, 1, 1, 1, 2, 3, 4]))))
    elif kind < 0.66:
        page = typeset(rng, str(rng.choice([8, 10, 12, 16, 20, 30, 32, 40, 50, 60, 64])))
    elif kind < 0.76:
        corners = rng.integers(_TALL, size=(int(rng.integers(4, 10)), 2), dtype=np.int32)
        page = cv2.polylines(
            np.zeros((_TALL, _TALL), np.uint8), [corners], True, (255,), int(rng.integers(4, 9))
        )
    else:
        page = _emblem(rng)
    if happens(rng, 0.85):
        return centred(rng, page, rng.uniform(0.5, 0.86))
    radius, badge = rng.uniform(0.33, 0.43), centred(rng, page, rng.uniform(0.4, 0.55))
    return cv2.circle(badge, (PRINT // 2, PRINT // 2), int(radius * PRINT), (1,), int(rng.integers(2, 6)))
