"""One die that the reader found, and the states that it goes through."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from pigtable.vision.dice import Die, Doubt, Image
from pigtable.vision.tracking.arrival import Arrival, Touchdown
from pigtable.vision.tracking.likeness import SAME, STILL, Likeness
from pigtable.vision.tracking.motion import Motion
from pigtable.vision.tracking.pooling import pooled
from pigtable.vision.tracking.thumbnail import BESIDE, ONE_DIE, sides_apart
from pigtable.vision.tracking.timing import HANDLING, REST

_READINGS = 5
# A die with a pip under a finger reads as another face, but less surely than this.
_PLAIN = 0.9


class TrackState(Enum):
    """A die is new, and waits for a verdict, in the first five states. In the others it has had one."""

    SETTLING = auto()  # Not yet at rest, or still in a hand.
    GLIMPSED = auto()  # A hand hid it again before it had landed.
    LANDED = auto()
    COVERED = auto()  # It landed, and is now under a hand.
    TAKEN = auto()  # The hand has moved on with it.
    LYING = auto()
    HIDDEN = auto()  # Under a hand.
    GONE = auto()  # Its place is empty.
    AWAY = auto()  # The whole tray has been empty of it, and of hands.
    DISCARDED = auto()  # It moved on before it had a verdict.


class Sign(Enum):
    """What may happen to a track."""

    SEEN = auto()
    UNDER_COVER = auto()
    ABSENT = auto()
    AT_REST = auto()
    TRAY_EMPTY = auto()
    JUDGED = auto()


_S = TrackState
# A sign that is not listed changes nothing.
_NEXT = {
    _S.SETTLING: {Sign.AT_REST: _S.LANDED, Sign.UNDER_COVER: _S.GLIMPSED, Sign.ABSENT: _S.DISCARDED},
    _S.GLIMPSED: {Sign.SEEN: _S.SETTLING, Sign.ABSENT: _S.DISCARDED},
    _S.LANDED: {Sign.JUDGED: _S.LYING, Sign.UNDER_COVER: _S.COVERED, Sign.ABSENT: _S.DISCARDED},
    _S.COVERED: {Sign.JUDGED: _S.HIDDEN, Sign.SEEN: _S.LANDED, Sign.ABSENT: _S.TAKEN},
    _S.TAKEN: {Sign.JUDGED: _S.GONE, Sign.SEEN: _S.LANDED},
    _S.LYING: {Sign.UNDER_COVER: _S.HIDDEN, Sign.ABSENT: _S.GONE},
    _S.HIDDEN: {Sign.SEEN: _S.LYING, Sign.ABSENT: _S.GONE},
    _S.GONE: {Sign.SEEN: _S.LYING, Sign.TRAY_EMPTY: _S.AWAY},
}
IN_SIGHT = (TrackState.SETTLING, TrackState.LANDED, TrackState.LYING)
NEW = (TrackState.SETTLING, TrackState.LANDED, TrackState.COVERED, TrackState.TAKEN)
MISSING = (TrackState.HIDDEN, TrackState.GONE, TrackState.AWAY)


class Track:
    """A die that has lain at its place from its `landing` until `last_seen`. Only `Tray` changes one."""

    def __init__(self, die: Die, likeness: Likeness, landing: Touchdown, t: float, state: TrackState) -> None:
        self.die, self.landing, self.last_seen, self.state = die, landing, t, state
        self._likeness = likeness
        self._readings: deque[Die | None] = deque([die], _READINGS)

    @property
    def sure(self) -> bool:
        """It was read plainly, or in several frames alike."""
        return self.die.doubt is None and (self.die.confidence > _PLAIN or len(self._readings) > 2)

    @property
    def plausible(self) -> bool:
        """Knuckles and toys look a little like dice, but do not roll."""
        return self.die.doubt is not Doubt.MAYBE_NOT_A_DIE or self.landing.arrival is Arrival.FLEW

    @property
    def next_look(self) -> Die:
        """Where to read it again: a little to one side, since the same crop would repeat the same mistake."""
        off = 1j ** len(self._readings) * self.die.size * ONE_DIE / 6
        return replace(self.die, x=self.die.x + off.real, y=self.die.y + off.imag)

    def note(self, sign: Sign) -> None:
        self.state = _NEXT.get(self.state, {}).get(sign, self.state)

    def follow(self, image: Image, now: Motion, *, closely: bool) -> None:
        """Look for it at its place. One that has been gone for long must be found and read afresh."""
        if self.state is TrackState.LYING and not (closely or now.frame.share(now.changed, self.die, 1)):
            self.last_seen = now.fresh_at
            return
        long_missing = now.fresh_at - self.last_seen >= HANDLING
        if self.state in (TrackState.GONE, TrackState.AWAY) and long_missing:
            return
        snatched = self.landing.arrival is Arrival.FLEW and self.last_seen - self.landing.t >= REST
        if snatched and now.covers(self.die):
            self.note(Sign.AT_REST)
        if self.state is TrackState.HIDDEN and now.frame.share(now.foreground.solid, self.die, BESIDE) == 1:
            return
        match, moved = self._likeness.find(image, self.die)
        if self.state is TrackState.SETTLING:
            # In a dim, grainy picture no face is quite the same twice.
            least = STILL if now.frame.share(now.changed, self.die, 1) or not self.sure else SAME
            seen, moved = match >= least and sides_apart(moved, self.die) < ONE_DIE / 4, self.die
        elif self.state is TrackState.GLIMPSED or (self.state is TrackState.HIDDEN and long_missing):
            # A cup may leave a die nearly as it was, but not exactly.
            seen = match >= STILL and sides_apart(moved, self.die) < ONE_DIE / 8
        else:
            seen = match >= SAME
        if seen:
            self.die, self.last_seen = moved, now.fresh_at
        self.note(Sign.SEEN if seen else Sign.UNDER_COVER if now.covers(self.die) else Sign.ABSENT)

    def add_reading(self, reading: Die | None) -> None:
        self._readings.append(reading)
        if any(self._readings):
            self.die = replace(pooled(self._readings), x=self.die.x, y=self.die.y, size=self.die.size)

    def slid(self, images: Iterable[tuple[float, Image]]) -> bool:
        """Whether it lay just so at another place on its way here, as a tumbling die never does."""
        finds = (self._likeness.find(image, self.die, far=True) for t, image in images if t < self.landing.t)
        return sum(match >= SAME and sides_apart(die, self.die) > ONE_DIE / 2 for match, die in finds) > 1

    def lies_again_as(self, other: "Track", image: Image) -> bool:
        """Whether the `other` is at this one's place, on the same face and turned the same way."""
        die = other.die
        same_face = die.value == self.die.value or bool(die.doubt or self.die.doubt)
        # A bump moves a die a little. So might a cup, and leave it on the same face by chance.
        play = ONE_DIE / 4 if other.landing.arrival is Arrival.CUPPED else ONE_DIE
        return (
            same_face
            and sides_apart(die, self.die) < play
            and self._likeness.shows_in(image, replace(die, size=self.die.size))
        )
