"""Choosing who plays, and changing them."""

from collections.abc import Callable, Sequence
from functools import partial

from pigtable.coach import STRATEGIES
from pigtable.match.commands import Admit, EditPlayer, Enrol, Forget, Play, TakeOver
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import ANIMALS, ROBOT, Entrant, avatar, least_used_animal
from pigtable.messages import players
from pigtable.messages.language import _
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.correction import last_ridden_throw, open_seat_fixer
from pigtable.panel.modes.menus import Choice, Chooser, Prompt, choice, closing, open_menu
from pigtable.panel.modes.spelling import ask_number, ask_text
from pigtable.panel.view import Item, Menu, Question
from pigtable.rules import HeadStart, Leave
from pigtable.rules.names import name_key
from pigtable.store.records import SavedPlayer

_RECENT_NAMES = 6
_HEAD_STARTS = (0, 5, 10, 15, 20, 25, 30, 40, 50)


def newcomers(
    ui: Ui, known: Sequence[SavedPlayer], seated: dict[str, str], take: Callable[[Entrant], object]
) -> list[Choice]:
    """Everyone who could sit down. `seated` gives the animal of each who has, and they keep their places."""
    taken = {name_key(name) for name in seated}

    def offer(entrant: Entrant, animal: str, detail: str = "") -> Choice:
        playing = _("{name} is already playing.").format(name=entrant.name)
        tile = Choice(Item(entrant.name, detail, animal=animal), partial(take, entrant))
        tile = tile.unless(name_key(entrant.name) in taken, playing)
        return tile.unless(entrant.guest and animal in seated.values(), _("That animal is taken."))

    def spelled(name: str) -> None:
        if name_key(name) in taken:
            raise RefusedError(Objection.NAME_TAKEN, name)
        if ui.match.store.player_named(name):
            take(Entrant(name))
        else:
            ask_animal(ui, name, list(seated.values()), partial(enrol, name))

    def enrol(name: str, animal: str) -> None:
        if ui.match.send(Enrol(name, animal)):
            take(Entrant(name, animal))

    people = [offer(Entrant(person.name), person.animal or ANIMALS[0]) for person in known]
    animals = [offer(Entrant(players.animal(kind), kind, guest=True), kind) for kind in ANIMALS]
    robots = [offer(Entrant(players.robot(s), strategy=s), ROBOT, players.habit(s)) for s in STRATEGIES]
    spell = choice(_("New name"), partial(ask_text, ui, _("Spell the name"), spelled), icon="pencil")
    # Old names come last, so that the animals stay a few presses away.
    return [*people[:_RECENT_NAMES], *animals, spell, *robots, *people[_RECENT_NAMES:]]


def ask_animal(ui: Ui, name: str, in_use: Sequence[str], accept: Callable[[str], object]) -> None:
    full = set(ANIMALS) <= set(in_use)
    choices = [
        Choice(Item(players.animal(kind), animal=kind), closing(ui, accept, kind)).unless(
            kind in in_use and not full, _("That animal is taken.")
        )
        for kind in ANIMALS
    ]
    title = _("Which animal is {name}?").format(name=name)
    open_menu(ui, Menu(title, (), ANIMALS.index(least_used_animal(in_use)), grid=True), choices)


