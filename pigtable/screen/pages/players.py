"""Each player's card: who they are, their bank, and their race to the target."""

from collections.abc import Sequence

from pigtable.messages.language import _, share
from pigtable.panel.view import PlayerCard
from pigtable.screen import widgets
from pigtable.screen.area import Area, around
from pigtable.screen.scene import Scene
from pigtable.screen.theme import CREAM, GREY, INK, SAND, SOFT_INK, WHITE, Colour, colour_of, mix


def card_colour(player: PlayerCard) -> Colour:
    if player.out:
        return GREY
    return mix(colour_of(player.animal), WHITE, 0.6) if player.current else CREAM


def has_extras(players: Sequence[PlayerCard]) -> bool:
    return any(player.series_total is not None or player.win_percent is not None for player in players)


def draw_players(scene: Scene, players: Sequence[PlayerCard], target: int, area: Area) -> None:
    extras = has_extras(players)
    # Every bank is set in one size, so that a small number never looks like the leader.
    widest = "0" * max([2, *(len(str(player.score)) for player in players)])
    # A marathon's totals are long before the first bank is.
    digits = max([len(widest), *(len(str(player.series_total or 0)) - 1 for player in players)])
    for player, cell in zip(players, area.grid(*_grid(len(players), scene.portrait), 9), strict=False):
        widgets.panel(scene, cell, card_colour(player), player.current)
        scene.piggy_banks[player.name] = cell
        roomy = cell.w > 300 and cell.h > (100 if extras else 70)
        inside = cell.inset(12, 7) if roomy else cell.inset(min(10, cell.h / 14), cell.h / 24).moved(0, -1)
        track, inside = inside.cut_bottom(max(13, inside.h * (0.26 if roomy else 0.2)), 1)
        _track(scene, player, target, track)
        if roomy:
            score = _wide_card(scene, player, inside, len(widest))
        elif extras and inside.h < 4 * scene.least_line:
            score = _cramped_card(scene, player, inside, digits)
        else:
            score = _narrow_card(scene, player, inside, extras, len(widest))
        size = min(130, 100 * score.w / scene.width(widest, 100))
        ink = SOFT_INK if player.out else INK
        scene.text(_score(player), score, size, ink, "right" if roomy else "centre")


def _grid(count: int, portrait: bool) -> tuple[int, int]:
    """Columns and rows."""
    if portrait:
        columns = 1 if count <= 3 else 2 if count <= 8 else 3
        return columns, -(-count // columns)
    rows = -(-count // 6)
    return -(-count // max(rows, 1)), rows


def _wide_card(scene: Scene, player: PlayerCard, area: Area, digits: int) -> Area:
    """Returns the room for the bank."""
    score, area = area.cut_right(area.w * (0.38 if digits <= 3 else 0.46), 6)
    if area.w > 170:
        icon, area = area.cut_left(min(area.h, area.w * 0.32), 8)
        widgets.avatar(scene, player.animal, icon)
    if extra := _extras(player, brief=False):
        lines, area = area.cut_bottom(min(len(extra) * 30, area.h - max(scene.least_line, area.h * 0.42)))
        scene.paragraph(extra, lines, 24, SOFT_INK, "left")
    scene.paragraph(player.name, area, 40, align="left", heavy=True)
    return score.inset(0, 3)


def _narrow_card(scene: Scene, player: PlayerCard, area: Area, extras: bool, digits: int) -> Area:
    """Returns the room for the bank."""
    two_lines = area.h > (4 + extras) * scene.least_line
    name, area = area.cut_top(2 * scene.least_line if two_lines else max(scene.least_line, area.h * 0.3))
    scene.paragraph(player.name, name, 30, heavy=True)
    if extras:
        words = " · ".join(_extras(player, brief=False))
        if scene.least_width(words, heavy=False) > area.w:
            words = " · ".join(_extras(player, brief=True))
        line, area = area.cut_bottom(scene.least_line - 2)
        scene.text(words, line, 17, SOFT_INK, heavy=False)
    if digits > 3 and area.w < area.h * (1 + digits * 0.6):
        # The bank needs the whole width, and the animal still runs on the track below.
        return area.inset(0, area.h * 0.07)
    area = area.middle(min(area.w, max(90, area.h * max(3.4, 1 + digits * 0.7))), area.h)
    icon, score = area.cut_left(min(area.h, area.w * 0.38), 4)
    widgets.avatar(scene, player.animal, icon)
    return score.inset(0, score.h * 0.07)


def _cramped_card(scene: Scene, player: PlayerCard, area: Area, digits: int) -> Area:
    """The animal moves up beside the name, so that the extras do not shrink the bank. Returns its room."""
    name, area = area.cut_top(max(scene.least_line, area.h * 0.36))
    icon, name = name.cut_left(name.h, 2)
    widgets.avatar(scene, player.animal, icon)
    scene.text(player.name, name, 26, align="left")
    extras = _extras(player, brief=area.w < 170 or digits > 3)
    if digits > 3 and area.w < 170:
        # Long numbers cannot stand side by side.
        line, score = area.cut_bottom(area.h * 0.44)
        scene.text(" · ".join(extras), line, 0, SOFT_INK, heavy=False)
        return score
    lines, score = area.cut_right(
        max((scene.width(words, 18) / scene.scale for words in extras), default=0), 2
    )
    for words, line in zip(extras, lines.grid(1, len(extras)), strict=True):
        scene.text(words, line, 20, SOFT_INK, "right", heavy=False)
    return score.inset(0, 3)


def _score(player: PlayerCard) -> str:
    return _("out") if player.out else str(player.score)


def _extras(player: PlayerCard, brief: bool) -> list[str]:
    extras = []
    if player.series_total is not None:
        extras.append(
            str(player.series_total) if brief else _("{total} in all").format(total=player.series_total)
        )
    if player.win_percent is not None:
        chance = share(player.win_percent / 100)
        extras.append(chance if brief else _("{percent} to win").format(percent=chance))
    return extras


def _track(scene: Scene, player: PlayerCard, target: int, area: Area) -> None:
    """Solid as far as the bank, then dotted as far as a Hold would take it."""
    flag, area = area.cut_right(area.h)
    scene.drawing("icons/flag", flag)
    bar = area.middle(area.w - area.h * 0.3, min(area.h * 0.6, 18))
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
    runner = around(bar.x + banked - bar.h / 2, bar.centre[1], min(area.h, 36) + 3)
    widgets.avatar(scene, player.animal, runner)
