"""Setting up a game: which one, who plays, and any options."""

from collections.abc import Sequence
from functools import partial

from pigtable.match.commands import LineUp, PlanGame, Request, SetLineUp, Start, StepOut
from pigtable.match.roster import Entrant
from pigtable.messages import play
from pigtable.messages.language import _, captions, say
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.marathons import another_game, ask_marathon, suits
from pigtable.panel.modes.menus import Choice, Chooser, Prompt, choice, closing, open_menu, show
from pigtable.panel.modes.players import known_seats, newcomers
from pigtable.panel.modes.settings import setting_choice
from pigtable.panel.modes.spelling import ask_number
from pigtable.panel.view import Card, Cue, CueKind, Item, Menu, Question
from pigtable.rules import VARIANTS, Rules
from pigtable.rules.options import Kind, Option
from pigtable.store.records import SavedSeat


def card(rules: Rules) -> Card:
    rows = tuple(Item(say(line.text), faces=line.example, icon=line.icon) for line in rules.how_to_play)
    return Card(_("How to play {game}").format(game=say(rules.name)), rows)


def open_new_game(ui: Ui) -> None:
    """Nobody leaves a marathon, or adds to one, without being asked."""
    marathon = ui.match.now.next_game.marathon
    if marathon not in ui.match.now.marathons:
        choose_game(ui)
        return
    question = Question(_("Is this game part of {marathon}?").format(marathon=marathon))
    stay = Binding(_("Yes, add it"), partial(choose_game, ui), icon="trophy")
    leave = Binding(_("No, on its own"), partial(choose_game, ui, ""), icon="cross")
    ui.overlays.open(Prompt(ui, question, stay, leave))
    ui.feedback.cue(Cue(CueKind.ASK))


def choose_game(ui: Ui, marathon: str | None = None) -> None:
    """Each choice from here on changes the match's next game at once, so going back loses none."""

    def choose(variant: str) -> None:
        rules = ui.match.now.next_game.rules_for(variant)
        ui.match.send(PlanGame(rules, marathon))
        ui.overlays.open(LineUpMenu(ui)) if rules.needs_players else _ask_about_class(ui)

    plan = ui.match.now.next_game
    games = [plan.rules_for(name) for name in VARIANTS]
    choices = [Choice(Item(say(g.name), say(g.summary), g.emblem), partial(choose, g.variant)) for g in games]
    series = plan.marathon if marathon is None else marathon
    if under_way := next((each for each in ui.match.store.marathons() if each.name == series), None):
        why_not = another_game(under_way)
        choices = [
            each.unless(not suits(g, under_way), why_not) for each, g in zip(choices, games, strict=True)
        ]
    open_menu(ui, Menu(_("Which game?"), (), list(VARIANTS).index(plan.rules.variant)), choices)


