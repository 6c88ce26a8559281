"""The lesson as the projector, a pupil, the teacher and the table's own screen see it."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from pigtable.charts import builders
from pigtable.charts.model import Bars
from pigtable.coach.faces import FaceReport, face_report
from pigtable.coach.lab import Contestant, Standing
from pigtable.coach.rule_parts import AMOUNTS, COMPARISONS
from pigtable.coach.strategies import OPTIMAL
from pigtable.messages import coach
from pigtable.messages.language import _, ngettext, say, share
from pigtable.panel.view import Message
from pigtable.rules import Origin
from pigtable.rules.names import name_key
from pigtable.rules.phrase import Phrase
from pigtable.rules.pieces import FACES
from pigtable.web.lesson import TYPED_IN, League, LessonStep, Poser
from pigtable.web.scene import WebScene
from pigtable.web.views import Json

_MOST_BARS_ON_SCREEN = 8


def contestants(scene: WebScene) -> list[Contestant]:
    """Pupils' rules, the host's, and best play. A name has one rule: the later of those."""
    lesson, people = scene.lesson, scene.stock.people
    written = [(people[player].name, text) for player, text in lesson.rules.items()]
    everyone = [*written, *lesson.listed.items(), (_("Best play"), OPTIMAL)]
    return list({name_key(name): Contestant(name, text) for name, text in everyone}.values())


def shown(scene: WebScene) -> Json | None:
    """What the whole class sees. None while that is the game."""
    lesson = scene.lesson
    if lesson.step is LessonStep.TALLY:
        return {
            "step": lesson.step,
            **asdict(builders.faces(_report(scene))),
            "heading": _tally_heading(scene),
        }
    if lesson.step is LessonStep.RULES:
        names = [each.name for each in contestants(scene) if each.strategy != OPTIMAL]
        count = ngettext("{n} rule is in.", "{n} rules are in.", len(names)).format(n=len(names))
        return {"step": lesson.step, "heading": _("When would you hold?"), "names": names, "lines": [count]}
    if lesson.step is LessonStep.LEAGUE and lesson.league:
        return {"step": lesson.step, **_league(lesson.league)}
    if lesson.step is LessonStep.POSER and lesson.poser:
        return {"step": lesson.step, **_poser(lesson.poser)}
    return None


def pupil(scene: WebScene, device: str) -> Json:
    lesson, player = scene.lesson, scene.room.player_of(device) or ""
    return {
        "tally": lesson.tallies.get(player, (0,) * len(FACES)),
        "rule": lesson.rules.get(player),
        "vote": lesson.poser.votes.get(player) if lesson.poser else None,
    }


def rule_parts() -> Json:
    def choices(parts: Mapping[str, Phrase]) -> list[Json]:
        return [{"value": value, "label": say(label)} for value, label in parts.items()]

    return {"amounts": choices(AMOUNTS), "comparisons": choices(COMPARISONS)}


def teacher(scene: WebScene) -> Json:
    lesson, people = scene.lesson, scene.stock.people
    spotlit = people.get(lesson.spotlight or "")
    tallies = [(people[p].name, counts) for p, counts in lesson.tallies.items() if p != TYPED_IN]
    return {
        "classes": [{"name": name, "size": _size(pupils)} for name, pupils in scene.stock.classes.items()],
        # The most lopsided comes first: it is the one to talk about.
        "tallies": [
            {"name": name, "counts": counts} for name, counts in sorted(tallies, key=lambda t: -_spread(t[1]))
        ],
        "typed_in": lesson.tallies.get(TYPED_IN),
        "spotlight": spotlit and spotlit.name,
        "rules": [
            {"name": name, "text": "" if text == OPTIMAL else text} for name, text in contestants(scene)
        ],
    }


def for_screen(scene: WebScene) -> Bars | Message | None:
    """The table's screen is small, so it has only the top of the league."""
    lesson, league = scene.lesson, scene.lesson.league
    if lesson.step is LessonStep.TALLY:
        chart = builders.faces(_report(scene))
        return replace(chart, title=_tally_heading(scene), lines=chart.lines[:1])
    if lesson.step is LessonStep.LEAGUE and league:
        told = _league(league)
        if league.contest is None:
            return Message(told["heading"], (say(league.rules.title),), progress=league.progress)
        top = league.contest.standings[:_MOST_BARS_ON_SCREEN]
        return builders.league(told["heading"], top, [coach.basis(league.contest)])
    if lesson.step is LessonStep.POSER and lesson.poser:
        told = _poser(lesson.poser)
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


def _report(scene: WebScene) -> FaceReport:
    lesson = scene.lesson
    tallies = [counts for player, counts in lesson.tallies.items() if lesson.spotlight in (None, player)]
    return face_report({face: sum(counts[face - 1] for counts in tallies) for face in FACES}, Origin.ENTERED)


def _tally_heading(scene: WebScene) -> str:
    person = scene.stock.people.get(scene.lesson.spotlight or "")
    return _("{name}'s throws").format(name=person.name) if person else _("The class's throws")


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


def _poser(poser: Poser) -> Json:
    state, advice, holds = poser.state, poser.advice, sum(poser.votes.values())
    me, them = state.scores.values()
    where = _("You have {me}, they have {them}, and your turn is at {turn}.")
    told: Json = {
        "heading": _("Roll or hold?"),
        "position": where.format(me=me, them=them, turn=state.turn_total),
        "answer": "",
        "open": not poser.revealed,
    }
    if not poser.revealed:
        voted = ngettext("{n} has voted.", "{n} have voted.", len(poser.votes))
        return {**told, "lines": [voted.format(n=len(poser.votes))]}
    if advice is None:
        return {**told, "lines": [_("Working out the chances...")]}
    lines = [_("Chance to win: {percent}").format(percent=share(advice.chances[state.names[0]], 1))]
    if poser.votes:
        lines.append(
            _("Votes to roll: {roll}. To hold: {hold}.").format(roll=len(poser.votes) - holds, hold=holds)
        )
    return {**told, "answer": coach.what_to_do(advice), "lines": lines}
