"""What pupils and their teacher can do in the lesson, and to the classes."""

from collections import defaultdict

from pigtable.coach.lab import Contestant
from pigtable.coach.rule_list import read_rules
from pigtable.coach.rule_parts import rule_from_parts
from pigtable.coach.rule_text import parse_rule
from pigtable.coach.strategies import OPTIMAL
from pigtable.match import commands, lesson
from pigtable.match.lesson import LessonStep, SignedRule
from pigtable.match.roster import Entrant
from pigtable.match.snapshot import Snapshot
from pigtable.rules import Rules
from pigtable.rules.names import clean_name, name_key
from pigtable.rules.pieces import FACES
from pigtable.store.records import NextGame
from pigtable.web.actions.caller import Caller
from pigtable.web.actions.host import rules_from
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError


def tally(caller: Caller, message: PageMessage) -> None:
    player, face = caller.person.id, message.need("face", int)
    if face not in FACES:
        raise WebError(RefusalCode.BAD_MESSAGE)
    caller.send_now(lesson.TallyThrow(player, face))


def take_back(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.TakeBack(caller.person.id, message.need("number", int)))


def write_rule(caller: Caller, message: PageMessage) -> None:
    """From a line of `text`, or from `cases` of picked parts."""
    player, text = caller.person.id, message.maybe("text", str)
    rule = rule_from_parts(message.need("cases", list)) if text is None else parse_rule(text)
    caller.send_now(lesson.WriteRule(player, rule.text))


def vote(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.Vote(caller.person.id, message.need("hold", bool)))


def show_step(caller: Caller, message: PageMessage) -> None:
    if (step := message.need("step", str)) not in list(LessonStep):
        raise WebError(RefusalCode.BAD_MESSAGE)
    spotlight = caller.key_in(message) if message.anything("name") or message.anything("player") else None
    caller.send_now(lesson.ShowStep(LessonStep(step), spotlight))


def type_tally(caller: Caller, message: PageMessage) -> None:
    counts = tuple(message.each("counts", int))
    if len(counts) != len(FACES) or not all(0 <= count <= lesson.MOST_OF_A_FACE for count in counts):
        raise WebError(RefusalCode.BAD_MESSAGE)
    caller.send_now(lesson.TypeTally(counts))


def drop_tally(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.DropTally(tuple(message.each("counts", int))))


def list_rules(caller: Caller, message: PageMessage) -> object:
    """Until `sure`, it adds none if any pupil's rule would be `replaced`, and returns those."""
    rules = _in_full(read_rules(message.need("text", str)), caller.now)
    typed = {name_key(rule.name): rule.strategy for rule in rules}
    replaced = [
        r for r in caller.now.signed_rules if r.author and typed.get(name_key(r.name), r.text) != r.text
    ]
    if replaced and not message.maybe("sure", bool):
        return {"replaced": [{"name": rule.name, "text": rule.text} for rule in replaced]}
    caller.send_now(lesson.TypeRules(rules))
    return None


def _in_full(rules: tuple[Contestant, ...], now: Snapshot) -> tuple[Contestant, ...]:
    """On paper, "Ada" is the one pupil with that given name, unless the list or the class has another Ada."""
    listed = {name_key(rule.name) for rule in rules}
    known = {name_key(person.label) for person in now.people.values()}
    by_given_name = defaultdict(list)
    for pupil in now.offered if now.class_id else ():
        by_given_name[name_key(pupil.label.split()[0])].append(pupil.label)
    meant = {
        given: name
        for given, (name, *others) in by_given_name.items()
        if not (others or given in known or name_key(name) in listed)
    }
    return tuple(rule._replace(name=meant.get(name_key(rule.name), rule.name)) for rule in rules)


def drop_rule(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.DropRule(_rule(caller, message)))


def league(caller: Caller, message: PageMessage) -> None:
    """Every rule against every other; or only some `names`, and perhaps for a number of `games` a pair."""
    names = message.maybe("names", list)
    playing = tuple(each for each in caller.now.signed_rules if names is None or each.name in names)
    caller.send_now(lesson.PlayLeague(rules_from(message, NextGame()), playing, message.maybe("games", int)))


def seat_rule(caller: Caller, message: PageMessage) -> None:
    """Line up a robot that plays by the rule of this `name`."""
    rule = _rule(caller, message)
    caller.send_now(commands.LineUp(Entrant(strategy=rule.text, author=rule.author)))


def challenge(caller: Caller, message: PageMessage) -> None:
    """Start the league's game between that robot and a `player`, or best play. The class stays lined up."""
    rule, player, held = _rule(caller, message), message.maybe("player", str), caller.now.lesson.league
    rival = Entrant(player=player) if player else Entrant(strategy=OPTIMAL)
    entrants = rival, Entrant(strategy=rule.text, author=rule.author)
    caller.send(commands.NewGame(held.rules if held else Rules(), entrants, aside=True))


def pose(caller: Caller, message: PageMessage) -> None:
    me, them, turn = (message.need(field, int) for field in ("me", "them", "turn"))
    caller.send_now(lesson.AskPoll(lesson.Poll(me, them, turn)))


def reveal(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.Reveal())


def clear_lesson(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.ClearLesson())


def save_class(caller: Caller, message: PageMessage) -> object:
    """Until `sure`, a name that is in use only returns the class that it `replaces`, and who is `leaving`."""
    store, name, pupils = caller.session.match.store, message.need("name", str), message.each("pupils", str)
    if (old := store.class_named(clean_name(name))) and not message.maybe("sure", bool):
        return {"replaces": old.name, "leaving": store.pupils_not_among(old, pupils)}
    caller.send_now(commands.SaveClass(name, tuple(pupils)))
    return None


def delete_class(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.DeleteClass(_class_id(caller, message.need("name", str))))


def seat_class(caller: Caller, message: PageMessage) -> None:
    """Change to the class of this `name` or, with none, to no class."""
    name = message.maybe("name", str)
    caller.send_now(commands.ChangeClass("" if name is None else _class_id(caller, name)))


def _class_id(caller: Caller, name: str) -> str:
    if found := caller.session.match.store.class_named(name):
        return found.id
    raise WebError(RefusalCode.GONE)


def _rule(caller: Caller, message: PageMessage) -> SignedRule:
    name = message.need("name", str)
    if found := next((each for each in caller.now.signed_rules if each.name == name), None):
        return found
    raise WebError(RefusalCode.GONE)


PUPILS_ACTIONS = (tally, take_back, write_rule, vote)
TEACHERS_ACTIONS = (
    *(show_step, type_tally, drop_tally, list_rules, drop_rule, league, seat_rule, challenge, pose, reveal),
    *(clear_lesson, save_class, delete_class, seat_class),
)
