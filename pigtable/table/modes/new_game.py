"""Setting up a game: which one, who plays, and any options."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pigtable.rules import VARIANTS, Game, HeadStart, Rules
from pigtable.rules.how_to_play import rules_title
from pigtable.rules.variants import FACES, MIN_PLAYERS
from pigtable.table import wording
from pigtable.table.cards import card, emblem
from pigtable.table.cast import seat_name
from pigtable.table.inputs import Action
from pigtable.table.modes.base import Answer, Chooser, ListMenu, Option, Prompt, nothing, option
from pigtable.table.modes.marathons import ask_marathon
from pigtable.table.modes.players import newcomers
from pigtable.table.modes.spelling import ask_number
from pigtable.table.stage import Stage
from pigtable.table.view import Buttons, CueKind, Item, Menu

_TARGETS = (20, 30, 50, 100, 150, 200, 300, 500, 1000)


def begin(stage: Stage, rules: Rules, names: Sequence[str], marathon: str | None = None) -> None:
    stage.session.begin(Game(rules, names, roll_off=stage.session.preferences.roll_off), marathon)
    stage.close_all()
    stage.moved_at = stage.now
    stage.signal(CueKind.CLICK)
    stage.ignore(Action.HOLD, Action.NEXT)


def play_again(stage: Stage) -> None:
    """The same game and players, who keep their head starts and their marathon."""
    session = stage.session
    last, marathon = session.last_game(), session.last_marathon()
    assert last is not None
    moves = session.game.moves if session.playing else ()
    head_starts = {move.name: move for move in moves if isinstance(move, HeadStart)}
    begin(stage, last.rules, last.players, marathon.name if marathon else None)
    for move in head_starts.values():
        if move.points and session.game.allows(move):
            session.play(move)


def show_card(stage: Stage, rules: Rules, label: str = "OK", then: Callable[[], None] = nothing) -> None:
    stage.open(Prompt(stage, card(rules), Answer(label, then)))


def open_new_game(stage: Stage, marathon: str | None = None, players: Sequence[str] = ()) -> None:
    last = stage.session.last_game()
    rules = stage.session.asked_for or (last.rules if last else stage.session.rules)

    def choose(variant: str) -> None:
        usual = players or (last.players if last else ())
        line_up = LineUp(stage, replace(rules, variant=variant), usual, marathon)
        stage.open(line_up.class_menu() if VARIANTS[variant].rounds else line_up)

    options = [
        Option(Item(game.title, game.summary, emblem(game)), partial(choose, name))
        for name, game in VARIANTS.items()
    ]
    stage.open(ListMenu(stage, Menu("Which game?", (), list(VARIANTS).index(rules.variant)), options))


class LineUp(Chooser):
    """Asks for one player after another. The cursor goes back to the start, where "That's everyone" is."""

    def __init__(self, stage: Stage, rules: Rules, usual: Sequence[str], marathon: str | None) -> None:
        super().__init__(stage)
        self._rules, self._usual, self._marathon = rules, usual, marathon
        self._usual_fit = MIN_PLAYERS <= len(usual) <= rules.game.max_players
        self._names: list[str] = []
        self._options = self._offer()

    def heading(self) -> Menu:
        number = len(self._names) + 1
        title = "Anyone else?" if number > MIN_PLAYERS else f"Who is player {number}?"
        text = ""
        if self._names:
            text = f"Playing: {wording.some_names(self._names)}"
        elif self._usual_fit:
            text = f"Last time: {wording.some_names(self._usual)}"
        return Menu(title, (), text=text, grid=True)

    def options(self) -> list[Option]:
        return self._options

    def buttons(self) -> Buttons:
        return replace(super().buttons(), long_next="Take one back" if self._names else "Back")

    def long_next(self) -> None:
        if not self._names:
            self.stage.close()
        self._seat(self._names[:-1])

    def class_menu(self) -> ListMenu:
        """Skunk asks first, because a class need not be picked one by one."""
        options = [
            option("Pick players", partial(self.stage.open, self), "Animals, names and robots"),
            option("Numbered seats", self._ask_seats, "The table keeps each seat's score"),
        ]
        if self._marathon is None:
            options.append(option("Whole class", partial(self._ready, ()), "Everyone keeps score on paper"))
        return ListMenu(self.stage, Menu("Who is playing?", ()), options)

    def _offer(self) -> list[Option]:
        game, first = self._rules.game, []
        if len(self._names) >= MIN_PLAYERS:
            first.append(option("That's all", partial(self._ready, self._names), icon="play"))
        if not self._names and self._usual_fit:
            first.append(option("Same players", partial(self._ready, self._usual), icon="players"))
        if len(self._names) == game.max_players:
            return first
        seated = self.session.animals_of(self._names)
        return first + newcomers(self.stage, seated, lambda name: self._seat([*self._names, name]))

    def _seat(self, names: list[str]) -> None:
        self._names, self.selected = names, 0
        self._options = self._offer()

    def _ask_seats(self) -> None:
        options = [
            option(str(seats), partial(self._ready, [seat_name(number + 1) for number in range(seats)]))
            for seats in range(MIN_PLAYERS, self._rules.game.max_players + 1)
        ]
        self.stage.open(ListMenu(self.stage, Menu("How many seats?", (), grid=True), options))

    def _ready(self, names: Sequence[str]) -> None:
        self.stage.open(Ready(self.stage, self._rules, names, self._marathon))


class Ready(Chooser):
    def __init__(self, stage: Stage, rules: Rules, names: Sequence[str], marathon: str | None) -> None:
        super().__init__(stage)
        self._rules, self._names, self._marathon = rules, names, marathon

    def heading(self) -> Menu:
        who = wording.some_names(self._names) if self._names else "The whole class"
        return Menu(rules_title(self._rules), (), text=" · ".join(filter(None, [who, self._marathon])))

    def options(self) -> list[Option]:
        rules, stage = self._rules, self.stage
        options = [
            option("Start", self._start, icon="play"),
            option("How to play", partial(show_card, stage, rules), icon="book"),
        ]
        if rules.game.has_target:
            ask = partial(ask_number, stage, "Play to", _TARGETS, rules.target, partial(self._set, "target"))
            options.append(option("Target", ask, str(rules.target), icon="flag"))
        if rules.game.has_bad_number:
            options.append(Option(Item("Bad number", str(rules.bad), (rules.bad,)), self._ask_bad_number))
        if rules.game.has_target:
            fair = Item("Fair finish", "Everyone gets as many turns", checked=rules.fair_finish, icon="flag")
            roll_off = Item(
                "Roll-off", "Throw to see who starts", checked=self.session.preferences.roll_off, icon="die"
            )
            options.append(Option(fair, partial(self._set, "fair_finish", not rules.fair_finish)))
            options.append(Option(roll_off, partial(self.session.toggle, "roll_off")))
        if self._names:
            options.append(
                option(
                    "Marathon",
                    partial(ask_marathon, stage, self._join),
                    self._marathon or "No",
                    icon="trophy",
                )
            )
        return options

    def _set(self, name: str, value: Any) -> None:
        self._rules = replace(self._rules, **{name: value})

    def _join(self, marathon: str | None) -> None:
        self._marathon = marathon

    def _ask_bad_number(self) -> None:
        def choose(face: int) -> None:
            self.stage.close()
            self._set("bad", face)

        options = [Option(Item(str(face), faces=(face,)), partial(choose, face)) for face in FACES]
        heading = Menu("Which number is bad?", (), self._rules.bad - 1, grid=True)
        self.stage.open(ListMenu(self.stage, heading, options))

    def _start(self) -> None:
        start = partial(begin, self.stage, self._rules, self._names, self._marathon)
        last = self.session.last_game()
        if last and last.rules.variant == self._rules.variant:
            start()
        else:
            show_card(self.stage, self._rules, "Start", start)
