"""What surrounds every page: warnings above it, and below it what the buttons do."""

from typing import NamedTuple

from pigtable.messages.language import _
from pigtable.panel.inputs import Action
from pigtable.panel.view import Buttons, Scoreboard, View
from pigtable.screen import widgets
from pigtable.screen.area import GAP, Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import BLUE, GOLD, GRASS, GREEN, INK, PLUM, TEAL, WHITE, Colour, mix

_SMALLEST_PICTURE = 28


class _Button(NamedTuple):
    area: Area
    name: str
    label: str
    colour: Colour
    action: Action


def draw_chrome(scene: Scene, view: View, hint: str) -> Area:
    """Returns the room that is left for the page."""
    area = scene.area
    if hint:
        strip, area = area.cut_bottom(min(Scene(scene.size).height(hint, area.w - 8, 0), 3 * scene.line) + 2)
        scene.box(strip, INK)
        scene.paragraph(hint, strip.inset(4, 0), 0, WHITE)
    area = area.inset(GAP, 8)
    if view.buttons != Buttons():
        bar, area = area.cut_bottom((128 if scene.portrait else 60) * (1.25 if scene.large else 1), GAP + 2)
        _buttons(scene, view, bar)
    if view.warnings:
        words = "  ·  ".join(view.warnings)
        tall = min(scene.height(words, area.w - 48, 17), (4 if scene.portrait else 2) * scene.line)
        strip, area = area.cut_top(tall + 6, 6)
        scene.box(strip, mix(GOLD, WHITE, 0.45), 12)
        icon, strip = strip.inset(8, 2).cut_left(24, 6)
        scene.drawing("icons/warning", icon)
        scene.paragraph(words, strip, 17, align="left")
    return area


def _buttons(scene: Scene, view: View, bar: Area) -> None:
    buttons = view.buttons
    if scene.portrait:
        minor, pair = bar.cut_bottom(bar.h * 0.46, 8)
    else:
        minor, pair = bar.cut_right(bar.w * (0.5 if buttons.both else 0.26), 8)
    if view.muted:
        icon, minor = minor.cut_right(28, 6)
        scene.drawing("icons/muted", icon)
    hold, following = pair.grid(2, 1, 8)
    winning = isinstance(view.page, Scoreboard) and view.page.hold_to_win
    row = (
        _Button(hold, _("HOLD"), buttons.hold, GOLD if winning else GREEN, Action.HOLD),
        _Button(following, _("NEXT"), buttons.next, BLUE, Action.NEXT),
        _Button(
            minor.grid(2, 1, 8)[1] if buttons.both else minor,
            _("NEXT, LONG"),
            buttons.long_next,
            PLUM,
            Action.LONG_NEXT,
        ),
        # Translators: Hold is pressed while Next is down.
        _Button(minor.grid(2, 1, 8)[0], _("NEXT + HOLD"), buttons.both, TEAL, Action.BOTH),
    )
    for button, icon_name in zip(row[: 3 + bool(buttons.both)], buttons.icons, strict=False):
        _button(scene, button, icon_name)


def _button(scene: Scene, button: _Button, icon: str) -> None:
    area, name, label, colour, action = button
    if not label:
        scene.box(area, mix(GRASS, WHITE, 0.3), 18)
        scene.text(name, area, 16, mix(GRASS, INK, 0.45))
        return
    ink = INK if colour == GOLD else WHITE
    scene.touch(area.inset(-3), action)
    scene.box(area.moved(0, 4), mix(colour, INK, 0.5), 18)
    scene.box(area, colour, 18)
    inside, width = area.inset(6, 2), scene.least_width
    # The picture shrinks for long words, and goes only if they would otherwise be cut short.
    spare = inside.w - 4 - max(width(name), width(label)) * scene.scale
    flows = scene.least_lines(f"{name} {label}", inside.w - 4 - _SMALLEST_PICTURE) <= 2
    if icon and (flows or max(width(name), width(label)) <= inside.w - 4 - _SMALLEST_PICTURE):
        spot, inside = inside.cut_left(max(_SMALLEST_PICTURE, min(inside.h - 6, 50, spare)), 4)
        scene.box(spot.fitted(), WHITE, spot.w * 0.3)
        widgets.symbol(scene, icon, spot.fitted().inset(spot.w * 0.09))
    if max(width(name), width(label)) > inside.w + 1:
        scene.paragraph(f"{name} {label}", inside, 20, ink, heavy=True)
        return
    tag, inside = inside.cut_top(min(scene.line, inside.h * 0.42) - 1)
    scene.text(name, tag.moved(0, 2), 0, mix(ink, colour, 0.15))
    scene.text(label, inside, 30, ink)
