"""What surrounds every page: warnings above it, and below it what the buttons do."""

from pigtable.messages.language import _
from pigtable.panel.inputs import Action
from pigtable.panel.view import Buttons, Scoreboard, View
from pigtable.screen.area import GAP, Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import BLUE, GOLD, GRASS, GREEN, INK, PLUM, WHITE, Colour, mix


def draw_chrome(scene: Scene, view: View, hint: str) -> Area:
    """Returns the room that is left for the page."""
    area = scene.area
    if hint:
        strip, area = area.cut_bottom(min(scene.height(hint, area.w - 8, 0), 3 * scene.line) + 2)
        scene.box(strip, INK)
        scene.paragraph(hint, strip.inset(4, 0), 0, WHITE)
    area = area.inset(GAP, 8)
    if view.buttons != Buttons():
        bar, area = area.cut_bottom(116 if scene.portrait else 58, GAP + 2)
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
    long, pair = bar.cut_bottom(50, 8) if scene.portrait else bar.cut_right(bar.w * 0.24, GAP)
    if view.muted:
        icon, long = long.cut_right(28, 6)
        scene.drawing("icons/muted", icon)
    hold, following = pair.grid(2, 1, GAP)
    winning = isinstance(view.page, Scoreboard) and view.page.hold_to_win
    _button(scene, hold, _("HOLD"), view.buttons.hold, GOLD if winning else GREEN, Action.HOLD)
    _button(scene, following, _("NEXT"), view.buttons.next, BLUE, Action.NEXT)
    _button(scene, long, _("NEXT, LONG"), view.buttons.long_next, PLUM, Action.LONG_NEXT)


def _button(scene: Scene, area: Area, name: str, label: str, colour: Colour, action: Action) -> None:
    if not label:
        scene.box(area, mix(GRASS, WHITE, 0.3), 18)
        scene.text(name, area, 16, mix(GRASS, INK, 0.45))
        return
    ink = INK if colour == GOLD else WHITE
    scene.touch(area.inset(-3), action)
    scene.box(area.moved(0, 4), mix(colour, INK, 0.5), 18)
    scene.box(area, colour, 18)
    inside = area.inset(9, 2)
    tag_width = scene.width(name, 17) + 16
    if area.w > 260:
        tag, inside = inside.cut_left(tag_width, 6)
        tag = tag.middle(tag.w, 36)
        scene.box(tag, WHITE, 12)
        scene.text(name, tag, 17, INK if colour == GOLD else colour)
    else:
        tag, inside = inside.cut_top(scene.line - 1)
        tag = tag.moved(0, 2)
        scene.text(name, tag, 0, mix(ink, colour, 0.15))
    scene.paragraph(label, inside, 30, ink, heavy=True)
