"""Games played in turns, and the roll-off before them."""

from dataclasses import replace
from functools import partial

from pigtable.match.commands import Undo
from pigtable.match.roster import avatar
from pigtable.match.snapshot import WantsThrow
from pigtable.messages import camera, coach, keeping, play
from pigtable.messages.language import _, ngettext, pgettext
from pigtable.panel import boards
from pigtable.panel.mode import Binding, Bindings, Ui, nothing
from pigtable.panel.modes.menus import Choice, ListMenu, choice, closing
from pigtable.panel.modes.play import PlayMode
from pigtable.panel.view import Cue, CueKind, Menu, Page, Scoreboard
from pigtable.rules import Hold, Next, SkipRollOff
from pigtable.rules.state import LOSSES, EventKind


class SecondThought(ListMenu):
    """A warning that Next has opened. Next only moves on, and the safe answer comes first, for a hasty Hold.

    A throw is an answer too: it means "carry on".
    """

    pauses = hold_is_harmless = False

    def bindings(self) -> Bindings:
        # Drumming must not walk to the risky answer.
        usual = super().bindings()
        return usual._replace(next=usual.next._replace(harmless=False), both=Binding())


def _ask_again(ui: Ui, question: Menu, *answers: Choice) -> None:
    ui.overlays.close_all()
    if ui.match.now.tumbling:
        ui.feedback.refuse(_("Wait for the dice to stop."))
    else:
        closers = [each._replace(choose=closing(ui, each.choose)) for each in answers]
        ui.overlays.open(SecondThought(ui, replace(question, spoken=True), closers))
        ui.feedback.cue(Cue(CueKind.ASK))


class RollOffPlay(PlayMode):
    def page(self) -> Page:
        return boards.roll_off(self.now)

    def bindings(self) -> Bindings:
        by_button = not (self.now.camera_scores or self.now.robot_throws)
        skip = Binding(_("Skip this"), self._skip)
        return Bindings(
            Binding(act=partial(self.play, Hold())), self.entering if by_button else skip, self.menu
        )

    def other_moves(self) -> list[Choice]:
        return [choice(_("Skip this"), self._skip)]

    def _skip(self) -> None:
        state, skip = self.now.state, choice(_("Skip it"), partial(self.play, SkipRollOff()), icon="onward")
        if state.last and state.last.values:
            question = Menu(
                _("Skip the roll-off?"), (), text=_("{name} would start.").format(name=state.names[0])
            )
            _ask_again(self.ui, question, choice(_("Carry on"), nothing, icon="die"), skip)
        else:
            skip.choose()


