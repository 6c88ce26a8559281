"""Sprites at any size: the drawings in assets/art, and shapes that are written here as SVG.

The drawings are our own. SDL reads only plain SVG: paths, shapes and transforms; no text, clipping or <use>.
"""

import io
from collections.abc import Mapping, Sequence

import pygame

from pigtable.resources import ASSETS
from pigtable.screen.cache import cached
from pigtable.screen.theme import FAR_GRASS, GRASS, INK, LINE_STYLES, RED, SAND, SKY, WHITE, Colour, css, mix

_CORNERS = ((0, 0), (2, 2), (0, 2), (2, 0))
PIPS = {
    1: ((1, 1),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (1, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (1, 1)),
    6: (*_CORNERS, (0, 1), (2, 1)),
}


ICONS = frozenset(path.stem for path in (ASSETS / "art" / "icons").glob("*.svg"))


def _rasterise(svg: str) -> pygame.Surface:
    loaded = pygame.image.load(io.BytesIO(svg.encode()), "sprite.svg")
    # The copy has the screen's byte order, which blits several times as fast.
    surface = pygame.Surface(loaded.get_size(), pygame.SRCALPHA, 32)
    surface.blit(loaded, (0, 0))
    return surface


def _shapes(width: int, height: int, shapes: str) -> pygame.Surface:
    return _rasterise(f'<svg width="{max(width, 1)}" height="{max(height, 1)}">{shapes}</svg>')


@cached
def drawing(name: str, size: int) -> pygame.Surface:
    """A square drawing such as "animals/fox"."""
    svg = (ASSETS / "art" / f"{name}.svg").read_text(encoding="utf-8")
    return _rasterise(svg.replace("<svg ", f'<svg width="{max(size, 1)}" height="{max(size, 1)}" ', 1))


@cached
def disc(radius: int, colour: Colour) -> pygame.Surface:
    circle = f'<circle cx="{radius}" cy="{radius}" r="{radius}" fill="{css(colour)}"/>'
    return _shapes(2 * radius, 2 * radius, circle)


@cached
def ring(size: int, thickness: int, colour: Colour) -> pygame.Surface:
    circle = f'<circle cx="{size / 2}" cy="{size / 2}" r="{max(size / 2 - thickness, 1)}" fill="none"'
    return _shapes(
        size,
        size,
        f'{circle} stroke="{css(INK)}" stroke-width="{thickness * 1.9}"/>'
        f'{circle} stroke="{css(colour)}" stroke-width="{thickness}"/>',
    )


@cached
def die(value: int, size: int, bad: bool) -> pygame.Surface:
    face, edge, pip = (RED, mix(RED, INK, 0.35), WHITE) if bad else (WHITE, SAND, INK)
    pips = "".join(
        f'<circle cx="{27 + 23 * x}" cy="{25 + 22 * y}" r="{13 if value == 1 else 8.6}" fill="{css(pip)}"/>'
        for x, y in PIPS.get(value, ())
    )
    cube = '<rect x="3" y="3" width="94" rx="20"'
    return _shapes(
        size,
        size,
        f'<g transform="scale({size / 100})">{cube} height="94" fill="{css(edge)}"/>'
        f'{cube} height="85" fill="{css(face)}"/>{pips}'
        f'{cube} height="94" fill="none" stroke="{css(INK)}" stroke-width="4"/></g>',
    )


def curves(
    size: tuple[int, int], lines: Mapping[int, Sequence[tuple[float, float]]], thickness: float
) -> pygame.Surface:
    """`lines` are keyed by their place in LINE_STYLES."""
    shapes = []
    for style, points in lines.items():
        colour, dashes = LINE_STYLES[style % len(LINE_STYLES)]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        pattern = " ".join(f"{length * thickness:.2f}" for length in dashes) or "none"
        line = f'<polyline points="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
        shapes.append(
            f'{line} stroke="{css(colour)}" stroke-width="{thickness}" stroke-dasharray="{pattern}"/>'
        )
    return _shapes(*size, "".join(shapes))


def meadow(width: int, height: int) -> pygame.Surface:
    """The backdrop: sky, and hills behind the buttons."""
    surface = pygame.Surface((width, height), 0, 32)
    surface.fill(SKY)
    tall = round(height * 0.36)
    hills = (
        f'<g transform="scale({width / 100} {tall / 100})">'
        f'<path d="M0 30 Q20 -8 48 26 Q76 -14 100 16 V101 H0Z" fill="{css(FAR_GRASS)}"/>'
        f'<path d="M0 44 Q24 26 52 44 Q80 58 100 38 V101 H0Z" fill="{css(GRASS)}"/></g>'
    )
    surface.blit(_shapes(width, tall, hills), (0, height - tall))
    return surface
