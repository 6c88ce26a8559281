"""What has changed in the tray, judged on a thumbnail against a remembered picture of the table."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.tracking import thumbnails as tn
from pigtable.vision.tracking.thumbnails import CHANGE, Blobs, Mask

Point = tuple[float, float]

_LIGHT_JUMP = 0.16
# Anything large that keeps still for this long has become part of the table.
_SETTLING_SECONDS = 4.0


class Scene:
    """Masks of one frame. Points and sizes, in and out, are in the frame's pixels.

    `foreground` is all that differs from the table. Its large parts are `cover`, which may be a shadow,
    and within that `hand`, which cannot be. Its small parts are `things`. Crisp parts that keep still
    and do not reach in from outside are `lying_about`. `motion` is what has just moved, `sweep` its large
    parts, and `stir` every pixel that changed at all.
    """

    def __init__(self, image: Image, region: Region, t: float) -> None:
        self.region = region
        self._picture = tn.thumbnail(self._crop(image))
        self._log = tn.logarithm(self._picture)
        self._table: Image = self._picture.astype(np.float32)
        self._scale = self._picture.shape[1] / region.width
        self._nothing = np.zeros(self._picture.shape[:2], np.uint8)
        self.foreground = self.things = self.lying_about = self.cover = self.hand = self._nothing
        self.motion = self.sweep = self.stir = self._bulk = self._nothing
        self._cover_moved = t
        self.dark = tn.is_dark(self._picture)
        # Whether the table has just been learned afresh, and how far the whole view jumped.
        self.relearned = False
        self.jolt: Point | None = None
        # Small objects that move clear of any hand.
        self.loose: list[Point] = []
        self.loose_in_the_open = False

    @property
    def hand_in_view(self) -> bool:
        # A mere strip along an edge is the camera's doing.
        return bool(cv2.countNonZero(self.sweep) or cv2.countNonZero(self._bulk & self.cover))

    @property
    def calm(self) -> bool:
        return cv2.countNonZero(self.motion) < 3

    def update(self, image: Image, t: float, die_size: float) -> None:
        picture = tn.thumbnail(self._crop(image))
        log = tn.logarithm(picture)
        was_moving = not self.calm
        self.motion = self.sweep = self._nothing
        self.loose, self.jolt, self.relearned = [], None, False
        self.dark = tn.is_dark(picture)
        self.stir = tn.above(tn.brightest(cv2.absdiff(log, self._log)), CHANGE - 2)
        # What has just stopped moving is sorted once more, now that it is still.
        if not self.dark and (was_moving or cv2.countNonZero(self.stir)):
            self._compare(picture, log, die_size * self._scale)
        if not cv2.countNonZero(self.cover) or cv2.countNonZero(self.motion & self.cover) > 5:
            self._cover_moved = t
        elif t - self._cover_moved > _SETTLING_SECONDS:
            # Small things within it are kept apart: they may be dice that lie in a shadow.
            self._absorb(self.cover & ~tn.grown(self.things, 1))
            self.cover, self.hand, self.lying_about = self._nothing, self._nothing, self.things
            self.relearned = True

    def share(self, mask: Mask, die: Die, radius: float = 0.6) -> float:
        """How much of a square round the die, `radius` faces to each side, lies in `mask`."""
        x, y = self._to_thumbnail(die)
        reach = max(1, round(radius * die.size * self._scale))
        part = mask[max(y - reach, 0) : max(y + reach + 1, 0), max(x - reach, 0) : max(x + reach + 1, 0)]
        return cv2.countNonZero(part) / part.size if part.size else 0.0

    def surroundings(self, dice: Sequence[Die]) -> list[tuple[float, float]]:
        """For each die, how much of the ground beside it is hand, and how much is cover."""
        if not cv2.countNonZero(self.cover):
            return [(0, 0)] * len(dice)
        # A heap of dice and their shadows is as large as a hand, until the dice are taken out of it.
        between = ~self.discs(dice, 1.0)
        side = max((die.size for die in dice), default=0) * self._scale
        cover = Blobs.of(tn.grown(tn.shrunk(self.cover & between, 1), 1)).arms(side)
        rings = (self.discs([die], 1.5) & between for die in dice)
        return [(_share_of(ring, self.hand & cover), _share_of(ring, cover)) for ring in rings]

    def discs(self, dice: Sequence[Die], radius: float) -> Mask:
        mask = self._nothing.copy()
        for die in dice:
            cv2.circle(mask, self._to_thumbnail(die), round(radius * die.size * self._scale), (255,), -1)
        return mask

    def bounds(self, mask: Mask, margin: float) -> Region:
        """The part of the tray that holds `mask`, and `margin` around it."""
        x, y, width, height = (length / self._scale for length in cv2.boundingRect(mask))
        left, top = math.floor(max(x - margin, 0)), math.floor(max(y - margin, 0))
        right = math.ceil(min(x + width + margin, self.region.width))
        bottom = math.ceil(min(y + height + margin, self.region.height))
        return Region(self.region.x + left, self.region.y + top, right - left, bottom - top)

    def accept(self, dice: Sequence[Die]) -> None:
        """Take these dice, with their sides and shadows, as part of the table."""
        self._absorb(self.discs(dice, 1.0) | self.discs(dice, 1.8) & ~self.cover)

    def forget(self, dice: Sequence[Die]) -> None:
        """Paint these dice out of the table, so that they leave no trace when they go."""
        places = self.discs(dice, 1.1)
        bare = cv2.inpaint(cv2.convertScaleAbs(self._table), places, 2, cv2.INPAINT_NS)
        cv2.accumulateWeighted(bare, self._table, 1, places)

    def accept_things(self, but: Sequence[Die] = ()) -> None:
        self._absorb(self.things & ~self.discs(but, 1.8))

    def _crop(self, image: Image) -> Image:
        x, y, width, height = self.region
        return image[y : y + height, x : x + width]

    def _to_thumbnail(self, die: Die) -> tuple[int, int]:
        return int((die.x - self.region.x) * self._scale), int((die.y - self.region.y) * self._scale)

    def _absorb(self, mask: Mask) -> None:
        cv2.accumulateWeighted(self._picture, self._table, 1, mask)
        self.foreground, self.things = self.foreground & ~mask, self.things & ~mask
        self.cover, self.hand = self.cover & ~mask, self.hand & ~mask
        self.lying_about = self.lying_about & ~mask

    def _compare(self, picture: Image, log: Image, side: float) -> None:
        before, self._picture, self._log = self._log, picture, log
        self.relearned = self._follow_light()
        if self.relearned:
            # Lamps and cameras are not linear, so after a jump the table is learned afresh.
            cv2.accumulateWeighted(picture, self._table, 1, ~tn.grown(self.foreground, 2))
            before = log
        table = cv2.convertScaleAbs(self._table)
        table_log = tn.logarithm(table)
        differs = tn.above(tn.difference(log, table_log), CHANGE)
        if cv2.countNonZero(differs) > 40 and (shift := tn.view_shift(log, table_log, differs)):
            self.jolt = (shift[0] / self._scale, shift[1] / self._scale)
            self._table = tn.shifted(self._table, shift, picture.astype(np.float32))
            table, table_log = tn.shifted(table, shift, picture), tn.shifted(table_log, shift, log)
            before = tn.shifted(before, shift, log)
            differs = tn.above(tn.difference(log, table_log), CHANGE)
        self.motion = tn.movement(log, before)
        earlier_hand = self.hand
        self.foreground = self.things = self.lying_about = self.cover = self.hand = self._nothing
        if cv2.countNonZero(differs):
            self._sort(differs, table, table_log, earlier_hand, side)
        cv2.accumulateWeighted(picture, self._table, 1, ~tn.grown(self.foreground, 1))

    def _follow_light(self) -> bool:
        """Relight the remembered table as the picture now is. True if the light jumped."""
        sample = np.s_[2::6, 2::6]
        now, then = (
            picture[sample].reshape(-1, 3) + np.float32(2) for picture in (self._picture, self._table)
        )
        ratios = np.log(now / then)
        clear = ratios[self.foreground[sample].ravel() == 0]
        steady = ratios[abs(ratios).max(1) < _LIGHT_JUMP]
        if len(clear) < 0.1 * len(ratios):
            return False
        gain = _median(clear)
        # A hand may fill most of the view in one frame, but it leaves the rest as it was.
        jumped = bool(abs(gain).max() > _LIGHT_JUMP)
        if jumped and 3 * len(steady) > np.count_nonzero(abs(ratios - gain).max(1) < _LIGHT_JUMP):
            gain, jumped = _median(steady), False
        self._table = cv2.transform(self._table, np.diag(np.exp(gain)))
        return jumped

    def _sort(self, differs: Mask, table: Image, table_log: Image, earlier_hand: Mask, side: float) -> None:
        now, then = (tn.contrast(cv2.blur(picture, (3, 3))) for picture in (self._log, table_log))
        solid = tn.unlike_light(self._picture, table, differs)
        whole = tn.shrunk(tn.grown(differs, 1), 1)
        blobs = Blobs.of(whole)
        outline = whole & ~tn.shrunk(whole, 2)
        rim, edge_now, edge_then = blobs.count(outline), blobs.total(now, outline), blobs.total(then, outline)
        # An object brings its own outline. The place that one has left does not, and nor does soft light.
        ghost = edge_now < 0.7 * edge_then
        soft = (edge_now - edge_then < 0.5 * CHANGE * rim) & (blobs.count(solid) <= 0.1 * blobs.areas)
        crisp = edge_now - edge_then > CHANGE * rim
        moving = blobs.count(self.motion) > 0.02 * blobs.areas
        # A long hairline is an edge of the tray, seen by a camera that has drifted.
        hairline = (rim > 0.95 * blobs.areas) & (blobs.spans > 2.5 * side)
        self.foreground = blobs.mask((moving | ~(ghost | soft)) & ~hairline & (blobs.areas >= _speck(side)))
        self.cover = blobs.arms(side) & self.foreground
        self.things = self.foreground & ~self.cover
        self.lying_about = self.foreground & blobs.mask(crisp & ~moving & ~blobs.at_border)
        if cv2.countNonZero(self.cover):
            self._bulk = tn.core(self.cover, 0.45 * side)
            self.hand = Blobs.of(tn.shrunk(tn.grown(solid & self.cover, 1), 1)).arms(side)
            self.things |= solid & self.cover & ~tn.grown(self.hand, 0.6 * side)
        if not self.calm:
            sharp = tn.above(cv2.subtract(now, then), CHANGE)
            self._sort_motion(self.things & tn.grown(solid | sharp, 1), earlier_hand, side)

    def _sort_motion(self, objects: Mask, earlier_hand: Mask, side: float) -> None:
        # A hand of the table's own colour still shows as a broad front of motion.
        gap = max(1, 0.3 * side)
        self.sweep = Blobs.of(tn.shrunk(tn.grown(self.motion, gap), gap)).arms(1.3 * side)
        free = self.motion & objects & ~tn.grown(self.hand | self.sweep | earlier_hand, gap)
        if cv2.countNonZero(free):
            blobs = Blobs.of(tn.grown(free, 1))
            # While a hand is about, a knuckle or a nail must not pass for a die.
            least = 0.3 * side**2 if self.cover.any() or self.sweep.any() else _speck(side)
            chosen = (blobs.count(free) >= least) & ~blobs.at_border
            origin = (self.region.x, self.region.y)
            self.loose = [(x, y) for x, y in ((blobs.centres[chosen] + 0.5) / self._scale + origin).tolist()]
            self.loose_in_the_open = not blobs.count(self.cover)[chosen].all()


def _median(rows: Image) -> Image:
    return np.asarray(np.sort(rows, axis=0)[len(rows) // 2])


def _share_of(whole: Mask, part: Mask) -> float:
    return cv2.countNonZero(cv2.bitwise_and(whole, part)) / max(1, cv2.countNonZero(whole))


def _speck(side: float) -> float:
    """Fewer pixels than this are noise, beside a die of this side."""
    return max(3, 0.06 * side**2)
