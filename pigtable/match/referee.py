"""The course of play: throws, moves, the camera's questions, and changing the past."""

import math
from collections import deque
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pigtable.match import events
from pigtable.match.commands import CorrectRoll, InsertMove
from pigtable.match.events import Unscored
from pigtable.match.honours import Honours
from pigtable.match.planner import Planner
from pigtable.match.publisher import Publisher
from pigtable.match.questions import Asking, CameraReport, faces_of, fitting_now, question_about
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.robots import Robots
from pigtable.match.snapshot import Snapshot
from pigtable.match.trust import Trust
from pigtable.rules import (
    Correction,
    Game,
    HeadStart,
    Hold,
    Join,
    Move,
    Next,
    Origin,
    Roll,
    Sit,
    SkipRollOff,
    Stand,
)
from pigtable.rules.game import Step
from pigtable.rules.names import name_key
from pigtable.rules.pieces import Face
from pigtable.rules.state import LOSSES, EventKind
from pigtable.store.journal import Store
from pigtable.store.records import PastCorrection, SavedGame, SavedSeat
from pigtable.vision.tracking.events import Throw, TrayEvent, TrayStatus

# A camera that has stalled in mid-throw must not keep Hold waiting for ever.
LONGEST_TUMBLE_SECONDS = 15.0
_MOST_THROWS_KEPT = 50
# A camera that is further behind than this may hold a throw that belongs to the player before.
_USUAL_LAG_SECONDS = 1.0


def revised(game: Game, change: CorrectRoll | InsertMove) -> Correction:
    """What the change would do, for a client to show before it asks for it."""
    if isinstance(change, CorrectRoll):
        return game.correct(change.index, change.values)
    return game.insert(change.index, change.move)


def may_stand(game: Game, name: str) -> bool:
    """Whether they sat down since the last throw. The rules allow more, so that a record can be put right."""
    return name_key(name) in _just_sat(game)


@lru_cache(maxsize=1)
def _just_sat(game: Game) -> frozenset[str]:
    latest: dict[str, Move] = {}
    while game.move_count and not isinstance(move := game.steps(game.move_count - 1)[0].move, Roll):
        if isinstance(move, Sit | Stand | Join):
            latest.setdefault(name_key(move.name), move)
        game = game.undo()
    return frozenset(key for key, move in latest.items() if isinstance(move, Sit))


def _stands_too_late(game: Game, move: Move) -> bool:
    return isinstance(move, Stand) and game.allows(move) and not may_stand(game, move.name)


