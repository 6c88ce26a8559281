"""Who is here, and what one device may do."""

from collections.abc import Callable

from pigtable.match.roster import ANIMALS, robot_face
from pigtable.match.snapshot import Snapshot
from pigtable.messages.language import _
from pigtable.rules import Hold, Join, Move, Next, Sit, Stand
from pigtable.web.room import TrustLevel
from pigtable.web.scene import WebScene
from pigtable.web.views import Json

_MOST_NAMES_OFFERED = 16


def lobby(scene: WebScene) -> list[Json]:
    """The players of the next game."""
    return [
        {
            "name": each.name,
            "animal": robot_face(each.strategy) if each.strategy else each.animal or ANIMALS[0],
        }
        for each in map(scene.entrant, scene.room.line_up)
    ]


def names(scene: WebScene, time: float) -> list[Json]:
    """Those that a newcomer can pick: all who are expected and, if those are few, who has played lately."""
    people = scene.stock.people
    expected = [place for place in scene.room.line_up if isinstance(place, str)]
    offered = [*dict.fromkeys([*expected, *people])]
    return [
        {"name": people[player].name, "animal": people[player].animal or ANIMALS[0]}
        for player in offered[: max(_MOST_NAMES_OFFERED, len(expected))]
        if not scene.is_held(player, time)
    ]


def you(scene: WebScene, device: str, moves_of: Callable[[str], list[Json]]) -> Json:
    now, person = scene.now, scene.person_of(device)
    seat = now.seat_of_player(person.id) if person and now.in_play else None
    ask = next((ask for ask in scene.room.asks if ask.device == device), None)
    return {
        "name": person and person.name,
        "animal": person and (person.animal or ANIMALS[0]),
        "host": scene.room.level_of(device) == TrustLevel.HOST,
        "seated": seat is not None,
        "may_sit_in": bool(
            person
            and now.in_play
            and now.seats
            and not (seat or scene.room.locked)
            and now.game.allows(Join(person.name))
        ),
        "moves": moves_of(seat.name) if seat else [],
        "waiting": seat is not None and _is_waiting(now, seat.name),
        "asked": ask and {"number": ask.number, "to_host": ask.player is None},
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
    offered = []
    for move in now.game.legal_moves(name) if name else tuple(filter(now.game.allows, for_all)):
        match move:
            case Hold() if state.current is None:
                offered.append({"do": "hold", "label": _("Everyone sits")})
            case Hold():
                offered.append(
                    {
                        "do": "hold",
                        "label": _("Hold and win!")
                        if now.game.hold_wins and not now.sum_asked
                        else _("Hold"),
                    }
                )
            case Next():
                offered.append({"do": "pass_on", "label": _("Pass")})
            case Sit():
                offered.append({"do": "sit", "label": _("Sit")})
            case Stand():
                offered.append({"do": "stand", "label": _("Stand up again")})
    return offered


def _is_waiting(now: Snapshot, name: str) -> bool:
    return any(getattr(move, "name", now.state.current) == name for move in now.waiting)
