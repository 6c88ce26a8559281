"""The middle of a game: the dice, the turn as a sum, and the camera's corner."""

from pigtable.messages import play
from pigtable.messages.language import _
from pigtable.panel.view import CameraState, Scoreboard, SkunkRound, View
from pigtable.rules.pieces import Face
from pigtable.screen import widgets
from pigtable.screen.area import Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import (
    GOLD,
    GRASS,
    GREEN,
    GREY,
    INK,
    PINK,
    SAND,
    SKY,
    SOFT_INK,
    WHITE,
    mix,
)

_STATE_COLOURS = {
    CameraState.NONE: GREY,
    CameraState.READY: mix(GRASS, WHITE, 0.4),
    CameraState.HAND: SAND,
    CameraState.ROLLING: SKY,
    CameraState.READ: GRASS,
    CameraState.NEEDS_LOOK: GOLD,
    CameraState.DARK: PINK,
}


def draw_turn(scene: Scene, page: Scoreboard | SkunkRound, area: Area) -> None:
    area = _remarks(scene, page, area.inset(12, 7))
    share = 0.36 if len(page.faces) <= 1 else 0.5
    if area.h > area.w * 0.62:
        thrown, working = area.cut_top(area.h * 0.48, 6)
    else:
        thrown, working = area.cut_left(min(area.w * share, area.h * (max(len(page.faces), 1) + 0.4)), 8)
    if page.faces:
        _thrown(scene, page.faces, page.bust, thrown)
    else:
        scene.drawing("mascot/hello", thrown)
    if isinstance(page, Scoreboard) and page.hold_to_win:
        ribbon, working = working.cut_bottom(min(38, working.h * 0.3), 3)
        widgets.pill(scene, _("Hold to win!"), ribbon.middle(min(ribbon.w, 220), ribbon.h), GOLD, icon="star")
    if page.bust and not page.terms:
        scene.drawing("mascot/sad", working.inset(0, 2), hops=True)
    else:
        _sum(scene, page, working)


def _remarks(scene: Scene, page: Scoreboard | SkunkRound, area: Area) -> Area:
    """The note and the coach's advice, along the bottom. Returns the rest."""
    size = 0 if area.h < 140 else 21 if area.h > 200 or len(page.advice) < 50 else 19
    if page.advice:
        strip, area = area.cut_bottom(
            min(scene.height(page.advice, area.w - 40, size), 3 * scene.line) + 2, 3
        )
        scene.box(strip, mix(SKY, WHITE, 0.45), 12)
        icon, strip = strip.inset(6, 1).cut_left(22, 4)
        scene.drawing("icons/bulb", icon)
        scene.paragraph(page.advice, strip, size)
    if page.note:
        strip, area = area.cut_bottom(min(scene.height(page.note, area.w, size), 3 * scene.line), 2)
        scene.paragraph(page.note, strip, size, SOFT_INK)
    return area


def _thrown(scene: Scene, faces: tuple[Face, ...], bust: bool, area: Area) -> None:
    if isinstance(faces[0], str) and area.h > 90:
        area = area.middle(min(area.w, area.h * max(len(faces), 1.3)), min(area.h, area.w / len(faces) + 24))
        captions, area = area.cut_bottom(24)
        for face, caption in zip(faces, captions.grid(len(faces), 1, 4), strict=True):
            scene.text(play.face(face), caption, 19, SOFT_INK)
    widgets.faces(scene, faces, area, bust, hops=True)
    if bust:
        tiles = area.fitted(len(faces)) if len(faces) < 3 else area
        badge = tiles.cut_right(tiles.h * 0.3)[0].cut_top(tiles.h * 0.3)[0].moved(4, -4)
        scene.box(badge, WHITE, badge.h)
        scene.drawing("icons/cross", badge.inset(1))


def _sum(scene: Scene, page: Scoreboard | SkunkRound, area: Area) -> None:
    total = "?" if page.total is None else str(page.total)
    colour = GREEN if page.terms else SOFT_INK
    if area.w > 3.8 * area.h:
        answer, terms = area.cut_right(area.w * 0.42, 8)
        scene.text(_terms(scene, page, terms.w), terms, 32, align="right")
        scene.text(total, answer, 90, colour, "left")
        return
    area = area.middle(area.w, min(area.h, 250))
    terms, answer = area.cut_top(max(scene.line, area.h * 0.34))
    words = _terms(scene, page, terms.w)
    scene.text(words, terms, 54 if words.endswith("=") else 24, INK if words.endswith("=") else SOFT_INK)
    scene.text(total, answer.inset(0, 2), 210, colour)


def _terms(scene: Scene, page: Scoreboard | SkunkRound, room: float) -> str:
    """As many of the latest terms as can be read."""
    if len(page.terms) < 2 and page.total is not None:
        return _("this round") if isinstance(page, SkunkRound) else _("this turn")
    terms = [str(term) for term in page.terms[-12:]]
    elided = len(terms) < len(page.terms)
    while True:
        words = " + ".join(["…"] * elided + terms) + " ="
        if len(terms) <= 1 or scene.width(words, 22) <= room:
            return words
        terms, elided = terms[1:], True


def draw_camera(scene: Scene, view: View, area: Area, title: str = "") -> None:
    """The live view's frame, the camera's state in words, and the game's name."""
    state = view.camera_note
    widgets.panel(scene, area)
    inside = area.inset(6)
    wide = area.w > 2 * area.h
    tall = min(scene.height(state, inside.w - 30 - wide * inside.h * 4 / 3, 0), 4 * scene.line) + 8
    if wide:
        window, words = inside.cut_left(inside.h * 4 / 3, 8)
        spare = words.h - scene.height(title, words.w - 30, 0) - 4
        status, name = (
            words.cut_bottom(max(tall, min(44, spare)), 4) if title else (words.middle(words.w, 48), words)
        )
    else:
        status, window = inside.cut_bottom(max(tall, min(32, inside.h * 0.16)), 5)
        needed = min(scene.height(title, window.w - 20, 0) + 4, window.h * 0.75)
        name, window = window.cut_top(max(needed, window.h - window.w * 0.75) if title else 0, 2)
    scene.paragraph(title, name.inset(2, 0), 24, SOFT_INK, heavy=True)
    widgets.pill(scene, state, status, _STATE_COLOURS[view.camera])
    if view.camera is CameraState.NONE:
        scene.box(window, mix(SKY, WHITE, 0.5), 14)
        scene.drawing("mascot/cheer", window.inset(6))
    else:
        window = window.middle(window.w, min(window.h, window.w * 0.8))
        scene.box(window, INK, 14)
        scene.live = window.inset(2)
