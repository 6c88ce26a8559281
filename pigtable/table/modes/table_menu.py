"""The menu behind a long Next, the first menu, and the page at the end of a game."""

from collections.abc import Callable
from functools import partial

from pigtable.rules.how_to_play import rules_title
from pigtable.table import boards, wording
from pigtable.table.inputs import Sighting
from pigtable.table.modes.base import Answer, Chooser, ListMenu, Mode, Option, Prompt, nothing, option
from pigtable.table.modes.correction import RollChooser, last_skunk_throw, open_seat_fixer, real_rolls
from pigtable.table.modes.insights import ReviewPage, open_statistics
from pigtable.table.modes.marathons import open_marathons
from pigtable.table.modes.new_game import open_new_game, play_again, show_card
from pigtable.table.modes.players import open_players_menu
from pigtable.table.modes.settings import Settings
from pigtable.table.outputs import ShutDown
from pigtable.table.stage import Stage
from pigtable.table.undo import last_human_step, undo
from pigtable.table.view import Buttons, Menu, Message, Page, Question


class TableMenu(ListMenu):
    """It offers only what can be done now. There is no `enter_roll` once the game is over."""

    def __init__(self, stage: Stage, enter_roll: Callable[[], object] | None = None) -> None:
        session, options = stage.session, _repairs(stage)

        def instead(action: Callable[[], object]) -> None:
            stage.close()
            action()

        if enter_roll:
            options.append(option("Enter a roll", partial(instead, enter_roll), icon="die"))
            if session.state.players:
                options.append(option("Players", partial(open_players_menu, stage), icon="players"))
            options.append(option("Pause", partial(instead, lambda: stage.open(Paused(stage))), icon="pause"))
        elif session.state.players:
            options.append(
                option("Look back", lambda: stage.open(ReviewPage(stage)), "Skill or luck?", icon="chart")
            )
        options.append(option("New game", partial(open_new_game, stage), icon="star"))
        options.append(option("How to play", partial(show_card, stage, session.rules), icon="book"))
        options += [*_always(stage), option("Back to the game", stage.close, icon="play")]
        super().__init__(stage, Menu("Menu", ()), options)


class Home(Chooser):
    """What the table shows when it has no game."""

    def heading(self) -> Menu:
        return Menu("Let's play Pig!", ())

    def options(self) -> list[Option]:
        options = [option("New game", partial(open_new_game, self.stage), icon="star"), *_always(self.stage)]
        if last := self.session.last_game():
            marathon = self.session.last_marathon()
            detail = marathon.name if marathon else rules_title(last.rules)
            detail += f": {wording.some_names(last.players)}" if last.players else ""
            options.insert(0, option("Play again", partial(play_again, self.stage), detail, icon="play"))
        return options

    def buttons(self) -> Buttons:
        return Buttons("Choose", "Move on")

    def see(self, sighting: Sighting) -> None:
        self.stage.tell("Choose a game first.")


class GameOver(Mode):
    def page(self) -> Page:
        return boards.winner(self.session)

    def buttons(self) -> Buttons:
        return Buttons(
            "Next game" if self.session.marathon else "Play again", self._onward().item.label, "Menu"
        )

    def hold(self) -> None:
        play_again(self.stage)

    def next(self) -> None:
        self._onward().choose()

    def long_next(self) -> None:
        self.stage.open(TableMenu(self.stage))

    def erase(self) -> None:
        return

    def see(self, sighting: Sighting) -> None:
        return

    def _onward(self) -> Option:
        if self.session.marathon:
            return _marathons(self.stage)
        if self.session.preferences.coach and self.session.state.players:
            return option("Look back", lambda: self.stage.open(ReviewPage(self.stage)), icon="chart")
        return option("New game", partial(open_new_game, self.stage), icon="star")


class Paused(Prompt):
    def __init__(self, stage: Stage) -> None:
        page = Message("Paused", ("Throws do not count just now.",))
        super().__init__(stage, page, Answer("Carry on", nothing))

    def see(self, sighting: Sighting) -> None:
        return


def _repairs(stage: Stage) -> list[Option]:
    game, options = stage.session.game, []
    if found := last_human_step(game):
        options.append(
            option("Undo", partial(undo, stage), f"Take back {wording.deed(found[1])}", icon="undo")
        )
    if real_rolls(game):
        options.append(option("Correct a roll", lambda: stage.open(RollChooser(stage)), icon="pencil"))
    if throw := last_skunk_throw(game):
        options.append(option("Correct a seat", partial(open_seat_fixer, stage, *throw), icon="pencil"))
    return options


def _always(stage: Stage) -> list[Option]:
    return [
        *([_marathons(stage)] if stage.session.store.marathons() else []),
        option("Statistics", partial(open_statistics, stage), icon="chart"),
        option("Settings", lambda: stage.open(Settings(stage)), icon="gear"),
        option("Shut down", partial(_confirm_shut_down, stage), icon="power"),
    ]


def _marathons(stage: Stage) -> Option:
    return option(
        "Marathon",
        partial(
            open_marathons,
            stage,
            lambda marathon: open_new_game(stage, marathon.name, tuple(marathon.totals)),
        ),
        icon="trophy",
    )


def _confirm_shut_down(stage: Stage) -> None:
    def shut_down() -> None:
        stage.close_all()
        stage.send(ShutDown())

    session, lines = stage.session, []
    if not session.store.retry():
        lines.append("What has not been saved will be lost.")
    elif session.playing and not session.state.over:
        lines.append("Your game will be here next time.")
    question = Question("Shut down?", tuple(lines))
    stage.open(Prompt(stage, question, Answer("Yes, shut down", shut_down), Answer("No", nothing)))
