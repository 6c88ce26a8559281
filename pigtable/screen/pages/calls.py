"""The page that calls the dice: the latest throw as large as it can be, over the few before it."""

from collections.abc import Sequence

from pigtable.panel.call_board import CallBoard, ShownCall
from pigtable.panel.view import CameraState, View
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.pages.turn import draw_camera
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GOLD, GREEN, GREY, INK, PINK, PLUM, RED, SOFT_INK, WHITE, mix

_MOST_DICE_DRAWN_SMALL = 6


def call_board(scene: Scene, view: View, page: CallBoard, area: Area) -> None:
    if scene.portrait:
        side, area = area.cut_bottom(area.h * 0.36, GAP + 2)
        camera, side = side.cut_right(side.w * 0.42, GAP)
        places = side.grid(1, 4, 7)
    else:
        side, area = area.cut_bottom(area.h * 0.2, GAP + 2)
        camera, area = area.cut_right(area.w * 0.22, GAP)
        places = side.grid(5, 1, 8)
    draw_camera(scene, view, camera, page.title)
    for age, (call, place) in enumerate(zip(page.earlier, places, strict=False)):
        # The older, the smaller: that shows their order without a word.
        _earlier(scene, call, place.inset(age * scene.portrait * 8, place.h * age * 0.035))

    latest = page.latest
    colour = GOLD if latest and latest.doubtful else GREY if latest and latest.taken_back else PINK
    band, stage = widgets.headed_panel(scene, area, colour, 46)
    scene.paragraph(page.headline, band.inset(12, 1), 34, heavy=True)
    scene.stage = stage.inset(4)
    stage = stage.inset(12, 7)
    if page.note:
        note, stage = stage.cut_bottom(min(scene.height(page.note, stage.w, 22), stage.h * 0.4), 3)
        scene.paragraph(page.note, note, 22)
    if latest and latest.faces:
        _latest(scene, latest, stage)
    else:
        puzzled = latest or view.camera is CameraState.NONE
        scene.drawing("mascot/think" if puzzled else "mascot/hello", stage)


def _latest(scene: Scene, call: ShownCall, stage: Area) -> None:
    if stage.h > stage.w * 0.62:
        dice, working = stage.cut_top(stage.h * 0.48, 6)
    else:
        dice, working = stage.cut_left(stage.w * (0.5 if len(call.faces) == 1 else 0.6), 10)
    widgets.faces(scene, call.faces, dice, hops=True)
    if len(call.faces) > 1:
        terms = _terms(call.faces) + " ="
        line, working = working.cut_top(_height_for(scene, terms, working))
        scene.paragraph(terms, line, 44, heavy=True)
    colour = SOFT_INK if call.taken_back else PLUM if call.doubtful else GREEN
    if call.taken_back:
        scene.box(working.middle(min(working.w, working.h * 1.2), 10), RED, 5)
    scene.text(call.total, working.inset(0, 2), 300, colour)


def _height_for(scene: Scene, terms: str, area: Area) -> float:
    return max(area.h * 0.27, scene.least_lines(terms, area.w) * scene.least_line)


def _earlier(scene: Scene, call: ShownCall, place: Area) -> None:
    widgets.panel(scene, place, mix(GOLD, WHITE, 0.5) if call.doubtful else CREAM)
    total, dice = place.inset(5, 4).cut_right(place.w * 0.32, 3)
    if len(call.faces) <= _MOST_DICE_DRAWN_SMALL:
        widgets.faces(scene, call.faces, dice)
    else:
        scene.paragraph(" ".join(map(str, call.faces)), dice, 20, heavy=True)
    scene.text(call.total, total, 44, INK)


def _terms(faces: Sequence[int]) -> str:
    return " + ".join(map(str, faces))
