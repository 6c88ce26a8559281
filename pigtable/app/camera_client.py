"""The camera as a client of the match: it reports throws, and learns from what people say of them."""

import math
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pigtable.app.clip_keeper import ClipKeeper
from pigtable.app.clock import Clock
from pigtable.app.learner import Learner
from pigtable.app.misread_keeper import MisreadKeeper
from pigtable.app.throw_pictures import ThrowPictures
from pigtable.app.watcher import SetupEnded, Spotted, Watcher
from pigtable.hardware.feed import CameraFeed
from pigtable.match import events
from pigtable.match.calls import Call, Called
from pigtable.match.match import Match
from pigtable.panel.inputs import Action
from pigtable.rules import Hold, Next, Origin, Roll
from pigtable.rules.game import Step
from pigtable.screen.live import Live
from pigtable.vision.setup.advice import ViewVerdict
from pigtable.vision.setup.profile import Profile
from pigtable.vision.setup.progress import SetupProgress
from pigtable.vision.tracking.events import Throw

# How long an order may wait while no frame comes.
_IDLE_SECONDS = 0.05


class CameraClient:
    """Joins a `Watcher` to the match. If `threaded`, a slow read holds up no press and no picture."""

    def __init__(
        self, feed: CameraFeed, match: Match, clock: Clock, data_dir: Path | None, *, threaded: bool
    ) -> None:
        self.feed, self.pictures = feed, ThrowPictures()
        self.learner = Learner(self.pictures, data_dir, simulated=match.simulated, threaded=not clock.virtual)
        self.watcher = Watcher(
            feed,
            data_dir,
            clock.now,
            self.pictures,
            self.learner.memories,
            simulated=match.simulated,
            threaded=threaded,
        )
        self._misreads = MisreadKeeper(
            self.pictures, data_dir, lambda: feed.name or "", threaded=not clock.virtual
        )
        self.clips = ClipKeeper(self.watcher.recorder, self.pictures, self._misreads, match, clock)
        self.finished = False
        """A recording has run out, and the match has heard all of it."""
        self.setting_up = False
        self.new_profile: Profile | None = None
        """What the latest set-up made, unless it was given up."""
        self._match, self._clock = match, clock
        self._inbox: deque[events.Update] = deque()
        self._unsubscribe = match.subscribe(self._hear)
        self._resets = 0
        self._failure: Exception | None = None
        self._closing = threading.Event()
        # A daemon, because a read that never returns must not keep the table from stopping.
        self._thread = threading.Thread(target=self._run, name="tracker", daemon=True) if threaded else None

    @property
    def live(self) -> Live | None:
        return self.watcher.live

    def view(self) -> ViewVerdict:
        """What is wrong with the camera's view now. Any thread may ask, as often as it likes."""
        return ViewVerdict(die_seen=bool(self.live and self.live.dice))

    def report(self, show_setup: Callable[[SetupProgress | None], None]) -> None:
        """Tell the match what the camera has seen since the last call."""
        watcher, match = self.watcher, self._match
        watcher.wanted = (match.snapshot.pieces.kind, match.snapshot.dice_expected)
        if self._thread is None:
            watcher.step()
        elif self._thread.ident is None:
            self._thread.start()
        if self._failure:
            raise self._failure
        read_until, self.finished = watcher.read_until, watcher.finished
        while watcher.news:
            match news := watcher.news.popleft():
                case Spotted(sight, kind, resets):
                    if (kind, resets) == (match.snapshot.pieces.kind, self._resets):
                        match.see(*sight)
                case SetupProgress():
                    show_setup(news)
                case SetupEnded(profile):
                    self.setting_up, self.new_profile = False, profile
                    show_setup(None)
                case _:
                    match.tray_changed(news)
        # Inside the loop, a recording is always read up to this very step.
        match.frames_read(math.inf if self._thread is None and self.feed.is_recording else read_until)

    def learn(self) -> None:
        """Act on the match's events since the last call. Raises PicturesError or LearningError."""
        while self._inbox:
            update = self._inbox.popleft()
            self.learner.hear(update)
            self._misreads.hear(update.event)
            self._note(update.event)
        for face in self.learner.new_faces():
            self._match.face_learned(face)
        self._misreads.raise_failure()
        if self.watcher.unsaved:
            raise self.watcher.unsaved.popleft()

    def start_setup(self) -> None:
        self.setting_up = True
        self.watcher.orders.append(self.watcher.start_setup)

    def press_setup(self, action: Action) -> None:
        self.watcher.orders.append(partial(self.watcher.press_setup, action))

    def close(self) -> None:
        if not self._closing.is_set():
            self._unsubscribe()
        self._closing.set()
        self.learner.close()
        if self._thread and self._thread.is_alive():
            self._thread.join(timeout=2.0)
        self.clips.close()
        self._misreads.close()
        self.watcher.recorder.close()

    def _hear(self, update: events.Update) -> None:
        self._inbox.append(update)
        match update.event:
            case events.Moved(Step(move=Roll(origin=origin)), None) if origin is not Origin.COMPUTER:
                # The dice now in the tray were entered by hand, so they must not be scored again.
                self._forget_dice()
            case Called(Call(origin=Origin.ENTERED), answer=False):
                self._forget_dice()
            case events.Moved(Step(move=Hold() | Next())) if update.snapshot.tray is None and self.feed.blind:
                # The game has moved on without the camera. A throw that turns up now was another player's.
                self._forget_dice()

    def _forget_dice(self) -> None:
        self._resets += 1
        self.watcher.orders.append(partial(self.watcher.forget_dice, self._clock.now()))

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                busy = self.watcher.step()
                if self.watcher.news:
                    self._clock.wake()
                if not busy:
                    self.feed.wait(_IDLE_SECONDS)
        except Exception as error:  # The loop raises it, as it would if it did the tracking itself.
            self._failure = error

    def _note(self, event: events.MatchEvent) -> None:
        match event:
            case events.MoveUndone(throw=Throw(tumbled=False) as throw):
                self.watcher.orders.append(partial(self.watcher.answer, throw, False))
            case events.LearningForgotten():
                self.watcher.orders.append(self.watcher.forget_habits)
            case events.Answered(question, bool(was_throw)) if question.yes_or_no:
                self.watcher.orders.append(partial(self.watcher.answer, question.throw, was_throw))
            case events.Moved(Step(move=Roll(values, Origin.ENTERED, None))):
                self.clips.note_entered(values)
