"""Named classes, which the host keeps and lines up."""

from dataclasses import replace

from pigtable.class_lists import MOST_PUPILS
from pigtable.rules.names import clean_name, name_key
from pigtable.web.actions.caller import Caller
from pigtable.web.actions.seating import line_up_person
from pigtable.web.message import PageMessage
from pigtable.web.refusals import No, WebError


def save_class(caller: Caller, message: PageMessage) -> None:
    pupils = [clean_name(pupil) for pupil in message.each("pupils", str)]
    if not 0 < len(set(map(name_key, pupils))) == len(pupils) <= MOST_PUPILS:
        raise WebError(No.BAD_MESSAGE)
    caller.desk.match.store.save_class(message.need("name", str), pupils)
    caller.desk.restock()


def delete_class(caller: Caller, message: PageMessage) -> None:
    caller.desk.match.store.delete_class(message.need("name", str))
    caller.desk.restock()


def seat_class(caller: Caller, message: PageMessage) -> None:
    """Its pupils become the line-up, and so the names that tablets offer."""
    desk = caller.desk
    if (pupils := desk.scene.stock.classes.get(message.need("name", str))) is None:
        raise WebError(No.GONE)
    desk.change(replace(desk.room, line_up=()))
    for pupil in pupils:
        line_up_person(caller, pupil)


ACTIONS = (save_class, delete_class, seat_class)
