"""Keeps track of the dice in view: those already accounted for, and those that have come since."""

import math
from collections import deque
from statistics import median

import cv2
import numpy as np

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.tracking.background import Background
from pigtable.vision.tracking.history import LOOK_BACK, History
from pigtable.vision.tracking.motion import Motion, changes, sort_motion
from pigtable.vision.tracking.search import Search
from pigtable.vision.tracking.thumbnail import ONE_DIE, Thumbnail, sides_apart, square
from pigtable.vision.tracking.track import Arrival, Track

# Seconds for which the view must keep still to be taken for the table: if it is clear, if it has an arm in
# it, and if a die is missing, when what keeps still may be the hand or cup that has it.
_CALM, _CALM_WITH_AN_ARM, _CALM_WITH_A_DIE_MISSING = 0.25, 0.9, 5.0
# Knuckles and patterns look a little like dice, of any size.
_FAINT, _SIZE_RANGE = 0.05, 1.8
# These have no value to be confident of, and must still be asked about.
_SURELY_A_DIE = (Doubt.UNCLEAR, Doubt.OTHER_SHAPE)
# Until a die has been seen: its side, as a share of the side of a square as large as the tray.
_USUAL_SIZE = 0.07


class Tray:
    """`old` dice have had their verdict, or lay there at the start. `new` ones are waiting for one."""

    def __init__(self, reader: DiceReader, frame: Thumbnail, image: Image) -> None:
        self.history = History(frame)
        self.search = Search(reader, self.history)
        self._reader, self._background = reader, Background(frame, image)
        self._images = deque([(frame.t, image)], 4)
        self.old: list[Track] = []
        self.new: list[Track] = []
        # When a die was last seen that was not at rest.
        self.last_restless = frame.t
        self.die_size = _USUAL_SIZE * math.sqrt(frame.region.width * frame.region.height)

    @property
    def now(self) -> Motion:
        return self.history.now

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.old if not track.in_place]

    @property
    def lying(self) -> list[Track]:
        return [track for track in (*self.old, *self.new) if track.in_place]

    def update(self, frame: Thumbnail, image: Image) -> None:
        before, restless = self.now, [track for track in self.new if not track.at_rest]
        if sizes := [track.die.size for track in self.new if track.sure]:
            self.die_size = median(sizes)
        changed, foreground = changes(frame, before.frame), before.foreground
        if self.new or not before.still or self._background.taken == before.t or cv2.countNonZero(changed):
            foreground = self._background.compare(frame, self.die_size, [track.die for track in self.lying])
        self.history.add(sort_motion(frame, changed, foreground, self.die_size))
        self._follow(image)

        moved_on = not all(track.in_place for track in restless)
        stopped = bool(before.loose) or moved_on or self.search.last < self.last_restless
        lost = not self.new and bool(
            self.missing or not self.old or self.history.last_loose > self.history.settled
        )
        tracks = [*self.old, *self.new]
        for die in self.search.run(
            image, tracks, self.die_size, urgent=stopped and not self.now.loose, lost=lost
        ):
            self._add(die, image)
        self._images.append((frame.t, image))

        for track in self.new:
            track.note_arrival(self.history)
        self.new = [track for track in self.new if track.plausible or frame.t - track.arrived < LOOK_BACK]
        if moved_on or not all(track.at_rest for track in self.new):
            self.last_restless = frame.t
        self._learn_background(image)

    def settle(self, tracks: list[Track], replaced: list[Track]) -> None:
        """These new dice are accounted for, and the `replaced` old ones are not coming back."""
        self.old = [track for track in self.old if track not in replaced] + tracks
        self.new = [track for track in self.new if track.in_place and track not in tracks]
        self.history.settled = self.now.t

    def holds_something_unread(self) -> bool:
        """Whether something of a die's size has just rolled in that the reader has not found."""
        frame, things = self.now.frame, self.now.foreground.things.copy()
        for track in self.lying:
            things[frame.window(track.die, 1)] = 0
        # What reaches in over the edge is a fingertip.
        things = np.pad(things, 1, constant_values=255)
        cv2.floodFill(things, None, (0, 0), (0,))
        cores = cv2.erode(things[1:-1, 1:-1], square(0.25 * self.die_size * frame.scale))
        centres = cv2.connectedComponentsWithStats(cores)[3][1:]
        return any(self.history.flight_to(frame.spot(x, y, self.die_size), frame.t) for x, y in centres)

    def _follow(self, image: Image) -> None:
        now = self.now
        for track in (*self.old, *self.new):
            track.follow(image, self.history, closely=track in self.new)
        for track in self.old:
            still = track.in_place and not now.frame.share(now.changed, track.die, 1)
            if track.lost_at is not None and still and not self.history.handled(track.die, now.t):
                track.confirm(*self._reader.recheck(image, [track.die]))
        if self.missing and not (self.new or now.foreground.arms.any() or now.shows_things(self.die_size)):
            for track in self.missing:
                track.taken_away = track.bare_at is not None
        # A new die may move on, or prove to be an old one that a finger had hidden in part.
        back = [track.die for track in self.old if track.in_place]
        self.new = [
            track
            for track in self.new
            if (track.in_place or (track.landed and (track.covered or track.bare_at is None)))
            and all(sides_apart(track.die, die) > ONE_DIE for die in back)
        ]
        for track in self.new:
            if track.in_place and (not track.sure or self.history.handled(track.die, now.t)):
                track.add_reading(*self._reader.recheck(image, [track.die]))

    def _add(self, die: Die, image: Image) -> None:
        same_place = [other for other in self.new if sides_apart(die, other.die) < ONE_DIE]
        in_scale = 1 / _SIZE_RANGE < die.size / self.die_size < _SIZE_RANGE
        # A knuckle, a pattern in the cloth, or a poorer view of a die that is known already.
        if die.doubt and (not in_scale or self.now.shows_bare(die) or any(one.sure for one in same_place)):
            return
        track = Track(die, image, reversed(self._images), self.history)
        unknown = all(sides_apart(die, other.die) > 1 for other in self.old)
        if unknown and track.lay_in(self._background.image):
            # It has been there all along: a spare die, or a spot on a game board.
            track.arrived, track.at_rest = -math.inf, True
            self.old += [] if die.doubt else [track]
        elif die.confidence > _FAINT or die.doubt in _SURELY_A_DIE or track.arrival is Arrival.FLEW:
            self.new = [other for other in self.new if other not in same_place] + [track]

    def _learn_background(self, image: Image) -> None:
        last_moved = self.history.last_moved
        if self.new or self._background.taken >= max(last_moved, self.history.settled):
            return
        enough = _CALM_WITH_AN_ARM if self.now.foreground.arms.any() else _CALM
        if self.now.t - last_moved >= (_CALM_WITH_A_DIE_MISSING if self.missing else enough):
            self._background.remember(self.now.frame, image, self.now.foreground.arms, self.history.settled)
