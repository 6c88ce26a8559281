"""Lays out each kind of page."""

from typing import assert_never

from pigtable.charts.model import Bars, Curves
from pigtable.panel import view as v
from pigtable.panel.call_board import CallBoard
from pigtable.panel.cameras import CameraTiles
from pigtable.screen.chrome import draw_chrome
from pigtable.screen.live import Frame
from pigtable.screen.pages import calls, cameras, charts, invite, menu, notices, play, results, skunk
from pigtable.screen.scene import Scene


def lay_out(
    view: v.View,
    size: tuple[int, int],
    hint: str = "",
    picture: Frame | None = None,
    sheet: int | None = None,
) -> Scene:
    """`picture` is the one that the page names; `sheet` overrides which part of a long menu shows."""
    scene = Scene(size, _names(view.page), view.large_print)
    area = draw_chrome(scene, view, hint)
    match page := view.page:
        case v.Scoreboard():
            play.scoreboard(scene, view, page, area)
        case v.RollOffBoard():
            play.roll_off(scene, view, page, area)
        case v.SkunkRound():
            skunk.skunk_round(scene, view, page, area)
        case CallBoard():
            calls.call_board(scene, view, page, area)
        case CameraTiles():
            cameras.camera_tiles(scene, page, area)
        case v.Menu():
            menu.menu(scene, page, area, picture, sheet)
        case v.Question():
            notices.question(scene, page, area, picture)
        case v.Card():
            notices.card(scene, page, area)
        case v.Message():
            notices.message(scene, page, area)
        case v.CameraSetup():
            notices.camera_setup(scene, page, area)
        case v.Invite():
            invite.invite(scene, page, area)
        case v.Winner():
            results.winner(scene, page, area)
        case Curves():
            charts.curves(scene, page, area)
        case Bars():
            charts.bars(scene, page, area)
        case _:
            assert_never(page)
    return scene


def _names(page: v.Page) -> list[str]:
    """What stands side by side on the page, and may be players' names."""
    match page:
        case v.Scoreboard() | v.RollOffBoard() | v.Winner():
            return [player.name for player in page.players]
        case v.SkunkRound():
            return [seat.name for seat in page.seats]
        case Curves():
            return [curve.name for curve in page.curves]
        case v.Menu():
            return [item.label for item in page.items]
        case Bars():
            return [bar.label for bar in page.bars]
    return []
