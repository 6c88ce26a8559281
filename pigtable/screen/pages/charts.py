"""Charts on the table's screen."""

from collections.abc import Sequence

from pigtable.charts.model import Bar, Bars, Curve, Curves
from pigtable.messages.language import _, share
from pigtable.screen import art, widgets
from pigtable.screen.area import GAP, Area, around
from pigtable.screen.scene import Scene
from pigtable.screen.theme import ANIMAL_COLOURS, INK, RED, SAND, SOFT_INK, WHITE

_COLOURS = tuple(ANIMAL_COLOURS.values())
_THICKNESS = 4.5


def curves(scene: Scene, page: Curves, area: Area) -> None:
    chart = _explained(scene, page.lines, widgets.titled(scene, area, page.title), bool(page.curves))
    if not page.curves:
        return
    columns = min(len(page.curves), 3 if chart.w > 520 else 2)
    rows = -(-len(page.curves) // columns)
    legend, chart = chart.cut_bottom(rows * (32 if rows <= 2 else scene.line), 2)
    for style, (curve, cell) in enumerate(zip(page.curves, legend.grid(columns, rows), strict=False)):
        swatch, cell = cell.cut_left(46, 2)
        width, height = scene.pixels(swatch)[2:]
        ends = [(3 * scene.unit, height / 2), (width - 3 * scene.unit, height / 2)]
        scene.sprite(art.curves((width, height), {style: ends}, _THICKNESS * scene.unit), swatch)
        icon, name = cell.cut_left(cell.h, 3)
        widgets.avatar(scene, curve.animal, icon)
        scene.text(curve.name, name.cut_right(4)[1], 22, align="left")

    def level(height: float) -> str:
        return share(height) if page.top == 1 else str(round(height * page.top))

    axis, chart = chart.cut_left(scene.width(level(1), 16), 4)
    scene.box(chart, WHITE, 10)
    plot = chart.inset(16)
    for chance in (0, 0.5, 1):
        y = plot.bottom - chance * plot.h
        scene.box(Area(chart.x, y - 1, chart.w, 2), SAND)
        scene.text(level(chance), Area(axis.x, y - 11, axis.w, 22), 16, SOFT_INK, "right")
    _plot(scene, page, chart, plot)


def _plot(scene: Scene, page: Curves, chart: Area, plot: Area) -> None:
    def point(curve: Curve, move: int) -> tuple[float, float]:
        across = move / max(len(curve.values) - 1, 1)
        return plot.x + across * plot.w, plot.bottom - curve.values[move] / page.top * plot.h

    drawn = [curve for curve in page.curves if curve.values]
    left, top, width, height = scene.pixels(chart)
    lines = {}
    for style, curve in enumerate(page.curves):
        if (last := len(curve.values) - 1) < 0:
            continue
        # A long game has more moves than the chart has room for.
        points = [point(curve, move) for move in (*range(0, last, 1 + last // 200), last)]
        lines[style] = [(x * scene.unit - left, y * scene.unit - top) for x, y in points]
    scene.sprite(art.curves((width, height), lines, _THICKNESS * scene.unit), chart)
    for curve in reversed(drawn):
        widgets.avatar(scene, curve.animal, around(*point(curve, len(curve.values) - 1), 30))
    for move in page.marks:
        if drawn and 0 <= move < len(drawn[0].values):
            mark = around(*point(drawn[0], move), 17)
            scene.box(mark, RED, 9)
            scene.box(mark.inset(4.5), WHITE, 5)


def bars(scene: Scene, page: Bars, area: Area) -> None:
    chart = _explained(scene, page.lines, widgets.titled(scene, area, page.title), bool(page.bars))
    if not page.bars:
        return
    (_columns if page.of_faces else _rows)(scene, page.bars, chart, page.top)


def _explained(scene: Scene, lines: Sequence[str], area: Area, charted: bool) -> Area:
    """Sets the words below the chart, or beside it if they are many. Returns the chart's room."""
    if not charted:
        spot, words = widgets.beside(scene, area, 0.3)
        scene.drawing("mascot/think", spot)
        scene.paragraph(lines, words, 28)
        return area
    needed = scene.height(lines, area.w, 21)
    if scene.portrait or needed < area.h * 0.3:
        words, chart = area.cut_bottom(min(needed, area.h * 0.45), 6)
    else:
        words, chart = area.cut_right(area.w * 0.42, GAP + 4)
    scene.paragraph(lines, words, 21, align="left")
    return chart


def _columns(scene: Scene, bars: Sequence[Bar], area: Area, most: float) -> None:
    if any(bar.expected is not None for bar in bars):
        wide = scene.width(_("expected"), 19, heavy=False) + 4
        key, area = area.cut_top(scene.line, 2) if scene.portrait else area.cut_right(wide, 4)
        line, words = (
            key.middle(wide + 44, key.h).cut_left(36, 8)
            if scene.portrait
            else key.middle(wide, 12 + scene.line).cut_top(12)
        )
        scene.box(line.middle(36, 4), INK, 2)
        scene.text(_("expected"), words, 19, SOFT_INK, heavy=False)
    for index, (bar, cell) in enumerate(zip(bars, area.grid(len(bars), 1, 4), strict=True)):
        foot, cell = cell.cut_bottom(min(cell.w, 52), 4)
        if bar.face is not None:
            widgets.face(scene, bar.face, foot)
        figure, cell = cell.cut_bottom(2 * scene.line if len(bar.text) > 5 else 30, 2)
        scene.paragraph(bar.text, figure, 24, heavy=True)
        column = cell.middle(min(cell.w * 0.8, 80), cell.h - 4)
        scene.box(
            column.cut_bottom(max(3, column.h * bar.value / most))[0], _COLOURS[index % len(_COLOURS)], 9
        )
        if bar.expected is not None:
            level = column.bottom - column.h * bar.expected / most
            scene.box(around(column.centre[0], level, column.w + 10, 4), INK, 2)


def _rows(scene: Scene, bars: Sequence[Bar], area: Area, most: float) -> None:
    area = area.middle(area.w, min(area.h, 76 * len(bars)))
    labels = min(area.w * 0.36, max(scene.width(bar.label, 24) for bar in bars))
    figures = min(area.w * 0.4, max(scene.width(bar.text, 22, heavy=False) for bar in bars))
    for index, (bar, cell) in enumerate(zip(bars, area.grid(1, len(bars)), strict=True)):
        label, cell = cell.cut_left(labels, 8)
        figure, cell = cell.cut_right(figures, 8)
        scene.paragraph(bar.label, label, 24, align="right", heavy=True)
        scene.paragraph(bar.text, figure, 22, align="left")
        track = cell.middle(cell.w, min(cell.h * 0.7, 40))
        scene.box(track, WHITE, 9)
        scene.box(track.cut_left(max(3, track.w * bar.value / most))[0], _COLOURS[index % len(_COLOURS)], 9)
