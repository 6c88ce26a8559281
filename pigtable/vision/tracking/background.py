"""What the table looks like: a few remembered views, any of which may explain a pixel."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import cv2
import numpy as np

from pigtable.vision.dice import Image
from pigtable.vision.tracking.thumbnail import (
    BESIDE,
    ONE_DIE,
    Mask,
    Place,
    Thumbnail,
    above,
    any_of,
    bounds,
    logarithm,
    reaches_in,
    square,
    union,
)

_VIEWS = 3
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
# From log blue, green and red to brightness and two hues, and how far each may differ on the same table.
_OPPONENTS = np.array([[0.2, 0.5, 0.3, 0], [0, -1, 1, 128], [1, -1, 0, 128]], np.float32)
_TOLERANCE, _PATTERN = (22, 8, 9), 14
# How much of the light is left in the middle of a usual shadow.
_SHADE, _SHADE_PLAY = 0.58, np.array([[0, 0, 0, 4], [0, 0.1, 0, 0], [0, 0, 0.1, 0]], np.float32)
# In squares of a die's side: the least of a hand that reaches in, and the most of a heap of dice.
_FINGERS, HEAP = 5, 14
# On the log scale: the least that a hand adds to the edges where it lies.
_GHOST = 5


@dataclass(frozen=True)
class Foreground:
    """A frame against the background. Skin colour plays no part."""

    # All that is broad and is not table: hands, cups and their deep shadows.
    arms: Mask
    # The same without shadows.
    solid: Mask
    # All that is neither table, shadow, solid arm nor a known die.
    things: Mask
    # What is known to be table, lit or shaded.
    bare: Mask
    # Arms, and where the table should show but does not. A dark hand may pass for a shadow.
    hidden: Mask


def _opponents(colour: Image) -> Image:
    return cv2.transform(logarithm(cv2.blur(colour, (3, 3))), _OPPONENTS)


def _relit(frame: Thumbnail, like: Thumbnail, share: float = 1) -> Image:
    """The colours of `frame` in a `share` of the light of another."""
    gain = np.sort(like.samples / frame.samples)[:, frame.samples.shape[1] // 2]
    return cv2.transform(frame.colour, np.diag(gain * share))


def _under(frame: Thumbnail, dice: Sequence[Place], sides: float = 1) -> Mask:
    """The ground that these dice and their shadows hide."""
    mask = frame.blank()
    for die in dice:
        mask[frame.window(die, sides)] = 255
    return mask


class _View:
    """One picture of the table. It knows nothing where it is `unknown`."""

    def __init__(self, frame: Thumbnail, unknown: Mask, arms: Mask, noise: float) -> None:
        # The history drops its own frames' pixels.
        self.frame, self.unknown = copy(frame), unknown
        # What was taken for an arm may have become part of the table, but is not known to be bare.
        self.clear = ~arms
        self._pattern = bounds(frame.detail, frame.on_log_scale(noise, _PATTERN), _NEIGHBOURS)
        self._pattern[0][unknown > 0] = 255
        hues = cv2.transform(frame.on_log_scale(noise), np.abs(_OPPONENTS[:, :3]) / 2)
        self._tolerance = np.maximum(hues, np.tile(np.array(_TOLERANCE, np.uint8), (*hues.shape[:2], 1)))

    def relight(self, like: Thumbnail) -> None:
        lit, shaded = (_opponents(_relit(self.frame, like, share)) for share in (1, _SHADE))
        # Cameras are not linear, so in shadow a strong colour may gain or lose some strength.
        play = cv2.transform(cv2.absdiff(shaded, np.full_like(shaded, 128)), _SHADE_PLAY)
        self._colours = [
            bounds(lit, self._tolerance, _NEIGHBOURS),
            bounds(shaded, cv2.add(self._tolerance, play), _NEIGHBOURS),
        ]

    def matches(self, frame: Thumbnail, seen: Image) -> list[Mask]:
        """Where the frame is like this view: in the same light, and in shadow."""
        # A hand of the table's own colour still has fingers.
        same_pattern = cv2.inRange(frame.detail, *self._pattern)
        return [cv2.bitwise_and(cv2.inRange(seen, *limits), same_pattern) for limits in self._colours]


class Background:
    """The last few calm views. A resting hand lies elsewhere in each, so between them they show the table."""

    def __init__(self, frame: Thumbnail, image: Image, dice: Sequence[Place]) -> None:
        self._views = [_View(frame, _under(frame, dice), frame.blank(), noise=0)]
        self._views[0].relight(frame)
        # The latest calm view at full size, and when it was taken. The first frame need not be calm.
        self.image, self.taken = image, -math.inf

    def remember(
        self, frame: Thumbnail, arms: Mask, image: Image, dice: Sequence[Place], noise: float, since: float
    ) -> None:
        """Take a calm frame for the table. The dice have lain as they do `since` then."""
        # The table under the dice is as it was.
        last, hidden = self._views[-1], _under(frame, dice)
        without_dice = frame.patched(hidden, _relit(last.frame, frame))
        if len(self._views) > 1 and self.taken >= since:
            self._views.pop()
        self._add(_View(without_dice, hidden & (last.unknown | ~last.clear), arms, noise))
        self.image, self.taken = image, frame.t

    def forget_ghosts(self, frame: Thumbnail, arms: Mask, dice: Sequence[Place], noise: float) -> bool:
        """Learn the table where a hand lay in the first frame, and say whether there was any such place."""
        if not any_of(arms):
            return False
        ghosts = frame.blank()
        new_edges: Image = cv2.subtract(_edges(frame), _edges(self._views[0].frame))
        new_edges[_under(frame, dice, BESIDE) > 0] = 0
        for outline in cv2.findContours(arms, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            # A thing that has come has an outline of its own. One that has gone may bare a stretch of rim.
            if np.quantile(new_edges[tuple(outline[:, 0, ::-1].T)], 2 / 3) < _GHOST:
                cv2.drawContours(ghosts, [outline], 0, (255,), cv2.FILLED)
        if any_of(ghosts):
            del self._views[1:]
            self._add(_View(frame, _under(frame, dice) | (arms & ~ghosts), frame.blank(), noise))
        return any_of(ghosts)

    def _add(self, view: _View) -> None:
        self._views = [*self._views, view][-_VIEWS:]
        for each in self._views:
            each.relight(view.frame)

    def compare(self, frame: Thumbnail, die_size: float, dice: Sequence[Place]) -> Foreground:
        seen = _opponents(_relit(frame, self._views[-1].frame))
        lit, shaded = zip(*(view.matches(frame, seen) for view in self._views), strict=True)
        bare = union((a | b) & view.clear for view, a, b in zip(self._views, lit, shaded, strict=True))
        strange = ~union(lit)
        strange &= (no_die := ~_under(frame, dice, ONE_DIE))
        side, unshaded = die_size * frame.scale, strange & ~union(shaded)
        known = union(~view.unknown for view in self._views)
        solid = _broad(unshaded, side, side / 4, 1 / 2)
        # Of a hand of the table's own colour, little more than an outline is strange.
        arms = _broad(strange, side, side / 2, 1 / 3)
        return Foreground(arms, solid, unshaded & ~solid & known, bare, arms | (~bare & known & no_die))


def _broad(strange: Mask, side: float, reach: float, share: float) -> Mask:
    """The large patches in which that `share` of all within `reach` is strange."""
    broad = np.zeros_like(strange)
    if cv2.countNonZero(strange) < _FINGERS * side**2:
        return broad
    strange = above(cv2.blur(strange, square(reach).shape), 255 * share)
    for outline in cv2.findContours(strange, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = cv2.contourArea(outline) / side**2
        if area > HEAP or (area > _FINGERS and reaches_in(outline, strange)):
            cv2.drawContours(broad, [outline], 0, (255,), cv2.FILLED)
    return np.asarray(broad & strange)


def _edges(frame: Thumbnail) -> Image:
    return cv2.morphologyEx(logarithm(cv2.blur(frame.colour, (3, 3))), cv2.MORPH_GRADIENT, square(2))
