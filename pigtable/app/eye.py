"""The camera's side of the loop: frames in, and throws and states out to the table."""

import math
from pathlib import Path

from pigtable.app.fitting import Fitting
from pigtable.app.setup_session import SetupSession
from pigtable.app.snapshots import Snapshots
from pigtable.hardware.camera import Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.screen.live import Live
from pigtable.table.inputs import CameraChanged, EndSetup, Input, MaybeThrow, ShowSetup, Throw, UnsureThrow
from pigtable.table.view import CameraState
from pigtable.vision import tracking
from pigtable.vision.reader import Reader
from pigtable.vision.setup.profile import Profiles
from pigtable.vision.setup.wizard import Step
from pigtable.vision.tracking import Activity, SpoiltThrow, Tracker, TrayEvent

# Redrawing the same still tray for every frame would be most of an idle table's work.
_STILL_VIEW_SECONDS = 2.0
_MOVING_VIEW_SECONDS = 0.7
_NO_CAMERA = CameraChanged(CameraState.NONE)


class Eye:
    def __init__(self, feed: CameraFeed, data_dir: Path | None) -> None:
        self.feed = feed
        self._reader = Reader()
        self.tracker = Tracker(self._reader, count=1)
        self.fitting = Fitting(feed, self.tracker, Profiles(data_dir) if data_dir else None)
        self.snapshots = Snapshots()
        self.setup: SetupSession | None = None
        self.live: Live | None = None
        self.finished = False
        self._told = _NO_CAMERA
        self._step_shown: ShowSetup | None = None
        self._viewed_at = self._moved_at = -math.inf

    @property
    def problem(self) -> str:
        return str(self.feed.problem or ("The recording has ended." if self.finished else ""))

    @property
    def still(self) -> bool:
        sight = self.tracker.status
        return not (sight.in_flight or sight.activity in (Activity.HAND, Activity.ROLLING))

    def look(self, now: float, dice_expected: int | None) -> list[Input]:
        """What the table should hear of the frames that have come since the last call."""
        if self.tracker.count != dice_expected:
            self.tracker.count = dice_expected
        news: list[Input] = []
        # Asked before polling, so that no last frame can slip in between.
        self.finished = self.feed.ended
        for frame in self.feed.poll():
            if self.setup:
                self.live = self.setup.see(frame)
                news += self._tell(CameraChanged(CameraState.READY))
            else:
                news += self._track(frame, now)
        if self.problem and self.live:
            # Whatever lies there when the pictures return was not seen being thrown.
            self.tracker.reset()
            self.live = None
            news += self._tell(_NO_CAMERA)
        return news + self._setup_news()

    def start_setup(self) -> SetupSession:
        self.fitting.release()
        self.setup = SetupSession(self.feed, self._reader)
        return self.setup

    def _track(self, frame: Frame, now: float) -> list[Input]:
        self.fitting.follow(frame, still=self.still)
        throws = [self._as_input(event) for event in self.tracker.update(frame.image, frame.time)]
        sight = self.tracker.status
        note = "{} of {}".format(*sight.landed) if sight.landed else ""
        changes = self._tell(CameraChanged(CameraState(sight.activity.value), note, sight.in_flight))
        if changes or not self.still:
            self._moved_at = now
        if now - self._moved_at < _MOVING_VIEW_SECONDS or now - self._viewed_at > _STILL_VIEW_SECONDS:
            self.live, self._viewed_at = Live(frame.image, sight.dice, self.tracker.region), now
        return throws + changes

    def _as_input(self, event: TrayEvent) -> Input:
        picture = self.snapshots.take(event.image, event.dice, self.tracker.region)
        if isinstance(event, SpoiltThrow):
            return UnsureThrow(event.reason, picture, tuple(event.values))
        return (Throw if isinstance(event, tracking.Throw) else MaybeThrow)(tuple(event.values), picture)

    def _tell(self, change: CameraChanged) -> list[Input]:
        told, self._told = self._told, change
        return [] if change == told else [change]

    def _setup_news(self) -> list[Input]:
        if self.setup is None:
            return []
        if self.setup.wizard.step is not Step.FINISHED:
            shown, self._step_shown = self._step_shown, self.setup.shown
            return [] if shown == self._step_shown else [self._step_shown]
        if profile := self.setup.wizard.profile:
            self.fitting.adopt(profile)
        self.setup = self._step_shown = None
        self.tracker.reset()
        return [EndSetup()]
