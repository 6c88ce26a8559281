"""What a player can do. The match refuses a move for anyone else's seat, unless a host sends it."""

from pigtable.match.commands import Admit, AnswerSum, CarryOn, EditPlayer, LineUp, Play, StepOut
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import Entrant, Seating, taken_animals
from pigtable.rules import Hold, Next, Sit, Stand
from pigtable.rules.names import name_key
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.room import TrustLevel
from pigtable.web.views.player import is_on_register


def join(caller: Caller, message: PageMessage) -> None:
    """Be a known `player`; or go by a `name`, new or known; or just be an `animal`.

    Someone who is on another phone, or was removed, needs leave from the table or the host.
    """
    session, room = caller.session, caller.session.room
    name, animal, player = (message.maybe(field, str) for field in ("name", "animal", "player"))
    entrant, mine = Entrant(name, animal, None, player), session.scene.person_of(caller.device)
    renewing = mine and not player and name and name_key(name) == name_key(mine.label)
    key = mine.id if mine and renewing else Seating(session.match.store).seat(entrant).key
    if room.holders.get(key) != caller.device:
        if room.locked and room.level_of(caller.device) < TrustLevel.HOST:
            raise WebError(RefusalCode.LOCKED)
        if session.scene.needs_leave(key, caller.device, session.clock()):
            session.ask(caller.device, key)
            return
    known = key in caller.now.people
    if animal and known and animal in taken_animals(caller.now.next_game.line_up, key):
        raise RefusedError(Objection.ANIMAL_TAKEN, animal)
    caller.send_now(LineUp(Entrant(player=key) if known else entrant))
    key = key if known else caller.now.next_game.line_up[-1].key
    session.change(session.room.with_holder(key, caller.device))
    if animal and animal != caller.person.animal:
        caller.send_now(EditPlayer(key, animal=animal))


def rename(caller: Caller, message: PageMessage) -> None:
    """Mend one's own name. A register is the teacher's to change."""
    if is_on_register(caller.now, caller.person):
        raise WebError(RefusalCode.HOST_ONLY)
    caller.send_now(EditPlayer(caller.person.id, message.need("name", str)))


def step_down(caller: Caller, message: PageMessage) -> None:
    """Give up the name, as when a tablet is passed on. A pupil, or someone in the game, stays lined up."""
    now, person = caller.now, caller.person
    if not (now.seat_of_player(person.id) or is_on_register(now, person)):
        caller.send_now(StepOut(person.id))
    caller.session.change(caller.session.room.among(now.people.keys() - {person.id}))


def sit_in(caller: Caller, message: PageMessage) -> None:
    """Take a seat in the game that is being played."""
    person = caller.person
    if caller.session.room.locked and caller.level < TrustLevel.HOST:
        raise WebError(RefusalCode.LOCKED)
    caller.send_now(Admit(Entrant(player=person.id)))


def ask_to_host(caller: Caller, message: PageMessage) -> None:
    caller.session.ask(caller.device, None)


def stop_asking(caller: Caller, message: PageMessage) -> None:
    for ask in caller.session.room.asks:
        if ask.device == caller.device:
            caller.session.answer(ask.number, allow=False)


def hold(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Hold()))


def pass_on(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Next()))


def carry_on(caller: Caller, message: PageMessage) -> None:
    caller.send(CarryOn())


def answer_sum(caller: Caller, message: PageMessage) -> None:
    caller.send(AnswerSum(message.maybe("value", int)))


def sit(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Sit(_seat_name(caller, message))))


def stand(caller: Caller, message: PageMessage) -> None:
    caller.send(Play(Stand(_seat_name(caller, message))))


def _seat_name(caller: Caller, message: PageMessage) -> str:
    if name := message.maybe("name", str):
        return name
    seat = caller.now.seat_of_player(caller.person.id)
    return seat.name if seat else caller.person.label


ACTIONS = (
    *(join, rename, step_down, sit_in, ask_to_host, stop_asking),
    *(hold, pass_on, carry_on, answer_sum, sit, stand),
)
