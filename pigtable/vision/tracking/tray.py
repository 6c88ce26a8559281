"""Every die in view, as a track. This is the one place where tracks are made and changed."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.judge import Spot
from pigtable.vision.tracking.arrival import Arrival, Landing, look_back
from pigtable.vision.tracking.background import Background
from pigtable.vision.tracking.census import Census
from pigtable.vision.tracking.history import History
from pigtable.vision.tracking.likeness import STILL, Likeness
from pigtable.vision.tracking.motion import MOSTLY_CLEAR, TRACE, Motion, changes, sort_motion
from pigtable.vision.tracking.thumbnail import ONE_DIE, Thumbnail, sides_apart, square
from pigtable.vision.tracking.timing import HANDLING, LONGEST_WAIT, MOMENT, REST, STRAGGLER, TUMBLE
from pigtable.vision.tracking.track import IN_SIGHT, MISSING, NEW, Sign, State, Track

# The dice of one table differ in size by no more than this factor. Knuckles and patterns come in any size.
_SIZE_RANGE = 1.8
# Until a die has been seen: its side, as a share of the side of a square as large as the tray.
_USUAL_SIZE = 0.06
_ALL_ALONG = Landing(-math.inf, Arrival.UNSEEN)


class Tray:
    """The tracks, and what they are judged by. The dice in the first frame are no throw."""

    def __init__(self, reader: DiceReader, frame: Thumbnail, image: Image, die_size: float | None) -> None:
        self.history, self._started = History(frame), frame.t
        self.census = Census(reader, self.history)
        # When dice last had a verdict, and a die's side in pixels once that is known.
        self.settled, self.die_size = frame.t, die_size
        # The camera's, in levels of 255.
        self._noise = math.inf
        self._reader, self._images = reader, deque([(frame.t, image)])
        found = self.census.take(image, [], None)
        self._tracks = [Track(die, Likeness(image, die), _ALL_ALONG, frame.t, State.LYING) for die in found]
        self._background = Background(frame, image, found)

    @property
    def now(self) -> Motion:
        return self.history.now

    @property
    def image(self) -> Image:
        return self._images[-1][1]

    @property
    def table(self) -> Image:
        """The latest calm picture from before the new dice came."""
        return self._background.image

    @property
    def side(self) -> float:
        """The side of the dice in play, as well as it is known."""
        region = self.now.frame.region
        sizes = [track.die.size for track in self.tracks(State.LANDED) if not track.die.doubt]
        return median(sizes or [self.die_size or _USUAL_SIZE * math.sqrt(region.width * region.height)])

    def tracks(self, *states: State) -> list[Track]:
        return [track for track in self._tracks if track.state in states]

    def update(self, frame: Thumbnail, image: Image) -> None:
        self._images.append((frame.t, image))
        while frame.t - self._images[0][0] > HANDLING and len(self._images) > 2:
            self._images.popleft()
        before = self.now
        # A camera may drift too slowly to stir anything, so now and then every die is looked at.
        closely = frame.t // MOMENT != before.t // MOMENT
        if self._noise == math.inf or (closely and not frame.repeats(before.frame)):
            # Motion passes for noise, but only for a while.
            self._noise = min(frame.noise_since(before.frame), self._noise + MOMENT)
        changed, foreground = changes(frame, before.frame, self._noise), before.foreground
        step = sort_motion(frame, changed, foreground, self.side, before) if before.still else before
        if not step.still or self._background.taken == before.t or self.tracks(*NEW):
            foreground = self._background.compare(frame, self.side, self._dice_in_sight())
            step = sort_motion(frame, changed, foreground, self.side, before)
        self.history.add(step)

        self._follow(closely=closely)
        unread = [t for t in self.tracks(State.LANDED) if t.die.doubt and frame.t - t.landing.t < TUMBLE]
        second_look = unread and frame.t - self.census.last > 2 * REST
        if self.census.due(self.side) or second_look:
            self.recount()
        else:
            self._land()
        self._learn_background()

    def recount(self) -> None:
        """Search the whole tray, so that every die in sight has a track."""
        known = [t.die for t in self.tracks(*IN_SIGHT) if t.state is State.LYING or not t.die.doubt]
        searched_at = self.side if self.die_size or self.tracks(State.LANDED) else None
        found = self.census.take(self.image, known, searched_at)
        lost = self.history.last_rolling > self.settled or not self.tracks(State.LYING)
        calm = self.now.still and not self.now.shows_an_arm
        if searched_at and lost and calm and not self.tracks(*NEW) and all(die.doubt for die in found):
            # These may be other dice than last time.
            found = self.census.take(self.image, known, None) or found
        clear, side = [die for die in found if not die.doubt], self.side
        if clear:
            size = median(die.size for die in clear)
            if not (searched_at and _in_scale(size, searched_at, math.sqrt(_SIZE_RANGE))):
                # A search at the right size finds more than one at every size.
                found = clear + self.census.take(self.image, [*known, *clear], size)
            self._look_again(found, size)
            side = size
        for die in found:
            if not die.doubt or _in_scale(die.size, side, _SIZE_RANGE):
                self._admit(die)
        self._land()
        if not (self.tracks(*NEW) or self.now.in_use or self.now.rolling):
            for track in self._tracks:
                track.note(Sign.TRAY_EMPTY)

    def _look_again(self, found: Sequence[Die], size: float) -> None:
        """The first dice show how large they are, and what is table, so the last moments are seen anew."""
        now, lying = self.now, self._dice_in_sight()
        healed = self.settled == self._started and self._background.forget_ghosts(
            now.frame, now.foreground.arms, [*lying, *found], self._noise
        )

        def anew(step: Motion) -> Motion:
            dice = [*lying, *found] if step is now else lying
            foreground = self._background.compare(step.frame, size, dice)
            return sort_motion(step.frame, step.changed, foreground, size, self.now)

        if healed or not _in_scale(size, self.side, math.sqrt(_SIZE_RANGE)):
            self.history.revise(now.t - TUMBLE - MOMENT, anew)

    def settle(self, judged: Sequence[Track], replaced: Sequence[Track]) -> None:
        """These new dice have had their verdict, and the `replaced` ones are not coming back."""
        for track in judged:
            track.note(Sign.JUDGED)
        self._discard([*replaced, *self.tracks(State.COVERED, State.TAKEN)])
        self.settled = self.now.t

    def unread(self) -> list[Die]:
        """Things of a die's size that rolled in and lie still, in which the reader has found no die."""
        frame, things = self.now.frame, self.now.foreground.things.copy()
        for die in self._dice_in_sight():
            things[frame.window(die, 1)] = 0
        # What reaches in over the edge is a fingertip.
        things = np.pad(things, 1, constant_values=255)
        cv2.floodFill(things, None, (0, 0), (0,))
        cores = cv2.erode(things[1:-1, 1:-1], square(self.side * frame.scale / 4))
        spots = (frame.spot(x, y, self.side) for x, y in cv2.connectedComponentsWithStats(cores)[3][1:])
        return [Die(1, *spot, 0, Doubt.MAYBE_NOT_A_DIE) for spot in spots if self._rolled_to(spot)]

    def _rolled_to(self, spot: Spot) -> bool:
        stirs = (
            step
            for step in self.history.back_to(self.settled)
            if step.frame.share(step.changed, spot, 1 / 2) > TRACE
        )
        last = next(stirs, None)
        flight = last and self.history.flight_to(spot, last.t - REST)
        stopped_there = last and any(sides_apart(spot, loose) < 1 for loose in last.loose)
        return bool(flight and flight.rolled and stopped_there)

    def _dice_in_sight(self) -> list[Die]:
        return [track.die for track in self.tracks(*IN_SIGHT)]

    def _discard(self, tracks: Sequence[Track]) -> None:
        self._tracks = [track for track in self._tracks if track not in tracks]

    def _follow(self, *, closely: bool) -> None:
        """Bring each track up to this frame."""
        now = self.now
        for track in self._tracks:
            track.follow(self.image, now, closely=closely)
        # A new die may prove to be an old one that a finger had hidden in part.
        lying = [track.die for track in self.tracks(State.LYING)]
        doubles = [t for t in self.tracks(*NEW) if any(sides_apart(t.die, die) < ONE_DIE for die in lying)]
        moved_on = self.tracks(State.DISCARDED)
        self._discard([*moved_on, *doubles])
        for track in self.tracks(State.SETTLING, State.LANDED):
            if not track.sure or (track.state is State.SETTLING and self.history.handled(track.die, now.t)):
                track.add_reading(*self._reader.recheck(self.image, [track.die]))
        for track in moved_on:
            self.census.look_again(track.die)
            # One that only rocks is still at its place.
            if not track.die.doubt and (die := self._reader.recheck(self.image, [track.die])[0]):
                self._admit(die)

    def _admit(self, die: Die) -> None:
        at_its_place = [track for track in self._tracks if sides_apart(die, track.die) < ONE_DIE]
        for track in at_its_place:
            glimpsed = track.state is State.COVERED and (die.doubt or die.value == track.die.value)
            if glimpsed or (die.doubt and track.state in IN_SIGHT):
                return
        likeness, t = Likeness(self.image, die), self.now.t
        landing = look_back(self.history, die, self._still_since(die, likeness), self.settled)
        rolled = landing.flight and landing.flight.rolled
        if not (at_its_place or rolled) and likeness.shows_in(self._background.image, die):
            # It has been there all along: a plug, a stitch, or a spot on a game board.
            clutter = replace(die, doubt=Doubt.MAYBE_NOT_A_DIE)
            self._tracks.append(Track(clutter, likeness, _ALL_ALONG, t, State.LYING))
        elif not (die.doubt and self.now.shows_bare(die) and not rolled):
            self._discard([track for track in at_its_place if track.state in NEW])
            self._tracks.append(Track(die, likeness, landing, t, State.SETTLING))

    def _still_since(self, die: Die, likeness: Likeness) -> float:
        since = self.now.t
        for t, image in list(self._images)[-2::-1]:
            if not likeness.shows_in(image, die, STILL):
                return since
            since = t
        # It was there in the oldest full frame, so the thumbnails must tell.
        earlier = (step for step in self.history.back_to(since - TUMBLE) if step.t <= since)
        return next((step.t for step in earlier if step.frame.share(step.changed, die, ONE_DIE / 2)), since)

    def _land(self) -> None:
        """Land each new die that is at rest on the table, and not in a hand."""
        now = self.now
        resting = [track for track in self.tracks(State.SETTLING) if self.history.has_rested(track.landing.t)]
        thrown = any(track.landing.arrival is Arrival.FLEW for track in resting) or any(
            not track.die.doubt for track in self.tracks(State.LANDED)
        )
        for track in resting:
            if now.t - self.history.last_rolling < MOMENT and self._former(track):
                # Whether it was thrown back to the very same place depends on what else is coming.
                continue
            if track.landing.arrival is Arrival.FLEW:
                track.note(Sign.AT_REST)
            elif not self._is_held(track, thrown) or now.t - track.landing.t > LONGEST_WAIT:
                # How the hand let go of it is evidence too.
                track.landing = look_back(self.history, track.die, track.landing.t, self.settled)
                if track.landing.arrival is Arrival.DROPPED and track.slid(self._images):
                    track.landing = Landing(track.landing.t, Arrival.LET_FALL)
                track.note(Sign.AT_REST)
        for track in self.tracks(State.LANDED):
            self._recognise(track)

    def _is_held(self, track: Track, thrown: bool) -> bool:
        """Whether it may lie in a hand. Once any die is `thrown`, a hand may be close to the others."""
        now = self.now
        if thrown:
            return now.round_about(now.foreground.arms, track.die) > 1 - MOSTLY_CLEAR
        # Of a palm of the table's own colour only an outline shows, but it stops when its dice do.
        stopped = (
            self.history.handled(track.die, track.landing.t)
            and self.history.last_hand < track.landing.t + REST
        )
        outlined = stopped and now.frame.share(now.foreground.things, track.die, 3) > TRACE
        return outlined or now.round_about(now.foreground.arms, track.die) > MOSTLY_CLEAR

    def _former(self, track: Track) -> Track | None:
        """The missing die that lay just as this one does."""
        return next((old for old in self.tracks(*MISSING) if old.lies_again_as(track, self.image)), None)

    def _recognise(self, track: Track) -> None:
        """A die that has only been out of sight lies as before, and so does clutter. Neither is news."""
        landing = track.landing
        if not landing.plainly_flew and (old := self._former(track)):
            a_throw = any(other.landing.plainly_flew for other in self.tracks(*NEW))
            if not (a_throw and self.history.showed_empty([track.die], old.last_seen + REST)):
                track.die = replace(track.die, value=old.die.value, doubt=old.die.doubt)
                track.note(Sign.JUDGED)
                self._discard([old])
        if not track.plausible and self.now.t - landing.t > 2 * TUMBLE:
            track.note(Sign.JUDGED)

    def _learn_background(self) -> None:
        now, last_moved = self.now, self.history.last_moved
        searched = self.census.up_to_date or self.census.last == now.t
        if not searched or self.tracks(*NEW) or self._background.taken >= max(last_moved, self.settled):
            return
        # What keeps still may be a hand, or a cup. If it is most of the picture, the camera has been moved.
        arms = cv2.countNonZero(now.foreground.arms) / now.changed.size
        moved = arms > MOSTLY_CLEAR and not self.tracks(*MISSING)
        calm = now.t - last_moved >= (STRAGGLER if arms and not moved else MOMENT)
        # Fingers that drum beside the tray never keep still.
        overdue = now.t - max(self._background.taken, self._started) > LONGEST_WAIT
        if calm or (overdue and not self.tracks(*MISSING) and (now.still or not (now.in_use or now.rolling))):
            dice = self._dice_in_sight()
            self._background.remember(
                now.frame, now.foreground.arms, self.image, dice, self._noise, self.settled
            )


def _in_scale(size: float, other: float, factor: float) -> bool:
    return 1 / factor < size / other < factor
