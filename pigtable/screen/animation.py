"""What moves when the table marks a moment. Each frame depends only on the time since the cue."""

import math
import random
from collections.abc import Sequence

from pigtable.panel.view import Cue, CueKind, Ending
from pigtable.screen import widgets
from pigtable.screen.area import Area, around
from pigtable.screen.pages.turn import draw_thrown
from pigtable.screen.scene import Piece, Scene, Stamp
from pigtable.screen.theme import (
    ANIMAL_COLOURS,
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PLUM,
    RED,
    TEAL,
    WHITE,
)

_HOP_SECONDS = 0.4
_SECONDS = {
    CueKind.BUST: 2.4,
    CueKind.WIPEOUT: 2.8,
    CueKind.FARKLE: 2.8,
    CueKind.HOT_DICE: 2.4,
    CueKind.LAST_ROUND: 2.6,
    CueKind.BANK: 1.8,
    CueKind.WIN: 5.0,
    CueKind.CHAMPION: 7.0,
    **dict.fromkeys((CueKind.JACKPOT, CueKind.LONG_RUN, CueKind.COMEBACK, CueKind.RECORD), 2.6),
}
_BANNER_SECONDS = 1.8
_BANNERS = {
    CueKind.BUST: (RED, WHITE, "icons/mud"),
    CueKind.WIPEOUT: (INK, WHITE, "icons/mud"),
    CueKind.FARKLE: (RED, WHITE, "icons/mud"),
    CueKind.HOT_DICE: (ORANGE, INK, "icons/flame"),
    CueKind.LAST_ROUND: (PLUM, WHITE, "icons/flag"),
    CueKind.BANK: (GREEN, WHITE, "icons/coin"),
    CueKind.JACKPOT: (GOLD, INK, "icons/gem"),
    CueKind.LONG_RUN: (TEAL, WHITE, "icons/flame"),
    CueKind.COMEBACK: (BLUE, WHITE, "icons/rocket"),
    CueKind.RECORD: (GOLD, INK, "icons/medal"),
    CueKind.PRAISE: (GREEN, WHITE, "icons/star"),
}


def duration(cue: Cue) -> float:
    if cue.kind in _SECONDS:
        return _SECONDS[cue.kind]
    if cue.text:
        return _BANNER_SECONDS
    return _HOP_SECONDS if cue.kind is CueKind.ROLL else 0


def animate(page: Scene, cue: Cue, age: float) -> tuple[Sequence[Piece], Sequence[Piece]]:
    """The page's own pieces `age` seconds after `cue`, and those to lay over them."""
    over = Scene(page.size, large=page.large)
    pieces: Sequence[Piece] = page.pieces
    if cue.kind in (CueKind.WIN, CueKind.CHAMPION):
        _confetti(over, age, duration(cue))
        if cue.kind is CueKind.CHAMPION:
            _rising(over, "icons/trophy", age, duration(cue))
        return _shifted(page, 0, -10 * abs(math.sin(age * math.tau))), over.pieces
    if cue.kind is CueKind.ROLL and age < _HOP_SECONDS:
        left = 1 - age / _HOP_SECONDS
        pieces = _shifted(page, 0, -16 * left * abs(math.cos(left * 1.5 * math.tau)))
    if cue.ending and page.stage:
        _ending(over, page.stage, cue.ending, cue.points, age)
    if cue.kind is CueKind.HOT_DICE:
        pieces = _shifted(page, 0, -7 * abs(math.sin(age * 10)))
        _burst(over, page.stage or page.area, ("icons/flame",), age)
    if cue.kind is CueKind.LAST_ROUND:
        _rising(over, "icons/flag", age, duration(cue))
    if cue.kind is CueKind.JACKPOT:
        _burst(over, page.stage or page.area, ("icons/coin", "icons/gem"), age)
    if cue.kind is CueKind.LONG_RUN:
        _flames(over, page.stage or page.area, age)
    if cue.kind is CueKind.COMEBACK:
        _rising(over, "icons/rocket", age, duration(cue))
    if cue.kind is CueKind.RECORD:
        _burst(over, page.stage or page.area, (f"icons/{cue.icon or 'medal'}", "icons/star"), age)
    if cue.kind is CueKind.PRAISE:
        _burst(over, page.stage or page.area, ("icons/star",), age * 1.5)
    if cue.kind in (CueKind.BUST, CueKind.WIPEOUT, CueKind.FARKLE):
        pieces = _shifted(page, 9 * max(0, 1 - age / 0.7) * math.sin(age * 36), 0)
        _mud(over, page.banner, age, 22 if cue.kind is CueKind.WIPEOUT else 10)
    if cue.kind is CueKind.BANK:
        _coins(over, page.banner, page.piggy_banks.get(cue.player, page.area), age, cue.points)
    if cue.text:
        _banner(over, page.banner, cue, age)
    return pieces, over.pieces


def _shifted(page: Scene, across: float, down: float) -> list[Piece]:
    def shift(sprite: Stamp) -> Stamp:
        x, y, w, h = sprite.rect
        return sprite._replace(rect=(x + round(across * page.unit), y + round(down * page.unit), w, h))

    return [shift(piece) if isinstance(piece, Stamp) and piece.hops else piece for piece in page.pieces]


