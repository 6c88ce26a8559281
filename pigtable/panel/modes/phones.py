"""The Phones menu, and the page with the code to scan."""

from functools import partial

from pigtable.messages import phones, play
from pigtable.messages.language import _
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.menus import Choice, choice, closing, open_menu, warn
from pigtable.panel.view import Invite, Menu, Message, Page, Question


class InvitePage(Mode):
    """The code for phones to scan.

    Hold does nothing here but let a phone in, so that no other press can do so by accident.
    """

    pauses = False

    def page(self) -> Page:
        door = self.ui.appliance.phones.invitation()
        if door is None:
            return Message(_("Phones"), (_("Phones cannot join just now."),))
        if door.asker:
            return Question(phones.asking(*door.asker), (_("Check that number on the phone."),))
        here = _("Here: {names}").format(names=play.some_names(door.names)) if door.names else ""
        if door.other_address and not door.names:
            here = _("On the other network: {address}").format(address=door.other_address)
        note = _("Joining is locked.") if door.locked else here
        return Invite(_("Scan to join"), door.qr, _("Or open"), door.address, _("and type"), door.code, note)

    def bindings(self) -> Bindings:
        machine = self.ui.appliance.phones
        door = machine.invitation()
        if not (door and door.asker):
            return Bindings(Binding(), Binding(_("OK"), self.ui.overlays.close, icon="tick"), self.back)
        yes, no = (partial(machine.answer, door.asker.number, allow) for allow in (True, False))
        return Bindings(Binding(_("Allow"), yes), Binding(_("No"), no, icon="cross"), self.back)


class _ChosenInvitePage(InvitePage):
    """It stays up while late arrivals join the game."""

    pauses = True


def phones_choice(ui: Ui) -> Choice:
    on = ui.appliance.phones.on
    return choice(
        _("Phones"), partial(_open if on else _offer, ui), _("On") if on else _("Off"), icon="phone"
    )


def _offer(ui: Ui) -> None:
    def turn_on() -> None:
        ui.appliance.phones.switch(True)
        ui.overlays.open(_ChosenInvitePage(ui))

    question = Question(_("Turn phones on?"), (_("Anyone on this network who has the code can join."),))
    yes = Binding(_("Yes, turn on"), turn_on, icon="phone")
    warn(ui, question, Binding(_("No"), icon="cross"), yes)


def _open(ui: Ui) -> None:
    machine, show = ui.appliance.phones, partial(ui.overlays.open, _ChosenInvitePage(ui))

    def renew() -> None:
        machine.change_secret()
        show()

    question = Question(_("Change the code?"), (_("Every phone will have to scan it again."),))
    no, yes = Binding(_("No"), icon="cross"), Binding(_("Yes, change it"), renew, icon="warning")
    choices = [
        choice(_("Show the code"), closing(ui, show), icon="phone"),
        choice(_("Change the code"), closing(ui, warn, ui, question, no, yes), icon="pencil"),
        choice(_("Turn phones off"), closing(ui, machine.switch, False), icon="cross"),
    ]
    open_menu(ui, Menu(_("Phones"), ()), choices)
