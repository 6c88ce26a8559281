"""Each player's card: who they are, their bank, and their race to the target."""

from collections.abc import Sequence

from pigtable.screen import widgets
from pigtable.screen.area import Area, around
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GREY, INK, SAND, SOFT_INK, WHITE, Colour, colour_of, mix
from pigtable.table.view import Player


def card_colour(player: Player) -> Colour:
    if player.out:
        return GREY
    return mix(colour_of(player.animal), WHITE, 0.6) if player.current else CREAM


def has_extras(players: Sequence[Player]) -> bool:
    return any(player.series_total is not None or player.win_percent is not None for player in players)


def draw_players(scene: Scene, players: Sequence[Player], target: int, area: Area) -> None:
    extras = has_extras(players)
    for player, cell in zip(players, area.tiles(len(players), 1.75, 9), strict=True):
        widgets.panel(scene, cell, card_colour(player), player.current)
        scene.piggy_banks[player.name] = cell
        roomy = cell.w > 230 and cell.h > 100
        inside = cell.inset(12, 7) if roomy else cell.inset(6, 3).moved(0, -1)
        track, inside = inside.cut_bottom(max(7, inside.h * (0.26 if roomy else 0.12)), 2)
        _track(scene, player, target, track)
        if roomy:
            _wide_card(scene, player, inside)
        else:
            _narrow_card(scene, player, inside, extras)


def _wide_card(scene: Scene, player: Player, area: Area) -> None:
    score, area = area.cut_right(area.w * (0.42 if player.score > 99 else 0.36), 6)
    scene.text(_score(player), score.inset(0, 3), 130, SOFT_INK if player.out else INK, "right")
    if area.w > 190:
        icon, area = area.cut_left(min(area.h, area.w * 0.32), 8)
        widgets.avatar(scene, player.animal, icon)
    if extra := _extras(player, brief=False):
        lines, area = area.cut_bottom(len(extra) * scene.line)
        scene.paragraph(extra, lines, 17, SOFT_INK, "left")
    scene.paragraph(player.name, area, 40, align="left", heavy=True)


def _narrow_card(scene: Scene, player: Player, area: Area, extras: bool) -> None:
    name, area = area.cut_top(max(scene.line - 3, area.h * 0.28))
    scene.text(player.name, name, 30)
    if extras:
        words = " · ".join(_extras(player, brief=False))
        if scene.width(words, 0, heavy=False) > area.w:
            words = " · ".join(_extras(player, brief=True))
        if area.h < 2 * scene.line:
            line, area = area.cut_bottom(scene.line - 4)
        else:
            line, area = area.cut_bottom(scene.line)
        scene.text(words, line, 17, SOFT_INK, heavy=False)
    area = area.middle(min(area.w, area.h * 3.4), area.h)
    icon, score = area.cut_left(min(area.h, area.w * 0.38), 3)
    widgets.avatar(scene, player.animal, icon)
    scene.text(_score(player), score.inset(0, score.h * 0.07), 90, SOFT_INK if player.out else INK)


def _score(player: Player) -> str:
    return "out" if player.out else str(player.score)


def _extras(player: Player, brief: bool) -> list[str]:
    extras = []
    if player.series_total is not None:
        both = brief and player.win_percent is not None
        extras.append(f"{player.series_total}" if both else f"{player.series_total} in all")
    if player.win_percent is not None:
        extras.append(f"{player.win_percent}%" if brief else f"{player.win_percent}% to win")
    return extras


def _track(scene: Scene, player: Player, target: int, area: Area) -> None:
    """Solid as far as the bank, then dotted as far as a Hold would take it."""
    large = area.h > 20
    if large:
        flag, area = area.cut_right(area.h)
        scene.drawing("icons/flag", flag)
    bar = area.middle(area.w, min(area.h, 18))
    scene.box(bar, WHITE if player.current else SAND, bar.h)

    def reach(points: int) -> float:
        return bar.h + (bar.w - bar.h) * min(1, max(0, points) / max(target, 1))

    colour = mix(colour_of(player.animal), INK, 0.15)
    banked, hoped = reach(player.score), reach(player.score + player.pending)
    if player.pending:
        scene.box(bar.cut_left(hoped)[0], mix(colour, WHITE, 0.55), bar.h)
        for step in range(int((hoped - banked) / (bar.h * 0.6) + 0.5) if bar.h else 0):
            dot = around(bar.x + hoped - bar.h * (0.5 + 0.6 * step), bar.centre[1], bar.h * 0.36)
            scene.box(dot, INK, dot.h)
    scene.box(bar.cut_left(banked)[0], colour, bar.h)
    if large:
        runner = around(bar.x + banked - bar.h / 2, bar.centre[1], min(area.h, 36) + 4)
        widgets.avatar(scene, player.animal, runner)