def _banner(scene: Scene, band: Area, cue: Cue, age: float) -> None:
    """Drops over the page's heading and rises again. The first frame already shows the words."""
    colour, ink, icon = _BANNERS.get(cue.kind, (PLUM, WHITE, "icons/die"))
    away = max(0, 1 - age / 0.15) ** 2 * 8 + max(0, 1 - (duration(cue) - age) / 0.2) ** 2 * (band.bottom + 30)
    band = band.inset(-2, -3).moved(0, -away)
    scene.box(band.inset(-3), WHITE, 21)
    scene.box(band, colour, 18)
    spot, words = band.inset(10, 2).cut_left(min(band.h - 10, 64), 8)
    scene.paragraph(cue.text, words, 42, ink, heavy=True)
    badge = spot.fitted()
    scene.box(badge, WHITE, badge.h)
    scene.drawing(
        f"icons/{cue.icon}" if cue.icon else icon,
        badge.inset(badge.h * 0.14).moved(0, -3 * abs(math.sin(age * 7))),
    )


def _ending(scene: Scene, stage: Area, ending: Ending, points: int, age: float) -> None:
    """Keeps the turn that has ended on the stage for a moment, though the page is the next player's."""
    scene.box(stage, CREAM, 14)
    if ending.shout:
        letters, stage = stage.cut_top(min(stage.h * 0.5, stage.w / 4))
        _shout(scene, ending.shout, letters.inset(8, 6).moved(0, 4), age)
    tall = stage.h > stage.w * 0.62
    dice, outcome = (
        stage.inset(8).cut_top(stage.h / 2, 4)
        if tall
        else stage.inset(8).cut_left(stage.w * (0.75 if ending.shout else 0.5), 8)
    )
    draw_thrown(scene, ending.faces, ending.culprits, dice)
    if ending.culprits:
        widgets.muddy(scene, ending.animal, outcome.moved(9 * max(0, 1 - age / 0.7) * math.sin(age * 36), 0))
    else:
        scene.text(f"+{points}", outcome, 150, GREEN)


def _shout(scene: Scene, word: str, area: Area, age: float) -> None:
    """Its letters tumble in one by one, each on a block like a die."""
    letters = "".join(word.upper().split())
    for index, cell in enumerate(area.fitted(len(letters)).grid(len(letters), 1)):
        if (fallen := age - index * 0.06) >= 0:
            bounce = max(0, 1 - fallen / 0.5) * abs(math.cos(fallen * 9))
            block = cell.inset(cell.w * 0.04).moved(0, cell.h * (0.04 * (-1) ** index - 0.3 * bounce))
            scene.box(block, INK, block.w * 0.22)
            scene.text(letters[index], block.inset(2), 90, GOLD)


def _burst(scene: Scene, stage: Area, drawings: Sequence[str], age: float) -> None:
    """A fountain from the middle of the stage."""
    luck, (x, y) = random.Random(4), stage.centre
    for index in range(22):
        angle, speed = luck.uniform(0.1, 0.9) * math.pi, luck.uniform(260, 460)
        if 0 < (flying := age - index * 0.045) < 1.5:
            across, up = math.cos(angle) * speed * flying, math.sin(angle) * speed * flying - 400 * flying**2
            scene.drawing(
                drawings[index % len(drawings)], around(x + across, y - up, (34, 46, 56)[index % 3])
            )


def _flames(scene: Scene, stage: Area, age: float) -> None:
    for index, spot in enumerate(stage.cut_bottom(44)[0].grid(10, 1)):
        if 0 < age - index * 0.07 < 1.8:
            x, y = spot.centre
            scene.drawing("icons/flame", around(x, y + 12 - 8 * abs(math.sin(age * 9 + index)), 50))


def _rising(scene: Scene, drawing: str, age: float, seconds: float) -> None:
    luck = random.Random(5)
    for _ in range(round(seconds * 3)):
        x, delay, size = (
            scene.area.w * luck.uniform(0.05, 0.95),
            luck.uniform(-0.4, seconds - 1.6),
            luck.choice((64, 90)),
        )
        if 0 < (share := (age - delay) / 1.6) < 1:
            scene.drawing(drawing, around(x, (1 - share**1.6) * (scene.area.h + 2 * size) - size, size))


def _mud(scene: Scene, band: Area, age: float, count: int) -> None:
    luck = random.Random(1)
    for _ in range(count):
        x, delay, size = (
            band.x + band.w * luck.uniform(0.05, 0.95),
            luck.uniform(0, 0.7),
            luck.choice((18, 26)),
        )
        if 0 < (falling := age - delay) < 0.7:
            scene.drawing("icons/mud", around(x, band.bottom - 10 + 340 * falling**2, size))


def _coins(scene: Scene, band: Area, bank: Area, age: float, points: int) -> None:
    luck = random.Random(2)
    for index in range(min(12, 3 + points // 3)):
        start_x, start_y = band.x + band.w * luck.uniform(0.3, 0.9), band.bottom + luck.uniform(40, 90)
        if 0 < (share := (age - index * 0.06) / 0.65) < 1:
            end_x, end_y = bank.centre
            y = start_y + (end_y - start_y) * share**2 - 60 * math.sin(share * math.pi)
            scene.drawing("icons/coin", around(start_x + (end_x - start_x) * share, y, 34))


def _confetti(scene: Scene, age: float, lasting: float) -> None:
    luck = random.Random(3)
    colours = tuple(ANIMAL_COLOURS.values())
    for index in range(round(14 * lasting)):
        x, delay, seconds = (
            scene.area.w * luck.random(),
            luck.uniform(-1, lasting - 2.6),
            luck.uniform(1.8, 2.6),
        )
        if 0 < (share := (age - delay) / seconds) < 1:
            x, y = x + 16 * math.sin(age * 4 + index), share * (scene.area.h + 40) - 20
            if index % 7 == 0:
                scene.drawing("icons/star", around(x, y, 26))
            else:
                scrap = around(x, y, 12, 4 + 12 * abs(math.sin(age * 6 + index)))
                scene.box(scrap, colours[index % len(colours)], 3)
