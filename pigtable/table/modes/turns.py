"""Games played in turns, and the roll-off before them."""

from dataclasses import replace

from pigtable.coach.words import counted
from pigtable.rules import Hold, Next, SkipRollOff
from pigtable.table import boards, robots, wording
from pigtable.table.inputs import Action, Sighting
from pigtable.table.modes.base import Answer, Option, Prompt, nothing, option
from pigtable.table.modes.play import Play
from pigtable.table.view import Buttons, CueKind, Page, Question, Scoreboard

_WAIT_FOR_DICE = "Wait for the dice to stop."


class SecondThought(Prompt):
    """Asks once more. Hold is the safe answer, and throwing is one too: it means "carry on"."""

    def __init__(self, play: Play, question: Question, hold: Answer, next: Answer) -> None:
        super().__init__(play.stage, question, hold, next)
        self._play = play
        self.stage.signal(CueKind.ASK)
        self.stage.heed(Action.HOLD)

    @property
    def takes_throws(self) -> bool:
        return self._play.takes_throws

    def see(self, sighting: Sighting) -> None:
        if self.takes_throws:
            self.stage.close()
            self._play.see(sighting)


class RollOffPlay(Play):
    def page(self) -> Page:
        page = boards.roll_off(self.session)
        if robots.throws_own_dice(self.stage):
            return replace(page, headline=f"{self.session.state.current} is throwing")
        return page

    def buttons(self) -> Buttons:
        return Buttons("", "Enter a roll" if self._by_button else "Skip this", "Menu")

    def other_moves(self) -> list[Option]:
        return [option("Skip this", self._skip)]

    def hold(self) -> None:
        self.stage.tell("Nothing to bank yet: this decides who starts.")

    def next(self) -> None:
        if self._by_button:
            self.enter_roll()
        elif self.stage.camera.in_flight:
            self.stage.tell(_WAIT_FOR_DICE)
        else:
            self._skip()

    @property
    def _by_button(self) -> bool:
        return not self.stage.camera_scores and self.takes_throws

    def _skip(self) -> None:
        self.stage.close_all()
        skip = Answer("Skip it", lambda: self.stage.play(SkipRollOff()))
        if self.session.game.move_count and self.session.state.last and self.session.state.last.values:
            question = Question("Skip the roll-off?", (f"{self.session.state.names[0]} would start.",))
            self.stage.open(SecondThought(self, question, Answer("Carry on", nothing), skip))
        else:
            skip.give()


class TurnPlay(Play):
    def page(self) -> Page:
        page = boards.scoreboard(self.session)
        if self.asking_sum:
            players = tuple(replace(player, pending=0) for player in page.players)
            return replace(page, players=players, total=None, hold_to_win=False)
        if self.stage.waiting_for_dice:
            page = replace(page, note="Hold is waiting for the dice")
        return self._with_robot(self._with_advice(page))

    def buttons(self) -> Buttons:
        state = self.session.state
        if robots.throws_own_dice(self.stage):
            return Buttons("", "", "Menu")
        if self.asking_sum:
            return Buttons("Bank", "Show the answer", "Menu")
        mine = not robots.robots_turn(self.stage)
        hold = "Win!" if self.session.game.hold_wins else f"Bank {state.turn_total}"
        enter = "Enter the pigs" if state.rules.game.pigs else "Enter a roll"
        next = "Pass" if self.stage.camera_scores and mine else enter
        return Buttons(hold if state.turn and mine else "", next, "Menu")

    def other_moves(self) -> list[Option]:
        return [] if robots.robots_turn(self.stage) else [option("Pass", self._pass)]

    def hold(self) -> None:
        state = self.session.state
        if robots.robots_turn(self.stage):
            self.stage.tell(f"{state.current} decides for itself.")
        elif state.turn or self.stage.dice_tumbling:
            self.stage.play_after_tumble(Hold())
        elif self.stage.now - self.stage.moved_at > 1:
            self.stage.refuse(f"Throw first, {state.current}!")
        else:
            # A refusal would cut short the bank or bust that is being shown.
            self.stage.tell(f"Throw first, {state.current}!")

    def next(self) -> None:
        if robots.throws_own_dice(self.stage):
            self.stage.tell(f"{self.session.state.current} throws for itself.")
        elif self.asking_sum:
            self.answer_sum()
        elif not self.stage.camera_scores or robots.robots_turn(self.stage):
            self.enter_roll()
        elif self.stage.dice_tumbling:
            self.stage.tell(_WAIT_FOR_DICE)
        else:
            self._pass()

    def _pass(self) -> None:
        self.stage.close_all()
        state = self.session.state
        if not state.turn:
            self.stage.play(Next())
            return
        points = counted(state.turn_total, "point")
        question = Question(f"Give up {points}?", (f"If {state.current} passes, they are lost.",))
        bank = Answer(f"No, bank {state.turn_total}", self.hold)
        self.stage.open(SecondThought(self, question, bank, Answer("Yes, pass", self._give_up)))

    def _give_up(self) -> None:
        if self.stage.dice_tumbling:
            self.stage.tell(_WAIT_FOR_DICE)
        else:
            self.stage.play(Next())

    def _with_advice(self, page: Scoreboard) -> Scoreboard:
        advice = self.advice()
        if advice is None:
            return page
        players = tuple(
            replace(player, win_percent=wording.win_percent(advice.chances.get(player.name)))
            for player in page.players
        )
        words = "" if robots.robots_turn(self.stage) else wording.coaching(advice)
        return replace(page, players=players, advice=words)

    def _with_robot(self, page: Scoreboard) -> Scoreboard:
        if not robots.robots_turn(self.stage):
            return page
        state, wish = self.session.state, robots.wish(self.stage)
        page = replace(page, hold_to_win=False)
        if wish is None:
            return replace(page, headline=f"{state.current} is thinking")
        if not isinstance(wish, int):
            return replace(page, headline=f"{state.current} will hold")
        if robots.throws_own_dice(self.stage):
            return page
        dice = f" {counted(wish, 'die', 'dice')}" if len(state.dice) > 1 else ""
        return replace(page, headline=f"Throw{dice} for {state.current}")
