"""The winner, and everyone's final score."""

from pigtable.messages.language import _, captions
from pigtable.panel.view import AWARDS_ON_SHOW, PlayerCard, Winner
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GOLD, SAND, SOFT_INK, mix


def winner(scene: Scene, page: Winner, area: Area) -> None:
    crowd = len(page.players) > AWARDS_ON_SHOW
    band, inside = widgets.headed_panel(scene, area, GOLD, 60 if crowd or len(page.players) > 4 else 84)
    words = band.inset(14, 3)
    for cut in (Area.cut_left, Area.cut_right):
        star, words = cut(words, 44, 6)
        scene.drawing("icons/star", star, hops=True)
    scene.paragraph(page.headline, words, 64, heavy=True)
    inside = inside.inset(12, 8)
    if notes := [each for each in (page.note, page.tally) if each]:
        note, inside = inside.cut_bottom(min(scene.height(notes, inside.w, 22), inside.h * 0.28), 4)
        scene.paragraph(notes, note, 22, SOFT_INK)
    if not page.players:
        scene.drawing("mascot/cheer", inside, hops=True)
        return
    if len(page.players) <= 8:
        podium, inside = widgets.beside(scene, inside, 0.36 if len(page.players) <= 4 else 0.2)
        _podium(scene, [player for player in page.players if player.current], podium)
    digits = max(len(str(player.score)) for player in page.players)
    for player, cell in zip(page.players, inside.tiles(len(page.players), 4.6, 4, 92), strict=True):
        _result(scene, player, cell, digits)


def _podium(scene: Scene, winners: list[PlayerCard], area: Area) -> None:
    if not winners:
        scene.drawing("mascot/cheer", area, hops=True)
    for player, cell in zip(winners, area.tiles(len(winners), 0.8, GAP / 2), strict=True):
        figure = cell.inset(0, 6).fitted(0.78)
        widgets.avatar(scene, player.animal, figure.cut_bottom(figure.w)[0], hops=True)
        scene.drawing("icons/crown", figure.cut_top(figure.w * 0.52)[0], hops=True)


def _result(scene: Scene, player: PlayerCard, area: Area, digits: int) -> None:
    scene.box(area, mix(GOLD, CREAM, 0.35) if player.current else mix(SAND, CREAM, 0.45), min(14, area.h / 3))
    inside = area.inset(min(10, area.h / 6), 1)
    if area.w > 190:
        icon, inside = inside.cut_left(min(inside.h * 0.9, inside.w * 0.18), 6)
        widgets.avatar(scene, player.animal, icon)
    size = min(64, area.h * 0.72, area.w * 0.64 / max(4, digits) / scene.scale)
    points = _("out") if player.out else str(player.score)
    score, inside = inside.cut_right(scene.width(points, size) + 2, 3)
    scene.text(points, score, size, align="right")
    if player.current and (inside.w > 240 or not (player.award or player.series_total)):
        crown, inside = inside.cut_right(min(inside.h * 0.7, 34), 2)
        scene.drawing("icons/crown", crown)
    series = "" if player.series_total is None else _("{total} in all").format(total=player.series_total)
    line, bare = scene.least_line, str(player.series_total) if series else ""
    # Where there is room for one line, a marathon's total comes before an award.
    options = (captions([player.award, series]), series or player.award)
    remark = next(
        (words for words in options if scene.least_width(words, heavy=False) <= inside.w - 28), bare
    )
    if remark and inside.h >= 2 * line - 6:
        spot, inside = inside.cut_bottom(max(line - 3, inside.h * 0.4))
        if player.award and remark not in (series, bare):
            medal, spot = spot.cut_left(min(spot.h, 26), 2)
            scene.drawing("icons/medal", medal)
        scene.text(remark, spot, 24, SOFT_INK, "left", heavy=False)
    scene.paragraph(player.name, inside, min(40, size * 0.85), align="left", heavy=True)
