"""The scoreboard and the roll-off."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pigtable.messages.language import _, captions
from pigtable.panel.view import CameraState, Item, PlayerCard, RollOffBoard, Scoreboard, View
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.pages.players import card_colour, draw_players, has_extras
from pigtable.screen.pages.turn import draw_bad_number, draw_camera, draw_camera_state, draw_turn
from pigtable.screen.scene import Scene
from pigtable.screen.theme import GOLD, INK, PINK, SAND, SOFT_INK, WHITE, colour_of


def scoreboard(scene: Scene, view: View, page: Scoreboard, area: Area) -> None:
    crowded = len(page.players) > 6
    extras = has_extras(page.players)
    if scene.portrait:
        share = 0.47 if crowded else 0.4 if len(page.players) > 2 else 0.37
    else:
        share = (0.46 if extras else 0.4) if crowded else 0.35
    if page.keeps is not None and not crowded:
        share -= 0.06 if len(page.players) <= 2 or not extras else 0
    cards, area = area.cut_bottom(area.h * (share + 0.03 * (scene.large and crowded)), GAP + 2)
    # Large print gives the camera's corner to the game, unless the camera needs a hand.
    corner = not scene.large or view.camera in (CameraState.NEEDS_LOOK, CameraState.DARK)
    if corner:
        camera, area = (
            area.cut_top(area.h * 0.27, GAP) if scene.portrait else area.cut_right(area.w * 0.26, GAP)
        )
        draw_camera(scene, view, camera, page.title)
    animal = next((player.animal for player in page.players if player.current), "")
    heading = partial(
        _whose_turn,
        scene,
        page.players,
        page.headline,
        area,
        page.bad,
        None if corner else view,
        0.25 if page.keeps is None else 0.2,
    )
    reminder = Item(_("Hold to win!"), icon="star") if page.keeps and page.hold_to_win else page.reminder
    if reminder and not scene.fits(partial(heading, reminder)):
        page, reminder = replace(page, note=captions([page.note, reminder.label])), None
    draw_turn(scene, page, heading(reminder), animal)
    scene.starred = page.starred
    draw_players(scene, page.players, page.target, cards)


def roll_off(scene: Scene, view: View, page: RollOffBoard, area: Area) -> None:
    if scene.portrait:
        camera, stage = area.cut_top(area.h * 0.2, GAP)
    else:
        camera, stage = area.cut_right(area.w * 0.26, GAP)
        camera, below = camera.cut_top(240, GAP)
        widgets.mascot_outdoors(scene, below)
    draw_camera(scene, view, camera, page.title)
    inside = _whose_turn(scene, page.players, page.headline, stage).inset(12)
    if page.note:
        note, inside = inside.cut_bottom(scene.height(page.note, inside.w, 22), 8)
        scene.paragraph(page.note, note, 22, SOFT_INK)
    for player, cell in zip(page.players, inside.tiles(len(page.players), 1.4, 9, 220), strict=True):
        if player.current:
            widgets.panel(scene, cell, card_colour(player), chosen=True)
        else:
            scene.box(cell, card_colour(player) if player.out else SAND, 14)
        name, cell = cell.inset(6, 4).cut_top(max(scene.least_line, cell.h * 0.26))
        scene.paragraph(player.name, name, 38, SOFT_INK if player.out else INK, heavy=True)
        icon, die = cell.fitted(2.1).grid(2, 1, 4)
        widgets.avatar(scene, player.animal, icon)
        if player.face is not None:
            widgets.face(scene, player.face, die.inset(die.w * 0.2 if player.out else 2))
        else:
            scene.text(_("out") if player.out else "?", die.inset(0, 4), 80, SOFT_INK)


def _whose_turn(
    scene: Scene,
    players: Sequence[PlayerCard],
    headline: str,
    area: Area,
    bad: int | None = None,
    camera_of: View | None = None,
    share: float = 0.25,
    reminder: Item | None = None,
) -> Area:
    """A panel headed by the current player's animal and colour. Returns the rest of it."""
    current = next((player for player in players if player.current), None)
    colour = colour_of(current.animal) if current else PINK
    band, rest = widgets.headed_panel(scene, area, colour, min(72, max(46, area.h * share)))
    words = draw_bad_number(scene, bad, band.inset(12, 1))
    if camera_of and camera_of.camera is not CameraState.NONE:
        spot, words = words.cut_right(words.w * 0.3, 6)
        draw_camera_state(scene, camera_of, spot.inset(0, 2))
    if reminder:
        spot, words = words.cut_right(min(words.w * 0.46, scene.width(reminder.label, 24) + 52), 6)
        spot = spot.middle(spot.w, min(spot.h - 2, 2 * scene.least_line + 4)).moved(4, 0)
        widgets.pill(scene, reminder.label, spot, GOLD if reminder.icon == "star" else WHITE, reminder.icon)
    if current:
        icon, words = words.cut_left(band.h - 4, 10)
        widgets.avatar(scene, current.animal, icon)
    scene.paragraph(headline, words, 48, align="left", heavy=True)
    return rest
