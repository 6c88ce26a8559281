"""Runs the tracker, or the set-up, on a camera's frames, and queues what it finds. It knows no game."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from pigtable.app.habit_keeper import HabitKeeper, habits_file
from pigtable.app.profile_keeper import ProfileKeeper
from pigtable.app.recorder import TrayRecorder
from pigtable.app.setup_session import SetupSession
from pigtable.app.throw_pictures import ThrowPictures
from pigtable.hardware.camera import Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.match.questions import CameraReport, Contact
from pigtable.panel.inputs import Action
from pigtable.rules.pieces import PieceKind
from pigtable.screen.live import Live
from pigtable.vision.clips.clip import Conditions
from pigtable.vision.dice import Die, Image
from pigtable.vision.learning.memory import LearningError, Memory
from pigtable.vision.learning.reader import LearningReader
from pigtable.vision.pigs import MAY_TOUCH, PigReader
from pigtable.vision.reader import Reader
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import Profile, Profiles
from pigtable.vision.setup.progress import SetupProgress, SetupStep
from pigtable.vision.setup.tray import TrayBounds
from pigtable.vision.setup.view import ViewJudge
from pigtable.vision.tracking.decision import Habits
from pigtable.vision.tracking.events import Activity, SpoiltThrow, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.tracker import Tracker

# Redrawing the same still tray for every frame would be most of an idle table's work.
_STILL_VIEW_SECONDS = 2.0
_MOVING_VIEW_SECONDS = 0.7
# In seconds. After a shorter gap the tracker asks about dice that lie otherwise; after this it starts afresh.
_LONGEST_ABSENCE = 30.0


class Spotted(NamedTuple):
    """A throw that the tracker saw. `resets` counts the calls of `forget_dice` before it."""

    sight: CameraReport
    kind: PieceKind
    resets: int


class SetupEnded(NamedTuple):
    profile: Profile | None


# None is a tray that cannot be seen.
News: TypeAlias = Spotted | TrayStatus | SetupProgress | SetupEnded | None


class Watcher:
    """One thread calls `step`. Another may read attributes, set `wanted`, take `news` and add `orders`."""

    def __init__(
        self,
        feed: CameraFeed,
        data_dir: Path | None,
        clock: Callable[[], float],
        pictures: ThrowPictures,
        memories: Mapping[PieceKind, Memory],
        *,
        simulated: bool = False,
        threaded: bool = False,
    ) -> None:
        self._feed, self._clock, self._reader = feed, clock, Reader()
        self._pictures, self._memories = pictures, memories
        self.view = ViewJudge(self._reader)
        self.recorder = TrayRecorder(threaded=threaded)
        # Each kind has a tracker of its own, since each has its own size and habits.
        self.tracker = self._for_dice = Tracker(
            LearningReader(self._reader, memories[PieceKind.DICE]), count=1
        )
        self._habits = {
            kind: HabitKeeper(data_dir and habits_file(data_dir, kind, simulated)) for kind in PieceKind
        }
        self.tracker.habits = self._habits[PieceKind.DICE].load()
        self.unsaved: deque[LearningError] = deque()
        """Failures to store a habit, for another thread to report."""
        self.keeper = ProfileKeeper(feed, self._for_dice, Profiles(data_dir) if data_dir else None)
        self._kind, self._trackers = PieceKind.DICE, {PieceKind.DICE: self._for_dice}
        self.wanted: tuple[PieceKind, int | None] = (PieceKind.DICE, 1)
        """What to look for, and how many."""
        self.orders: deque[Callable[[], None]] = deque()
        self.news: deque[News] = deque()
        self.live: Live | None = None
        self.read_until = -math.inf
        """All the news of frames taken by this time is out."""
        self.finished = False
        """So is all the news of a recording."""
        self._setup: SetupSession | None = None
        self._told: TrayStatus | None = None
        self._progress: SetupProgress | None = None
        self._in_doubt: TrayEvent | None = None
        self._resets = 0
        self._viewed_at = self._moved_at = self._forgotten_until = -math.inf

    def step(self) -> bool:
        """Read the next frames, and say whether there were any."""
        # Both are noted before polling, so that no frame can slip in between.
        began, ended = self._clock(), self._feed.ended
        frames = self._feed.poll()
        self._obey()
        self.view.use(self._feed.name or "")
        for frame in frames:
            if self._setup:
                self.live = self._setup.see(frame)
                self._tell(TrayStatus())
            elif not frame.live or frame.time >= self._forgotten_until:
                self._track(frame)
            self._obey()
            # A live frame may have been on its way for a while, with later ones still behind it.
            self.read_until = frame.time if frame.live else began
        if self._feed.is_recording:
            self.read_until = began
        finished = ended and not frames
        if finished or (not frames and self._feed.blind):
            self._lose_sight()
        self._follow_setup()
        self.finished = finished
        return bool(frames)

    # These are for `orders`.

    def forget_dice(self, until: float) -> None:
        """Score nothing that was thrown by then, though its frames are yet to be read."""
        self._resets, self._forgotten_until = self._resets + 1, until
        self._start_afresh()

    def answer(self, throw: TrayEvent, was_throw: bool) -> None:
        """The tracker can only be told about its latest doubt."""
        if throw is not self._in_doubt:
            return
        self._in_doubt, kept = None, self._habits[self._kind]
        if kept.erased:
            self.tracker.habits = kept.load()
        self.tracker.answer(was_throw)
        try:
            kept.save(self.tracker.habits)
        except LearningError as error:
            self.unsaved.append(error)

    def forget_habits(self) -> None:
        for tracker in self._trackers.values():
            tracker.habits = Habits()
        try:
            for kept in self._habits.values():
                kept.delete()
        except LearningError as error:
            self.unsaved.append(error)

    def start_setup(self) -> None:
        self.keeper.release()
        self._setup = SetupSession(self._feed, self._reader, self.view)

    def press_setup(self, action: Action) -> None:
        if self._setup:
            self._setup.press(action)

    def set_tray(self, tray: TrayBounds) -> None:
        if self.live and not self._setup:
            landmarks = Landmarks.of(self.live.image, self.tracker.status.dice)
            self.keeper.adopt(replace(self.keeper.profile, tray=tray, landmarks=landmarks))

    def _obey(self) -> None:
        kind, count = self.wanted
        if kind is not self._kind:
            if kind not in self._trackers:
                self._trackers[kind] = self._tracker_for_pigs()
            self._kind, self.tracker = kind, self._trackers[kind]
            self._start_afresh()
        self.tracker.count = count
        while self.orders:
            self.orders.popleft()()

    @cached_property
    def _pig_reader(self) -> PigReader:
        return PigReader()

    def _tracker_for_pigs(self) -> Tracker:
        tracker = Tracker(LearningReader(self._pig_reader, self._memories[PieceKind.PIGS]), cubes=False)
        tracker.habits = self._habits[PieceKind.PIGS].load()
        return tracker

    def _contact(self, image: Image, dice: Sequence[Die]) -> Contact:
        chance = self._pig_reader.touching(image, dice) if self._kind is PieceKind.PIGS else 0
        return Contact.TOUCHING if chance > 0.5 else Contact.MAYBE if chance > MAY_TOUCH else Contact.APART

    @property
    def _still(self) -> bool:
        status = self.tracker.status
        return not (status.in_flight or status.activity in (Activity.HAND, Activity.ROLLING))

    def _track(self, frame: Frame) -> None:
        tracker = self.tracker
        if frame.live and frame.time - self.read_until > _LONGEST_ABSENCE:
            self._start_afresh()
        self.keeper.follow(frame, tracker.status.dice, still=self._still)
        tracker.region = self._for_dice.region
        known, verdict = self._conditions(frame), None
        throws = tracker.update(frame.image, frame.time)
        self._pictures.follow(frame.image, tracker.status.dice)
        for throw in throws:
            if not (isinstance(throw, SpoiltThrow) or (isinstance(throw, Throw) and throw.tumbled)):
                self._in_doubt = throw
            image = self._pictures.clearest(throw)
            picture = self._pictures.take(image, throw, tracker.region, self._kind)
            verdict = CameraReport(throw, picture, self._contact(image, throw.dice))
        # The match may ask for a clip as soon as it hears of the verdict.
        self.recorder.add(frame, known, tracker.status, verdict)
        if verdict:
            self.news.append(Spotted(verdict, self._kind, self._resets))
        # Toy pigs say nothing of the view.
        if self._kind is PieceKind.DICE:
            lying = [die for die in tracker.status.dice if not die.doubt]
            busy = tracker.status.in_flight or verdict is not None
            self.view.see(frame.image, frame.time, tracker.region, lying, busy=busy)
        if self._feed.blind:
            self._lose_sight()
            return
        now = self._clock()
        if self._tell(replace(tracker.status, dice=())) or not self._still:
            self._moved_at = now
        if now - self._moved_at < _MOVING_VIEW_SECONDS or now - self._viewed_at > _STILL_VIEW_SECONDS:
            self.live = Live(frame.image, tracker.status.dice, tracker.region, self._kind is PieceKind.DICE)
            self._viewed_at = now

    def _conditions(self, frame: Frame) -> Conditions:
        tracker, (height, width) = self.tracker, frame.image.shape[:2]
        return Conditions(
            (width, height),
            tracker.region,
            tracker.count,
            self._kind is PieceKind.PIGS,
            tracker.die_size,
            tracker.experience,
            tracker.habits.to_data(),
            self._memories[self._kind].examples,
        )

    def _start_afresh(self) -> None:
        self.tracker.reset()
        self.recorder.restart()

    def _lose_sight(self) -> None:
        self.live = None
        self._tell(None)

    def _tell(self, tray: TrayStatus | None) -> bool:
        changed, self._told = tray != self._told, tray
        if changed:
            self.news.append(tray)
        return changed

    def _follow_setup(self) -> None:
        if self._setup is None:
            return
        wizard = self._setup.wizard
        if wizard.step is not SetupStep.FINISHED:
            if (progress := wizard.progress) != self._progress:
                self._progress = progress
                self.news.append(progress)
            return
        if wizard.profile:
            self.keeper.adopt(wizard.profile)
        self._setup = self._progress = None
        self._start_afresh()
        self.news.append(SetupEnded(wizard.profile))