class LineUpMenu(Chooser):
    """Ticks players in and out of the line-up. The cursor goes back to the start, where "That's all" is."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._first = self.now.next_game.line_up
        self._known = {seat.key: seat for seat in (*known_seats(self.now), *self._first)}
        self._latecomers: dict[str, SavedSeat] = {}

    def heading(self) -> Menu:
        seats = self.now.next_game.line_up
        title = (
            _("Anyone else?")
            if len(seats) > 1
            else _("Who is player {number}?").format(number=len(seats) + 1)
        )
        return Menu(
            title, (), text=_("Playing: {names}").format(names=_names(seats)) if seats else "", grid=True
        )

    def offer(self) -> list[Choice]:
        plan = self.now.next_game
        seats, allowed = plan.line_up, plan.rules.seats
        # Tiles keep their places, and whoever joins by phone gets one at the end.
        self._latecomers |= {seat.key: seat for seat in seats if seat.key not in self._known}
        label = _("Same players") if seats and seats == self._first else _("That's all")
        done = choice(label, partial(_ready, self.ui, on_paper=False), icon="play")
        clear = choice(_("Clear all"), partial(self._change, SetLineUp(())), icon="cross")
        tiles = newcomers(
            self.ui,
            list(self._known.values()),
            seats,
            lambda entrant: self._change(LineUp(entrant)),
            lambda key: self._change(StepOut(key)),
            list(self._latecomers.values()),
        )
        full, crowded = len(seats) >= allowed[-1], _("This game is for {least} to {most} players.")
        return [
            done.unless(len(seats) < allowed[0], _("Choose the players first.")).unless(
                len(seats) > allowed[-1], crowded.format(least=allowed[0], most=allowed[-1])
            ),
            clear.unless(not seats, _("Choose the players first.")),
            *(each.unless(full and not each.item.checked, _("Every seat is taken.")) for each in tiles),
        ]

    def _change(self, request: Request) -> None:
        self.ui.match.send(request)
        self.select(None)
        if len(self.now.next_game.line_up) == 1:
            # One player can play alone, but most have company.
            free = (at for at, each in enumerate(self.choices) if each.item.animal and not each.why_not)
            self.select(next(at for at in free if not self.choices[at].item.checked))


def _ask_about_class(ui: Ui) -> None:
    """A class need not be picked one by one."""
    plan = ui.match.now.next_game

    def seat(count: int) -> None:
        if ui.match.send(SetLineUp(tuple(Entrant(number=number + 1) for number in range(count)))):
            _ready(ui, on_paper=False)

    counts = [choice(str(count), partial(seat, count)) for count in plan.rules.seats]
    ask_seats = partial(open_menu, ui, Menu(_("How many seats?"), (), grid=True), counts)
    on_paper = choice(
        _("Whole class"), partial(_ready, ui, on_paper=True), _("Everyone keeps score on paper")
    )
    choices = [
        choice(_("Pick players"), lambda: ui.overlays.open(LineUpMenu(ui)), _("Animals, names and robots")),
        choice(_("Numbered seats"), ask_seats, _("The table keeps each seat's score")),
        on_paper.unless(plan.marathon, _("A marathon needs named players.")),
    ]
    open_menu(ui, Menu(_("Who is playing?"), ()), choices)


def _ready(ui: Ui, on_paper: bool) -> None:
    ui.match.send(PlanGame(on_paper=on_paper))
    ui.overlays.open(Ready(ui))


class Ready(Chooser):
    @property
    def _rules(self) -> Rules:
        return self.now.next_game.rules.for_players(len(self.now.next_game.seats))

    def heading(self) -> Menu:
        plan = self.now.next_game
        who = _names(plan.seats) if plan.seats else _("The whole class")
        return Menu(say(self._rules.title), (), text=captions([who, plan.marathon or ""]))

    def offer(self) -> list[Choice]:
        ui, plan, rules = self.ui, self.now.next_game, self._rules
        ask = partial(ask_marathon, ui, lambda name: ui.match.send(PlanGame(marathon=name)))
        marathon = choice(_("Marathon"), ask, plan.marathon or _("No"), icon="trophy")
        return [
            choice(_("Start"), self._start, icon="play"),
            choice(_("How to play"), partial(show, ui, card(rules)), icon="book"),
            *map(self._option, rules.options),
            setting_choice(ui, "roll_off").unless(not rules.offers_roll_off, _("This game has no roll-off.")),
            marathon.unless(not plan.seats, _("A marathon needs named players.")),
        ]

    def _option(self, option: Option) -> Choice:
        value, title = self._rules.option_values[option.name], say(option.title)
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
        self.ui.match.send(PlanGame(self._rules.with_options(**{name: value})))

    def _set_and_return(self, name: str, value: int) -> None:
        """To Start, which is a long way round from most options."""
        self._set(name, value)
        self.select(0)

    def _start(self) -> None:
        rules, last = self._rules, self.ui.match.rematch()
        start = Binding(_("Start"), partial(self.ui.match.send, Start()), icon="play")
        # The last line is about the target. Any other change is to how the game is played.
        if last and last.rules.for_players(len(last.seats)).how_to_play[:-1] == rules.how_to_play[:-1]:
            start.act()
        else:
            self.ui.overlays.open(Prompt(self.ui, card(rules), start))


def _names(seats: Sequence[SavedSeat]) -> str:
    return play.some_names([seat.name for seat in seats])
