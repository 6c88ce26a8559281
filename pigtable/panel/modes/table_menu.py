"""The menu behind a long Next, the first menu, and the page at the end of a game."""

from collections.abc import Callable
from functools import partial

from pigtable.match.calls import CallDice
from pigtable.match.commands import Pause, PlayAgain, SetLineUp, Undo
from pigtable.match.roster import Entrant
from pigtable.messages import calls, play
from pigtable.messages.language import _, captions, say
from pigtable.messages.updates import undoing
from pigtable.panel import boards
from pigtable.panel.mode import Binding, Bindings, Mode, Ui, nothing
from pigtable.panel.modes import trophies
from pigtable.panel.modes.clips import clip_choices
from pigtable.panel.modes.correction import RollChooser
from pigtable.panel.modes.insights import open_statistics
from pigtable.panel.modes.marathons import open_marathons
from pigtable.panel.modes.menus import Choice, Chooser, choice, closing, show, warn
from pigtable.panel.modes.new_game import card, choose_game, open_new_game
from pigtable.panel.modes.phones import phones_choice
from pigtable.panel.modes.players import PlayersMenu
from pigtable.panel.modes.settings import SettingsMenu
from pigtable.panel.view import AWARDS_ON_SHOW, Menu, Message, Page, Question
from pigtable.store.records import Marathon

# Long enough for the cheering, and the drumming that goes with it, to die down.
APPLAUSE_SECONDS = 1.5


def menu_binding(ui: Ui, enter_roll: Callable[[], object] | None = None) -> Binding:
    return Binding(_("Menu"), lambda: ui.overlays.open(TableMenu(ui, enter_roll)), icon="menu")


class TableMenu(Chooser):
    """The same items in every state of every game. There is no `enter_roll` while no throw is due."""

    def __init__(self, ui: Ui, enter_roll: Callable[[], object] | None) -> None:
        super().__init__(ui)
        self._enter_roll = enter_roll

    def heading(self) -> Menu:
        return Menu(_("Menu"), ())

    def offer(self) -> list[Choice]:
        ui, now = self.ui, self.now
        correct = choice(_("Correct a roll"), lambda: ui.overlays.open(RollChooser(ui)), icon="pencil")
        enter = choice(_("Enter a roll"), closing(ui, self._enter_roll or nothing), icon="die")
        pause = choice(_("Pause"), closing(ui, ui.match.send, Pause(True)), icon="pause")
        return [
            self._undo(),
            correct.unless(not any(now.real_rolls()), _("Nothing has been thrown yet.")),
            enter.unless(not (self._enter_roll and now.in_play), _("No throw is due just now.")),
            _players(ui),
            pause.unless(not now.in_play, _("No game is being played.")),
            _new_game(ui),
            _call_dice(ui),
            choice(_("How to play"), partial(show, ui, card(now.state.rules)), icon="book"),
            *clip_choices(ui),
            *machine_choices(ui),
            choice(_("Back to the game"), ui.overlays.close, icon="play"),
        ]

    def _undo(self) -> Choice:
        detail = undoing(self.now)
        undo = choice(_("Undo"), partial(self.ui.match.send, Undo()), detail, icon="undo")
        return undo.unless(not detail, _("There is nothing to undo."))


class Home(Chooser):
    """What the panel shows when there is no game."""

    def heading(self) -> Menu:
        return Menu(_("Let's play Pig!"), ())

    def offer(self) -> list[Choice]:
        ui = self.ui
        return [_play_again(ui), _new_game(ui), _call_dice(ui), _players(ui), *machine_choices(ui)]

    def bindings(self) -> Bindings:
        return super().bindings()._replace(long_next=Binding())


class GameOver(Mode):
    settle_seconds = APPLAUSE_SECONDS

    def page(self) -> Page:
        return boards.winner(self.now)

    def bindings(self) -> Bindings:
        ui, now = self.ui, self.now
        if now.marathon:
            onward = Binding(_("Marathon"), partial(_open_marathons, ui), icon="trophy")
        elif len(now.seats) > AWARDS_ON_SHOW:
            onward = Binding(_("Awards"), trophies.awards(ui, now.saved).choose, icon="medal")
        else:
            onward = Binding(_("New game"), partial(open_new_game, ui), icon="star")
        again = Binding(_("Next game") if now.marathon else _("Play again"), self._play_again, icon="play")
        return Bindings(again, onward, menu_binding(ui))

    def _play_again(self) -> None:
        if self.ui.match.rematch():
            self.ui.match.send(PlayAgain())
        else:
            open_new_game(self.ui)


class Paused(Mode):
    """A pause that someone asked for, here or on the host's page. Either place can end it."""

    def page(self) -> Page:
        return Message(_("Paused"), (_("Throws do not count just now."),))

    def bindings(self) -> Bindings:
        carry_on = Binding(_("Carry on"), partial(self.ui.match.send, Pause(False)), icon="play")
        return Bindings(carry_on, carry_on, menu_binding(self.ui))


def _play_again(ui: Ui) -> Choice:
    last = ui.match.rematch()
    parts = (
        [last.marathon or say(last.rules.title), play.some_names([s.name for s in last.seats])]
        if last
        else []
    )
    again = choice(_("Play again"), partial(ui.match.send, PlayAgain()), captions(parts), icon="play")
    return again.unless(not last, _("There is no game to play again."))


def _new_game(ui: Ui) -> Choice:
    return choice(_("New game"), partial(open_new_game, ui), icon="star")


def _call_dice(ui: Ui) -> Choice:
    begin = closing(ui, ui.match.send, CallDice())
    return choice(calls.title(), begin, _("For any board game"), icon="sound")


def _players(ui: Ui) -> Choice:
    return choice(_("Players"), lambda: ui.overlays.open(PlayersMenu(ui)), icon="players")


def machine_choices(ui: Ui) -> list[Choice]:
    """What every main menu ends with."""
    marathon = choice(_("Marathon"), partial(_open_marathons, ui), icon="trophy")
    return [
        marathon.unless(not ui.match.now.marathons, _("Start a marathon from New game.")),
        choice(_("Statistics"), partial(open_statistics, ui), icon="chart"),
        choice(_("Settings"), lambda: ui.overlays.open(SettingsMenu(ui)), icon="gear"),
        phones_choice(ui),
        choice(_("Shut down"), partial(_confirm_shut_down, ui), icon="power"),
    ]


def _open_marathons(ui: Ui) -> None:
    def play_in(marathon: Marathon) -> None:
        if seats := [seat for seat in marathon.seats if not seat.forgotten]:
            ui.match.send(SetLineUp(tuple(map(Entrant.of, seats))))
        choose_game(ui, marathon.name)

    open_marathons(ui, play_in)


def _confirm_shut_down(ui: Ui) -> None:
    def shut_down() -> None:
        ui.overlays.close_all()
        ui.appliance.shut_down()

    lines = []
    if ui.match.now.save_problem:
        lines.append(_("What has not been saved will be lost."))
    elif ui.match.now.in_play:
        lines.append(_("Your game will be here next time."))
    question = Question(_("Shut down?"), tuple(lines))
    warn(ui, question, Binding(_("No"), icon="cross"), Binding(_("Yes, shut down"), shut_down, icon="power"))
