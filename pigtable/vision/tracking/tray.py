"""Every die in view, as a track. This is the one place where tracks are made and changed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.dice_reader import DiceReader
from pigtable.vision.tracking.arrival import Arrival, Touchdown, look_back
from pigtable.vision.tracking.census import Census
from pigtable.vision.tracking.history import History
from pigtable.vision.tracking.likeness import Likeness
from pigtable.vision.tracking.motion import MOSTLY_CLEAR, TRACE, Motion
from pigtable.vision.tracking.scene import TrayScene, is_new_moment
from pigtable.vision.tracking.thumbnail import (
    BESIDE,
    NEARBY,
    ONE_DIE,
    Thumbnail,
    any_of,
    despeckled,
    sides_apart,
)
from pigtable.vision.tracking.timing import LONGEST_WAIT, MOMENT, REST, TUMBLE
from pigtable.vision.tracking.track import IN_SIGHT, MISSING, NEW, Sign, Track, TrackState

# The dice of one table differ in size by no more than this factor. Knuckles and patterns come in any size.
_SIZE_RANGE = 1.8
# Until a die has been seen: its side, as a share of the side of a square as large as the tray.
_USUAL_SIZE = 0.06
# A search for dice this much smaller than they are shows them larger.
_CLOSER = 3 / 4
_ALL_ALONG = Touchdown(-math.inf, Arrival.UNSEEN)


class Tray:
    """The tracks, and what they are judged by. The dice in the first frame are no throw."""

    def __init__(self, reader: DiceReader, frame: Thumbnail, image: Image, die_size: float | None) -> None:
        self.history = History(frame)
        self.census = Census(reader, self.history)
        # When dice last had a verdict, and a die's side in pixels once that is known.
        self.settled, self.die_size = frame.t, die_size
        self._thrown = self.looked_closer = -math.inf
        found = self.census.take(image, [], None)
        self.reader, self._scene = reader, TrayScene(self.history, image, found)
        self._tracks = [
            Track(die, Likeness(image, die), _ALL_ALONG, frame.t, TrackState.LYING) for die in found
        ]

    @property
    def now(self) -> Motion:
        return self.history.now

    @property
    def image(self) -> Image:
        return self._scene.image

    @property
    def table(self) -> Image:
        """The latest calm picture from before the new dice came."""
        return self._scene.background.image

    @property
    def side(self) -> float:
        """The side of the dice in play, as well as it is known."""
        region = self.now.frame.region
        sizes = [track.die.size for track in self.tracks(TrackState.LANDED) if not track.die.doubt]
        return median(sizes or [self.die_size or _USUAL_SIZE * math.sqrt(region.width * region.height)])

    @property
    def lifted(self) -> int:
        """How many dice have left their places."""
        return sum(track.plausible for track in self.tracks(TrackState.GONE, TrackState.AWAY))

    def tracks(self, *states: TrackState) -> list[Track]:
        return [track for track in self._tracks if track.state in states]

    def update(self, frame: Thumbnail, image: Image, count: int | None) -> None:
        # A camera may drift too slowly to stir anything, so now and then every die is looked at.
        closely = is_new_moment(frame.t, self.now.t)
        self._scene.add(frame, image, self.side, self._dice_in_sight(), busy=bool(self.tracks(*NEW)))
        self._follow(closely=closely)
        if self.census.due(self.side, self._dice_in_sight()):
            self.recount()
        elif frame.t - self.census.last > 2 * REST and self._unexplained(count):
            self.recount(closer=True)
        else:
            self._land()
        # A die that nobody has searched for must not become part of the table.
        if (self.census.up_to_date or self.census.last == frame.t) and not self.tracks(*NEW):
            missing = bool(self.tracks(*MISSING))
            self._scene.learn_table(self._dice_in_sight(), self.settled, any_missing=missing)

    def recount(self, *, closer: bool = False) -> None:
        """Search the whole tray, so that every die in sight has a track.

        The same picture would give the same answer, so a second search had better be `closer`.
        """
        if closer:
            self.looked_closer = self.now.t
        known = [t.die for t in self.tracks(*IN_SIGHT) if t.state is TrackState.LYING or not t.die.doubt]
        # While a hand is at work another search will follow, so a guess at the size will do.
        sized = self.die_size or self.tracks(TrackState.LANDED) or self.history.last_hand == self.now.t
        searched_at = self.side if sized else None
        found = self.census.take(self.image, known, searched_at and searched_at * (_CLOSER if closer else 1))
        something = not self.tracks(TrackState.LYING) and any_of(despeckled(self.now.foreground.things))
        lost = self.history.last_rolling > self.settled or something or any_of(self.now.foreground.arms)
        calm = self.now.still and not self.now.shows_an_arm
        if searched_at and lost and calm and not self.tracks(*NEW) and all(die.doubt for die in found):
            # These may be other dice than last time.
            found = self.census.take(self.image, known, None) or found
        clear, side = [die for die in found if not die.doubt], self.side
        if clear:
            size = median(die.size for die in clear)
            if not (searched_at and _in_scale(size, searched_at, math.sqrt(_SIZE_RANGE))):
                # A search at the right size finds more than one at every size. One far off misjudges them.
                measured = [] if searched_at and not _in_scale(size, searched_at, _SIZE_RANGE) else clear
                found = measured + self.census.take(self.image, [*known, *measured], size)
                sure = [die for die in found if not die.doubt]
                found += [die for die in clear if all(sides_apart(die, other) > ONE_DIE for other in sure)]
            lying, first = self._dice_in_sight(), self.settled == self._scene.started
            healed = first and self._scene.forget_ghosts([*lying, *found])
            if healed or not _in_scale(size, side, math.sqrt(_SIZE_RANGE)):
                self._scene.review(size, lying, found)
            side = size
        for die in found:
            if not die.doubt or _in_scale(die.size, side, _SIZE_RANGE):
                self._admit(die)
        self._land()
        if not (self.tracks(*NEW) or self.now.in_use or self.now.rolling):
            for track in self._tracks:
                track.note(Sign.TRAY_EMPTY)

    def settle(self, judged: Sequence[Track], replaced: Sequence[Track], *, thrown: bool) -> None:
        """These new dice have had their verdict, and the `replaced` ones are not coming back.

        After dice that may have been `thrown`, nor is any other whose place proves to be empty.
        """
        for track in judged:
            track.note(Sign.JUDGED)
        self._discard([*replaced, *self.tracks(TrackState.COVERED, TrackState.TAKEN)])
        self.settled = self.now.t
        if thrown:
            self._discard(self.tracks(TrackState.GLIMPSED))
            self._thrown = self.now.t

    def unread(self) -> list[Die]:
        """Things of a die's size that rolled in and lie still, in which the reader has found no die."""
        strays = self._scene.strays(self.side, self._dice_in_sight(), self.settled)
        return [Die(1, *spot, 0, Doubt.MAYBE_NOT_A_DIE) for spot in strays]

    def _unexplained(self, count: int | None) -> bool:
        """Whether something has just come to rest that another search might make a plain die of."""
        t, too_few = self.now.t, self.now.still and len(self.tracks(*NEW)) < (count or 0)
        lately = [track for track in self.tracks(TrackState.LANDED) if t - track.landing.t < TUMBLE]
        if any(track.die.doubt or (too_few and track.landing.tumbled) for track in lately):
            return True
        since, dice = max(self.settled, t - TUMBLE), self._dice_in_sight()
        if not self.now.still or self.history.last_moved < since:
            return False
        stops = next((step.loose for step in self.history.back_to(since) if step.loose), ())
        stops = tuple(at._replace(size=self.side) for at in stops if self.now.frame.is_inside(at))
        bare = (at for at in stops if all(sides_apart(at, die) > BESIDE for die in dice))
        return any((flight := self.history.flight_to(at, since)) and flight.length > 1 for at in bare)

    def _dice_in_sight(self) -> list[Die]:
        return [track.die for track in self.tracks(*IN_SIGHT)]

    def _discard(self, tracks: Sequence[Track]) -> None:
        self._tracks = [track for track in self._tracks if track not in tracks]

    def _follow(self, *, closely: bool) -> None:
        """Bring each track up to this frame."""
        now = self.now
        settling = self.tracks(TrackState.SETTLING)
        for track in self._tracks:
            track.follow(self.image, now, closely=closely)
        # A new die may prove to be an old one that a finger had hidden in part.
        lying = [track.die for track in self.tracks(TrackState.LYING)]
        doubles = [t for t in self.tracks(*NEW) if any(sides_apart(t.die, die) < ONE_DIE for die in lying)]
        moved_on = self.tracks(TrackState.DISCARDED)
        stirred = [*moved_on, *(track for track in settling if track.state is TrackState.GLIMPSED)]
        stale = [t for t in self.tracks(TrackState.GONE, TrackState.AWAY) if t.last_seen < self._thrown]
        self._discard([*moved_on, *doubles, *stale])
        for track in self.tracks(TrackState.SETTLING, TrackState.LANDED):
            if not track.sure or (
                track.state is TrackState.SETTLING and self.history.handled(track.die, now.t)
            ):
                track.add_reading(*self.reader.recheck(self.image, [track.next_look]))
        for track in stirred:
            self.census.look_again(track.die)
            # One that only rocks is still at its place.
            if not track.die.doubt and (die := self.reader.recheck(self.image, [track.die])[0]):
                self._admit(die)

    def _admit(self, die: Die) -> None:
        at_its_place = [track for track in self._tracks if sides_apart(die, track.die) < ONE_DIE]
        for track in at_its_place:
            glimpsed = track.state is TrackState.COVERED and (die.doubt or die.value == track.die.value)
            if glimpsed or (die.doubt and track.state in IN_SIGHT):
                return
        likeness, t = Likeness(self.image, die), self.now.t
        landing = look_back(self.history, die, self._scene.still_since(die, likeness), self.settled)
        rolled = landing.flight and landing.flight.rolled
        if not (at_its_place or rolled) and likeness.shows_in(self.table, die):
            # It has been there all along: a plug, a stitch, or a spot on a game board.
            clutter = replace(die, doubt=Doubt.MAYBE_NOT_A_DIE)
            self._tracks.append(Track(clutter, likeness, _ALL_ALONG, t, TrackState.LYING))
        elif not (die.doubt and self.now.shows_bare(die) and not rolled):
            self._discard([t for t in at_its_place if t.state in NEW or t.state is TrackState.GLIMPSED])
            self._tracks.append(Track(die, likeness, landing, t, TrackState.SETTLING))

    def _land(self) -> None:
        """Land each new die that is at rest on the table, and not in a hand."""
        now = self.now
        resting = [
            track for track in self.tracks(TrackState.SETTLING) if self.history.has_rested(track.landing.t)
        ]
        thrown = any(track.landing.arrival is Arrival.FLEW for track in resting) or any(
            not track.die.doubt for track in self.tracks(TrackState.LANDED)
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
                if track.landing.arrival is Arrival.DROPPED and track.slid(self._scene.images):
                    track.landing = Touchdown(track.landing.t, Arrival.LET_FALL)
                track.note(Sign.AT_REST)
        for track in self.tracks(TrackState.LANDED):
            self._recognise(track)

    def _is_held(self, track: Track, thrown: bool) -> bool:
        """Whether it may lie in a hand. Once any die is `thrown`, a hand may be close to the others."""
        now = self.now
        if thrown:
            return now.round_about(now.foreground.solid, track.die) > 1 - MOSTLY_CLEAR
        # Of a palm of the table's own colour only an outline shows, but it stops when its dice do.
        stopped = (
            self.history.handled(track.die, track.landing.t)
            and self.history.last_hand < track.landing.t + REST
        )
        outlined = stopped and now.frame.share(now.foreground.things, track.die, NEARBY) > TRACE
        return outlined or now.round_about(now.foreground.arms, track.die) > MOSTLY_CLEAR

    def _former(self, track: Track) -> Track | None:
        """The missing die that lay just as this one does."""
        return next((old for old in self.tracks(*MISSING) if old.lies_again_as(track, self.image)), None)

    def _recognise(self, track: Track) -> None:
        """A die that has only been out of sight lies as before, and so does clutter. Neither is news."""
        landing = track.landing
        if not landing.plainly_flew and (old := self._former(track)):
            others = [other for other in self.tracks(*NEW) if other.plausible]
            # In a throw, one of several dice falls close to where another lay quite often.
            a_throw = not all(map(self._former, others))
            shifted = a_throw and sides_apart(track.die, old.die) > ONE_DIE / 4
            fell = (a_throw and landing.arrival >= Arrival.DROPPED) or any(
                other.landing.plainly_flew for other in others
            )
            if not (shifted or (fell and self.history.showed_empty([track.die], old.last_seen + REST))):
                track.die = replace(track.die, value=old.die.value, doubt=old.die.doubt)
                track.note(Sign.JUDGED)
                self._discard([old])
        if not track.plausible and self.now.t - landing.t > 2 * TUMBLE:
            track.note(Sign.JUDGED)


def _in_scale(size: float, other: float, factor: float) -> bool:
    return 1 / factor < size / other < factor
