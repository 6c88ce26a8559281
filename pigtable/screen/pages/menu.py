"""Menus: a list in sheets, or a grid of tiles."""

import math
from functools import partial

from pigtable.panel.inputs import Pick
from pigtable.panel.view import Item, Menu
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.live import Frame
from pigtable.screen.pages.notices import framed
from pigtable.screen.scene import Scene, ShowSheet
from pigtable.screen.theme import CREAM, GOLD, GREY, INK, PINK, SOFT_INK, WHITE, Colour

ROW = 56
TIGHT_ROW = 44
TALL_ROW = 84
ROW_GAP = 7
PAGER = 56


def menu(scene: Scene, page: Menu, area: Area, picture: Frame | None, sheet: int | None) -> None:
    area = _heading(scene, page, area)
    count = len(page.items)
    if picture is not None:
        spot, area = widgets.beside(scene, area, 0.3 if count > 12 else 0.42)
        framed(scene, picture, spot)
    if page.grid:
        _grid(scene, page, area, sheet)
    elif count > _across(area.h, ROW * scene.scale):
        _list(scene, page, area, 1 if area.w < 700 * scene.scale else 2, sheet)
    elif picture is not None or scene.large:
        _list(scene, page, area.middle(area.w, min(area.h, count * 84)), 1, sheet)
    else:
        spot, area = area.cut_left(0 if scene.portrait else area.w * 0.28, 0 if scene.portrait else GAP)
        area, spare = area.cut_top(count * 84, GAP)
        if (corner := spare if scene.portrait else spot).h > 110:
            widgets.mascot_outdoors(scene, corner)
        _list(scene, page, area, 1, sheet)


def _across(room: float, each: float) -> int:
    return max(1, int((room + ROW_GAP) / (each + ROW_GAP)))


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


def _list(scene: Scene, page: Menu, area: Area, most_columns: int, sheet: int | None) -> None:
    """As many items to a sheet as leave room for the words of every sheet."""
    count = len(page.items)
    shapes = [
        (
            columns,
            rows if rows <= _across(area.h, TIGHT_ROW * scene.scale) else _across(area.h, ROW * scene.scale),
        )
        for columns in range(most_columns, 0, -1)
        for rows in [max(1, math.ceil(count / columns))]
    ]
    shapes += [
        (columns, _across(area.h, tall * scene.scale)) for tall in (ROW, TALL_ROW) for columns, _ in shapes
    ]
    shapes.sort(key=lambda shape: -min(count, shape[0] * shape[1]))

    def roomy(columns: int, rows: int) -> bool:
        sheets = range(math.ceil(count / (columns * rows)))
        return all(scene.fits(partial(_rows, scene, page, area, columns, rows, each)) for each in sheets)

    _rows(scene, page, area, *next((shape for shape in shapes if roomy(*shape)), shapes[0]), sheet)


def _rows(scene: Scene, page: Menu, area: Area, columns: int, rows: int, sheet: int | None) -> None:
    shown, area = _sheet(scene, page, area, columns * rows, sheet)
    cells = [cell for column in area.grid(columns, 1, GAP) for cell in column.grid(1, rows, ROW_GAP)]
    items = [page.items[index] for index in shown]
    pictured = any(item.animal or item.icon for item in items)
    room = cells[0].w - 56 - cells[0].h * (pictured + any(item.faces for item in items))
    stacked = cells[0].h >= 2 * scene.line + 6 and any(
        item.detail and scene.width(f"{item.label} {item.detail}", 26) > room for item in items
    )
    for index, item, cell in zip(shown, items, cells, strict=False):
        _row(scene, item, cell, index == page.selected, pictured, stacked and len(item.detail) > 5)
        scene.touch(cell.inset(-3), Pick(index))


