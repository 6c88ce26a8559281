"""The Phones menu, and the pages with the codes to scan."""

from collections.abc import Callable
from functools import partial

from pigtable.messages import phones, play
from pigtable.messages.camera_setup import advice
from pigtable.messages.faults import warning
from pigtable.messages.language import _
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.menus import Choice, choice, closing, open_menu, warn
from pigtable.panel.phones import CameraInvite, CameraStep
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


class CameraCodePage(Mode):
    """The code that makes a phone the camera, and what to do at the browser's warning."""

    pauses = False
    _network = 0

    def page(self) -> Page:
        title, link = _("A phone as the camera"), self.ui.appliance.phones.camera_link()
        if link is None or link.fault or not link.codes:
            return Message(title, (warning(link.fault),) if link and link.fault else ())
        address = list(link.codes)[self._network % len(link.codes)]
        steps = (
            _("Scan this with a phone on the same Wi-Fi."),
            _("It warns that it does not know this table. Tap Advanced or Show Details, and go on."),
            _("Allow the camera."),
        )
        # Typing it would lead nowhere, so it is shown only to tell networks apart.
        shown = address if len(link.codes) > 1 else ""
        return CameraInvite(title, link.codes[address], "", shown, "", "", lines=steps)

    def bindings(self) -> Bindings:
        link = self.ui.appliance.phones.camera_link()
        other = Binding(_("Other network"), self._next_network, harmless=True, icon="phone")
        close = Binding(_("Close"), self.ui.overlays.close, icon="cross")
        return Bindings(other if link and len(link.codes) > 1 else Binding(), close, self.back)

    def _next_network(self) -> None:
        self._network += 1


class PlacingPage(Mode):
    """The game waits while the phone is in somebody's hand: a die that its view sweeps over is no throw."""

    def page(self) -> Page:
        link = self.ui.appliance.phones.camera_link()
        how = _("Lay the phone on a stack of books, looking straight down at a die in the tray.")
        return Message(_("Put the phone in place"), (how, *(advice(link.view)[:1] if link else ())))

    def bindings(self) -> Bindings:
        return Bindings(Binding(_("It is in place"), self.ui.overlays.close), Binding(), self.back)


def show_camera_step(ui: Ui, step: CameraStep | None) -> None:
    """Put that step's page on top, in place of the other's. None only takes them down."""
    modes = ui.overlays.modes
    modes[:] = [mode for mode in modes if not isinstance(mode, CameraCodePage | PlacingPage)]
    if step:
        ui.overlays.open(CameraCodePage(ui) if step is CameraStep.SCAN else PlacingPage(ui))


def phones_choice(ui: Ui) -> Choice:
    machine = ui.appliance.phones
    act = _open if machine.on or machine.camera_link() else _offer
    return choice(_("Phones"), partial(act, ui), _("On") if machine.on else _("Off"), icon="phone")


def _offer(ui: Ui) -> None:
    def turn_on() -> None:
        ui.appliance.phones.switch(True)
        ui.overlays.open(_ChosenInvitePage(ui))

    question = Question(_("Turn phones on?"), (_("Anyone on this network who has the code can join."),))
    yes = Binding(_("Yes, turn on"), turn_on, icon="phone")
    warn(ui, question, Binding(_("No"), icon="cross"), yes)


def _open(ui: Ui) -> None:
    machine, choices = ui.appliance.phones, []
    if machine.camera_link():
        page, renew = CameraCodePage(ui), machine.change_camera_secret
        choices += _code_choices(ui, page, renew, _("The camera's code"), _("Change the camera's code"))
    if machine.on:
        joining, renew = _ChosenInvitePage(ui), machine.change_secret
        choices += _code_choices(ui, joining, renew, _("Show the code"), _("Change the code"))
        choices.append(choice(_("Turn phones off"), closing(ui, machine.switch, False), icon="cross"))
    else:
        choices.append(choice(_("Let players join"), closing(ui, _offer, ui), icon="players"))
    open_menu(ui, Menu(_("Phones"), ()), choices)


def _code_choices(ui: Ui, page: Mode, renew: Callable[[], None], show: str, change: str) -> list[Choice]:
    """To `show` a code, and to `change` it."""

    def renew_and_show() -> None:
        renew()
        ui.overlays.open(page)

    question = Question(_("Change the code?"), (_("Every phone will have to scan it again."),))
    no, yes = Binding(_("No"), icon="cross"), Binding(_("Yes, change it"), renew_and_show, icon="warning")
    return [
        choice(show, closing(ui, ui.overlays.open, page), icon="phone"),
        choice(change, closing(ui, warn, ui, question, no, yes), icon="pencil"),
    ]
