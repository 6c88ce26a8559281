"""What the host can do to the players: those of the next game, and those of the one being played."""

from dataclasses import replace

from pigtable.coach import STRATEGIES
from pigtable.match.commands import Admit, EditPlayer, Enrol, Forget, Play, TakeOver
from pigtable.match.refusals import Objection, RefusedError
from pigtable.match.roster import Entrant, check_animal, least_used_animal
from pigtable.messages import players
from pigtable.rules import Leave, Reseat
from pigtable.rules.names import clean_name, name_key
from pigtable.web import limits
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import No, WebError
from pigtable.web.room import Place, TrustLevel
from pigtable.web.scene import WebScene


def add_player(caller: Caller, message: PageMessage) -> None:
    """Line up a person by `name`, or one of the table's robots by `strategy`."""
    if (strategy := message.maybe("strategy", str)) is None:
        line_up_person(caller, message.need("name", str))
    elif strategy in STRATEGIES:
        line_up(caller, Entrant(players.robot(strategy), strategy=strategy))
    else:
        raise WebError(No.BAD_MESSAGE)


def line_up_person(caller: Caller, name: str) -> None:
    desk, name = caller.desk, clean_name(name)
    if desk.match.store.player_named(name) is None:
        _require_free(desk.scene, name)
        taken = [desk.scene.entrant(place).animal for place in desk.room.line_up]
        caller.send_now(Enrol(name, least_used_animal(taken)))
    person = desk.match.store.player_named(name)
    assert person is not None
    line_up(caller, person.id)


def line_up(caller: Caller, place: Place) -> None:
    desk = caller.desk
    if place not in desk.room.line_up:
        _require_free(desk.scene, desk.scene.entrant(place).name)
        desk.change(desk.room.with_place(place))


def clear_line_up(caller: Caller, message: PageMessage) -> None:
    caller.desk.change(replace(caller.desk.room, line_up=()))


def admit(caller: Caller, message: PageMessage) -> None:
    """Seat someone from the line-up in the game that is being played."""
    scene = caller.desk.scene
    caller.send_now(Admit(scene.entrant(_place(scene, message.need("name", str)))))


def move_player(caller: Caller, message: PageMessage) -> None:
    """To a `place` in the line-up, from 1. A game in play follows the new order."""
    desk = caller.desk
    place, number = _place(desk.scene, message.need("name", str)), message.need("place", int)
    if not 1 <= number <= len(desk.room.line_up):
        raise WebError(No.BAD_MESSAGE)
    order = [other for other in desk.room.line_up if other != place]
    order.insert(number - 1, place)
    name, playing = desk.scene.entrant(place).name, _playing(desk.scene)
    seated = [each.name for each in map(desk.scene.entrant, order) if each.name in playing]
    if name in seated and seated.index(name) != playing.index(name):
        caller.send_now(Play(Reseat(name, seated.index(name) + 1)))
    desk.change(replace(desk.room, line_up=tuple(order)))


def edit_player(caller: Caller, message: PageMessage) -> None:
    desk = caller.desk
    place = _place(desk.scene, message.need("name", str))
    was, animal = desk.scene.entrant(place), message.maybe("animal", str)
    name = clean_name(message.need("new_name", str))
    check_animal(animal)
    if name_key(name) != name_key(was.name) and _find(desk.scene, name):
        raise RefusedError(Objection.NAME_TAKEN, name)
    if isinstance(place, str) or was.name in _playing(desk.scene):
        caller.send_now(EditPlayer(was.name, name, animal))
    if isinstance(place, Entrant):
        edited = replace(place, name=name, animal=animal or place.animal)
        order = (edited if other == place else other for other in desk.room.line_up)
        desk.change(replace(desk.room, line_up=tuple(order)))


def take_over(caller: Caller, message: PageMessage) -> None:
    """A robot plays the seat from now on or, with no `strategy`, hands it back."""
    strategy = message.maybe("strategy", str)
    if strategy is not None and strategy not in STRATEGIES:
        raise WebError(No.BAD_MESSAGE)
    caller.send_now(TakeOver(message.need("name", str), strategy))


def remove_player(caller: Caller, message: PageMessage) -> None:
    """Their phone is shut out. They keep their seat only in a game that cannot go on without it."""
    desk = caller.desk
    place = _place(desk.scene, message.need("name", str))
    name, now = desk.scene.entrant(place).name, desk.scene.now
    device = desk.room.holders.get(place, "") if isinstance(place, str) else ""
    room = desk.room.without_places([place])
    desk.change(room if room.level_of(device) == TrustLevel.HOST else room.without_devices([device]))
    if name in _playing(desk.scene) and now.game.allows(Leave(name)):
        caller.send_now(Play(Leave(name)))


def forget(caller: Caller, message: PageMessage) -> None:
    caller.send_now(Forget(message.need("name", str)))


def _playing(scene: WebScene) -> tuple[str, ...]:
    return scene.now.state.names if scene.now.in_play else ()


def _find(scene: WebScene, name: str) -> Place | None:
    return next((p for p in scene.room.line_up if name_key(scene.entrant(p).name) == name_key(name)), None)


def _place(scene: WebScene, name: str) -> Place:
    if place := _find(scene, name):
        return place
    raise RefusedError(Objection.NO_SUCH_PLAYER, name)


def _require_free(scene: WebScene, name: str) -> None:
    if len(scene.room.line_up) >= limits.MOST_IN_LINE_UP:
        raise WebError(No.FULL)
    if _find(scene, name):
        raise RefusedError(Objection.NAME_TAKEN, name)


ACTIONS = (add_player, clear_line_up, admit, move_player, edit_player, take_over, remove_player, forget)
