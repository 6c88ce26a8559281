"""The tray as pixels: each frame against the one before it, and against the table."""

import math
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from pigtable.vision.dice import Die, Image
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.background import Background
from pigtable.vision.tracking.history import REVISABLE, History
from pigtable.vision.tracking.likeness import STILL, Likeness
from pigtable.vision.tracking.motion import MOSTLY_CLEAR, TRACE, Motion, changes, sort_motion
from pigtable.vision.tracking.thumbnail import ONE_DIE, Thumbnail, sides_apart, square
from pigtable.vision.tracking.timing import HANDLING, LONGEST_WAIT, MOMENT, REST, STRAGGLER


class TrayScene:
    """Keeps the `history` and the `background` up to date. `dice` are always the known ones in sight."""

    def __init__(self, history: History, image: Image, dice: Sequence[Die]) -> None:
        self.history, self.started = history, history.now.t
        self.background = Background(history.now.frame, image, dice)
        # The last few frames at full size, with their times.
        self.images = deque([(self.started, image)])
        # The camera's, in levels of 255.
        self._noise = math.inf

    @property
    def image(self) -> Image:
        return self.images[-1][1]

    def add(self, frame: Thumbnail, image: Image, side: float, dice: Sequence[Die], *, busy: bool) -> None:
        """Take the next frame. Unless the tray is `busy`, a still one is not compared with the table."""
        self.images.append((frame.t, image))
        while frame.t - self.images[0][0] > HANDLING and len(self.images) > 2:
            self.images.popleft()
        before = self.history.now
        if self._noise == math.inf or (is_new_moment(frame.t, before.t) and not frame.repeats(before.frame)):
            # Motion passes for noise, but only for a while.
            self._noise = min(frame.noise_since(before.frame), self._noise + MOMENT)
        changed = changes(frame, before.frame, self._noise)
        step = sort_motion(frame, changed, before.foreground, side, before) if before.still else before
        if not step.still or self.background.taken == before.t or busy:
            step = sort_motion(frame, changed, self.background.compare(frame, side, dice), side, before)
        self.history.add(step)

    def forget_ghosts(self, dice: Sequence[Die]) -> bool:
        now = self.history.now
        return self.background.forget_ghosts(now.frame, now.foreground.arms, dice, self._noise)

    def review(self, side: float, dice: Sequence[Die], found: Sequence[Die]) -> None:
        """See the last moments anew, once the dice just `found` have shown their size, or what is table."""
        now = self.history.now

        def anew(step: Motion) -> Motion:
            foreground = self.background.compare(step.frame, side, [*dice, *found] if step is now else dice)
            return sort_motion(step.frame, step.changed, foreground, side, self.history.now)

        self.history.revise(now.t - REVISABLE, anew)

    def learn_table(self, dice: Sequence[Die], since: float, *, any_missing: bool) -> None:
        """Take this frame for the table, if it is calm. The dice have lain as they do `since` then."""
        now, last_moved, taken = self.history.now, self.history.last_moved, self.background.taken
        if taken >= max(last_moved, since):
            return
        # What keeps still may be a hand, or a cup. If it is much of the picture, the camera has been moved.
        arms = cv2.countNonZero(now.foreground.arms) / now.changed.size
        moved = arms > MOSTLY_CLEAR and not any_missing
        calm = now.t - last_moved >= (STRAGGLER if arms and not moved else MOMENT)
        # Fingers that drum beside the tray never keep still.
        overdue = now.t - max(taken, self.started) > LONGEST_WAIT and not any_missing
        if calm or (overdue and (now.still or not (now.in_use or now.rolling))):
            self.background.remember(now.frame, now.foreground.arms, self.image, dice, self._noise, since)

    def still_since(self, die: Die, likeness: Likeness) -> float:
        """When a die came to lie as it does now."""
        since = self.history.now.t
        for t, image in list(self.images)[-2::-1]:
            if not likeness.shows_in(image, die, STILL):
                return since
            since = t
        # It was there in the oldest full frame, so the thumbnails must tell.
        earlier = [step for step in self.history.back_to(-math.inf) if step.t <= since]
        stirred = (step.t for step in earlier if step.frame.share(step.changed, die, ONE_DIE / 2))
        return next(stirred, since)

    def strays(self, side: float, dice: Sequence[Die], since: float) -> list[Spot]:
        """Things of a die's size, other than `dice`, that have rolled in `since` then and lie still."""
        frame, things = self.history.now.frame, self.history.now.foreground.things.copy()
        for die in dice:
            things[frame.window(die, 1)] = 0
        # What reaches in over the edge is a fingertip.
        things = np.pad(things, 1, constant_values=255)
        cv2.floodFill(things, None, (0, 0), (0,))
        cores = cv2.erode(things[1:-1, 1:-1], square(side * frame.scale / 4))
        spots = (frame.spot(x, y, side) for x, y in cv2.connectedComponentsWithStats(cores)[3][1:])
        return [spot for spot in spots if self._rolled_to(spot, since)]

    def _rolled_to(self, spot: Spot, since: float) -> bool:
        steps = self.history.back_to(since)
        last = next((step for step in steps if step.frame.share(step.changed, spot, 1 / 2) > TRACE), None)
        if last is None or not any(sides_apart(spot, loose) < 1 for loose in last.loose):
            return False
        flight = self.history.flight_to(spot, last.t - REST)
        return flight is not None and flight.rolled


def is_new_moment(t: float, before: float) -> bool:
    """True once in each `MOMENT`, for work that need not be done in every frame."""
    return t // MOMENT != before // MOMENT
