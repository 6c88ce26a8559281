"""A round of Skunk, with or without a grid of seats."""

from pigtable.panel.inputs import Pick
from pigtable.panel.view import SeatTile, SkunkRound, View
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.pages.turn import draw_bad_number, draw_camera, draw_turn
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GOLD, GREY, INK, PLUM, SOFT_INK, WHITE, mix


def skunk_round(scene: Scene, view: View, page: SkunkRound, area: Area) -> None:
    if page.seats:
        share = 0.36 if len(page.seats) <= 8 else 0.48 if len(page.seats) <= 24 else 0.56
        seats, area = area.cut_bottom(area.h * (share - 0.04 * scene.portrait), GAP)
        for index, cell in enumerate(seats.tiles(len(page.seats), 2.1, 5, 130)):
            _seat(scene, page.seats[index], cell, index == page.selected)
            scene.touch(cell.inset(-2), Pick(index))
    if scene.portrait:
        camera, area = area.cut_top(min(150, area.h * 0.25), GAP)
    else:
        camera, area = area.cut_right(min(area.w * 0.26, area.h * 0.95), GAP)
        if camera.h > 300:
            camera, below = camera.cut_top(196, GAP)
            widgets.mascot_outdoors(scene, below)
    draw_camera(scene, view, camera)
    draw_turn(scene, page, _heading(scene, page, area))


def _heading(scene: Scene, page: SkunkRound, area: Area) -> Area:
    stacked = area.h > 300
    band, rest = widgets.headed_panel(scene, area, PLUM, 124 if stacked else max(46, area.h * 0.24))
    inside = band.inset(10, 4)
    letters, words = inside.cut_top(70, 2) if stacked else inside.cut_left(min(200, inside.w * 0.42), 8)
    for index, cell in enumerate(letters.fitted(len(page.letters)).grid(len(page.letters), 1)):
        if index == page.round:
            scene.box(cell, GOLD, cell.h / 4)
            scene.text(page.letters[index], cell, 60)
        else:
            done = index < page.round
            scene.box(cell.inset(cell.h * 0.12), mix(PLUM, INK, 0.5) if done else CREAM, cell.h / 5)
            scene.text(
                page.letters[index], cell.inset(cell.h * 0.12), 40, mix(PLUM, WHITE, 0.5) if done else PLUM
            )
    scene.paragraph(
        page.headline, draw_bad_number(scene, page.bad, words.inset(0, -2)), 36, WHITE, heavy=True
    )
    return rest


def _seat(scene: Scene, seat: SeatTile, area: Area, selected: bool) -> None:
    widgets.panel(scene, area, GOLD if selected else WHITE if seat.standing else GREY, selected)
    scene.piggy_banks[seat.name] = area
    ink = INK if seat.standing or selected else SOFT_INK
    inside = area.inset(area.h * 0.08, area.h * 0.03)
    beside = area.w > 150 and area.w > 1.8 * area.h
    if beside:
        figure, inside = inside.cut_left(min(inside.h, inside.w * 0.34), 4)
    if area.w > 220 and area.w > 3 * area.h:
        score, name = inside.cut_right(inside.w * 0.4, 4)
    else:
        name, score = inside.cut_top(area.h * (0.52 if area.h < 80 else 0.36))
    scene.paragraph(seat.name, name, 32, ink, heavy=seat.standing)
    if not beside:
        score = score.middle(min(score.w, score.h * 3.8), score.h)
        figure, score = score.cut_left(min(score.h * 1.3, score.w * 0.42), 2)
    scene.text(str(seat.score), score.inset(0, score.h * 0.05), min(60, score.w / 1.9), ink)
    if not seat.standing:
        chair = figure.fitted()
        scene.drawing("icons/sitting", chair.moved(-chair.w * 0.14, 0))
        figure = chair.cut_top(chair.h * 0.64)[0].moved(chair.w * 0.04, -chair.h * 0.04)
    widgets.avatar(scene, seat.animal, figure)
