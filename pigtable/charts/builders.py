"""Each chart that pigtable draws, in the table's language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from pigtable.charts.model import Bar, Bars, Curve, Curves
from pigtable.coach.faces import FaceReport
from pigtable.coach.lab import Standing
from pigtable.coach.review import Review
from pigtable.match.roster import avatar
from pigtable.messages import coach, play
from pigtable.messages.language import _, number
from pigtable.store.records import SavedGame

_MOST_CURVES = 6


def faces(report: FaceReport) -> Bars:
    """How often each face was thrown, against what fair dice would give."""
    title, *lines = coach.fairness(report)
    bars = (
        Bar(play.face(row.face), row.count, number(row.count), row.expected, row.face) for row in report.rows
    )
    return Bars(title, tuple(bars), tuple(lines))


def league(
    title: str, standings: Iterable[Standing], lines: Iterable[str], label: Callable[[str], str] = str
) -> Bars:
    """Each strategy's share of wins. `label` words its name."""
    bars = (
        Bar(label(each.strategy), each.win, coach.percent(each.win, 1), 0.5, margin=each.margin)
        for each in standings
    )
    return Bars(title, tuple(bars), tuple(lines))


def race(saved: SavedGame) -> Curves:
    """The leaders' scores, move by move."""
    state, scores = saved.game.state, [{}, *(step.after.scores for step in saved.game.steps())]
    curves = _leaders(saved, {name: [each.get(name, 0) for each in scores] for name in state.names})
    highest = max([state.rules.goal or 1, *(max(curve.values) for curve in curves)])
    return Curves(_("How the race went"), curves, top=-int(-highest // 10) * 10)


def chances(saved: SavedGame, review: Review) -> Curves:
    """The leaders' chances to win, move by move, or their scores if the review is in points."""
    marks = tuple(mistake.move for mistake in review.mistakes)
    if not review.chances:
        return replace(race(saved), lines=coach.findings(review), marks=marks)
    title = _("Chances to win") if review.exact else _("Chances to win (estimated)")
    return Curves(title, _leaders(saved, review.chances), coach.findings(review), marks)


def _leaders(saved: SavedGame, values: Mapping[str, Sequence[float]]) -> tuple[Curve, ...]:
    """The curves of those who ended highest, in seating order."""
    scores = saved.game.state.scores
    best = sorted(scores, key=lambda name: -scores[name])[:_MOST_CURVES]
    return tuple(
        Curve(name, avatar(saved.seat(name)), tuple(values[name])) for name in scores if name in best
    )
