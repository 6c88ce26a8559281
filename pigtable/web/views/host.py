"""What only the host sees."""

from collections.abc import Collection
from itertools import islice

from pigtable.coach import STRATEGIES
from pigtable.match.questions import Asking
from pigtable.match.roster import robot_face
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera, phones, play, players
from pigtable.messages.language import _, say
from pigtable.rules import VARIANTS, Join, Rules, SkipRollOff
from pigtable.rules.options import Kind, Option
from pigtable.rules.pieces import Pieces
from pigtable.web.scene import WebScene
from pigtable.web.views import Json, player

_MOST_ROLLS = 12


def referee(scene: WebScene) -> Json:
    """The host's controls for the game on the table."""
    now, asked = scene.now, scene.now.question
    found = now.undoable
    undo = _("Go back to the game before") if now.replaced_a_game else ""
    return {
        "warnings": scene.on_screen.warnings,
        "camera": camera.status(now),
        "has_camera": now.tray is not None,
        "paused": now.paused,
        "undo": play.take_back(found[1]) if found else undo,
        "moves": player.moves(now, None) + _skip(now) if now.in_play else [],
        "enter": _pieces(now.state.pieces) if now.in_play and not now.robot_throws else None,
        "question": asked
        and {
            "text": camera.question_in_words(asked),
            "yes_or_no": asked.yes_or_no,
            "guess": asked.ask is Asking.GUESS,
            "faces": list(asked.faces),
            "picture": asked.picture,
        },
        "rolls": [
            {
                "index": index,
                "name": step.before.current,
                "faces": roll.values,
                "picture": roll.picture,
                "enter": _pieces(step.before.pieces),
            }
            for index, step, roll in islice(now.real_rolls(), _MOST_ROLLS)
        ],
    }


def guests(scene: WebScene, online: Collection[str]) -> Json:
    """`online` are the devices that have a page open."""
    room, now, people = scene.room, scene.now, scene.stock.people
    seats = {seat.name: seat for seat in now.seats} if now.in_play else {}
    line_up = []
    for place, card in zip(room.line_up, player.lobby(scene), strict=True):
        device, seat = room.holders.get(place) if isinstance(place, str) else None, seats.get(card["name"])
        line_up.append(
            {
                **card,
                "person": isinstance(place, str),
                "phone": device and ("online" if device in online else "asleep"),
                "playing": seat is not None,
                "taken_over": bool(seat and seat.player and seat.strategy),
                "may_sit_in": bool(seats) and not seat and now.game.allows(Join(card["name"])),
            }
        )
    return {
        **scene.links,
        "address": scene.origin,
        "code": room.keys.code,
        "locked": room.locked,
        "line_up": line_up,
        "known": [person.name for person in people.values() if person.id not in room.line_up],
        "asks": [
            {"number": ask.number, "text": phones.asking(ask.number, ask.player and people[ask.player].name)}
            for ask in room.asks
        ],
    }


def games(scene: WebScene) -> Json:
    """Every variant with its options, as they were last played."""
    usual = scene.stock.rules.for_players(2)
    return {
        "usual": usual.variant,
        "variants": [_game(usual.with_options(variant=name)) for name in VARIANTS],
        "robots": [
            {
                "strategy": each,
                "name": players.robot(each),
                "habit": players.habit(each),
                "animal": robot_face(each),
            }
            for each in STRATEGIES
        ],
        "marathons": scene.stock.marathons,
        "marathon": scene.now.marathon and scene.now.marathon.name,
    }


def _skip(now: Snapshot) -> list[Json]:
    return (
        [{"do": "skip_roll_off", "label": _("Skip the roll-off")}] if now.game.allows(SkipRollOff()) else []
    )


def _pieces(pieces: Pieces) -> Json:
    return {
        "title": say(pieces.enter),
        "question": camera.what_is_shown(pieces),
        "faces": pieces.faces,
        "whole_throws": pieces.whole_throws,
        "least": pieces.counts[0],
        "most": pieces.counts[-1],
    }


def _game(rules: Rules) -> Json:
    return {
        "variant": rules.variant,
        "name": say(rules.name),
        "summary": say(rules.summary),
        "emblem": rules.emblem,
        "on_paper": not rules.needs_players,
        "roll_off": rules.offers_roll_off,
        "options": [_option(option, rules.option_values[option.name]) for option in rules.options],
    }


def _option(option: Option, value: int) -> Json:
    bounds = {} if option.kind is Kind.SWITCH else {"least": option.choices[0], "most": option.choices[-1]}
    return {
        "name": option.name,
        "title": say(option.title),
        "help": say(option.help),
        "value": value,
        **bounds,
    }
