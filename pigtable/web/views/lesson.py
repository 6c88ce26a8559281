"""The lesson as the projector, a pupil, the teacher and the table's own screen see it."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from pigtable.charts import builders
from pigtable.charts.model import Bars
from pigtable.coach.faces import FaceReport, face_report
from pigtable.coach.lab import Standing
from pigtable.coach.rule_parts import AMOUNTS, COMPARISONS
from pigtable.coach.strategies import OPTIMAL
from pigtable.match.lesson import League, Lesson, LessonStep, Poll
from pigtable.match.snapshot import Snapshot
from pigtable.messages import coach
from pigtable.messages.language import _, ngettext, say, share
from pigtable.panel.view import Message
from pigtable.rules import Origin
from pigtable.rules.names import name_key
from pigtable.rules.phrase import Phrase
from pigtable.rules.pieces import FACES
from pigtable.web.views import Json

_MOST_BARS_ON_SCREEN = 8
_LATEST_THROWS = 5


def shown(now: Snapshot) -> Json | None:
    """What the whole class sees. None while that is the game."""
    lesson = now.lesson
    if lesson.step is LessonStep.TALLY:
        return {
            "step": lesson.step,
            **asdict(builders.faces(_report(now))),
            "heading": _tally_heading(now),
        }
    if lesson.step is LessonStep.RULES:
        names = [rule.name for rule in now.signed_rules[:-1]]
        count = ngettext("{n} rule is in.", "{n} rules are in.", len(names)).format(n=len(names))
        return {"step": lesson.step, "heading": _("When would you hold?"), "names": names, "lines": [count]}
    if lesson.step is LessonStep.LEAGUE and lesson.league:
        return {"step": lesson.step, **_league(lesson.league)}
    if lesson.step is LessonStep.POLL and lesson.poll:
        return {"step": lesson.step, **_poll(lesson.poll, lesson.votes)}
    return None


def pupil(lesson: Lesson, player: str) -> Json:
    return {
        "tally": lesson.counts(player),
        "latest": [int(face) for face in lesson.tallies.get(player, "")[-_LATEST_THROWS:]],
        "rule": lesson.rules.get(player),
        "vote": lesson.votes.get(player),
    }


def rule_parts() -> Json:
    def choices(parts: Mapping[str, Phrase]) -> list[Json]:
        return [{"value": value, "label": say(label)} for value, label in parts.items()]

    return {"amounts": choices(AMOUNTS), "comparisons": choices(COMPARISONS)}


def teacher(now: Snapshot) -> Json:
    lesson, people = now.lesson, now.people
    spotlit = people.get(lesson.spotlight or "")
    pupils = sorted(people.values(), key=lambda person: name_key(person.label))
    *rules, best = now.signed_rules
    # The most lopsided comes first: it is the one to talk about.
    tallies = sorted(lesson.tallies, key=lambda player: -_spread(lesson.counts(player)))
    return {
        "classes": [
            {"name": each.name, "size": _size(each.pupils), "in_use": each.id == now.class_id}
            for each in now.classes.values()
        ],
        "tallies": [{"name": people[player].label, "counts": lesson.counts(player)} for player in tallies],
        "paper_tallies": lesson.paper_tallies,
        "pupils": [{"player": p.id, "name": p.label} for p in pupils],
        "spotlight": spotlit and spotlit.label,
        "rules": [*({"name": r.name, "text": r.text} for r in rules), {"name": best.name, "text": ""}],
    }


def for_screen(now: Snapshot) -> Bars | Message | None:
    """The table's screen is small, so it has only the top of the league."""
    lesson, league = now.lesson, now.lesson.league
    if lesson.step is LessonStep.TALLY:
        chart = builders.faces(_report(now))
        return replace(chart, title=_tally_heading(now), lines=chart.lines[:1])
    if lesson.step is LessonStep.LEAGUE and league:
        told = _league(league)
        if league.contest is None:
            return Message(told["heading"], (say(league.rules.title),), progress=league.progress)
        top = league.contest.standings[:_MOST_BARS_ON_SCREEN]
        return builders.league(told["heading"], top, [coach.basis(league.contest)])
    if lesson.step is LessonStep.POLL and lesson.poll:
        told = _poll(lesson.poll, lesson.votes)
        return Message(
            told["heading"], tuple(filter(None, (told["position"], told["answer"], *told["lines"])))
        )
    return None


def _size(pupils: tuple[str, ...]) -> str:
    return ngettext("{n} pupil", "{n} pupils", len(pupils)).format(n=len(pupils))


def _spread(counts: tuple[int, ...]) -> float:
    """Pearson's statistic."""
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 for count in counts) / (expected or 1)


def _report(now: Snapshot) -> FaceReport:
    lesson = now.lesson
    everyone = [*map(lesson.counts, lesson.tallies), *lesson.paper_tallies]
    tallies = [lesson.counts(lesson.spotlight)] if lesson.spotlight else everyone
    return face_report({face: sum(counts[face - 1] for counts in tallies) for face in FACES}, Origin.ENTERED)


def _tally_heading(now: Snapshot) -> str:
    person = now.people.get(now.lesson.spotlight or "")
    return _("{name}'s throws").format(name=person.label) if person else _("The class's throws")


def _league(league: League) -> Json:
    contest, heading = league.contest, _("Which rule wins most?")
    if contest is None:
        return {"heading": heading, "progress": league.progress, "lines": [say(league.rules.title)]}
    what = _("{rules}: how often each rule beats the others, one against one.")
    lines = [what.format(rules=say(league.rules.title)), coach.basis(contest)]
    first, second, *others = contest.standings
    if not (contest.exact or others) and first.win - first.margin <= 0.5 <= second.win + second.margin:
        lines.append(_("Too close to call."))
    return {"heading": heading, "lines": lines, "standings": [_standing(each) for each in contest.standings]}


def _standing(standing: Standing) -> Json:
    best = standing.against_best
    return {
        "place": standing.place,
        "name": standing.strategy,
        "rule": "" if standing.text == OPTIMAL else standing.text,
        "win": standing.win,
        "margin": standing.margin,
        "wins": coach.percent(standing.win, 1),
        "against_best": coach.percent(best.win, 1) if best else "",
    }


def _poll(poll: Poll, votes: Mapping[str, bool]) -> Json:
    advice, holds = poll.advice, sum(votes.values())
    where = _("You have {me}, they have {them}, and your turn is at {turn}.")
    told: Json = {
        "heading": _("Roll or hold?"),
        "position": where.format(me=poll.me, them=poll.them, turn=poll.turn),
        "answer": "",
        "open": not poll.revealed,
    }
    if not poll.revealed:
        voted = ngettext("{n} has voted.", "{n} have voted.", len(votes))
        return {**told, "lines": [voted.format(n=len(votes))]}
    if advice is None:
        return {**told, "lines": [_("Working out the chances...")]}
    lines = [_("Chance to win: {percent}").format(percent=share(advice.chances[poll.state.names[0]], 1))]
    if votes:
        lines.append(_("Votes to roll: {roll}. To hold: {hold}.").format(roll=len(votes) - holds, hold=holds))
    return {**told, "answer": coach.what_to_do(advice), "lines": lines}
