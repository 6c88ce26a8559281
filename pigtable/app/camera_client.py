"""The camera as a client of the match: it reports throws, and learns from what people say of them."""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pigtable.app.clip_keeper import ClipKeeper
from pigtable.app.clock import Clock
from pigtable.app.learner import Learner
from pigtable.app.misread_keeper import MisreadKeeper
from pigtable.app.throw_pictures import ThrowPictures
from pigtable.app.trial_runner import TrialRunner
from pigtable.app.view_adviser import ViewAdviser
from pigtable.app.watcher import SetupEnded, Spotted, Watcher
from pigtable.hardware.feed import CameraFeed
from pigtable.match import events
from pigtable.match.calls import Call, Called
from pigtable.match.match import Match
from pigtable.panel.inputs import Action
from pigtable.rules import Hold, Next, Origin, Roll
from pigtable.rules.game import Step
from pigtable.rules.pieces import PieceKind
from pigtable.screen.live import Live
from pigtable.vision.setup.advice import ViewVerdict
from pigtable.vision.setup.profile import Profile
from pigtable.vision.setup.progress import SetupNews, SetupProgress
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
        self.clips = ClipKeeper(self.watcher.recorder, self.pictures, self._misreads, clock)
        self.finished = False
        """A recording has run out, and the match has heard all of it."""
        self.trial, self.adviser = TrialRunner(self._keep_tried), ViewAdviser()
        self._in_wizard = self._then_try = self._page_lost = False
        self._wizard_page: SetupProgress | None = None
        self.new_profile: Profile | None = None
        """What the latest set-up that was saved made."""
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
        return self.watcher.view.verdict

    @property
    def setting_up(self) -> bool:
        """From set-up's first step until its ten throws are left."""
        return self._in_wizard or bool(self.trial.counts)

    def report(self, show_setup: Callable[[SetupNews], None]) -> None:
        """Tell the match what the camera has seen since the last call."""
        watcher, match = self.watcher, self._match
        watcher.wanted = (match.snapshot.pieces.kind, match.snapshot.dice_expected)
        if counts := self.trial.counts:
            watcher.wanted = (PieceKind.DICE, counts[0] if len(counts) == 1 else None)
        self.clips.follow(None if self.setting_up or match.snapshot.calling else match.snapshot.saved)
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
                    if (kind, resets) != (watcher.wanted[0], self._resets):
                        continue
                    if self.setting_up:
                        self.trial.see(sight)
                    else:
                        match.see(*sight)
                case SetupProgress():
                    self._wizard_page = news
                    show_setup(news)
                case SetupEnded(profile):
                    self._in_wizard, self.new_profile = False, profile or self.new_profile
                    self._wizard_page = None
                    show_setup(None)
                    if profile and self._then_try:
                        self.start_trial()
                case _:
                    match.tray_changed(news)
        # Inside the loop, a recording is always read up to this very step.
        match.frames_read(math.inf if self._thread is None and self.feed.is_recording else read_until)
        self._follow_setup(show_setup)
        if match.snapshot.uses_dice and not self.setting_up:
            self.adviser.follow(self.view(), watcher.view.spoilt, self._clock.now(), ended=self.finished)
            if cause := self.adviser.offer(match.snapshot, self._clock.now()):
                show_setup(cause)
        else:
            self.adviser.rest(watcher.view.spoilt)

    def learn(self) -> None:
        """Act on the match's events since the last call. Raises PicturesError or LearningError."""
        while self._inbox:
            update = self._inbox.popleft()
            self.learner.hear(update)
            self._misreads.hear(update.event)
            self._note(update.event)
            if self.adviser.hear(update.event, self._clock.now()):
                self.watcher.orders.append(self.watcher.view.doubt)
        for face in self.learner.new_faces():
            self._match.face_learned(face)
        self._misreads.raise_failure()
        if self.watcher.unsaved:
            raise self.watcher.unsaved.popleft()

    def start_setup(self, *, then_try: bool = True) -> None:
        """Once it is saved, ten throws follow, unless there is nobody to `then_try` it."""
        self._in_wizard, self._then_try = True, then_try
        self.trial.stop()
        self.watcher.orders.append(self.watcher.start_setup)

    def start_trial(self) -> bool:
        """Begin the ten throws, with as many dice as the game has. False if set-up is under way."""
        if self.setting_up:
            return False
        self._forget_dice()
        self.trial.start(self._match.snapshot.pieces.counts)
        return True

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

    def _follow_setup(self, show_setup: Callable[[SetupNews], None]) -> None:
        changed, progress = self.trial.update(self.view()), self.trial.progress
        if changed and progress is None:
            # A die that is still in the air was thrown for the trial.
            self._forget_dice()
        # What happens in the match may close every page, and set-up must not go on unseen.
        page = self._wizard_page or progress
        if (changed and not self._in_wizard) or (page and self._page_lost):
            show_setup(page)
        self._page_lost = False

    def _keep_tried(self, picture: str | None, faces: Sequence[int], reason: str) -> None:
        self.clips.keep_labelled(picture, faces, reason)
        if picture is None:
            # As in play: these dice have been entered, and the next throw needs a clip of its own.
            self._forget_dice()

    def _hear(self, update: events.Update) -> None:
        self._inbox.append(update)
        self._page_lost = True
        match update.event:
            case events.GameBegun():
                self.trial.stop()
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
