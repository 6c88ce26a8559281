"""What every game in progress does with a throw, however it arrives."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from pigtable.coach.advice import Advice, Reason
from pigtable.rules import Origin, Roll, RulesError
from pigtable.rules.state import EventKind
from pigtable.table import boards, robots
from pigtable.table.inputs import Action, MaybeThrow, Sighting, Throw, UnsureThrow
from pigtable.table.modes.base import Mode, Option
from pigtable.table.modes.doubts import NudgeQuestion, UnsureQuestion
from pigtable.table.modes.entry import FacePicker
from pigtable.table.modes.table_menu import TableMenu
from pigtable.table.outputs import ForgetDice
from pigtable.table.stage import HANDOVER_SECONDS, Stage
from pigtable.table.view import Buttons, CueKind, Face, Menu, Page, Scoreboard, SkunkRound

SUM_SECONDS = 8.0


class Play(Mode):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._answered = self.session.state
        self._chances: dict[str, float] = {}

    @abstractmethod
    def other_moves(self) -> Sequence[Option]:
        """What Next would do, were it not needed for entering rolls."""

    @property
    def takes_throws(self) -> bool:
        return self.session.uses_dice and not robots.throws_own_dice(self.stage)

    @property
    def asking_sum(self) -> bool:
        """Whether the child is still being given time to add up the last throw."""
        state = self.session.state
        if not self.session.preferences.sum_first or state is self._answered:
            return False
        fresh = state.last is not None and state.last.kind is EventKind.ADD
        waiting = self.stage.now - self.stage.moved_at < SUM_SECONDS
        return (
            fresh and waiting and len(boards.terms(self.session)) > 1 and not robots.robots_turn(self.stage)
        )

    def answer_sum(self) -> None:
        self._answered = self.session.state
        self.stage.signal(CueKind.CLICK)
        self.stage.ignore(Action.NEXT, seconds=HANDOVER_SECONDS)

    def advice(self) -> Advice | None:
        if not self.session.preferences.coach or self.asking_sum:
            return None
        if advice := self.stage.coach.advice(self.session.game):
            self._chances = advice.chances
        # While the coach thinks, its place on the page stays filled, so that nothing jumps.
        return advice or Advice(self._chances, None, exact=True, reason=Reason.THINKING)

    def long_next(self) -> None:
        self.stage.open(TableMenu(self.stage, self.enter_roll))

    def erase(self) -> None:
        return

    def tick(self) -> None:
        robots.take_a_step(self.stage)

    def type_face(self, face: Face) -> None:
        if picker := self.enter_roll():
            picker.type_face(face)

    def enter_roll(self) -> FacePicker | None:
        if robots.throws_own_dice(self.stage):
            self.stage.refuse("The robot throws for itself.")
            return None
        state = self.session.state
        heading = Menu(
            f"What did {state.current} throw?" if state.current else "What was thrown?",
            (),
            text=f"So far: {state.turn_total}" if state.turn else "",
        )
        extra = () if self.stage.camera_scores else self.other_moves()
        picker = FacePicker(self.stage, state, heading, self._score_entered, extra=extra)
        self.stage.open(picker)
        return picker

    def see(self, sighting: Sighting) -> None:
        if not self.takes_throws:
            if isinstance(sighting, Throw) and self.session.uses_dice:
                self.stage.refuse("That throw did not count. It is the robot's turn.")
            return
        if isinstance(sighting, Throw):
            origin = Origin.SIMULATED if self.session.simulated else Origin.CAMERA
            roll = Roll(sighting.values, origin, sighting.picture)
            try:
                self.session.game.play(roll)
            except RulesError as error:
                sighting = UnsureThrow(str(error), sighting.picture, sighting.values)
            else:
                self._score(roll)
                return
        self.stage.end_tumble(scored=False)
        self.stage.signal(CueKind.ASK)
        if isinstance(sighting, MaybeThrow):
            self.stage.open(NudgeQuestion(self.stage, sighting))
        else:
            self.stage.open(UnsureQuestion(self.stage, sighting, self, self._score_entered))

    def _score_entered(self, faces: tuple[Face, ...]) -> None:
        self.stage.send(ForgetDice())
        self._score(Roll(faces, self.stage.entry_origin))

    def _score(self, roll: Roll) -> None:
        if not robots.decide_before_throw(self.stage):
            self.stage.refuse("That throw did not count. The robot had stopped.")
            return
        if not self.stage.play(roll):
            return
        state = self.session.state
        if self.session.preferences.wait_after_bust and boards.just_bust(state) and not state.over:
            self.stage.open(AfterBust(self.stage, self))


class AfterBust(Mode):
    """Keeps a bust on show until someone presses Next. The journal has already passed the die."""

    def __init__(self, stage: Stage, play: Play) -> None:
        super().__init__(stage)
        self._play = play
        stage.heed(Action.NEXT)

    def page(self) -> Page:
        page, state = self._play.page(), self.session.state
        assert state.last is not None
        if isinstance(page, SkunkRound):
            return replace(page, round=state.round - 1, headline="The round is over", advice="")
        assert isinstance(page, Scoreboard)
        players = tuple(replace(player, current=player.name == state.last.player) for player in page.players)
        return replace(page, players=players, headline="Pass the die", advice="")

    def buttons(self) -> Buttons:
        current = self.session.state.current
        return Buttons("", f"{current}'s turn" if current else "Next round", "Menu")

    def hold(self) -> None:
        self.stage.tell("Press Next to carry on.")

    def next(self) -> None:
        self.stage.close()
        self.stage.moved_at = self.stage.now
        self.stage.signal(CueKind.CLICK)

    def long_next(self) -> None:
        self.stage.close()
        self._play.long_next()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, Throw) and self.session.uses_dice:
            self.stage.refuse("That throw did not count. Press Next first.")
