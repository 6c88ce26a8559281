"""Statistics, the strategy lab, and the look back over a finished game."""

from collections.abc import Sequence
from functools import partial

from pigtable.coach.faces import FaceReport, face_reports
from pigtable.match.roster import Entrant, animals_for, avatar
from pigtable.messages import coach, play, players
from pigtable.messages.language import _, ngettext, say
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes.menus import Choice, choice, open_menu, show
from pigtable.panel.view import Bar, Bars, ChanceChart, Curve, Item, Menu, Message, Page
from pigtable.store.records import PlayerRecord

_MOST_CURVES = 6


class InfoPage(Mode):
    """A page to look at. Any press goes back."""

    def bindings(self) -> Bindings:
        ok = Binding(_("OK"), self.ui.overlays.close, harmless=True)
        return Bindings(ok, ok, self.back)


class FacesPage(InfoPage):
    """One report at a time, so that real, entered and simulated throws are never mixed."""

    def __init__(self, ui: Ui, reports: Sequence[FaceReport]) -> None:
        super().__init__(ui)
        self._reports, self._shown = reports, 0

    def page(self) -> Page:
        report = self._reports[self._shown]
        bars = (
            Bar(play.face(row.face), row.count, str(row.count), row.expected, row.face) for row in report.rows
        )
        title, *lines = coach.fairness(report)
        return Bars(title, tuple(bars), tuple(lines))

    def bindings(self) -> Bindings:
        other = Binding(_("Other throws"), self._turn_over, harmless=True)
        return super().bindings()._replace(next=other) if len(self._reports) > 1 else super().bindings()

    def _turn_over(self) -> None:
        self._shown = (self._shown + 1) % len(self._reports)


class LabPage(InfoPage):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        last = ui.match.rematch()
        self._rules = (last.rules if last else ui.defaults.rules).for_players(2)

    def page(self) -> Page:
        # Asking again with each view also keeps the lab going: the coach gives up on one that nobody wants.
        rules, adviser = self._rules, self.ui.match.coach
        contest = adviser.lab(rules)
        if contest is None:
            progress = round(adviser.lab_progress(rules), 2)
            return Message(_("The robots are playing each other"), (say(rules.title),), progress=progress)
        label = _("{robot} ({habit})")
        bars = tuple(
            Bar(
                label.format(robot=players.robot(each.strategy), habit=players.habit(each.strategy)),
                each.win,
                coach.percent(each.win, 1),
            )
            for each in contest.standings
        )
        what = _("{rules}: how often each beats the other robots, one against one.")
        return Bars(
            _("Which robot wins most?"), bars, (what.format(rules=say(rules.title)), coach.basis(contest))
        )


class ReviewPage(InfoPage):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._game, self._seats = self.now.game, self.now.seats

    def page(self) -> Page:
        review = self.ui.match.coach.review(self._game)
        if review is None:
            return Message(_("Looking back"), (_("Working out the chances..."),))
        scores = self._game.state.scores
        best = sorted(scores, key=lambda name: -scores[name])[:_MOST_CURVES]
        curves = (Curve(s.name, avatar(s), review.chances[s.name]) for s in self._seats if s.name in best)
        title = _("Chances to win") if review.exact else _("Chances to win (estimated)")
        return ChanceChart(
            title, tuple(curves), coach.findings(review), tuple(m.move for m in review.mistakes)
        )


def look_back(ui: Ui) -> Choice:
    now = ui.match.now
    review = choice(
        _("Look back"), lambda: ui.overlays.open(ReviewPage(ui)), _("Skill or luck?"), icon="chart"
    )
    return review.unless(now.in_play or len(now.seats) < 2, _("Finish a game of two or more players first."))


def open_statistics(ui: Ui) -> None:
    choices = [
        look_back(ui),
        choice(_("Are the dice fair?"), partial(_open_faces, ui), icon="die"),
        choice(_("Players' records"), partial(_open_records, ui), icon="trophy"),
        choice(
            _("Robot lab"),
            lambda: ui.overlays.open(LabPage(ui)),
            _("Which way of playing wins?"),
            icon="bulb",
        ),
    ]
    open_menu(ui, Menu(_("Statistics"), ()), choices)


def _open_faces(ui: Ui) -> None:
    if reports := face_reports(ui.match.store.face_counts()):
        ui.overlays.open(FacesPage(ui, reports))
    else:
        ui.feedback.refuse(_("Nothing has been thrown yet."))


def _open_records(ui: Ui) -> None:
    store, simulated = ui.match.store, ui.match.simulated
    records = store.player_records(simulated=simulated)
    if not records:
        ui.feedback.refuse(_("No game has been finished yet."))
        return
    choices = []
    for record in records:
        (animal,) = animals_for(store, [Entrant.typed(record.name)])
        lines = _record(record)
        choices.append(
            Choice(Item(record.name, lines[0], animal=animal), partial(show, ui, Message(record.name, lines)))
        )
    open_menu(
        ui, Menu(_("Players' records"), (), text=_("Simulated games only") if simulated else ""), choices
    )


def _record(record: PlayerRecord) -> tuple[str, ...]:
    lines = (
        ngettext("Won {wins} of {games} game", "Won {wins} of {games} games", record.games),
        ngettext("Best turn: {best} point", "Best turn: {best} points", record.best_turn),
        ngettext("Bust in {busts} of {turns} turn", "Bust in {busts} of {turns} turns", record.turns),
    )
    figures = {"wins": record.wins, "games": record.games, "busts": record.busts, "turns": record.turns}
    return tuple(line.format(best=record.best_turn, **figures) for line in lines)
