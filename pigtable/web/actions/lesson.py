"""What pupils and their teacher can do in the lesson."""

import secrets
from dataclasses import replace
from typing import Any

from pigtable.coach.lab import MAX_ENTRANTS, Contestant, checked_entrants
from pigtable.coach.position import position
from pigtable.coach.rule_list import read_rules
from pigtable.coach.rule_parts import rule_from_parts
from pigtable.coach.rule_text import parse_rule
from pigtable.match.roster import Entrant
from pigtable.messages.language import _
from pigtable.rules import Rules
from pigtable.rules.pieces import FACES
from pigtable.web.actions.caller import Caller
from pigtable.web.actions.host import rules_from
from pigtable.web.actions.seating import line_up
from pigtable.web.lesson import TYPED_IN, League, Lesson, LessonStep, Poser
from pigtable.web.message import PageMessage
from pigtable.web.refusals import No, WebError
from pigtable.web.views.lesson import contestants

_MOST_OF_A_FACE = 10_000
_MOST_GAMES = 1000
_MOST_GAMES_IN_ALL = 20_000
_NO_THROWS = (0,) * len(FACES)
# It leaves room for "'s robot" in any language.
_LONGEST_AUTHOR = 50


def tally(caller: Caller, message: PageMessage) -> None:
    """Count one throw of a `face` or, with `back`, take one off."""
    player, face = caller.person.id, message.need("face", int)
    tallies = _during(caller, LessonStep.TALLY).tallies
    if face not in FACES:
        raise WebError(No.BAD_MESSAGE)
    counts = list(tallies.get(player, _NO_THROWS))
    counted = counts[face - 1] + (-1 if message.maybe("back", bool) else 1)
    counts[face - 1] = min(max(counted, 0), _MOST_OF_A_FACE)
    _change(caller, tallies={**tallies, player: tuple(counts)})


def write_rule(caller: Caller, message: PageMessage) -> None:
    """From a line of `text`, or from `cases` of picked parts."""
    player, text = caller.person.id, message.maybe("text", str)
    lesson = _during(caller, LessonStep.RULES, LessonStep.LEAGUE)
    rule = rule_from_parts(message.need("cases", list)) if text is None else parse_rule(text)
    if player not in lesson.rules and len(contestants(caller.desk.scene)) >= MAX_ENTRANTS:
        raise WebError(No.FULL)
    _change(caller, rules={**lesson.rules, player: rule.text})


def vote(caller: Caller, message: PageMessage) -> None:
    poser = _during(caller, LessonStep.POSER).poser
    if poser is None or poser.revealed:
        raise WebError(No.NOT_NOW)
    _change(caller, poser=replace(poser, votes={**poser.votes, caller.person.id: message.need("hold", bool)}))


def show_step(caller: Caller, message: PageMessage) -> None:
    """Turn every tablet and the projector to a `step`. The tally may be that of one `name`."""
    step, name = message.need("step", str), message.maybe("name", str)
    if step not in list(LessonStep):
        raise WebError(No.BAD_MESSAGE)
    lesson, person = caller.desk.scene.lesson, name and caller.desk.match.store.player_named(name)
    if (step == LessonStep.LEAGUE and not lesson.league) or (step == LessonStep.POSER and not lesson.poser):
        raise WebError(No.NOT_NOW)
    _change(caller, step=LessonStep(step), spotlight=person.id if person else None)


def type_tally(caller: Caller, message: PageMessage) -> None:
    """The `counts` of those who tallied on paper, in place of any typed before."""
    counts = tuple(message.each("counts", int))
    if len(counts) != len(FACES) or not all(0 <= count <= _MOST_OF_A_FACE for count in counts):
        raise WebError(No.BAD_MESSAGE)
    tallies = {**caller.desk.scene.lesson.tallies, TYPED_IN: counts}
    _change(caller, tallies=tallies, step=LessonStep.TALLY, spotlight=None)


def list_rules(caller: Caller, message: PageMessage) -> None:
    """Add a `text` of "Name: rule" lines."""
    added = read_rules(message.need("text", str))
    checked_entrants(
        [*(each for each in contestants(caller.desk.scene) if each.name not in dict(added)), *added]
    )
    _change(caller, listed={**caller.desk.scene.lesson.listed, **dict(added)})


def drop_rule(caller: Caller, message: PageMessage) -> None:
    name, scene = message.need("name", str), caller.desk.scene
    rules = {p: text for p, text in scene.lesson.rules.items() if scene.stock.people[p].name != name}
    _change(caller, rules=rules, listed={n: text for n, text in scene.lesson.listed.items() if n != name})


def league(caller: Caller, message: PageMessage) -> None:
    """Every rule against every other; or only some `names`, and perhaps for a number of `games` a pair."""
    names, games = message.maybe("names", list), message.maybe("games", int)
    playing = tuple(each for each in contestants(caller.desk.scene) if names is None or each.name in names)
    if len(playing) < 2:
        raise WebError(No.TOO_FEW_RULES)
    pairs = len(playing) * (len(playing) - 1) // 2
    if games is not None and not 1 <= games <= min(_MOST_GAMES, _MOST_GAMES_IN_ALL / pairs):
        raise WebError(No.TOO_LARGE)
    seed = secrets.randbelow(1 << 30) if games else 0
    wanted = League(rules_from(message, Rules()), checked_entrants(playing), games, seed)
    _change(caller, league=wanted, step=LessonStep.LEAGUE)


def seat_rule(caller: Caller, message: PageMessage) -> None:
    """Line up a robot that plays by the rule of this `name`, in place of an earlier one of theirs."""
    desk, found = caller.desk, _contestant(caller, message.need("name", str))
    robot = Entrant(_("{name}'s robot").format(name=found.name[:_LONGEST_AUTHOR]), strategy=found.strategy)
    earlier = [p for p in desk.room.line_up if isinstance(p, Entrant) and p.name == robot.name]
    desk.change(desk.room.without_places(earlier))
    line_up(caller, robot)


def pose(caller: Caller, message: PageMessage) -> None:
    """Ask "roll or hold?" with a score for `me` and `them`, and a `turn` total, in classic Pig."""
    banks = [message.need("me", int), message.need("them", int)]
    state = position(Rules(), ("me", "them"), banks, message.need("turn", int))
    _change(caller, poser=Poser(state), step=LessonStep.POSER)


def reveal(caller: Caller, message: PageMessage) -> None:
    if (poser := caller.desk.scene.lesson.poser) is None:
        raise WebError(No.NOT_NOW)
    _change(caller, poser=replace(poser, revealed=True), step=LessonStep.POSER)


def clear_lesson(caller: Caller, message: PageMessage) -> None:
    caller.desk.show(replace(caller.desk.scene, lesson=Lesson()))


def _contestant(caller: Caller, name: str) -> Contestant:
    if found := next((each for each in contestants(caller.desk.scene) if each.name == name), None):
        return found
    raise WebError(No.GONE)


def _during(caller: Caller, *steps: LessonStep) -> Lesson:
    if (lesson := caller.desk.scene.lesson).step not in steps:
        raise WebError(No.NOT_NOW)
    return lesson


def _change(caller: Caller, **changes: Any) -> None:
    scene = caller.desk.scene
    caller.desk.show(replace(scene, lesson=replace(scene.lesson, **changes)))


PUPILS_ACTIONS = (tally, write_rule, vote)
TEACHERS_ACTIONS = (
    show_step,
    type_tally,
    list_rules,
    drop_rule,
    league,
    seat_rule,
    pose,
    reveal,
    clear_lesson,
)
