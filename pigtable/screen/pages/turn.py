"""The middle of a game: the dice, the turn as a sum, and the camera's corner."""

from functools import partial

from pigtable.messages import play
from pigtable.messages.language import _
from pigtable.panel.inputs import Pick
from pigtable.panel.view import CameraState, Scoreboard, SkunkRound, SumPad, View
from pigtable.rules.pieces import Face
from pigtable.screen import widgets
from pigtable.screen.area import Area
from pigtable.screen.pages.keeps import draw_keeping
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


def draw_turn(scene: Scene, page: Scoreboard | SkunkRound, area: Area, animal: str = "") -> None:
    """`animal` is that of the player whose turn it is."""
    scene.stage = area.inset(4)
    area = _remarks(scene, page, area.inset(12, 7))
    if isinstance(page, Scoreboard) and page.keeps and not page.pad:
        room = draw_keeping(scene, page, area)
        if room.h > 2.4 * scene.least_line and scene.fits(partial(_sum, scene, page, room)):
            _sum(scene, page, room)
        else:
            scene.text(str(page.total), room.inset(0, 3), 90, GREEN)
        return
    faces = () if isinstance(page, Scoreboard) and page.recap else page.faces
    share = 0.36 if len(faces) <= 1 or page.pad else 0.5
    if area.h > area.w * 0.62:
        thrown, working = area.cut_top(area.h * 0.48, 6)
    else:
        thrown, working = area.cut_left(min(area.w * share, area.h * (max(len(faces), 1) + 0.4)), 8)
    if faces:
        draw_thrown(scene, faces, page.culprits, thrown)
    elif animal:
        widgets.avatar(scene, animal, thrown if page.prompt or page.terms else area, hops=True)
    else:
        scene.drawing("mascot/hello", thrown)
    if isinstance(page, Scoreboard) and page.hold_to_win:
        ribbon, working = working.cut_bottom(min(38, working.h * 0.3), 3)
        widgets.pill(scene, _("Hold to win!"), ribbon.middle(min(ribbon.w, 280), ribbon.h), GOLD, icon="star")
    if page.pad:
        _pad(scene, page, page.pad, working)
    elif page.terms:
        _sum(scene, page, working)
    elif not (faces and page.bust):
        scene.paragraph(page.prompt, working, 80, GREEN, heavy=True)
    elif animal:
        widgets.muddy(scene, animal, working)
    else:
        scene.drawing("mascot/sad", working.inset(0, 2), hops=True)


def _remarks(scene: Scene, page: Scoreboard | SkunkRound, area: Area) -> Area:
    """The note and the coach's advice, along the bottom. Returns the rest."""
    size = 0 if area.h < 140 else 21 if area.h > 200 or len(page.advice) < 50 else 19 / scene.scale
    if page.advice:
        strip, area = area.cut_bottom(
            min(scene.height(page.advice, area.w - 40, size), 3 * scene.line) + 2, 3
        )
        scene.box(strip, widgets.ADVICE_COLOUR, 12)
        icon, strip = strip.inset(6, 1).cut_left(22, 4)
        scene.drawing("icons/bulb", icon)
        scene.paragraph(page.advice, strip, size)
    if isinstance(page, Scoreboard) and page.recap:
        dice = min(len(page.faces) * 36, 144 if page.keeps is None else area.w * 0.38)
        needed = scene.height(page.note, area.w - dice - 62, size) + 2
        strip, area = area.cut_bottom(max(min(40, area.h * 0.4), min(needed, 3 * scene.line)), 3)
        scene.box(strip, mix(SAND, WHITE, 0.3), 12)
        icon, strip = strip.inset(6, 1).cut_left(36, 4)
        widgets.avatar(scene, page.recap, icon)
        spot, strip = strip.cut_left(dice, 6)
        widgets.faces(scene, page.faces, spot.inset(0, 2), page.culprits)
        scene.paragraph(page.note, strip, size, SOFT_INK, "left")
    elif page.note:
        strip, area = area.cut_bottom(min(scene.height(page.note, area.w, size), 3 * scene.line), 2)
        scene.paragraph(page.note, strip, size, SOFT_INK)
    return area


def draw_thrown(scene: Scene, faces: tuple[Face, ...], culprits: tuple[int, ...], area: Area) -> None:
    if isinstance(faces[0], str) and area.h > 90:
        area = area.middle(min(area.w, area.h * max(len(faces), 1.3)), min(area.h, area.w / len(faces) + 24))
        captions, area = area.cut_bottom(24)
        for face, caption in zip(faces, captions.grid(len(faces), 1, 4), strict=True):
            scene.text(play.face(face), caption, 19, SOFT_INK)
    widgets.faces(scene, faces, area, culprits, hops=True)


def _pad(scene: Scene, page: Scoreboard | SkunkRound, pad: SumPad, area: Area) -> None:
    if area.h < 90:
        question, keys = area.cut_left(area.w * 0.34, 6)
    else:
        question, keys = area.middle(area.w, min(area.h, 190)).cut_top(min(area.h, 190) * 0.46, 6)
    scene.text(_terms(scene, page, question.w - 20) + " ?", question, 64)
    keys = keys.middle(keys.w, min(keys.h - 4, keys.w / 3.6))
    for place, key in enumerate(keys.grid(len(pad.choices) + 1, 1, 8)):
        value = pad.choices[place] if place < len(pad.choices) else None
        chosen, tried = place == pad.selected, value in pad.tried
        widgets.panel(scene, key, GREY if tried else GOLD if chosen else mix(SKY, WHITE, 0.45), chosen)
        if value is None or tried:
            scene.drawing("icons/cross" if tried else "icons/bulb", key.inset(min(key.w, key.h) * 0.18))
        else:
            scene.text(str(value), key.inset(key.w * 0.1, key.h * 0.14), 64)
        if not tried:
            scene.touch(key.inset(-2), Pick(pad.first_pick + place))


def _sum(scene: Scene, page: Scoreboard | SkunkRound, area: Area) -> None:
    total = "?" if page.total is None else str(page.total)
    if area.w > 3.8 * area.h:
        answer, terms = area.cut_right(area.w * 0.42, 8)
        scene.text(_terms(scene, page, terms.w), terms, 32, align="right")
        scene.text(total, answer, 90, GREEN, "left")
        return
    area = area.middle(area.w, min(area.h, 250))
    terms, answer = area.cut_top(max(scene.line, area.h * 0.34))
    words = _terms(scene, page, terms.w)
    scene.text(words, terms, 54 if words.endswith("=") else 24, INK if words.endswith("=") else SOFT_INK)
    scene.text(total, answer.inset(0, 2), 210, GREEN)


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


def draw_bad_number(scene: Scene, bad: int | None, band: Area) -> Area:
    """At the end of a heading, if there is one to point out. Returns the rest."""
    if bad is None:
        return band
    spot, band = band.cut_right(min(band.h, 60), 6)
    scene.box(spot.fitted(), WHITE, spot.h / 4)
    widgets.crossed_out(scene, bad, spot.fitted().inset(5))
    return band


def draw_camera_state(scene: Scene, view: View, area: Area) -> None:
    widgets.pill(scene, view.camera_note, area, _STATE_COLOURS[view.camera])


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
    draw_camera_state(scene, view, status)
    if view.camera is CameraState.NONE:
        scene.box(window, mix(SKY, WHITE, 0.5), 14)
        scene.drawing("mascot/cheer", window.inset(6))
    else:
        window = window.middle(window.w, min(window.h, window.w * 0.8))
        scene.box(window, INK, 14)
        scene.live = window.inset(2)
