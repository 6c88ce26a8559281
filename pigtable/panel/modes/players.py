"""Choosing who plays, and changing them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pigtable.coach import STRATEGIES
from pigtable.match.commands import Admit, ChangeClass, EditPlayer, Forget, Merge, Play, Request, TakeOver
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import ANIMALS, Entrant, Seating, avatar, robot_face, taken_animals
from pigtable.match.snapshot import Snapshot
from pigtable.messages import players
from pigtable.messages.language import _
from pigtable.panel.mode import Binding, Ui, nothing
from pigtable.panel.modes.correction import last_shared_throw, open_seat_fixer
from pigtable.panel.modes.helps import HelpsMenu, ask_head_start
from pigtable.panel.modes.menus import Choice, Chooser, choice, closing, open_menu, warn
from pigtable.panel.modes.spelling import ask_text
from pigtable.panel.view import Item, Menu, Question
from pigtable.rules import Leave, Rules
from pigtable.rules.names import name_key
from pigtable.store.records import SavedPlayer, SavedSeat

_RECENT_NAMES = 6


def known_seats(now: Snapshot) -> list[SavedSeat]:
    return [_seat_of(person) for person in now.offered]


def _seat_of(person: SavedPlayer) -> SavedSeat:
    return SavedSeat(person.label, person.id, person.animal)


def newcomers(
    ui: Ui,
    known: Sequence[SavedSeat],
    seated: Sequence[SavedSeat],
    take: Callable[[Entrant], object],
    put_back: Callable[[str], object] | None = None,
    latecomers: Sequence[SavedSeat] = (),
    rules: Rules | None = None,
) -> list[Choice]:
    """A tile for everyone who could sit down. Those who have are ticked, if they can be `put_back`.

    `rules` are those of the game that they would sit in: by default, the next one's.
    """
    rules = rules or ui.match.now.next_game.rules
    store, seats, taken = ui.match.store, {seat.key: seat for seat in seated}, taken_animals(seated)

    def tile(seat: SavedSeat, entrant: Entrant, detail: str = "") -> Choice:
        if (sitting := seats.get(seat.key)) is None:
            free = Choice(Item(seat.name, detail, animal=avatar(seat)), partial(take, entrant))
            return free.unless(entrant.animal in taken, _("That animal is taken."))
        item = Item(sitting.name, detail, animal=avatar(sitting), checked=put_back and True)
        playing = _("{name} is already playing.").format(name=sitting.name)
        return Choice(item, partial(put_back or nothing, seat.key)).unless(not put_back, playing)

    def spelled(name: str) -> None:
        if name_key(name) in {name_key(seat.name) for seat in seated}:
            raise RefusedError(Objection.NAME_TAKEN, name)
        if store.player_named(name):
            take(Entrant(name))
        else:
            ask_animal(ui, SavedSeat(name), taken, lambda animal: take(Entrant(name, animal)))

    animals = {_seat_of(store.player_for(None, kind)): Entrant(animal=kind) for kind in ANIMALS}
    robots = [SavedSeat(players.robot(each), strategy=each) for each in STRATEGIES]
    standard = {seat.key for seat in (*animals, *robots)}
    others, last = (
        [tile(s, Entrant.of(s)) for s in store.named(each) if not (s.forgotten or s.key in standard)]
        for each in (known, latecomers)
    )
    # Old names come last, so that the animals stay a few presses away.
    return [
        *others[:_RECENT_NAMES],
        *(tile(seat, entrant) for seat, entrant in animals.items()),
        choice(_("New name"), partial(ask_text, ui, _("Spell the name"), spelled), icon="pencil"),
        *(tile(seat, Entrant.of(seat), players.habit(seat.strategy or "", rules)) for seat in robots),
        *others[_RECENT_NAMES:],
        *last,
    ]


def ask_animal(ui: Ui, who: SavedSeat, taken: set[str], accept: Callable[[str], object]) -> None:
    """Other people's animals are spared too, while that leaves a choice."""
    owned = {person.animal for person in ui.match.now.offered if person.name and person.id != who.key}
    spared = taken | owned if len(set(ANIMALS) - taken - owned) > 1 else taken
    choices = [
        Choice(Item(players.animal(kind), animal=kind), closing(ui, accept, kind)).unless(
            kind in spared, _("That animal is taken.")
        )
        for kind in ANIMALS
    ]
    open_menu(ui, Menu(_("Which animal is {name}?").format(name=who.name), (), grid=True), choices)


