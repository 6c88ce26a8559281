"""The tracker: frames in, one verdict for each throw out."""

import math

import cv2

from pigtable.vision.dice import Image, Region
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.events import Activity, SpoiltThrow, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.followed import Role
from pigtable.vision.tracking.level import Level
from pigtable.vision.tracking.lookout import typical_size
from pigtable.vision.tracking.referee import rule
from pigtable.vision.tracking.tray import Tray

# All in seconds. Frames that come faster than this add cost and no evidence.
_SHORTEST_STEP = 0.042
_BLIND_GAP = 0.5
# How long a die that was seen rolling may take to turn up: with no hand to hide it, and with one.
_FOR_A_LOST_DIE, _FOR_A_HIDDEN_DIE, _FOR_A_STRAY_GLIMPSE = 1.3, 3.0, 0.5
_LONGEST_FLIGHT = 8.0


class Tracker:
    """Scores each throw once. `count` is the number of dice in a throw, or None for any number.

    `count`, `region` and `die_size` may be changed at any time. `die_size` is also learned from each roll.
    """

    def __init__(
        self,
        reader: Reader,
        count: int | None = 1,
        region: Region | None = None,
        die_size: float | None = None,
    ) -> None:
        self._reader = reader
        self.count, self.region, self.die_size = count, region, die_size
        self._view: tuple[tuple[int, ...], Region | None] | None = None
        self._level = Level()
        self.reset()

    def reset(self) -> None:
        """Start afresh: whatever lies in the tray now is not a throw."""
        self.status = TrayStatus()
        self._tray: Tray | None = None
        self._time = -math.inf
        self._sample: Image | None = None
        # The last verdict, for as long as it describes the tray.
        self._verdict: TrayEvent | None = None
        self._note: tuple[int, int] | None = None

    def answer(self, was_throw: bool) -> None:
        """Say whether the dice of the latest `PossibleThrow`, or untumbled `Throw`, were thrown."""

    def update(self, image: Image, t: float) -> list[TrayEvent]:
        """Take the next frame, with the source's timestamp in seconds."""
        if t < self._time or self._view != (image.shape, self.region):
            self.reset()
            self._view = (image.shape, self.region)
        if t - self._time < _SHORTEST_STEP:
            return []
        tray = self._tray or Tray(self._reader, image, _within(self.region, image), t)
        if self._tray and t - self._time > _BLIND_GAP:
            tray.lose_sight()
        self._time = t
        tray.update(image, t, self.count, self.die_size, self._is_repeat(image))
        if tray.scene.dark:
            self.status = TrayStatus(Activity.TOO_DARK)
            return []
        # Only a picture with some light in it shows what lay there at the start.
        self._tray = tray
        event = self._judge(tray, image, t) or self._give_up_on_flight(tray, image, t)
        self._verdict = event or self._verdict
        self.status = self._describe(tray, t)
        return [event] if event else []

    def _is_repeat(self, image: Image) -> bool:
        """A live picture always has some noise; a repeated one has at most a codec's."""
        previous, self._sample = self._sample, cv2.resize(image, (48, 36), interpolation=cv2.INTER_NEAREST)
        return previous is not None and cv2.norm(previous, self._sample, cv2.NORM_L1) < 0.08 * previous.size

    def _judge(self, tray: Tray, image: Image, t: float) -> TrayEvent | None:
        self._note = None
        if not tray.fresh or tray.arriving:
            return None
        ruling = rule(tray, self._level, self.count, image, t)
        self._note = ruling.note
        if ruling.then:
            tray.close_throw(ruling.then)
        if ruling.event:
            self._level.learn(ruling.event.dice)
        if isinstance(ruling.event, Throw):
            self.die_size = typical_size(ruling.event.dice)
        return ruling.event

    def _give_up_on_flight(self, tray: Tray, image: Image, t: float) -> TrayEvent | None:
        flight = tray.flight
        if not flight.under_way or tray.arriving:
            return None
        rolled = flight.longest.tumbled
        patience = _FOR_A_HIDDEN_DIE if tray.scene.hand_in_view else _FOR_A_LOST_DIE
        if t - flight.last_seen < (patience if rolled else _FOR_A_STRAY_GLIMPSE):
            return None
        flight.clear()
        lying = [one for one in tray.lying if one.convincing]
        if rolled and len(lying) < (self.count or 1) and not tray.fresh:
            return SpoiltThrow(t=t, dice=(), image=image)
        return None

    def _describe(self, tray: Tray, t: float) -> TrayStatus:
        lying, flight = tray.lying, tray.flight
        dice = tuple(one.die for one in lying if one.convincing)
        since = self._verdict.t if self._verdict else -math.inf
        undecided = any(one.role is Role.THROWN for one in lying)
        moving = flight.under_way and t - flight.began < _LONGEST_FLIGHT and flight.last_seen > since
        moving = moving and (flight.frames > 1 or flight.last_seen == t)
        if undecided or moving or any(one.novel for one in tray.arriving):
            return TrayStatus(Activity.ROLLING, dice, True, self._note)
        if tray.scene.hand_in_view and t > since + 1:
            return TrayStatus(Activity.HAND, dice=dice)
        if self._verdict and self._verdict.dice and not dice and not tray.scene.hand_in_view:
            self._verdict = None
        if self._verdict is None:
            return TrayStatus(Activity.READY, dice=dice)
        if isinstance(self._verdict, Throw):
            return TrayStatus(Activity.READ, dice=dice)
        return TrayStatus(Activity.NEEDS_A_LOOK, dice)


def _within(region: Region | None, image: Image) -> Region:
    """The part of `region` inside the image; all of the image if that leaves nothing to look at."""
    height, width = image.shape[:2]
    if region is not None:
        left, top = max(region.x, 0), max(region.y, 0)
        right, bottom = min(region.x + region.width, width), min(region.y + region.height, height)
        if min(right - left, bottom - top) >= 16:
            return Region(left, top, right - left, bottom - top)
    return Region(0, 0, width, height)
