"""Small things that several pages draw."""

from collections.abc import Sequence

from pigtable.panel.view import Item
from pigtable.rules.pieces import Face
from pigtable.screen import art
from pigtable.screen.area import GAP, Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import ANIMAL_COLOURS, CREAM, INK, PINK, RED, SHADOW, SKY, WHITE, Colour, mix

RADIUS = 18
ADVICE_COLOUR = mix(SKY, WHITE, 0.45)


def panel(scene: Scene, area: Area, colour: Colour = CREAM, chosen: bool = False) -> None:
    """A card with a lip. The `chosen` one stands out by its outline, whatever its colour."""
    radius = min(RADIUS, area.h / 4)
    if chosen:
        scene.box(area.inset(-2.5).moved(0, 1), INK, radius + 2)
        scene.box(area.inset(1.5).moved(0, -0.5), colour, radius - 2)
    else:
        scene.box(area.moved(0, 3), SHADOW, radius)
        scene.box(area, colour, radius)


def headed_panel(scene: Scene, area: Area, colour: Colour, height: float) -> tuple[Area, Area]:
    """A panel with a coloured band along its top. Returns the band and the rest."""
    band, rest = area.cut_top(height)
    panel(scene, area)
    scene.box(band, colour, RADIUS)
    scene.box(band.cut_bottom(height / 2)[0], colour)
    scene.banner = band
    return band, rest


def titled(scene: Scene, area: Area, title: str, colour: Colour = PINK) -> Area:
    """A panel under a title. Returns its inside."""
    band, rest = headed_panel(scene, area, colour, 76 if scene.portrait else 58)
    scene.paragraph(title, band.inset(16, 3), 38, heavy=True)
    return rest.inset(16, GAP)


def avatar(scene: Scene, animal: str, area: Area, hops: bool = False) -> None:
    scene.drawing(f"animals/{animal if animal in ANIMAL_COLOURS else 'pig'}", area, hops)


def symbol(scene: Scene, name: str, area: Area) -> None:
    """An animal or an icon."""
    scene.drawing(f"animals/{name}" if name in ANIMAL_COLOURS else f"icons/{name}", area)


def muddy(scene: Scene, animal: str, area: Area) -> None:
    square = area.fitted()
    avatar(scene, animal, square.cut_bottom(square.h * 0.92)[0], hops=True)
    scene.drawing("icons/splat", square.cut_top(square.h * 0.52)[0], hops=True)


def emblem(scene: Scene, item: Item, area: Area) -> None:
    """The item's animal, or else its icon, or else a star."""
    if item.animal:
        avatar(scene, item.animal, area)
    else:
        side = min(area.w, area.h)
        scene.drawing(
            f"icons/{item.icon if item.icon in art.ICONS else 'star'}", area.middle(side * 0.8, side * 0.8)
        )


def mascot_outdoors(scene: Scene, area: Area) -> None:
    """Fills a spare corner of the meadow."""
    figure = area.cut_bottom(min(area.w, 280))[0]
    side = min(area.w * 0.42, 130)
    for cloud in (Area(area.x, area.y, side, side), Area(area.right - side, area.y + side * 0.4, side, side)):
        if cloud.bottom - side * 0.3 < figure.y or area.w > figure.h + 2 * side:
            scene.drawing("icons/cloud", cloud)
    scene.drawing("mascot/hello", figure)


def face(scene: Scene, value: Face, area: Area, bad: bool = False, hops: bool = False) -> None:
    if isinstance(value, int):
        scene.sprite(art.die(value, scene.side(area), bad), area, hops)
        return
    if bad:
        scene.box(area.fitted(), mix(RED, WHITE, 0.6), area.h / 5)
    scene.drawing(f"pigs/{value}", area, hops)


def crossed_out(scene: Scene, value: Face, area: Area, hops: bool = False) -> None:
    square = area.fitted()
    face(scene, value, square, bad=True, hops=hops)
    side = square.h * (0.32 if square.h > 60 else 0.46)
    badge = square.cut_right(side)[0].cut_top(side)[0].moved(2, -2)
    scene.box(badge, WHITE, badge.h)
    scene.drawing("icons/cross", badge.inset(1))


def faces(
    scene: Scene, values: Sequence[Face], area: Area, culprits: Sequence[int] = (), hops: bool = False
) -> None:
    """Dice or pigs, as large as they can be, side by side in the middle of `area`."""
    if not values:
        return
    rows = max(
        (1, 2, 3) if len(values) > 2 else (1,),
        key=lambda rows: min(area.h / rows, area.w / -(-len(values) // rows)),
    )
    columns = -(-len(values) // rows)
    cells = area.fitted(columns / rows).grid(columns, rows)
    for place, (value, cell) in enumerate(zip(values, cells, strict=False)):
        (crossed_out if place in culprits else face)(scene, value, cell.inset(cell.h * 0.03), hops=hops)


def pill(scene: Scene, words: str, area: Area, colour: Colour, icon: str = "") -> None:
    scene.box(area, colour, min(area.h / 2, RADIUS))
    inside = area.inset(8, 0)
    if icon:
        spot, inside = inside.cut_left(min(area.h, 30) * 0.8, 4)
        scene.drawing(f"icons/{icon}", spot)
    scene.paragraph(words, inside, 24, INK, heavy=True)


def beside(scene: Scene, area: Area, share: float) -> tuple[Area, Area]:
    """Splits off the left of a landscape page, or the top of a portrait one."""
    return area.cut_top(area.h * share, GAP) if scene.portrait else area.cut_left(area.w * share, GAP)