class PlayersMenu(Chooser):
    def heading(self) -> Menu:
        return Menu(_("Players"), ())

    def offer(self) -> list[Choice]:
        now, seated, everyone = self.now, self._seated, self._everyone
        people = {name: animal for name, animal in everyone.items() if animal != ROBOT}
        known = {person.name: everyone[person.name] for person in self.ui.match.store.players()}

        def whom(
            label: str, icon: str, title: str, among: dict[str, str], take: Callable[[str], object]
        ) -> Choice:
            tiles = [Choice(Item(name, animal=animal), partial(take, name)) for name, animal in among.items()]
            opener = choice(label, partial(open_menu, self.ui, Menu(title, (), grid=True), tiles), icon=icon)
            return opener.unless(not among, _("There is nobody to choose."))

        in_a_game = [
            choice(_("Someone joins"), self._join, icon="players"),
            whom(_("Someone leaves"), "cross", _("Who leaves?"), seated, self._leave),
            whom(_("Head start"), "flag", _("Who gets a head start?"), seated, self._head_start),
        ]
        choices = [
            *(each.unless(not now.in_play, _("No game is being played.")) for each in in_a_game),
            whom(_("Change a name"), "pencil", _("Whose name changes?"), everyone, self._rename),
            whom(_("Change an animal"), "star", _("Whose animal changes?"), people, self._change_animal),
            whom(_("Forget a name"), "warning", _("Forget which name?"), known, self._forget),
        ]
        if now.saved and now.state.rules.round_names:
            fix = choice(_("Correct a seat"), partial(open_seat_fixer, self.ui), icon="undo")
            choices.append(
                fix.unless(not last_ridden_throw(now), _("Nobody could have sat for the last throw."))
            )
        return choices

    @property
    def _seated(self) -> dict[str, str]:
        return {seat.name: avatar(seat) for seat in self.now.seats}

    @property
    def _everyone(self) -> dict[str, str]:
        known = {person.name: person.animal or ANIMALS[0] for person in self.ui.match.store.players()}
        return self._seated | known | self._seated

    def _join(self) -> None:
        # Someone whose seat a robot has taken may come back to it.
        away = {seat.name for seat in self.now.seats if seat.strategy and seat.animal in ANIMALS}

        def take(entrant: Entrant) -> None:
            if entrant.name not in away:
                self.ui.match.send(Admit(entrant))
            elif self.ui.match.send(TakeOver(entrant.name, None)):
                self.ui.overlays.close_all()

        seated = {name: animal for name, animal in self._seated.items() if name not in away}
        choices = newcomers(self.ui, self.ui.match.store.players(), seated, take)
        open_menu(self.ui, Menu(_("Who joins?"), (), grid=True), choices)

    def _leave(self, name: str) -> None:
        def hand_to(strategy: str) -> None:
            if self.ui.match.send(TakeOver(name, strategy)):
                self.ui.overlays.close_all()
                self.ui.feedback.tell(_("A robot plays for {name}.").format(name=name))

        choices = [
            choice(_("Nobody"), partial(self.ui.match.send, Play(Leave(name))), icon="cross"),
            *(
                Choice(Item(players.robot(s), players.habit(s), animal=ROBOT), partial(hand_to, s))
                for s in STRATEGIES
            ),
        ]
        open_menu(self.ui, Menu(_("Who takes {name}'s seat?").format(name=name), ()), choices)

    def _head_start(self, name: str) -> None:
        state = self.now.state
        ask_number(
            self.ui,
            _("Head start for {name}").format(name=name),
            [points for points in _HEAD_STARTS if points in state.rules.head_starts],
            next((player.head_start for player in state.players if player.name == name), 0),
            lambda points: self.ui.match.send(Play(HeadStart(name, points))),
        )

    def _rename(self, name: str) -> None:
        def rename(new: str) -> None:
            self.ui.match.demand(EditPlayer(name, new_name=new))
            self.ui.feedback.tell(_("{old} is now {new}.").format(old=name, new=new))

        self.ui.overlays.close()
        ask_text(self.ui, _("Spell the name"), rename)

    def _change_animal(self, name: str) -> None:
        others = [animal for other, animal in self._seated.items() if other != name and name in self._seated]
        self.ui.overlays.close()
        ask_animal(self.ui, name, others, lambda animal: self.ui.match.send(EditPlayer(name, animal=animal)))

    def _forget(self, name: str) -> None:
        def forget() -> None:
            if self.ui.match.send(Forget(name)):
                self.ui.feedback.tell(_("That name is forgotten."))

        lines = (_("The name and its records are erased."), _("This cannot be undone."))
        question = Question(_("Forget {name}?").format(name=name), lines)
        self.ui.overlays.close()
        # Yes is on Next, so that no amount of pressing Hold through the menus can erase anyone.
        self.ui.overlays.open(
            Prompt(self.ui, question, Binding(_("No, keep it")), Binding(_("Yes, forget"), forget))
        )
