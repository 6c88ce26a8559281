"""A picture as a list of pieces that compare by value, so that only what differs is repainted.

Pages lay themselves out in units: a landscape screen is at least 800 by 480 of them, a portrait
one at least 480 by 800.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import pygame

from pigtable.fonts import HEAVY, PLAIN
from pigtable.panel.inputs import Action, Pick
from pigtable.screen import art, text
from pigtable.screen.area import Area
from pigtable.screen.theme import INK, SOFT_INK, Colour
from pigtable.short_names import ELLIPSIS
from pigtable.vision.dice import Die

Pixels: TypeAlias = tuple[int, int, int, int]
Align: TypeAlias = Literal["left", "centre", "right"]

SMALLEST_UNITS = 15
SMALLEST_PIXELS = 11
LARGE_PRINT = 1.4
_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_NUMERALS = frozenset("0123456789+?% ")


class Box(NamedTuple):
    rect: Pixels
    colour: Colour
    radius: int

    def hides(self, patch: pygame.Rect) -> bool:
        rect, corners = pygame.Rect(self.rect), -2 * self.radius
        return rect.inflate(corners, 0).contains(patch) or rect.inflate(0, corners).contains(patch)

    def paint(self, surface: pygame.Surface) -> None:
        x, y, w, h = self.rect
        r = self.radius
        clip = surface.get_clip()
        surface.fill(self.colour, clip.clip((x, y + r, w, h - 2 * r)))
        if r:
            surface.fill(self.colour, clip.clip((x + r, y, w - 2 * r, r)))
            surface.fill(self.colour, clip.clip((x + r, y + h - r, w - 2 * r, r)))
            disc = art.disc(r, self.colour)
            for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
                surface.blit(disc, (x + across * (w - r), y + down * (h - r)), (across * r, down * r, r, r))


class Stamp(NamedTuple):
    """A picture placed on the page. One that `hops` jumps when a throw or a win is marked."""

    rect: Pixels
    image: pygame.Surface
    hops: bool = False

    def paint(self, surface: pygame.Surface) -> None:
        surface.blit(self.image, self.rect[:2])


class Label(NamedTuple):
    """A line of text. `rect` is its ink, and `room` the space that it was given."""

    rect: Pixels
    room: Pixels
    words: str
    face: str
    size: int
    colour: Colour
    shortened: bool

    def paint(self, surface: pygame.Surface) -> None:
        surface.blit(text.render(self.words, self.face, self.size, self.colour), self.rect[:2])


@dataclass(frozen=True)
class ShowSheet:
    """Leaf through a long menu without moving its selection."""

    number: int


Piece: TypeAlias = Box | Stamp | Label
Target: TypeAlias = Action | Pick | ShowSheet


class Scene:
    """Collects pieces from back to front, and the places that matter to touch and animation.

    Any of `names` that is too long for its place is shortened so that it stays apart from the others.
    In `large` print all text asks for more room and takes what it is given, and none is pale.
    """

    def __init__(self, size: tuple[int, int], names: Sequence[str] = (), large: bool = False) -> None:
        self.large, self.scale = large, LARGE_PRINT if large else 1.0
        self._names = tuple(map(text.printable, names))
        self.size = width, height = size
        self.portrait = height > width
        self.unit = min(max(size) / 800, min(size) / 480)
        self.area = Area(0, 0, width / self.unit, height / self.unit)
        # The pixel limit gives way below 480x320, where no layout could keep it.
        self.least = max(1, round(SMALLEST_UNITS * self.unit), min(SMALLEST_PIXELS, round(19 * self.unit)))
        self.pieces: list[Piece] = []
        self.targets: list[tuple[pygame.Rect, Target]] = []
        self.live: Area | None = None
        self.starred: Sequence[Die] = ()  # dice to pick out in the live view
        self.banner = self.area.inset(10).cut_top(64)[0]
        self.stage: Area | None = None
        self.piggy_banks: dict[str, Area] = {}

    @property
    def line(self) -> float:
        """The height, in units, of a line of the smallest text."""
        return (self._wanted(0) * text.LINE_HEIGHT + 1) / self.unit

    @property
    def least_line(self) -> float:
        """As `line`, when large print has to give way."""
        return (self.least * text.LINE_HEIGHT + 1) / self.unit

    def least_width(self, words: str, heavy: bool = True) -> float:
        """What one line needs in order not to be cut short."""
        return (text.width(text.printable(words), HEAVY if heavy else PLAIN, self.least) + 2) / self.unit

    def least_lines(self, words: str, width: float, heavy: bool = True) -> int:
        room = int(width * self.unit) - 1
        return len(text.wrap(text.printable(words), HEAVY if heavy else PLAIN, self.least, room))

    def pixels(self, area: Area) -> Pixels:
        x, y = round(area.x * self.unit), round(area.y * self.unit)
        return x, y, round(area.right * self.unit) - x, round(area.bottom * self.unit) - y

    def box(self, area: Area, colour: Colour, radius: float = 0) -> None:
        rect = _, _, w, h = self.pixels(area)
        if w > 0 and h > 0:
            self.pieces.append(Box(rect, colour, min(round(radius * self.unit), w // 2, h // 2)))

    def sprite(self, image: pygame.Surface, area: Area, hops: bool = False) -> None:
        x, y, w, h = self.pixels(area)
        across, down = image.get_size()
        self.pieces.append(Stamp((x + (w - across) // 2, y + (h - down) // 2, across, down), image, hops))

    def side(self, area: Area) -> int:
        """The side, in pixels, of the largest square in `area`."""
        return int(min(area.w, area.h) * self.unit + 1e-6)

    def drawing(self, name: str, area: Area, hops: bool = False) -> None:
        self.sprite(art.drawing(name, self.side(area)), area, hops)

    def fits(self, lay_out: Callable[[], object]) -> bool:
        """Whether that would show all its words whole. It leaves nothing behind."""
        pieces, targets = len(self.pieces), len(self.targets)
        lay_out()
        cut = any(
            isinstance(piece, Label) and ELLIPSIS in piece.words and piece.shortened
            for piece in self.pieces[pieces:]
        )
        del self.pieces[pieces:], self.targets[targets:]
        return not cut

    def touch(self, area: Area, target: Target) -> None:
        self.targets.append((pygame.Rect(self.pixels(area)), target))

    def target_at(self, point: tuple[int, int]) -> Target | None:
        return next((target for rect, target in self.targets if rect.collidepoint(point)), None)

    def width(self, words: str, size: float, heavy: bool = True) -> float:
        pixels = self._wanted(size)
        return (text.width(text.printable(words), HEAVY if heavy else PLAIN, pixels) + 2) / self.unit

    def text(
        self,
        words: str,
        area: Area,
        size: float,
        colour: Colour = INK,
        align: Align = "centre",
        heavy: bool = True,
    ) -> None:
        """One line, as large as `size` and `area` allow."""
        room = self.pixels(area)
        height = 0.8 if _NUMERALS.issuperset(words) else text.LINE_HEIGHT
        pixels = max(self.least, min(self._wanted(size), int(room[3] / height)))
        face, words = HEAVY if heavy else PLAIN, text.printable(words)
        shown = self._fitted(words, face, room[2], 0)
        self._line(shown, room, face, pixels, self.least, colour, align, shown != words)

    def paragraph(
        self,
        words: str | Sequence[str],
        area: Area,
        size: float,
        colour: Colour = INK,
        align: Align = "centre",
        heavy: bool = False,
    ) -> None:
        """Wrapped text, as large as `size` and `area` allow, in the middle of its height."""
        face = HEAVY if heavy else PLAIN
        x, y, w, h = self.pixels(area)
        paragraphs = tuple(map(text.printable, [words] if isinstance(words, str) else words))
        shown = tuple(self._fitted(paragraph, face, w, h) for paragraph in paragraphs)
        block, pixels = text.fit_block(shown, face, self._wanted(size), self.least, (w, h))
        step = min(h, int(pixels * text.LINE_HEIGHT))
        spare = h - step * sum(map(len, block))
        gap = min(step // 3, spare // max(len(block), 1))
        top = y + (spare - gap * (len(block) - 1)) // 2
        for lines in block:
            for line in lines:
                self._line(line, (x, top, w, step), face, pixels, pixels, colour, align, shown != paragraphs)
                top += step
            top += gap

    def common_size(self, texts: Sequence[str], area: Area, size: float) -> float:
        """The size at which each of `texts` fits `area` as a paragraph, so that a list looks even."""
        _, _, w, h = self.pixels(area)
        pixels = self._wanted(size)
        for words in texts:
            _, pixels = text.fit_block((text.printable(words),), PLAIN, pixels, self.least, (w, h))
        return pixels / self.unit / self.scale

    def height(self, words: str | Sequence[str], width: float, size: float) -> float:
        """What `paragraph` needs in order not to shrink."""
        pixels = self._wanted(size)
        room = int(width * self.unit) - 1
        paragraphs = [words] if isinstance(words, str) else words
        count = sum(len(text.wrap(text.printable(each), PLAIN, pixels, room)) for each in paragraphs)
        return (count * pixels * text.LINE_HEIGHT + 2) / self.unit if count else 0

    def _wanted(self, size: float) -> int:
        return round(max(self.least, size * self.unit) * self.scale)

    def _fitted(self, words: str, face: str, across: int, down: int) -> str:
        if words not in self._names:
            return words
        return text.fit_name(words, self._names, face, self.least, (across, down))

    def _line(
        self,
        words: str,
        room: Pixels,
        face: str,
        size: int,
        least: int,
        colour: Colour,
        align: Align,
        shortened: bool,
    ) -> None:
        if not words.strip():
            return
        x, y, w, h = room
        shown, size = text.fit(words, face, size, least, w)
        left, top, right, bottom = text.ink(shown, face, size)
        across, down = right - left, bottom - top
        # Capitals are centred; tall accents and deep tails then push the line back into its room.
        upper = y + round((h + size * text.CAP_HEIGHT) / 2) + top
        upper = max(y, min(upper, y + h - down))
        rect = (x + round((w - across) * _ALIGNMENT[align]), upper, across, down)
        colour = INK if self.large and colour == SOFT_INK else colour
        self.pieces.append(Label(rect, room, shown, face, size, colour, shortened or shown != words))
