"""The set-up wizard, joined to the camera."""

import math
from concurrent.futures import Future

from pigtable.hardware.camera import Controls, Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.panel.inputs import Action
from pigtable.screen.live import Live
from pigtable.vision.reader import Reader
from pigtable.vision.setup.progress import SetupStep
from pigtable.vision.setup.view import ViewJudge
from pigtable.vision.setup.wizard import Wizard

# A sensor's pipeline still holds a few frames from before the lock.
_FRAMES_AFTER_LOCKING = 4
# In seconds. Turning a lens moves nothing, so the judge is told to look again.
_LOOK_AGAIN = 1.0


class SetupSession:
    def __init__(self, feed: CameraFeed, reader: Reader, judge: ViewJudge) -> None:
        self._feed, self._reader, self._judge = feed, reader, judge
        self._doubted_at = -math.inf
        self._lock: Future[Controls] | None
        self._begin()

    def see(self, frame: Frame) -> Live:
        if self._feed.name != self._camera:
            self._begin()
        wizard = self.wizard
        wizard.see(frame.image, frame.time)
        tray = wizard.tray.region(frame.image)
        if not 0 <= frame.time - self._doubted_at < _LOOK_AGAIN:
            self._doubted_at = frame.time
            self._judge.doubt()
        # Until the tray is agreed, its edges may shift with every frame.
        agreed = wizard.step not in (SetupStep.TRAY, SetupStep.EDGES)
        if wizard.step is not SetupStep.FACES:
            self._judge.see(frame.image, frame.time, tray if agreed else None)
        wizard.view = self._judge.verdict
        if wizard.step is not SetupStep.LOCKING:
            self._lock, self._frames_since_lock = None, 0
        elif self._lock is None:
            self._lock = self._feed.lock()
        elif self._lock.done() and self._lock.exception():
            self._lock = None
        elif self._lock.done():
            self._frames_since_lock += 1
            if self._frames_since_lock >= _FRAMES_AFTER_LOCKING:
                wizard.locked(self._lock.result())
        return Live(frame.image, wizard.dice, tray)

    def press(self, action: Action) -> None:
        presses = {Action.HOLD: self.wizard.hold, Action.NEXT: self.wizard.next}
        presses.get(action, self.wizard.back)()

    def _begin(self) -> None:
        """What was learned of one camera says nothing about another."""
        self._camera = self._feed.name
        self.wizard = Wizard(self._reader.find, self._camera or "")
        self._lock = None
        self._frames_since_lock = 0