def _sheet(scene: Scene, page: Menu, area: Area, capacity: int, sheet: int | None) -> tuple[range, Area]:
    """Which items show, and their room beside the arrows that leaf to the others."""
    sheets = math.ceil(len(page.items) / capacity)
    if sheets <= 1:
        return range(len(page.items)), area
    sheet = (page.selected // capacity if sheet is None else sheet) % sheets
    pager, area = area.cut_right(PAGER, 8)
    up, count, down = pager.grid(1, 3, 4)
    scene.text(f"{sheet + 1}/{sheets}", count, 22)
    for spot, icon, step in ((up, "up", -1), (down, "down", 1)):
        widgets.panel(scene, spot, WHITE)
        scene.drawing(f"icons/{icon}", spot.inset(11))
        scene.touch(spot, ShowSheet((sheet + step) % sheets))
    return range(sheet * capacity, min((sheet + 1) * capacity, len(page.items))), area


def _card(scene: Scene, item: Item, area: Area, selected: bool) -> None:
    """One that cannot be chosen is grey and lies flat, with no lip."""
    if item.enabled or selected:
        widgets.panel(scene, area, GREY if not item.enabled else GOLD if selected else CREAM, selected)
    else:
        scene.box(area, GREY, min(widgets.RADIUS, area.h / 4))


def _ink(item: Item) -> Colour:
    return INK if item.enabled else SOFT_INK


def _row(scene: Scene, item: Item, area: Area, selected: bool, indented: bool, stacked: bool) -> None:
    """A `stacked` row has its detail under the label, and any other has it at the end."""
    _card(scene, item, area, selected)
    ink = INK if selected else SOFT_INK
    pointer, inside = area.inset(9, 3).cut_left(16, 6)
    if selected:
        scene.drawing("icons/pointer", pointer)
    if indented:
        spot, inside = inside.cut_left(min(inside.h, 72 if inside.w > 440 else 48), 8)
        if item.animal or item.icon:
            widgets.emblem(scene, item, spot)
    if stacked:
        needed = scene.height(item.detail, inside.w, 0)
        spot, inside = inside.cut_bottom(max(inside.h * 0.42, min(needed, inside.h - scene.line)))
        scene.paragraph(item.detail, spot, 20, ink, "left")
    if item.faces:
        spot, inside = inside.cut_right(min(inside.w * 0.36, inside.h * len(item.faces)), 6)
        widgets.faces(scene, item.faces, spot)
    if item.checked is not None:
        spot, inside = inside.cut_right(32, 6)
        scene.drawing("icons/tick" if item.checked else "icons/unticked", spot)
    if item.detail and not stacked:
        spare = max(inside.w - scene.width(item.label, 30) - 12, inside.w * 0.4)
        spot, inside = inside.cut_right(min(spare, scene.width(item.detail, 24) + 4), 8)
        scene.paragraph(item.detail, spot, 24, ink, "right")
    scene.paragraph(item.label, inside, 30, _ink(item), "left", heavy=item.enabled)


def _grid(scene: Scene, page: Menu, area: Area, sheet: int | None) -> None:
    longest = max((scene.width(item.label, 0) for item in page.items), default=0)
    width = min(150 * scene.scale, max(56, longest + 12))
    rows = _across(area.h, (70 if any(item.animal for item in page.items) else 44) * scene.scale)
    capacity = rows * _across(area.w, width)
    if len(page.items) > capacity:
        capacity = rows * _across(area.w - PAGER - 8, width)
    shown, area = _sheet(scene, page, area, capacity, sheet)
    aspect = 1.5 if any(len(item.faces) > 1 for item in page.items) else 1.1
    cells = area.tiles(min(capacity, len(page.items)), aspect, ROW_GAP, 190, capacity // rows)
    for index, cell in zip(shown, cells, strict=False):
        _tile(scene, page.items[index], cell, index == page.selected)
        scene.touch(cell.inset(-3), Pick(index))


def _tile(scene: Scene, item: Item, area: Area, selected: bool) -> None:
    _card(scene, item, area, selected)
    inside = area.inset(5, 4)
    if item.checked:
        mark, inside = inside.cut_bottom(min(30, inside.h * 0.3))
        scene.drawing("icons/tick", mark)
    pictured = item.animal or item.icon
    if pictured and area.w > 2 * area.h and scene.least_width(item.label) < inside.w - inside.h - 4:
        spot, inside = inside.cut_left(inside.h, 4)
        widgets.emblem(scene, item, spot)
        scene.paragraph(item.label, inside, 28, _ink(item), heavy=item.enabled)
        return
    if item.detail and inside.h > 3.2 * scene.line:
        spot, inside = inside.cut_bottom(min(scene.height(item.detail, inside.w, 0), inside.h * 0.45))
        scene.paragraph(item.detail, spot, 18, INK if selected else SOFT_INK)
    if not (item.faces or pictured):
        scene.paragraph(
            item.label,
            inside,
            52 if item.label.isdigit() or len(item.label) < 3 else 30,
            _ink(item),
            heavy=item.enabled,
        )
        return
    # On a small tile, pips that can be seen matter more than digits that repeat them.
    if inside.h > 70 or any(map(str.isalpha, item.label)):
        label, inside = inside.cut_bottom(max(scene.line, inside.h * 0.24))
        scene.text(item.label, label, 34, _ink(item), heavy=item.enabled)
    if pictured:
        widgets.emblem(scene, item, inside)
    else:
        widgets.faces(scene, item.faces, inside.inset(2))
