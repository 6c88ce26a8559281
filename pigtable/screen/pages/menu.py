"""Menus: a list in sheets, or a grid of tiles."""

import math

from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.live import Frame
from pigtable.screen.pages.notices import framed
from pigtable.screen.scene import Scene, ShowSheet
from pigtable.screen.theme import CREAM, GOLD, INK, PINK, SOFT_INK, WHITE
from pigtable.table.inputs import Pick
from pigtable.table.view import Item, Menu

ROW = 56
ROW_GAP = 7


def menu(scene: Scene, page: Menu, area: Area, picture: Frame | None, sheet: int | None) -> None:
    area = _heading(scene, page, area)
    if picture is not None:
        spot, area = widgets.beside(scene, area, 0.3 if len(page.items) > 12 else 0.42)
        framed(scene, picture, spot)
    if page.grid:
        _grid(scene, page, area)
        return
    rows = max(1, int((area.h + ROW_GAP) / (ROW + ROW_GAP)))
    if len(page.items) > rows:
        _list(scene, page, area, 1 if area.w < 700 else 2, rows, sheet)
        return
    if picture is None and not scene.portrait:
        spot, area = area.cut_left(area.w * 0.28, GAP)
        widgets.mascot_outdoors(scene, spot)
    area, spare = area.cut_top(len(page.items) * 84, GAP)
    if picture is None and scene.portrait and spare.h > 110:
        widgets.mascot_outdoors(scene, spare)
    _list(scene, page, area, 1, max(1, len(page.items)), sheet)


def _heading(scene: Scene, page: Menu, area: Area) -> Area:
    """The title, with the explanation and whatever has been entered so far. Returns the rest."""
    title = 68 if scene.portrait else 54
    words = min(scene.height(page.text, area.w - 24, 21), area.h * 0.2) + 8 if page.text else 0
    entry = 50 if page.entry is not None else 0
    head, area = area.cut_top(title + words + entry, GAP + 1)
    if words or entry:
        band, rest = widgets.headed_panel(scene, head, PINK, title)
        explanation, field = rest.cut_top(words)
        scene.paragraph(page.text, explanation.inset(12, 3), 21)
        if page.entry is not None:
            scene.text(page.entry + "_", field.inset(16, 2), 38)
    else:
        widgets.panel(scene, head, PINK)
        band = scene.banner = head
    band = band.inset(14, 3)
    if page.faces:
        spot, band = band.cut_right(min(band.w * 0.45, band.h * len(page.faces)), 8)
        widgets.faces(scene, page.faces, spot)
    scene.paragraph(page.title, band, 38, heavy=True)
    return area


def _list(scene: Scene, page: Menu, area: Area, columns: int, rows: int, sheet: int | None) -> None:
    sheets = math.ceil(len(page.items) / (columns * rows))
    if sheets > 1:
        pager, area = area.cut_right(50, 8)
        sheet = (page.selected // (columns * rows) if sheet is None else sheet) % sheets
        _pager(scene, pager, sheet, sheets)
    else:
        sheet, rows = 0, max(1, math.ceil(len(page.items) / columns))
    cells = [cell for column in area.grid(columns, 1, GAP) for cell in column.grid(1, rows, ROW_GAP)]
    room = cells[0].w - 56 - cells[0].h * any(item.animal or item.faces for item in page.items)
    shown = page.items[sheet * len(cells) : (sheet + 1) * len(cells)]
    stacked = any(item.detail and scene.width(f"{item.label} {item.detail}", 26) > room for item in shown)
    for index, cell in zip(range(sheet * len(cells), len(page.items)), cells, strict=False):
        _row(scene, page.items[index], cell, index == page.selected, stacked)
        scene.touch(cell.inset(-3), Pick(index))


def _pager(scene: Scene, area: Area, sheet: int, sheets: int) -> None:
    up, count, down = area.grid(1, 3, 4)
    scene.text(f"{sheet + 1}/{sheets}", count, 22)
    for spot, icon, step in ((up, "up", -1), (down, "down", 1)):
        widgets.panel(scene, spot, WHITE)
        scene.drawing(f"icons/{icon}", spot.inset(11))
        scene.touch(spot, ShowSheet((sheet + step) % sheets))


def _row(scene: Scene, item: Item, area: Area, selected: bool, stacked: bool) -> None:
    widgets.panel(scene, area, GOLD if selected else CREAM, selected)
    pointer, inside = area.inset(9, 3).cut_left(16, 6)
    if selected:
        scene.drawing("icons/pointer", pointer)
    if item.animal:
        spot, inside = inside.cut_left(inside.h, 8)
        widgets.avatar(scene, item.animal, spot)
    if item.faces:
        spot, inside = inside.cut_right(min(inside.w * 0.36, inside.h * len(item.faces)), 6)
        widgets.faces(scene, item.faces, spot)
    if item.checked is not None:
        spot, inside = inside.cut_right(34, 6)
        scene.drawing("icons/tick" if item.checked else "icons/unticked", spot)
    ink = INK if selected else SOFT_INK
    if item.detail and not stacked:
        spot, inside = inside.cut_right(scene.width(item.detail, 24) + 4, 8)
        scene.text(item.detail, spot, 24, ink)
    elif item.detail:
        needed = scene.height(item.detail, inside.w, 0)
        spot, inside = inside.cut_bottom(max(inside.h * 0.42, min(needed, inside.h - scene.line)))
        scene.paragraph(item.detail, spot, 20, ink, "left")
    scene.paragraph(item.label, inside, 30, align="left", heavy=True)


def _grid(scene: Scene, page: Menu, area: Area) -> None:
    pairs = any(len(item.faces) > 1 for item in page.items)
    for index, cell in enumerate(area.tiles(len(page.items), 1.5 if pairs else 1.1, 8, 190)):
        item = page.items[index]
        selected = index == page.selected
        widgets.panel(scene, cell, GOLD if selected else CREAM, selected)
        scene.touch(cell.inset(-3), Pick(index))
        inside = cell.inset(5, 4)
        if item.detail and inside.h > 3.5 * scene.line:
            spot, inside = inside.cut_bottom(scene.line)
            scene.text(item.detail, spot, 18, SOFT_INK, heavy=False)
        if not (item.faces or item.animal):
            scene.paragraph(item.label, inside, 52 if len(item.label) <= 3 else 26, heavy=True)
        else:
            # On a small tile, pips that can be seen matter more than digits that repeat them.
            if inside.h > 70 or item.animal or any(map(str.isalpha, item.label)):
                label, inside = inside.cut_bottom(max(scene.line, inside.h * 0.24))
                scene.text(item.label, label, 34)
            if item.animal:
                widgets.avatar(scene, item.animal, inside)
            else:
                widgets.faces(scene, item.faces, inside.inset(2))
        if item.checked:
            corner = min(30, cell.h * 0.36)
            scene.drawing("icons/tick", cell.inset(4).cut_right(corner)[0].cut_top(corner)[0])
