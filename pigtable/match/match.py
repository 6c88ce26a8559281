"""The match as its clients see it."""

import contextlib
import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, assert_never

from pigtable.coach import Coach
from pigtable.match import commands, events
from pigtable.match.commands import Command, NewGame, Sender
from pigtable.match.events import Update
from pigtable.match.gate import Gate
from pigtable.match.organiser import Organiser
from pigtable.match.publisher import Publisher
from pigtable.match.questions import Contact, Sight
from pigtable.match.referee import GameReferee
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.robots import Robots
from pigtable.match.roster import Entrant
from pigtable.match.settings import TableSettings, choose, chosen
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Join
from pigtable.rules.pieces import Face
from pigtable.store.journal import Store
from pigtable.vision.tracking.events import TrayEvent, TrayStatus

T = TypeVar("T")

RETRY_SAVING_SECONDS = 5.0
_NEED_A_GAME = (
    commands.Play,
    commands.CorrectRoll,
    commands.InsertMove,
    commands.TakeOver,
    commands.Admit,
)


class Match:
    """One thread owns it, and calls `tick` often. Others may use `snapshot`, `submit` and `call`.

    `settings` apply until someone changes them, and `overrides` come before what was changed in an earlier
    run. `simulated` keeps the camera's throws apart from real ones.
    `seed` fixes the robots' own dice. `wake` is called when another thread wants an early `tick`.
    Clients may read `store` and `coach` on the owning thread; they change nothing but by command.
    """

    def __init__(
        self,
        store: Store,
        *,
        settings: TableSettings | None = None,
        overrides: Mapping[str, Any] | None = None,
        coach: Coach | None = None,
        simulated: bool = False,
        seed: int | None = None,
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        self.store, self.coach, self.simulated = store, coach or Coach(), simulated
        self._gate = Gate(store)
        settings = replace(settings or TableSettings(), **{**chosen(store), **(overrides or {})})
        self._out = Publisher(store, self._gate, Snapshot(0, settings))
        self._robots = Robots(self.coach, seed)
        self._referee = GameReferee(store, self._out, self._robots, simulated)
        self._organiser = Organiser(store, self._out, self._referee, simulated)
        self._paused_by: set[str] = set()
        self._calls: deque[Callable[[], None]] = deque()
        self._wake = wake
        self._retried_at = -math.inf
        self.snapshot = self._out.now

    def subscribe(self, subscriber: Callable[[Update], None]) -> Callable[[], None]:
        """It hears every update after `snapshot`, in order, on the owning thread. Returns how to stop.

        It must not wait for anything: a client with a thread of its own puts the update in a queue.
        """
        self._out.subscribers.append(subscriber)
        return partial(self._out.subscribers.remove, subscriber)

    def send(self, command: Command) -> None:
        """Carry it out, or raise a PigtableError and change nothing."""
        with self._changing(command.sender):
            self._gate.check(command, self._out.now)
            self._carry_out(command)

    def submit(self, command: Command) -> Future[None]:
        """`send`, from any thread."""
        return self.call(partial(self.send, command))

    def call(self, work: Callable[[], T]) -> Future[T]:
        """From any thread: have the next `tick` do some brief `work`, such as reading the store."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._calls.append(run)
        self._wake()
        return future

    def resume(self) -> None:
        """Carry on with the last game, if it was not finished."""
        with self._changing():
            self._organiser.resume()

    def rematch(self) -> NewGame | None:
        """The request that plays the latest game again: its rules, players, head starts and marathon."""
        return self._organiser.rematch()

    def advance(self, now: float) -> None:
        """Say what time it is, before the throws and commands of that moment."""
        self._referee.advance(now)

    def tick(self, now: float, talking: bool = False) -> None:
        """Serve other threads, robots and waiting moves. While the table is `talking`, a robot listens."""
        self.advance(now)
        for _ in range(len(self._calls)):
            self._calls.popleft()()
        with self._changing():
            if now - self._retried_at >= RETRY_SAVING_SECONDS:
                self._retried_at = now
                self.store.retry()
            self._referee.tick(talking)

    def see(self, throw: TrayEvent, picture: str | None = None, contact: Contact = Contact.APART) -> None:
        """From the camera: one of the tracker's events, with the key of its picture."""
        with self._changing():
            self._referee.see(Sight(throw, picture, contact))

    def tray_changed(self, tray: TrayStatus | None) -> None:
        """From the camera, after any throw that the same frame gave. None: it sends no pictures."""
        with self._changing():
            self._referee.tray_changed(tray)

    def face_learned(self, face: Face) -> None:
        """From the camera, for the players to hear."""
        with self._changing():
            self._out.publish(events.FaceLearned(face))

    def frames_read(self, until: float) -> None:
        """From a camera on its own thread: all that it took by then has been told. A later Hold waits."""
        self._referee.read_until = until

    def set_attended(self, attended: bool) -> None:
        """With nobody there to answer, neither a question nor a bust holds up the next throw."""
        self._referee.attended = attended

    @contextlib.contextmanager
    def _changing(self, sender: Sender | None = None) -> Iterator[None]:
        self._out.sender = sender
        try:
            yield
        finally:
            now = self._out.now
            self._out.set_status(robot_plan=self._robots.plan(now) if now.robots_turn else None)
            self.snapshot = self._out.now
            self._out.deliver()

    def _carry_out(self, command: Command) -> None:
        referee, organiser, now, request = self._referee, self._organiser, self._out.now, command.request
        if now.saved is None and isinstance(request, _NEED_A_GAME):
            raise RefusedError(Objection.NO_GAME)
        match request:
            case commands.Play(Join(name)):
                organiser.admit(Entrant(name))
            case commands.Play(move):
                referee.play(move)
            case commands.Undo():
                if found := now.undoable:
                    referee.undo_to(found[0])
                else:
                    organiser.go_back()
            case commands.CorrectRoll() | commands.InsertMove():
                referee.revise(request)
            case commands.Answer(was_throw):
                referee.answer(was_throw)
            case commands.AnswerSum(value):
                referee.answer_sum(value)
            case commands.CarryOn():
                referee.carry_on()
            case commands.NewGame():
                organiser.begin(request)
            case commands.FinishMarathon(name):
                organiser.finish_marathon(name)
            case commands.TakeOver(name, strategy):
                organiser.take_over(name, strategy)
            case commands.Admit(entrant):
                organiser.admit(entrant)
            case commands.Enrol(name, animal):
                organiser.enrol(name, animal)
            case commands.EditPlayer():
                organiser.edit(request)
            case commands.Forget(name):
                organiser.forget(name)
            case commands.ForgetLearning():
                self.store.forget_learning()
                self._out.publish(events.LearningForgotten())
            case commands.ChangeSetting(name, setting):
                settings = choose(self.store, now.settings, name, setting)
                self._out.publish(events.SettingChanged(name), settings=settings)
            case commands.Pause(on):
                (self._paused_by.add if on else self._paused_by.discard)(command.sender.client)
                self._out.set_status(paused=bool(self._paused_by))
            case _:
                assert_never(request)
