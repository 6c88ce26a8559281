"""The winner, and everyone's final score."""

from pigtable.messages.language import _
from pigtable.panel.view import PlayerCard, Winner
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GOLD, SAND, SOFT_INK, mix

# With more players than this, the ranking needs the podium's room.
_CLASS = 12


def winner(scene: Scene, page: Winner, area: Area) -> None:
    crowd = len(page.players) > _CLASS
    band, inside = widgets.headed_panel(scene, area, GOLD, 60 if crowd else 92)
    words = band.inset(14, 3)
    for cut in (Area.cut_left, Area.cut_right):
        star, words = cut(words, 44, 6)
        scene.drawing("icons/star", star, hops=True)
    scene.paragraph(page.headline, words, 64, heavy=True)
    inside = inside.inset(12, 8)
    if page.note:
        note, inside = inside.cut_bottom(min(scene.height(page.note, inside.w, 22), inside.h * 0.25), 4)
        scene.paragraph(page.note, note, 22, SOFT_INK)
    if not page.players:
        scene.drawing("mascot/cheer", inside, hops=True)
        return
    if not crowd:
        podium, inside = widgets.beside(scene, inside, 0.42 if len(page.players) <= 6 else 0.26)
        _podium(scene, [player for player in page.players if player.current], podium)
    for player, cell in zip(page.players, inside.tiles(len(page.players), 4.6, 4, 92), strict=True):
        _result(scene, player, cell)


def _podium(scene: Scene, winners: list[PlayerCard], area: Area) -> None:
    if not winners:
        scene.drawing("mascot/cheer", area, hops=True)
    for player, cell in zip(winners, area.tiles(len(winners), 0.8, GAP / 2), strict=True):
        figure = cell.inset(0, 6).fitted(0.78)
        widgets.avatar(scene, player.animal, figure.cut_bottom(figure.w)[0], hops=True)
        scene.drawing("icons/crown", figure.cut_top(figure.w * 0.52)[0], hops=True)


def _result(scene: Scene, player: PlayerCard, area: Area) -> None:
    scene.box(area, mix(GOLD, CREAM, 0.35) if player.current else mix(SAND, CREAM, 0.45), min(14, area.h / 3))
    inside = area.inset(min(10, area.h / 6), 1)
    if area.w > 190:
        icon, inside = inside.cut_left(min(inside.h * 0.9, inside.w * 0.18), 6)
        widgets.avatar(scene, player.animal, icon)
    size = min(64, area.h * 0.72, area.w * 0.16)
    points = _("out") if player.out else str(player.score)
    score, inside = inside.cut_right(scene.width(points, size) + 2, 3)
    scene.text(points, score, size, align="right")
    if player.current and (player.series_total is None or inside.w > 130):
        crown, inside = inside.cut_right(min(inside.h * 0.7, 34), 2)
        scene.drawing("icons/crown", crown)
    if player.series_total is not None and inside.h >= 2 * scene.line - 6:
        series, inside = inside.cut_bottom(max(scene.line - 3, inside.h * 0.36))
        scene.text(
            _("{total} in all").format(total=player.series_total), series, 22, SOFT_INK, "left", heavy=False
        )
    scene.paragraph(player.name, inside, min(40, size * 0.85), align="left", heavy=True)
