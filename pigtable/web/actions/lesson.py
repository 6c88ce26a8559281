"""What pupils and their teacher can do in the lesson."""

from pigtable.coach.rule_parts import rule_from_parts
from pigtable.coach.rule_text import parse_rule
from pigtable.match import lesson
from pigtable.match.commands import LineUp
from pigtable.match.lesson import LessonStep, SignedRule
from pigtable.match.roster import Entrant
from pigtable.rules import Rules
from pigtable.rules.pieces import FACES
from pigtable.web.actions.caller import Caller
from pigtable.web.actions.host import rules_from
from pigtable.web.message import PageMessage
from pigtable.web.refusals import Reason, WebError


def tally(caller: Caller, message: PageMessage) -> None:
    player, face = caller.person.id, message.need("face", int)
    if face not in FACES:
        raise WebError(Reason.BAD_MESSAGE)
    caller.send_now(lesson.TallyThrow(player, face, bool(message.maybe("back", bool))))


def write_rule(caller: Caller, message: PageMessage) -> None:
    """From a line of `text`, or from `cases` of picked parts."""
    player, text = caller.person.id, message.maybe("text", str)
    rule = rule_from_parts(message.need("cases", list)) if text is None else parse_rule(text)
    caller.send_now(lesson.WriteRule(player, rule.text))


def vote(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.Vote(caller.person.id, message.need("hold", bool)))


def show_step(caller: Caller, message: PageMessage) -> None:
    if (step := message.need("step", str)) not in list(LessonStep):
        raise WebError(Reason.BAD_MESSAGE)
    spotlight = caller.key_in(message) if message.anything("name") or message.anything("player") else None
    caller.send_now(lesson.ShowStep(LessonStep(step), spotlight))


def type_tally(caller: Caller, message: PageMessage) -> None:
    counts = tuple(message.each("counts", int))
    if len(counts) != len(FACES) or not all(0 <= count <= lesson.MOST_OF_A_FACE for count in counts):
        raise WebError(Reason.BAD_MESSAGE)
    caller.send_now(lesson.TypeTally(counts))


def list_rules(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.TypeRules(message.need("text", str)))


def drop_rule(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.DropRule(_rule(caller, message)))


def league(caller: Caller, message: PageMessage) -> None:
    """Every rule against every other; or only some `names`, and perhaps for a number of `games` a pair."""
    names = message.maybe("names", list)
    playing = tuple(each for each in caller.now.signed_rules if names is None or each.name in names)
    caller.send_now(lesson.PlayLeague(rules_from(message, Rules()), playing, message.maybe("games", int)))


def seat_rule(caller: Caller, message: PageMessage) -> None:
    """Line up a robot that plays by the rule of this `name`."""
    rule = _rule(caller, message)
    caller.send_now(LineUp(Entrant(strategy=rule.text, author=rule.author)))


def pose(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.AskPoll(*(message.need(field, int) for field in ("me", "them", "turn"))))


def reveal(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.Reveal())


def clear_lesson(caller: Caller, message: PageMessage) -> None:
    caller.send_now(lesson.ClearLesson())


def _rule(caller: Caller, message: PageMessage) -> SignedRule:
    name = message.need("name", str)
    if found := next((each for each in caller.now.signed_rules if each.name == name), None):
        return found
    raise WebError(Reason.GONE)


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
