"""Who is here, and what one device may do."""

from collections.abc import Callable

from pigtable.match.referee import may_stand
from pigtable.match.roster import ANIMALS, avatar, taken_animals
from pigtable.match.snapshot import Snapshot
from pigtable.messages.language import _, ngettext
from pigtable.rules import Hold, Join, Move, Next, Sit, Stand
from pigtable.store.records import SavedPlayer, SavedSeat
from pigtable.web.room import TrustLevel
from pigtable.web.scene import WebScene
from pigtable.web.views import Json

_MOST_NAMES_OFFERED = 16


def lobby(now: Snapshot) -> list[Json]:
    """The players of the next game."""
    return [{"player": seat.key, "name": seat.name, "animal": avatar(seat)} for seat in now.next_game.line_up]


def names(scene: WebScene, time: float) -> list[Json]:
    """Those that a newcomer can pick: all who are expected and, if those are few, who has played lately."""
    now = scene.now
    expected = {seat.key: seat for seat in now.next_game.line_up if seat.player}
    others = [SavedSeat(p.label, p.id, p.animal) for p in now.offered if p.id not in expected]
    room = len(others) if now.class_id else max(0, _MOST_NAMES_OFFERED - len(expected))
    return [
        {"player": seat.key, "name": seat.name, "animal": avatar(seat)}
        for seat in (*expected.values(), *others[:room])
        if not (_is_online(scene, seat.key) or scene.is_removed(seat.key, time))
    ]


def is_on_register(now: Snapshot, person: SavedPlayer) -> bool:
    return bool(now.class_id) and person.id in now.classes[now.class_id].pupils


def you(scene: WebScene, device: str, moves_of: Callable[[str], list[Json]]) -> Json:
    now, person = scene.now, scene.person_of(device)
    seat = now.seat_of_player(person.id) if person and now.in_play else None
    shown = seat or now.next_game.seat(person.id if person else None)
    ask = next((ask for ask in scene.room.asks if ask.device == device), None)
    offered = moves_of(seat.name) if seat else []
    return {
        "player": person and person.id,
        "name": person and (shown.name if shown else person.label),
        "animal": person and ((shown or person).animal or ANIMALS[0]),
        "taken": sorted(
            now.animals_taken_beside(person.id) if person else taken_animals(now.next_game.line_up)
        ),
        "host": scene.room.level_of(device) == TrustLevel.HOST,
        "may_rename": bool(person and not is_on_register(now, person)),
        "seated": seat is not None,
        "may_sit_in": bool(
            person
            and now.in_play
            and now.seats
            and not (seat or scene.room.locked)
            and now.game.allows(Join(person.label))
        ),
        "moves": [m for m in offered if m["do"] != "stand" or (seat and may_stand(now.game, seat.name))],
        "waiting": seat is not None and _is_waiting(now, seat.name),
        "asked": ask
        and {"number": ask.number, "to_host": ask.player is None, "held": ask.player in scene.room.holders},
    }


def moves(now: Snapshot, name: str | None) -> list[Json]:
    """The buttons for one seat, the likeliest first. With no `name`, those for the table as a whole."""
    if now.question and now.question.yes_or_no:
        return []
    state = now.state
    if now.after_bust:
        return [{"do": "carry_on", "label": _("Carry on")}] if name in (None, state.current) else []
    if now.robots_turn:
        return []
    for_all: tuple[Move, ...] = (Hold(), Next())
    offered: list[Json] = []
    for move in now.game.legal_moves(name) if name else tuple(filter(now.game.allows, for_all)):
        match move:
            case Hold() if state.current is None:
                offered.append({"do": "hold", "label": _("Everyone sits")})
            case Hold():
                offered.append(
                    {
                        "do": "hold",
                        "label": _("Hold and win!") if now.game.hold_wins else _("Hold"),
                    }
                )
            case Next():
                offered.append({"do": "pass_on", "label": _("Pass"), "ask": _before_passing(now)})
            case Sit():
                offered.append({"do": "sit", "label": _("Sit")})
            case Stand():
                offered.append({"do": "stand", "label": _("Stand up again")})
    return offered


def _before_passing(now: Snapshot) -> Json:
    """A pass always costs something: the turn's points, or the turn."""
    name, points = now.state.current, now.state.turn_total
    title, reason = _("Skip {name}?"), _("{name} has not thrown yet.")
    if now.state.turn:
        reason = _("If {name} passes, they are lost.")
        title = ngettext("Give up {points} point?", "Give up {points} points?", points)
    if now.sum_asked:
        title = _("Give up these points?")
    return {
        "title": title.format(name=name, points=points),
        "text": reason.format(name=name),
        "yes": _("Yes, pass"),
    }


def _is_online(scene: WebScene, player: str) -> bool:
    holder = scene.room.holder_of(player)
    return bool(holder and holder.pages)


def _is_waiting(now: Snapshot, name: str) -> bool:
    return any(getattr(move, "name", now.state.current) == name for move in now.waiting)
