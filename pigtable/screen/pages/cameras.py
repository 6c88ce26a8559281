"""The cameras to choose from: a tile for each, with its live picture."""

from pigtable.panel.cameras import CameraTiles, Preview
from pigtable.panel.inputs import Pick
from pigtable.panel.view import Item
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.live import draw_frame
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GOLD, GREY, INK, PINK, SOFT_INK

_TILE_GAP = 7
# A phone, the simulated tray and no camera, which come last.
_ALWAYS = 3


def camera_tiles(scene: Scene, page: CameraTiles, area: Area) -> None:
    title, line = 68 if scene.portrait else 46, scene.line * (2 if scene.portrait else 1) + 6
    head, area = area.cut_top(title + line, GAP)
    band, about = widgets.headed_panel(scene, head, PINK, title)
    scene.paragraph(page.title, band.inset(14, 3), 36, heavy=True)
    scene.paragraph(page.items[page.selected].detail, about.inset(12, 2), 21)
    if page.text:
        note, area = area.cut_top(scene.line * (2 if scene.portrait else 1) + 12, GAP)
        widgets.pill(scene, page.text, note, CREAM, "warning")
    cells = _cells(scene, area, len(page.items) - _ALWAYS)
    for index, (item, preview, cell) in enumerate(zip(page.items, page.previews, cells, strict=True)):
        _tile(scene, item, preview, cell, index == page.selected)
        scene.touch(cell.inset(-3), Pick(index))


def _cells(scene: Scene, area: Area, cameras: int) -> list[Area]:
    """The cameras get most of the room, and the other choices a strip beside or below them."""
    if not cameras:
        return area.grid(*(1, _ALWAYS) if scene.portrait else (_ALWAYS, 1), _TILE_GAP)
    if scene.portrait:
        strip, area = area.cut_bottom(min(area.h * 0.42, 200), _TILE_GAP)
    else:
        strip, area = area.cut_right(area.w * (0.4 if cameras < 3 else 0.3), _TILE_GAP)
    return [*area.tiles(cameras, 1.3, _TILE_GAP), *strip.grid(1, _ALWAYS, _TILE_GAP)]


def _tile(scene: Scene, item: Item, preview: Preview | None, area: Area, selected: bool) -> None:
    widgets.panel(scene, area, GREY if not item.enabled else GOLD if selected else CREAM, selected)
    inside = area.inset(6, 4)
    if area.w > 2.4 * area.h or area.h < 3 * scene.line:
        shape, share = (4 / 3, 0.5) if preview or not item.enabled else (1, 0.3)
        picture, label = inside.cut_left(min(inside.h * shape, inside.w * share), 4)
    else:
        lines = min(2, scene.least_lines(item.label, inside.w)) if inside.h > 5 * scene.line else 1
        label, picture = inside.cut_bottom(max(lines * scene.line, inside.h * 0.16), 2)
    if item.checked:
        tick, label = label.cut_right(min(26, label.h), 2)
        scene.drawing("icons/tick", tick)
    if preview:
        draw_frame(scene, preview.image, picture)
    elif item.enabled:
        widgets.emblem(scene, item, picture)
    else:
        scene.paragraph(item.detail, picture, 22)
    scene.paragraph(item.label, label, 28, INK if item.enabled else SOFT_INK, heavy=item.enabled)
