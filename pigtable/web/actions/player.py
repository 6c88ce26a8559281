"""What a player can do. The match refuses a move for anyone else's seat, unless a host sends it."""

from dataclasses import replace

from pigtable.match.commands import Admit, AnswerSum, CarryOn, EditPlayer, Enrol, Play
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import Entrant, check_animal
from pigtable.rules import Hold, Next, Sit, Stand
from pigtable.rules.names import clean_name, name_key
from pigtable.web import limits
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import No, WebError
from pigtable.web.room import TrustLevel


def join(caller: Caller, message: PageMessage) -> None:
    """Go by a name, new or known. One that is on another phone needs leave from the table or the host."""
    desk, store = caller.desk, caller.desk.match.store
    name, animal = clean_name(message.need("name", str)), message.maybe("animal", str)
    check_animal(animal)
    person, scene = store.player_named(name), desk.scene
    if person is None or scene.room.holders.get(person.id) != caller.device:
        if scene.room.locked and scene.room.level_of(caller.device) < TrustLevel.HOST:
            raise WebError(No.LOCKED)
        if person and scene.is_held(person.id, desk.clock()):
            desk.ask(caller.device, person.id)
            return
        if len(scene.room.line_up) >= limits.MOST_IN_LINE_UP:
            raise WebError(No.FULL)
    if person is None:
        others = [seat.name for seat in scene.now.seats] + [scene.entrant(p).name for p in scene.room.line_up]
        if name_key(name) in map(name_key, others):
            raise RefusedError(Objection.NAME_TAKEN, name)
        caller.send_now(Enrol(name, animal))
        person = store.player_named(name)
        assert person is not None
    desk.change(desk.room.with_holder(person.id, caller.device))
    if animal and animal != person.animal:
        caller.send_now(EditPlayer(person.name, animal=animal))


def step_down(caller: Caller, message: PageMessage) -> None:
    """Give up the name, as when a tablet is passed on."""
    person, desk = caller.person, caller.desk
    room = desk.room.without_places([person.id])
    desk.change(
        replace(room, line_up=desk.room.line_up) if desk.scene.now.seat_of_player(person.id) else room
    )


def sit_in(caller: Caller, message: PageMessage) -> None:
    """Take a seat in the game that is being played."""
    person = caller.person
    if caller.desk.room.locked and caller.level < TrustLevel.HOST:
        raise WebError(No.LOCKED)
    caller.send_now(Admit(Entrant(person.name, person.animal)))


def ask_to_host(caller: Caller, message: PageMessage) -> None:
    caller.desk.ask(caller.device, None)


def stop_asking(caller: Caller, message: PageMessage) -> None:
    for ask in caller.desk.room.asks:
        if ask.device == caller.device:
            caller.desk.answer(ask.number, allow=False)


def hold(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Hold()))


def pass_on(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Next()))


def carry_on(caller: Caller, message: PageMessage) -> None:
    caller.send(CarryOn())


def answer_sum(caller: Caller, message: PageMessage) -> None:
    caller.send(AnswerSum(message.maybe("value", int)))


def sit(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Sit(message.maybe("name", str) or caller.person.name)))


def stand(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Stand(message.maybe("name", str) or caller.person.name)))


ACTIONS = (join, step_down, sit_in, ask_to_host, stop_asking, hold, pass_on, carry_on, answer_sum, sit, stand)
