"""Choosing who plays, and changing them."""

from collections.abc import Callable, Sequence
from functools import partial

from pigtable.coach import STRATEGIES
from pigtable.match.commands import Admit, EditPlayer, Enrol, Forget, Play, TakeOver
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import ANIMALS, Entrant, avatar, least_used_animal, robot_face
from pigtable.messages import players
from pigtable.messages.language import _
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.correction import last_ridden_throw, open_seat_fixer
from pigtable.panel.modes.helps import HelpsMenu, ask_head_start
from pigtable.panel.modes.menus import Choice, Chooser, Prompt, choice, closing, open_menu
from pigtable.panel.modes.spelling import ask_text
from pigtable.panel.view import Item, Menu, Question
from pigtable.rules import Leave
from pigtable.rules.names import name_key
from pigtable.store.records import SavedPlayer

_RECENT_NAMES = 6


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
    robots = [
        offer(Entrant(players.robot(s), strategy=s), robot_face(s), players.habit(s)) for s in STRATEGIES
    ]
    spell = choice(_("New name"), partial(ask_text, ui, _("Spell the name"), spelled), icon="pencil")
    # Old names come last, so that the animals stay a few presses away.
    return [*people[:_RECENT_NAMES], *animals, spell, *robots, *people[_RECENT_NAMES:]]


def ask_animal(ui: Ui, name: str, in_use: Sequence[str], accept: Callable[[str], object]) -> None:
    """Other people's animals are spared too, while that leaves a choice."""
    owned = [person.animal or "" for person in ui.match.store.players() if person.name != name]
    if len(set(ANIMALS) - {*in_use, *owned}) > 1:
        in_use = [*in_use, *owned]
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
        people = {name: animal for name, animal in everyone.items() if animal in ANIMALS}
        known = {person.name: everyone[person.name] for person in self.ui.match.store.players()}

        def whom(
            label: str, icon: str, title: str, among: dict[str, str], take: Callable[[str], object]
        ) -> Choice:
            tiles = [Choice(Item(name, animal=animal), partial(take, name)) for name, animal in among.items()]
            opener = choice(label, partial(open_menu, self.ui, Menu(title, (), grid=True), tiles), icon=icon)
            return opener.unless(not among, _("There is nobody to choose."))

        join = choice(_("Someone joins"), self._join, icon="players")
        leave = whom(_("Someone leaves"), "cross", _("Who leaves?"), seated, self._leave)
        fix = choice(_("Correct a seat"), partial(open_seat_fixer, self.ui), icon="undo")
        ridden = now.saved and now.state.rules.round_names and last_ridden_throw(now)
        return [
            *(each.unless(not now.in_play, _("No game is being played.")) for each in (join, leave)),
            whom(
                _("Head start"),
                "flag",
                _("Who gets a head start?"),
                everyone,
                partial(ask_head_start, self.ui),
            ),
            whom(_("Help for a player"), "bulb", _("Who gets help?"), people, self._help),
            whom(_("Change a name"), "pencil", _("Whose name changes?"), everyone, self._rename),
            whom(_("Change an animal"), "star", _("Whose animal changes?"), people, self._change_animal),
            whom(_("Forget a name"), "warning", _("Forget which name?"), known, self._forget),
            fix.unless(not ridden, _("Nobody could have sat for the last throw.")),
        ]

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
                Choice(Item(players.robot(s), players.habit(s), animal=robot_face(s)), partial(hand_to, s))
                for s in STRATEGIES
            ),
        ]
        open_menu(self.ui, Menu(_("Who takes {name}'s seat?").format(name=name), ()), choices)

    def _help(self, name: str) -> None:
        self.ui.overlays.close()
        self.ui.overlays.open(HelpsMenu(self.ui, name))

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
            Prompt(
                self.ui,
                question,
                Binding(_("No, keep it"), icon="undo"),
                Binding(_("Yes, forget"), forget, icon="warning"),
            )
        )
