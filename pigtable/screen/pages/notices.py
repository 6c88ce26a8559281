"""Pages that are mostly words: questions, messages, how to play, and camera set-up."""

from pigtable.messages.language import share
from pigtable.panel.view import CameraSetup, Card, Message, Question
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.live import Frame, draw_frame
from pigtable.screen.pages.keeps import draw_offers
from pigtable.screen.pages.turn import draw_thrown
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GOLD, GREEN, INK, PINK, SAND, SOFT_INK, mix


def framed(scene: Scene, picture: Frame, area: Area) -> None:
    window = area.inset(3).fitted(picture.shape[1] / picture.shape[0])
    scene.box(window.inset(-3), INK, 15)
    draw_frame(scene, picture, window)


def question(scene: Scene, page: Question, area: Area, picture: Frame | None) -> None:
    inside = widgets.titled(scene, area, page.title, GOLD)
    if page.keeps:
        offers, inside = inside.cut_bottom(150 if scene.portrait else 72, GAP)
        draw_offers(scene, page.keeps, offers)
    spot, words = widgets.beside(scene, inside, 0.32 if picture is None and not scene.portrait else 0.5)
    if not page.lines and not page.faces:
        spot = inside
    if picture is None:
        scene.drawing("mascot/think", spot)
    else:
        framed(scene, picture, spot)
    if any(isinstance(face, str) for face in page.faces):
        # Positions are harder to tell apart than pips, so they get most of the room.
        why, pigs = words.cut_bottom(min(words.h * 0.36, scene.height(page.lines, words.w, 24) + 8), 6)
        draw_thrown(scene, page.faces, (), pigs)
        scene.paragraph(page.lines, why.inset(4, 0), 24)
        return
    words = words.middle(words.w, min(words.h, scene.height(page.lines, words.w, 32) + 160))
    if page.faces:
        dice, words = words.cut_top(words.h * (0.42 if page.lines else 1), 6)
        widgets.faces(scene, page.faces, dice.middle(dice.w, min(dice.h, 150)))
    scene.paragraph(page.lines, words.inset(4, 0), 32)


def message(scene: Scene, page: Message, area: Area) -> None:
    inside = widgets.titled(scene, area, page.title, GOLD if page.error else PINK)
    if page.progress is not None:
        bar, inside = inside.cut_bottom(34, GAP)
        done = min(1.0, max(0.0, page.progress))
        percent, bar = bar.cut_right(84, 6)
        scene.text(share(done), percent, 28)
        scene.box(bar, SAND, 17)
        scene.box(bar.cut_left(bar.h + (bar.w - bar.h) * done)[0], GREEN, 17)
    wordy = sum(map(len, page.lines)) > 200
    spot, words = widgets.beside(scene, inside, 0.18 if wordy else 0.5 if scene.portrait else 0.32)
    scene.drawing("mascot/sad" if page.error else "mascot/hello", spot if page.lines else inside)
    scene.paragraph(page.lines, words, 32, align="left" if wordy else "centre")


def card(scene: Scene, page: Card, area: Area) -> None:
    inside = widgets.titled(scene, area, page.title).inset(-6, -3)
    inside = inside.middle(inside.w, min(inside.h, 120 * len(page.rows)))
    most = max((len(row.faces) for row in page.rows), default=0)
    if not page.rows:
        return
    indent = min(inside.w * 0.22, inside.h / len(page.rows) * most) if most else 48
    # A long sentence takes a little from the rows of the short ones.
    lines = [scene.least_lines(row.label, inside.w - indent - 28, heavy=False) for row in page.rows]
    needs = [max(count, 1) * scene.least_line + 2 for count in lines]
    spare, cells = (inside.h - sum(needs)) / len(needs), []
    for need in needs:
        cell, inside = inside.cut_top(need + spare)
        cells.append(cell.inset(0, 1))
    rooms = (cell.inset(8, 0).cut_left(indent, 12)[1] for cell in cells)
    size = min(scene.common_size([row.label], room, 26) for row, room in zip(page.rows, rooms, strict=True))
    for index, (row, cell) in enumerate(zip(page.rows, cells, strict=True)):
        if index % 2 == 0:
            scene.box(cell, mix(CREAM, SAND, 0.45), 12)
        spot, words = cell.inset(8, 0).cut_left(indent, 12)
        if row.faces:
            widgets.faces(scene, row.faces, spot.inset(0, 2))
        else:
            widgets.emblem(scene, row, spot.middle(spot.w, min(spot.h, 64 if row.icon else 38)))
        scene.paragraph(row.label, words, size, align="left")


def camera_setup(scene: Scene, page: CameraSetup, area: Area) -> None:
    window, words = widgets.beside(scene, widgets.titled(scene, area, page.title), 0.52)
    if page.faces_seen is not None:
        row, window = window.cut_bottom(54, 8)
        for value, cell in enumerate(row.fitted(6.6).grid(6, 1, 6), start=1):
            if value in page.faces_seen:
                widgets.face(scene, value, cell)
            else:
                scene.box(cell.fitted(), SAND, 10)
                scene.text(str(value), cell, 28, SOFT_INK)
    window = window.fitted(4 / 3)
    scene.box(window, INK, 15)
    scene.live = window.inset(3)
    lines = [f"{check.label} {check.detail}".strip() for check in page.checks]
    heights = [scene.height(line, words.w - 36, 22) + 6 for line in lines]
    squeeze = min(1, words.h * 0.68 / sum(heights)) if heights else 1
    text, words = words.cut_top(words.h - sum(heights) * squeeze)
    scene.paragraph(page.text, text, 26, align="left")
    for check, line, height in zip(page.checks, lines, heights, strict=True):
        cell, words = words.cut_top(height * squeeze)
        icon, cell = cell.cut_left(26, 8)
        scene.drawing("icons/tick" if check.checked else "icons/cross", icon)
        scene.paragraph(line, cell, 22, align="left")
