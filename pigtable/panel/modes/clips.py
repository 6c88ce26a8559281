"""Keeping a clip of a throw, for a bug report: choosing which, and watching it first."""

from functools import partial

from pigtable.messages import clips as words
from pigtable.messages.language import _
from pigtable.panel.clips import ClipOffer
from pigtable.panel.mode import Binding, Ui
from pigtable.panel.modes.menus import Choice, ListMenu, choice, warn
from pigtable.panel.view import Item, Menu, Question


def clip_choices(ui: Ui, picture: str | None = None) -> list[Choice]:
    """A menu's item for the throw with that `picture`, or for any recent one. None if no clip can be kept."""
    if ui.appliance.clips() is None:
        return []
    label = _("Keep a clip") if picture else _("Keep a clip of that")
    return [choice(label, partial(_open, ui, picture), icon="camera")]


def clip_binding(ui: Ui, picture: str | None) -> Binding:
    """For both buttons at once, on a question about the throw with that `picture`."""
    if ui.appliance.clips() is None or picture is None:
        return Binding()
    return Binding(_("Keep a clip"), partial(_open, ui, picture), icon="camera")


class ClipChooser(ListMenu):
    """Plays whichever clip the cursor is on. It starts on a roll that has been put right, if any."""

    def __init__(self, ui: Ui, offers: list[ClipOffer]) -> None:
        self._offers = offers
        choices = [
            Choice(
                Item(words.what_happened(each.read, each.right, each.scored), faces=each.read or ()),
                partial(_confirm, ui, each),
            )
            for each in offers
        ]
        wrong = next((index for index, each in enumerate(offers) if each.right), 0)
        super().__init__(ui, Menu(_("Which throw?"), (), wrong), choices)

    def heading(self) -> Menu:
        return Menu(super().heading().title, (), picture=self._offers[self.selected].moving)


def _open(ui: Ui, picture: str | None) -> None:
    clips = ui.appliance.clips()
    offers = [each for each in (clips.offers() if clips else ()) if picture in (None, each.key)]
    if not offers:
        ui.feedback.refuse(words.nothing_to_keep())
    elif len(offers) == 1:
        _confirm(ui, offers[0])
    else:
        ui.overlays.open(ClipChooser(ui, offers))


def _confirm(ui: Ui, offer: ClipOffer) -> None:
    def keep() -> None:
        clips = ui.appliance.clips()
        ui.overlays.close_all()
        if clips and clips.keep_offered(offer.key):
            ui.feedback.tell(_("The clip is kept."))
        else:
            ui.feedback.refuse(words.nothing_to_keep())

    page = Question(
        _("Keep this clip?"), (_("It stays on this table until someone sends it."),), (), offer.moving
    )
    warn(ui, page, Binding(_("No"), icon="cross"), Binding(_("Yes, keep it"), keep, icon="camera"))