class PlayersMenu(Chooser):
    def heading(self) -> Menu:
        return Menu(_("Players"), ())

    def offer(self) -> list[Choice]:
        ui, now = self.ui, self.now
        everyone = {seat.key: seat for seat in now.seats if not seat.forgotten}
        everyone |= {seat.key: seat for seat in known_seats(now) if seat.key not in everyone}
        people = [seat for seat in everyone.values() if seat.player]
        known = [_seat_of(person) for person in now.people.values() if not person.number]
        whom = partial(_whom, ui)
        join = choice(_("Someone joins"), self._join, icon="players")
        leave = whom(_("Someone leaves"), "cross", _("Who leaves?"), now.seats, self._leave)
        fix = choice(_("Correct a seat"), partial(open_seat_fixer, ui), icon="undo")
        in_use = now.classes[now.class_id].name if now.class_id else _("No class")
        change_class = choice(_("Change the class"), self._change_class, in_use, icon="book")
        return [
            *(each.unless(not now.in_play, _("No game is being played.")) for each in (join, leave)),
            whom(
                _("Head start"),
                "flag",
                _("Who gets a head start?"),
                everyone.values(),
                partial(ask_head_start, ui),
            ),
            whom(_("Help for a player"), "bulb", _("Who gets help?"), people, self._help),
            whom(_("Change a name"), "pencil", _("Whose name changes?"), everyone.values(), self._rename),
            whom(_("Change an animal"), "star", _("Whose animal changes?"), people, self._change_animal),
            whom(_("Forget a name"), "warning", _("Forget which name?"), known, self._forget),
            fix.unless(
                not (now.saved and now.state.rules.round_names and last_shared_throw(now)),
                _("Nobody could have sat for the last throw."),
            ),
            whom(
                _("Merge two players"),
                "players",
                _("Which record is merged?"),
                known,
                partial(self._merge, known),
            ),
            *([change_class] if now.classes else []),
        ]

    def _join(self) -> None:
        # Someone whose seat a robot has taken may come back to it.
        ui, now = self.ui, self.now
        away = {seat.key for seat in now.seats if seat.strategy and seat.player}

        def take(entrant: Entrant) -> None:
            if (player := Seating(ui.match.store).seat(entrant).key) not in away:
                ui.match.send(Admit(entrant))
            elif ui.match.send(TakeOver(player, None)):
                ui.overlays.close_all()

        seated = [seat for seat in now.seats if seat.key not in away]
        tiles = newcomers(ui, known_seats(now), seated, take, rules=now.state.rules)
        open_menu(ui, Menu(_("Who joins?"), (), grid=True), tiles)

    def _leave(self, who: SavedSeat) -> None:
        def hand_to(strategy: str) -> None:
            if self.ui.match.send(TakeOver(who.key, strategy)):
                self.ui.overlays.close_all()
                self.ui.feedback.tell(_("A robot plays for {name}.").format(name=who.name))

        robots = (
            Choice(
                Item(players.robot(s), players.habit(s, self.now.state.rules), animal=robot_face(s)),
                partial(hand_to, s),
            )
            for s in (STRATEGIES if who.player else ())
        )
        choices = [
            choice(_("Nobody"), partial(self.ui.match.send, Play(Leave(who.name))), icon="cross"),
            *robots,
        ]
        open_menu(self.ui, Menu(_("Who takes {name}'s seat?").format(name=who.name), ()), choices)

    def _help(self, who: SavedSeat) -> None:
        self.ui.overlays.close()
        self.ui.overlays.open(HelpsMenu(self.ui, who))

    def _rename(self, who: SavedSeat) -> None:
        def rename(new: str) -> None:
            self.ui.match.demand(EditPlayer(who.key, new_name=new))
            self.ui.feedback.tell(_("{old} is now {new}.").format(old=who.name, new=new))

        self.ui.overlays.close()
        ask_text(self.ui, _("Spell the name"), rename)

    def _change_animal(self, who: SavedSeat) -> None:
        ui, taken = self.ui, self.now.animals_taken_beside(who.key)
        ui.overlays.close()
        ask_animal(ui, who, taken, lambda animal: ui.match.send(EditPlayer(who.key, animal=animal)))

    def _forget(self, who: SavedSeat) -> None:
        title, what = _("Forget {name}?").format(name=who.name), _("The name and its records are erased.")
        self._confirm(title, what, _("Yes, forget"), Forget(who.key), _("That name is forgotten."))

    def _merge(self, known: Sequence[SavedSeat], who: SavedSeat) -> None:
        def confirm(into: SavedSeat) -> None:
            title = _("Is {old} really {new}?").format(old=who.name, new=into.name)
            done = _("{old} is now {new}.").format(old=who.name, new=into.name)
            self._confirm(
                title,
                _("Their games and badges are put together."),
                _("Yes, merge"),
                Merge(who.key, into.key),
                done,
            )

        self.ui.overlays.close()
        title = _("Who is {name} really?").format(name=who.name)
        others = _whom(self.ui, "", "", title, [seat for seat in known if seat != who], confirm)
        self.ui.feedback.refuse(others.why_not) if others.why_not else others.choose()

    def _confirm(self, title: str, what: str, yes: str, request: Request, done: str) -> None:
        def act() -> None:
            if self.ui.match.send(request):
                self.ui.feedback.tell(done)

        question, keep = (
            Question(title, (what, _("This cannot be undone."))),
            Binding(_("No, keep it"), icon="undo"),
        )
        self.ui.overlays.close()
        warn(self.ui, question, keep, Binding(yes, act, icon="warning"))

    def _change_class(self) -> None:
        ui, now = self.ui, self.now
        names = {"": _("No class"), **{key: each.name for key, each in now.classes.items()}}
        choices = [
            Choice(Item(name, checked=key == now.class_id), closing(ui, ui.match.send, ChangeClass(key)))
            for key, name in names.items()
        ]
        open_menu(ui, Menu(_("Change the class"), (), list(names).index(now.class_id)), choices)


def _whom(
    ui: Ui, label: str, icon: str, title: str, among: Iterable[SavedSeat], take: Callable[[SavedSeat], object]
) -> Choice:
    """An item that opens a grid of players."""
    tiles = [Choice(Item(seat.name, animal=avatar(seat)), partial(take, seat)) for seat in among]
    opener = choice(label, partial(open_menu, ui, Menu(title, (), grid=True), tiles), icon=icon)
    return opener.unless(not tiles, _("There is nobody to choose."))