class Referee:
    """Turns throws and people's commands into stored moves.

    Unless it is `attended`, nothing waits for an answer: the next throw is simply scored.
    """

    def __init__(
        self, store: Store, publisher: Publisher, planner: Planner, robots: Robots, simulated: bool
    ) -> None:
        self.attended = True
        self.time = self._moved_at = self._waiting_since = self._tumbling_since = -math.inf
        self.read_until = math.inf
        self._store, self._out, self._planner, self._robots = store, publisher, planner, robots
        self.honours = Honours(store)
        self.set_simulated(simulated)
        self._kept: deque[CameraReport] = deque(maxlen=_MOST_THROWS_KEPT)
        # The camera's latest scored throw, and the game just after it.
        self._latest: tuple[Game, TrayEvent] | None = None
        self._thrown_in_play = False

    def set_simulated(self, simulated: bool) -> None:
        self.simulated, self._trust = simulated, Trust(self._store, simulated)
        self._origin = Origin.SIMULATED if simulated else Origin.CAMERA

    @property
    def _now(self) -> Snapshot:
        return self._out.now

    @property
    def _saved(self) -> SavedGame:
        assert self._now.saved is not None
        return self._now.saved

    def advance(self, time: float) -> None:
        if self.time == -math.inf:
            self._moved_at = time
        self.time = max(self.time, time)

    def tick(self, talking: bool) -> None:
        now = self._now
        if now.tray and now.tray.in_flight and self.time - self._tumbling_since > LONGEST_TUMBLE_SECONDS:
            self.tray_changed(replace(now.tray, in_flight=False))
        self._play_waiting()
        now = self._now
        if now.paused or now.question or now.after_bust:
            self._moved_at = self.time
        elif now.in_play and (move := self._robots.move(now, self.time - self._moved_at, talking)):
            self.commit(move)

    def tray_changed(self, tray: TrayStatus | None) -> None:
        was = self._now.tray
        if not (tray and tray.in_flight):
            self._thrown_in_play = False
        elif not (was and was.in_flight):
            # Dice thrown for the game still count if it is paused before they land.
            self._thrown_in_play, self._tumbling_since = not self._now.paused, self.time
        # Where each die lies is for the live view alone, and would be news with every frame.
        self._out.set_status(tray=tray and replace(tray, dice=()))
        self._play_waiting()

    def see(self, report: CameraReport) -> None:
        now = self._now
        paused, self._thrown_in_play = now.paused and not self._thrown_in_play, False
        self._tumbling_since = self.time
        if why := self._why_not_scored(now, paused):
            if isinstance(report.throw, Throw):
                self._out.publish(events.ThrowUnscored(why))
        elif not (now.question and (now.question.yes_or_no or self._kept) and self.attended):
            self._judge(report)
        elif not (asked := question_about(report, now.game, None)) or asked.ask is not Asking.AGAIN:
            self._kept.append(report)
            self._out.publish(events.ThrowUnscored(Unscored.KEPT))

    def play(self, move: Move) -> None:
        """A move that a person asks for."""
        now = self._now
        state = now.state
        if isinstance(move, Roll) and not (now.question and now.question.ask is Asking.THROWN):
            self._enter(move)
            return
        if now.question and (now.question.yes_or_no or self._kept):
            raise RefusedError(Objection.ANSWER_FIRST)
        decider = move.name if isinstance(move, Sit | Stand) else state.current
        if isinstance(move, Hold | Next | Sit | Stand) and decider and now.seat(decider).strategy:
            raise RefusedError(Objection.ROBOT_DECIDES, now.seat(decider).name)
        if decider and _stands_too_late(now.game, move):
            raise RefusedError(Objection.SAT_OUT, now.seat(decider).name)
        if isinstance(move, Next | SkipRollOff) and (
            self._unread(self.time - _USUAL_LAG_SECONDS) or now.waiting
        ):
            raise RefusedError(Objection.DICE_MOVING)
        if not (isinstance(move, Hold | Sit | Stand) and now.in_play and self._unread(self.time)):
            self.commit(move)
            return
        # Nobody can hold ahead of a bust: the move waits until the dice are read.
        if move in now.waiting:
            raise RefusedError(Objection.REPEATED)
        # The dice in the air may yet begin the turn, or take it past the opening.
        if state.roll_off or not now.tumbling or (state.turn and state.turn_total >= state.least_to_hold):
            now.game.play(move)
        self._waiting_since = self.time
        self._out.set_status(waiting=(*now.waiting, move))

    def answer(self, was_throw: bool) -> None:
        question = self._now.question
        if question is None:
            raise RefusedError(Objection.NO_QUESTION)
        if was_throw and question.ask is Asking.GUESS:
            self._score(question.report)
        else:
            self._close_question(was_throw if question.yes_or_no else None)
            if was_throw and question.ask is Asking.THROWN:
                self._judge(question.report, thrown=True)
        self._see_kept()

    def answer_sum(self, value: int | None) -> None:
        answered, changes = self.honours.mark_sum(self._now, value)
        self._out.publish(answered, **changes)

    def carry_on(self) -> None:
        self._out.set_status(after_bust=False)

    def undo_to(self, index: int) -> None:
        self.start_afresh()
        while (game := self._now.game).move_count > index:
            (step,) = game.steps(game.move_count - 1)
            throw = self._latest[1] if self._latest and self._latest[0] is game else None
            self._trust.note_undo(step)
            self._store_and_tell(events.MoveUndone(step, game.move_count == index + 1, throw), game.undo())

    def revise(self, change: CorrectRoll | InsertMove) -> None:
        game = self._now.game
        correction, asked = revised(game, change), self._now.question
        self.start_afresh()
        step = game.steps(change.index)[0]
        if isinstance(change, CorrectRoll):
            self._trust.note_correction(step, change.values)
        past = PastCorrection(correction.game.move_count, change.index, game.moves[change.index :])
        corrections = (*self._saved.corrections, past)
        self._store_and_tell(events.Corrected(change, step.move), correction.game, corrections=corrections)
        # A throw that fitted no keep is how a misread comes to light. It need not be thrown again.
        if asked and not correction.needs_preview and (report := fitting_now(asked, correction.game)):
            self._judge(report)

    def undo_correction(self) -> None:
        """Put back the moves as they were, with any that the correction dropped."""
        *earlier, (_, start, moves) = self._saved.corrections
        game = self._now.game
        was = game.moves[start]
        while game.move_count > start:
            game = game.undo()
        game = game.play(*moves)
        self.start_afresh()
        self._store_and_tell(
            events.CorrectionUndone(game.steps(start)[0], was), game, corrections=tuple(earlier)
        )

    def start_afresh(self) -> None:
        """Drop all that hung on the game as it stood."""
        self._kept.clear()
        self._close_question()
        self.drop_waiting()
        self._out.set_status(after_bust=False)
        self._moved_at = self.time

    def commit(self, move: Move, throw: TrayEvent | None = None, seats: tuple[SavedSeat, ...] = ()) -> None:
        """Store a move, then tell of it. `seats` are all the game's, if it changes them."""
        before = self._now.game
        game = before.play(move)
        # Someone who joins must not cost another the throw that is waiting for an answer.
        if not isinstance(move, Join | HeadStart):
            self._close_question(True if throw else None, move.values if isinstance(move, Roll) else ())
        self._moved_at = self.time
        if throw:
            self._latest = (game, throw)
        state = game.state
        bust = isinstance(move, Roll) and state.last is not None and state.last.kind in LOSSES
        watched = self.attended and isinstance(move, Roll) and move.origin is not Origin.COMPUTER
        wait = self._now.settings.wait_after_bust and bust and watched and not state.over
        # One drawn throw keeps the whole game out of the real records.
        simulated = self._saved.simulated or (isinstance(move, Roll) and move.origin is Origin.SIMULATED)
        moved = events.Moved(Step(before.state, move, state), throw)
        self._store_and_tell(moved, game, wait, seats=seats or self._saved.seats, simulated=simulated)

    def _store_and_tell(
        self, event: events.MatchEvent, game: Game, after_bust: bool = False, **changes: Any
    ) -> None:
        saved = replace(self._saved, **changes)
        seats = tuple(replace(s, robot_from=min(s.robot_from, game.move_count)) for s in saved.seats)
        stored = self._store.save(replace(saved, game=game, seats=seats))
        highlights = self.honours.for_move(stored) if isinstance(event, events.Moved) else ()
        if not isinstance(event, events.Moved) and getattr(event, "last", True):
            self.honours.review(stored)
        latest = self._latest[1] if self._latest and self._latest[0] is game else None
        untumbled = isinstance(latest, Throw) and not latest.tumbled
        plan = self._now.next_game
        if isinstance(event, events.Moved | events.MoveUndone):
            plan = self._planner.following(event.step, stored)
        # A marathon's totals take a search of the store, and only the end of a game changes them.
        self._out.publish_game(
            event,
            stored,
            same_totals=not (game.state.over or saved.game.state.over),
            untumbled=untumbled,
            seen=latest.dice if latest else (),
            after_bust=after_bust,
            highlights=highlights,
            next_game=plan,
        )

    def _why_not_scored(self, now: Snapshot, paused: bool) -> Unscored | None:
        if not now.in_play:
            return Unscored.NO_GAME
        if paused:
            return Unscored.PAUSED
        if now.after_bust and self.attended:
            return Unscored.AFTER_BUST
        return Unscored.ROBOTS_TURN if now.robot_throws else None

    def _judge(self, report: CameraReport, thrown: bool = False) -> None:
        self._close_question()
        if question := question_about(report, self._now.game, self._trust.run, thrown):
            self.drop_waiting()
            self._out.publish(events.Asked(question), question=question)
        else:
            self._score(report)

    def _see_kept(self) -> None:
        while self._kept and not self._now.question:
            self._thrown_in_play = True
            self.see(self._kept.popleft())

    def _score(self, report: CameraReport) -> None:
        self._roll(Roll(faces_of(report, self._now.pieces), self._origin, report.picture), report.throw)

    def _enter(self, roll: Roll) -> None:
        now = self._now
        if now.robot_throws:
            raise RefusedError(Objection.ROBOT_THROWS, now.state.actors[0])
        now.game.play(roll)
        self._roll(replace(roll, picture=now.question.picture) if now.question else roll)
        self._see_kept()

    def _roll(self, roll: Roll, throw: TrayEvent | None = None) -> None:
        # A robot that has decided to stop does so before a throw that people made for it can count.
        while isinstance(plan := self._robots.plan(self._now), Hold | Sit):
            self.commit(plan)
            if not self._now.state.turn:
                self.drop_waiting()
                self._out.publish(events.ThrowUnscored(Unscored.ROBOT_STOPPED))
                return
        answering, on_trial = self._now.question, self._trust.run is not None
        self.commit(roll, throw)
        self._trust.note_roll(roll, answering)
        if on_trial and self._trust.run is None:
            self._out.publish(events.TrustEarned())
        last = self._now.state.last
        if last is not None and last.kind is EventKind.ADD:
            self._play_waiting(landed=True)
        else:
            self.drop_waiting()

    def _unread(self, time: float) -> bool:
        """Whether dice may have been thrown by then that have no verdict yet."""
        return self._now.tumbling or (self._now.camera_scores and self.read_until < time)

    def _play_waiting(self, landed: bool = False) -> None:
        overdue = self.time - self._waiting_since > LONGEST_TUMBLE_SECONDS and not self._now.tumbling
        if not (landed or overdue) and self._unread(self._waiting_since):
            return
        while waiting := self._now.waiting:
            self._out.now = replace(self._now, waiting=waiting[1:])
            if self._now.game.allows(waiting[0]) and not _stands_too_late(self._now.game, waiting[0]):
                self.commit(waiting[0])
            else:
                self._out.publish(events.MoveDropped(waiting[0]))

    def drop_waiting(self) -> None:
        while waiting := self._now.waiting:
            self._out.publish(events.MoveDropped(waiting[0]), waiting=waiting[1:])

    def _close_question(self, was_throw: bool | None = None, values: tuple[Face, ...] = ()) -> None:
        if question := self._now.question:
            self._out.publish(events.Answered(question, was_throw, values), question=None)
