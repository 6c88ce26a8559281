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
from pigtable.match.caller import DiceCaller
from pigtable.match.calls import CallRequest, stored_calling
from pigtable.match.commands import Command, Sender
from pigtable.match.events import Update
from pigtable.match.gate import Gate
from pigtable.match.lesson import LessonRequest, TypeRules
from pigtable.match.organiser import Organiser
from pigtable.match.people import People
from pigtable.match.planner import Planner
from pigtable.match.publisher import Publisher
from pigtable.match.questions import CameraReport, Contact
from pigtable.match.referee import Referee
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.robots import Robots
from pigtable.match.roster import Entrant
from pigtable.match.settings import TableSettings, choose, chosen
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Join, Rules
from pigtable.rules.pieces import Face
from pigtable.store.journal import Store
from pigtable.store.labels import Words
from pigtable.store.reader import StoreReader
from pigtable.store.records import NextGame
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
    """The live game, the next one, the people and the lesson.

    One thread owns it, and calls `tick` often. Others may use `snapshot`, `submit` and `call`.
    `rules` are those of a first game; if `rules_asked_for`, they come before whatever was planned.
    `file_rules` are the settings file's, for when their kind of game is chosen after another.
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
        rules: Rules | None = None,
        rules_asked_for: bool = False,
        file_rules: Rules | None = None,
        coach: Coach | None = None,
        simulated: bool = False,
        seed: int | None = None,
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        self.store: StoreReader = store
        self._store, self.coach, self.simulated = store, coach or Coach(), simulated
        self._gate, self._robots = Gate(), Robots(self.coach, seed)
        settings = replace(settings or TableSettings(), **{**chosen(store), **(overrides or {})})
        first = Snapshot(0, settings, voice_binds_caller="voice" in (overrides or {}))
        out = self._out = Publisher(store, self._gate, first)
        planner = self._planner = Planner(store, out)
        referee = self._referee = Referee(store, out, planner, self._robots, simulated)
        self._organiser = Organiser(store, out, planner, referee)
        self._caller = DiceCaller(store, out, self._organiser, referee)
        first_plan = NextGame((rules or Rules()).for_players(2))
        if file_rules:
            first_plan = first_plan.replacing(NextGame(file_rules))
        self._people = People(store, out, planner, self._organiser, referee, first_plan)
        out.now = replace(out.now, **self._people.of_the_class())
        if rules and rules_asked_for:
            out.now = replace(out.now, next_game=planner.changed(commands.PlanGame(rules)))
        self._calls: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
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
            self._carry_out(command.request)

    def submit(self, command: Command) -> Future[None]:
        """`send`, from any thread."""
        return self.call(partial(self.send, command))

    def call(self, work: Callable[[], T]) -> Future[T]:
        """From any thread: have the next `tick` do some brief `work`, such as reading the store."""
        future: Future[T] = Future()

        self._calls.append((future, work))
        self._wake()
        return future

    def resume(self) -> None:
        """Carry on with calling the dice, or else with the last game, if it was not finished."""
        with self._changing():
            if calling := stored_calling(self._store):
                self._caller.carry_out(calling)
            else:
                self._organiser.resume()

    def rematch(self) -> NextGame | None:
        """What PlayAgain would begin, if anything."""
        return self._organiser.rematch()

    def set_words(self, words: Words) -> None:
        """From now on, call animals, seats and robots by these."""
        if words != self._store.words:
            with self._changing():
                self._store.words = words
                self._people.relabel(self._out.now.saved, self._out.now.next_game)

    def set_simulated(self, simulated: bool) -> None:
        """From the camera, when another is chosen. A game of the other kind is put away."""
        if simulated != self.simulated:
            with self._changing():
                self.simulated = simulated
                self._referee.set_simulated(simulated)
                self._organiser.clear_table()

    def secret(self, key: str) -> Any:
        return self._store.secret(key)

    def keep_secret(self, key: str, value: Any) -> None:
        """For a client's own passwords, which are no part of the game: any JSON that holds no name."""
        self._store.set_secret(key, value)

    def save_now(self) -> None:
        """Try again to write whatever the disk has refused."""
        self._store.retry()

    def advance(self, now: float) -> None:
        """Say what time it is, before the throws and commands of that moment."""
        self._referee.advance(now)

    def tick(self, now: float, talking: bool = False) -> None:
        """Serve other threads, robots and waiting moves. While the table is `talking`, a robot listens."""
        self.advance(now)
        self._serve_calls()
        with self._changing():
            if (lesson := self._out.now.lesson.advanced(self.coach)) is not self._out.now.lesson:
                self._out.publish(events.StatusChanged(), lesson=lesson)
            if now - self._retried_at >= RETRY_SAVING_SECONDS:
                self._retried_at = now
                self._store.retry()
            self._referee.tick(talking)

    def see(self, throw: TrayEvent, picture: str | None = None, contact: Contact = Contact.APART) -> None:
        """From the camera: one of the tracker's events, with the key of its picture."""
        with self._changing():
            judge = self._caller if self._out.now.calling else self._referee
            judge.see(CameraReport(throw, picture, contact))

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

    def _serve_calls(self) -> None:
        """Nobody has their answer until what they changed is on the disk."""
        answers: list[Callable[[], None]] = []
        lesson = self._out.now.lesson
        for _ in range(len(self._calls)):
            future, work = self._calls.popleft()
            if future.set_running_or_notify_cancel():
                try:
                    answers.append(partial(future.set_result, work()))
                except Exception as error:
                    answers.append(partial(future.set_exception, error))
        if self._out.now.lesson is not lesson:
            self._store.retry()
        for answer in answers:
            answer()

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

    def _carry_out(self, request: commands.Request) -> None:
        now = self._out.now
        if now.saved is None and isinstance(request, _NEED_A_GAME):
            raise RefusedError(Objection.NO_GAME)
        if isinstance(request, commands.PlayRequest):
            self._play(request, now)
        elif isinstance(request, commands.StartRequest | commands.PlanRequest):
            self._plan(request)
        elif isinstance(request, commands.PeopleRequest):
            self._change_people(request)
        elif isinstance(request, CallRequest):
            self._caller.carry_out(request)
        elif isinstance(request, LessonRequest):
            self._people.change_lesson(request)
        else:
            self._change_table(request, now)
        if isinstance(request, commands.PlanRequest | commands.PeopleRequest | TypeRules):
            self._people.tell_namesakes_apart()

    def _play(self, request: commands.PlayRequest, now: Snapshot) -> None:
        referee = self._referee
        match request:
            case commands.Play(Join(name)):
                self._organiser.admit(Entrant(name))
            case commands.Play(move):
                referee.play(move)
            case commands.Undo():
                if now.calling:
                    self._caller.undo()
                elif now.undoes_correction:
                    referee.undo_correction()
                elif found := now.undoable:
                    referee.undo_to(found[0])
                else:
                    self._organiser.go_back()
            case commands.CorrectRoll() | commands.InsertMove():
                referee.revise(request)
            case commands.Answer(was_throw):
                referee.answer(was_throw)
            case commands.AnswerSum(value):
                referee.answer_sum(value)
            case commands.CarryOn():
                referee.carry_on()
            case _:
                assert_never(request)

    def _plan(self, request: commands.StartRequest | commands.PlanRequest) -> None:
        organiser, planner = self._organiser, self._planner
        match request:
            case commands.PlanGame():
                planner.publish(planner.changed(request))
            case commands.LineUp(entrant):
                planner.line_up(entrant)
            case commands.StepOut(key):
                planner.step_out(key)
            case commands.SetLineUp(entrants):
                planner.set_line_up(entrants)
            case commands.MovePlayer(key, place):
                organiser.move_player(key, place)
            case commands.Start(changes):
                organiser.start(planner.changed(changes))
            case commands.PlayAgain():
                organiser.play_again()
            case commands.NewGame():
                organiser.start_new(request)
            case _:
                assert_never(request)

    def _change_people(self, request: commands.PeopleRequest) -> None:
        people = self._people
        match request:
            case commands.Admit(entrant):
                self._organiser.admit(entrant)
            case commands.TakeOver(player, strategy):
                self._organiser.take_over(player, strategy)
            case commands.EditPlayer():
                people.edit(request)
            case commands.Merge(player, into):
                people.merge(player, into)
            case commands.Forget(player):
                people.forget(player)
            case commands.SaveClass():
                people.save_class(request)
            case commands.DeleteClass(class_id):
                people.delete_class(class_id)
            case commands.ChangeClass(class_id):
                people.change_class(class_id)
            case _:
                assert_never(request)

    def _change_table(self, request: commands.TableRequest, now: Snapshot) -> None:
        match request:
            case commands.Pause(on, for_menu):
                if not (for_menu and now.paused and not now.paused_for_menu):
                    self._out.set_status(paused=on, paused_for_menu=on and for_menu)
            case commands.FinishMarathon(name):
                self._organiser.finish_marathon(name)
            case commands.ForgetLearning():
                self._store.forget_learning()
                self._out.publish(events.LearningForgotten())
            case commands.ChangeSetting(name, setting):
                settings = choose(self._store, now.settings, name, setting)
                binds = bool(now.calling) if name == "voice" else now.voice_binds_caller
                self._out.publish(events.SettingChanged(name), settings=settings, voice_binds_caller=binds)
            case _:
                assert_never(request)
