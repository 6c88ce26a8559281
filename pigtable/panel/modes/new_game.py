"""Setting up a game: which one, who plays, and any options."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pigtable.match.commands import NewGame
from pigtable.match.roster import Entrant, animals_for
from pigtable.messages import play, players
from pigtable.messages.language import _, captions, say
from pigtable.panel.mode import Binding, Bindings, Ui
from pigtable.panel.modes.marathons import ask_marathon
from pigtable.panel.modes.menus import Choice, Chooser, Prompt, choice, closing, open_menu, show
from pigtable.panel.modes.players import newcomers
from pigtable.panel.modes.settings import setting_choice
from pigtable.panel.modes.spelling import ask_number
from pigtable.panel.view import Card, Cue, CueKind, Item, Menu, Question
from pigtable.rules import VARIANTS, Rules
from pigtable.rules.options import Kind, Option


def card(rules: Rules) -> Card:
    rows = tuple(Item(say(line.text), faces=line.example, icon=line.icon) for line in rules.how_to_play)
    return Card(_("How to play {game}").format(game=say(rules.name)), rows)


def open_new_game(ui: Ui) -> None:
    """Nobody leaves a marathon, or adds to one, without being asked."""
    last = ui.match.rematch()
    if not (last and last.marathon):
        choose_game(ui)
        return
    question = Question(_("Is this game part of {marathon}?").format(marathon=last.marathon))
    stay = Binding(_("Yes, add it"), partial(choose_game, ui, last.marathon), icon="trophy")
    ui.overlays.open(
        Prompt(ui, question, stay, Binding(_("No, on its own"), partial(choose_game, ui), icon="cross"))
    )
    ui.feedback.cue(Cue(CueKind.ASK))


def choose_game(ui: Ui, marathon: str | None = None, entrants: Sequence[Entrant] = ()) -> None:
    last = ui.match.rematch()
    usual = tuple(replace(each, head_start=0) for each in entrants or (last.entrants if last else ()))
    rules = ui.defaults.usual(last)

    def choose(chosen: Rules) -> None:
        line_up = LineUp(ui, NewGame(chosen, usual, marathon=marathon))
        if chosen.needs_players:
            ui.overlays.open(line_up)
        else:
            line_up.ask_about_class()

    games = [rules.with_options(variant=name) for name in VARIANTS]
    choices = [
        Choice(Item(say(game.name), say(game.summary), game.emblem), partial(choose, game)) for game in games
    ]
    open_menu(ui, Menu(_("Which game?"), (), list(VARIANTS).index(rules.variant)), choices)


class LineUp(Chooser):
    """Asks for one player after another. The cursor goes back to the start, where "That's all" is."""

    def __init__(self, ui: Ui, usual: NewGame) -> None:
        super().__init__(ui)
        self._usual, self._seats = usual, usual.rules.seats
        self._known = ui.match.store.players()
        self._picked: list[Entrant] = []

    def heading(self) -> Menu:
        count = len(self._picked)
        title = _("Anyone else?") if count > 1 else _("Who is player {number}?").format(number=count + 1)
        text = ""
        if self._picked:
            text = _("Playing: {names}").format(names=_names(self._picked))
        elif len(self._usual.entrants) in self._seats:
            text = _("Last time: {names}").format(names=_names(self._usual.entrants))
        return Menu(title, (), text=text, grid=True)

    def offer(self) -> list[Choice]:
        picked = self._picked
        entrants = picked or self._usual.entrants
        label = _("Same players") if entrants and not picked else _("That's all")
        done = choice(label, partial(self._ready, entrants), icon="play")
        seated = dict(
            zip((each.name for each in picked), animals_for(self.ui.match.store, picked), strict=True)
        )
        others = newcomers(self.ui, self._known, seated, lambda entrant: self._seat([*picked, entrant]))
        return [
            done.unless(len(entrants) not in self._seats, _("Choose the players first.")),
            *(each.unless(len(picked) == self._seats[-1], _("Every seat is taken.")) for each in others),
        ]

    def bindings(self) -> Bindings:
        take_back = Binding(_("Take one back"), lambda: self._seat(self._picked[:-1]))
        return super().bindings()._replace(long_next=take_back if self._picked else self.back)

    def ask_about_class(self) -> None:
        """A class need not be picked one by one."""
        on_paper = choice(_("Whole class"), partial(self._ready, ()), _("Everyone keeps score on paper"))
        choices = [
            choice(_("Pick players"), partial(self.ui.overlays.open, self), _("Animals, names and robots")),
            choice(_("Numbered seats"), self._ask_seats, _("The table keeps each seat's score")),
            on_paper.unless(self._usual.marathon, _("A marathon needs named players.")),
        ]
        open_menu(self.ui, Menu(_("Who is playing?"), ()), choices)

    def _seat(self, picked: list[Entrant]) -> None:
        self._picked = picked
        # One player can play alone, but most have company.
        self.select(1 if len(picked) == 1 else None)

    def _ask_seats(self) -> None:
        seats = [Entrant(players.seat(number + 1), guest=True) for number in range(self._seats[-1])]
        choices = [choice(str(count), partial(self._ready, seats[:count])) for count in self._seats]
        open_menu(self.ui, Menu(_("How many seats?"), (), grid=True), choices)

    def _ready(self, entrants: Sequence[Entrant]) -> None:
        rules = self._usual.rules.for_players(len(entrants))
        self.ui.overlays.open(Ready(self.ui, replace(self._usual, rules=rules, entrants=tuple(entrants))))


class Ready(Chooser):
    def __init__(self, ui: Ui, setup: NewGame) -> None:
        super().__init__(ui)
        self._setup = setup

    def heading(self) -> Menu:
        setup = self._setup
        who = _names(setup.entrants) if setup.entrants else _("The whole class")
        return Menu(say(setup.rules.title), (), text=captions([who, setup.marathon or ""]))

    def offer(self) -> list[Choice]:
        ui, setup = self.ui, self._setup
        marathon = choice(
            _("Marathon"), partial(ask_marathon, ui, self._join), setup.marathon or _("No"), icon="trophy"
        )
        roll_off = setting_choice(ui, "roll_off")
        return [
            choice(_("Start"), self._start, icon="play"),
            choice(_("How to play"), partial(show, ui, card(setup.rules)), icon="book"),
            *map(self._option, setup.rules.options),
            roll_off.unless(not setup.rules.offers_roll_off, _("This game has no roll-off.")),
            marathon.unless(not setup.entrants, _("A marathon needs named players.")),
        ]

    def _option(self, option: Option) -> Choice:
        value, title = self._setup.rules.option_values[option.name], say(option.title)
        change = partial(self._set_and_return, option.name)
        if option.kind is Kind.SWITCH:
            return Choice(
                Item(title, say(option.help), checked=bool(value), icon=option.icon),
                partial(self._set, option.name, not value),
            )
        if option.kind is Kind.NUMBER:
            ask = partial(ask_number, self.ui, say(option.question), option.usual, value, change)
            return choice(title, ask, str(value), icon=option.icon)
        faces = [
            Choice(Item(str(face), faces=(face,)), closing(self.ui, change, face)) for face in option.choices
        ]
        heading = Menu(say(option.question), (), option.choices.index(value), grid=True)
        return Choice(Item(title, str(value), (value,)), partial(open_menu, self.ui, heading, faces))

    def _set(self, name: str, value: int) -> None:
        self._setup = replace(self._setup, rules=self._setup.rules.with_options(**{name: value}))

    def _set_and_return(self, name: str, value: int) -> None:
        """To Start, which is a long way round from most options."""
        self._set(name, value)
        self.select(0)

    def _join(self, marathon: str | None) -> None:
        self._setup = replace(self._setup, marathon=marathon)

    def _start(self) -> None:
        setup, last = replace(self._setup, roll_off=self.now.settings.roll_off), self.ui.match.rematch()
        start = Binding(_("Start"), partial(self.ui.match.send, setup), icon="play")
        # The last line is about the target. Any other change is to how the game is played.
        if last and last.rules.how_to_play[:-1] == setup.rules.how_to_play[:-1]:
            start.act()
        else:
            self.ui.overlays.open(Prompt(self.ui, card(setup.rules), start))


def _names(entrants: Sequence[Entrant]) -> str:
    return play.some_names([entrant.name for entrant in entrants])
