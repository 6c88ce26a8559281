"""What only the host sees."""

from collections.abc import Collection
from itertools import islice

from pigtable.coach import STRATEGIES
from pigtable.coach.lab import has_league
from pigtable.match.helps import Helps
from pigtable.match.questions import Asking
from pigtable.match.roster import robot_face
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera, phones, players
from pigtable.messages.faults import warning
from pigtable.messages.language import _, say
from pigtable.messages.updates import undoing
from pigtable.panel import boards
from pigtable.rules import VARIANTS, Join, Rules, SkipRollOff, State
from pigtable.rules.options import Kind, Option
from pigtable.web.scene import WebScene
from pigtable.web.views import Json, board, player

_MOST_ROLLS = 12


def controls(scene: WebScene) -> Json:
    """The host's controls for the game on the table."""
    now, asked = scene.now, scene.now.question
    return {
        "warnings": [warning(fault) for fault in scene.on_screen.faults],
        "camera": camera.status(now),
        "has_camera": now.tray is not None,
        "paused": now.paused,
        "waiting": bool(now.waiting),
        "undo": undoing(now),
        "moves": player.moves(now, None) + _skip(now) if now.in_play else [],
        "enter": _entry(now.state) if now.in_play and not now.robot_throws else None,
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
                "enter": _entry(step.before),
            }
            for index, step, roll in islice(now.real_rolls(), _MOST_ROLLS)
        ],
    }


def guests(scene: WebScene, online: Collection[str]) -> Json:
    """`online` are the devices that have a page open."""
    room, now, people = scene.room, scene.now, scene.now.people
    seats = {seat.key: seat for seat in now.seats} if now.in_play else {}
    line_up = []
    for lined_up, card in zip(now.next_game.line_up, player.lobby(now), strict=True):
        device, seat = room.holders.get(lined_up.key), seats.get(lined_up.key)
        line_up.append(
            {
                **card,
                "person": bool(lined_up.player),
                "taken": sorted(now.animals_taken_beside(lined_up.key)),
                "head_start": _head_start(now, lined_up.key),
                "phone": device and ("online" if device in online else "asleep"),
                "playing": seat is not None,
                "taken_over": bool(seat and seat.player and seat.strategy),
                "may_sit_in": bool(seats) and not seat and now.game.allows(Join(card["name"])),
            }
        )
    return {
        **scene.links,
        "address": scene.origin,
        "other_addresses": scene.other_origins,
        "code": room.keys.code,
        "locked": room.locked,
        "line_up": line_up,
        "known": [person.label for person in now.offered if not now.next_game.seat(person.id)],
        "people": [{"player": each.id, "name": each.label} for each in people.values() if not each.number],
        "asks": [
            {"number": ask.number, "text": phones.asking(ask.number, ask.player and people[ask.player].label)}
            for ask in room.asks
        ],
    }


def games(now: Snapshot) -> Json:
    """The next game, and every variant with its options."""
    usual = now.next_game.rules
    return {
        "usual": usual.variant,
        "variants": [_game(now.next_game.rules_for(name)) for name in VARIANTS],
        "robots": [
            {
                "strategy": each,
                "name": now.words.robot(each),
                "habit": players.habit(each, usual),
                "animal": robot_face(each),
            }
            for each in STRATEGIES
        ],
        "marathons": now.marathons,
        "marathon": now.next_game.marathon,
        "on_paper": now.next_game.on_paper,
    }


def _head_start(now: Snapshot, key: str) -> int:
    """In the next game's points."""
    usual = Helps.among(now.people[key].preferences).head_start if key in now.people else 0
    return now.next_game.head_starts.get(key, usual) * now.next_game.rules.scale


def _skip(now: Snapshot) -> list[Json]:
    return (
        [{"do": "skip_roll_off", "label": _("Skip the roll-off")}] if now.game.allows(SkipRollOff()) else []
    )


def _entry(state: State) -> Json:
    """What a host needs to enter the throw that follows this state."""
    pieces = state.pieces
    return {
        "title": say(pieces.enter),
        "question": camera.what_is_shown(pieces),
        "faces": pieces.faces,
        "whole_throws": pieces.whole_throws,
        "least": pieces.counts[0],
        "most": pieces.counts[-1],
        "keeps": board.keeps(boards.offers(state.keeps)),
    }


def _game(rules: Rules) -> Json:
    return {
        "variant": rules.variant,
        "name": say(rules.name),
        "summary": say(rules.summary),
        "emblem": rules.emblem,
        "on_paper": not rules.needs_players,
        "roll_off": rules.offers_roll_off,
        "league": has_league(rules),
        "scale": rules.scale,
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