class TurnPlay(PlayMode):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        # The latest moves after which Next has been pressed for the handover, and a throw confirmed.
        self._handed_over: object = None
        self._confirmed: object = None

    def page(self) -> Page:
        page = boards.scoreboard(self.now)
        if self.now.sum_asked:
            players = tuple(replace(player, pending=0) for player in page.players)
            return replace(page, players=players, total=None, pad=self.pad)
        if self.now.waiting and self.now.tumbling:
            page = replace(page, note=_("Hold is waiting for the dice."))
        chances, advice = self.coaching()
        players = tuple(replace(p, win_percent=coach.win_percent(chances.get(p.name))) for p in page.players)
        page = replace(page, players=players)
        if self.now.robots_turn:
            return self._for_robot(page)
        return replace(boards.advised(page, self.advice), advice=advice)

    def pick(self, index: int) -> None:
        """A touch on a keep cannot choose it, since only the next throw does."""
        now = self.now
        keeps, at = now.state.keeps, index - len(now.seats)
        if now.sum_asked or not 0 <= at < len(keeps):
            super().pick(index)
        elif now.camera_scores and not now.robots_turn:
            self.ui.feedback.tell(keeping.how_to_keep(keeps[at]))
        else:
            self.enter_roll(keeps[at].left)

    def bindings(self) -> Bindings:
        winning = self.now.game.hold_wins
        hold = Binding(self._hold_label, partial(self.play, Hold()), icon="crown" if winning else "coin")
        return self.sum_bindings(hold) if self.now.sum_asked else Bindings(hold, self._next, self.menu)

    def other_moves(self) -> list[Choice]:
        return [] if self.now.robots_turn else [choice(_("Pass"), self._pass)]

    @property
    def _hold_label(self) -> str:
        now = self.now
        if now.robots_turn or not now.game.allows(Hold()):
            return ""
        if now.sum_asked:
            return pgettext("button", "Bank")
        return _("Win!") if now.game.hold_wins else _("Bank {points}").format(points=now.state.turn_total)

    @property
    def _next(self) -> Binding:
        now = self.now
        if now.robot_throws:
            return Binding(act=self.enter_roll)
        if not now.camera_scores or now.robots_turn:
            return self.entering
        if self._just_passed:
            seat = now.seat(now.state.current or "")
            return Binding(play.whose_turn(seat.name), self._hand_over, harmless=True, icon=avatar(seat))
        if now.untumbled and now.state.last is not self._confirmed:
            return Binding(_("Not a throw?"), self._doubt_throw, icon="camera")
        # A camera is far less sure to see toy pigs than dice.
        return Binding(_("Pass"), self._pass) if now.uses_dice else self.entering

    @property
    def _just_passed(self) -> bool:
        """People press Next to hand the die over, however late, though the table has done it for them."""
        last = self.now.state.last
        if last is None or last is self._handed_over:
            return False
        if last.kind in LOSSES:
            return not self.now.settings.wait_after_bust
        return last.kind in (EventKind.BANK, EventKind.START)

    def _hand_over(self) -> None:
        self._handed_over = self.now.state.last
        self.ui.feedback.tell(_("It is already {name}'s turn.").format(name=self.now.state.current))

    def _doubt_throw(self) -> None:
        last = self.now.state.last

        def confirm() -> None:
            self._confirmed = last

        why = camera.untumbled(self.now)
        question = Menu(_("Was that a throw?"), (), text=why, faces=last.values if last else ())
        take_back = choice(
            _("No, take it back"), partial(self.ui.match.send, Undo(), self.now.revision), icon="undo"
        )
        _ask_again(self.ui, question, choice(_("Yes, it counts"), confirm, icon="tick"), take_back)

    def _pass(self) -> None:
        state = self.now.state
        name, points = state.current, state.turn_total
        answers = [
            choice(_("No, play on"), nothing, icon="die"),
            choice(_("Yes, pass"), partial(self.play, Next()), icon="warning"),
        ]
        if state.turn:
            title = ngettext("Give up {points} point?", "Give up {points} points?", points)
            reason, bank = _("If {name} passes, they are lost."), _("No, bank {points}").format(points=points)
            if self.now.game.allows(Hold()):
                answers.insert(0, choice(bank, partial(self.play, Hold()), icon="coin"))
        else:
            title, reason = _("Skip {name}?"), _("{name} has not thrown yet.")
        question = Menu(title.format(name=name, points=points), (), text=reason.format(name=name))
        _ask_again(self.ui, question, *answers)

    def _for_robot(self, page: Scoreboard) -> Scoreboard:
        now = self.now
        plan, dice = now.robot_plan, 0
        if plan is None:
            words = _("{name} is thinking")
        elif not isinstance(plan, WantsThrow):
            words = _("{name} will hold")
        elif now.robot_throws:
            words = _("{name}'s turn")
        elif len(now.state.rules.pieces.counts) == 1 or now.state.roll_off:
            words = _("Throw for {name}")
        else:
            dice = plan.dice
            words = ngettext("Throw {n} die for {name}", "Throw {n} dice for {name}", dice)
        return replace(page, hold_to_win=False, headline=words.format(name=now.state.current, n=dice))
