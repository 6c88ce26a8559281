"""Statistics, the strategy lab, and the look back over a finished game."""

from collections.abc import Sequence
from functools import partial

from pigtable.charts import builders
from pigtable.coach.faces import FaceReport, face_reports
from pigtable.coach.lab import has_league
from pigtable.messages import coach, players
from pigtable.messages.language import _, say
from pigtable.panel.mode import Binding, Bindings, Mode, Ui
from pigtable.panel.modes import trophies
from pigtable.panel.modes.menus import choice, open_menu
from pigtable.panel.view import Menu, Message, Page
from pigtable.rules import Rules
from pigtable.store.records import SavedGame


class InfoPage(Mode):
    """A page to look at. Any press goes back."""

    def bindings(self) -> Bindings:
        ok = Binding(_("OK"), self.ui.overlays.close, harmless=True, icon="tick")
        return Bindings(ok, ok, self.back)


class FacesPage(InfoPage):
    """One report at a time, so that real, entered and simulated throws are never mixed."""

    def __init__(self, ui: Ui, reports: Sequence[FaceReport]) -> None:
        super().__init__(ui)
        self._reports, self._shown = reports, 0

    def page(self) -> Page:
        return builders.faces(self._reports[self._shown])

    def bindings(self) -> Bindings:
        other = Binding(_("Other throws"), self._turn_over, harmless=True)
        return super().bindings()._replace(next=other) if len(self._reports) > 1 else super().bindings()

    def _turn_over(self) -> None:
        self._shown = (self._shown + 1) % len(self._reports)


class LabPage(InfoPage):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._rules = self.now.next_game.rules

    def page(self) -> Page:
        # Asking again with each view also keeps the lab going: the coach gives up on one that nobody wants.
        rules, adviser = self._rules, self.ui.match.coach
        contest = adviser.lab(rules)
        if contest is None:
            progress = round(adviser.lab_progress(rules), 2)
            return Message(_("The robots are playing each other"), (say(rules.title),), progress=progress)
        what = _("{rules}: how often each beats the other robots, one against one.")
        lines = what.format(rules=say(rules.title)), coach.basis(contest)
        return builders.league(
            _("Which robot wins most?"), contest.standings, lines, partial(_robot_label, rules)
        )


def _robot_label(rules: Rules, strategy: str) -> str:
    return _("{robot} ({habit})").format(robot=players.robot(strategy), habit=players.habit(strategy, rules))


class ReviewPage(InfoPage):
    """With the coach off it shows only the race. Luck and choices are judged for nobody who has not asked."""

    def __init__(self, ui: Ui, saved: SavedGame | None) -> None:
        super().__init__(ui)
        assert saved is not None
        self._saved, self._coached, self._judging = saved, self.now.settings.coach, False
        self._race = builders.race(self._saved)

    def page(self) -> Page:
        if not self._judging:
            return self._race
        review = self.ui.match.coach.review(self._saved.game)
        if review is None:
            return Message(_("Looking back"), (_("Working out the chances..."),))
        return builders.chances(self._saved, review)

    def bindings(self) -> Bindings:
        judge = Binding(_("Skill or luck?"), self._judge, harmless=True, icon="bulb")
        plain = super().bindings()
        return plain._replace(next=judge) if self._coached and not self._judging else plain

    def _judge(self) -> None:
        self._judging = True


def open_statistics(ui: Ui) -> None:
    now = ui.match.now
    last = ui.match.store.last_contest(ui.match.simulated)
    review = choice(_("Look back"), lambda: ui.overlays.open(ReviewPage(ui, last)), icon="chart")
    lab = choice(
        _("Robot lab"), lambda: ui.overlays.open(LabPage(ui)), _("Which way of playing wins?"), icon="bulb"
    )
    rules = now.next_game.rules
    lab = lab.unless(not has_league(rules), _("The lab does not play {game}.").format(game=say(rules.name)))
    choices = [
        review.unless(last is None, _("Finish a game of two or more players first.")),
        choice(_("Are the dice fair?"), partial(_open_faces, ui), icon="die"),
        choice(_("Players' records"), partial(trophies.open_records, ui), icon="trophy"),
        lab.unless(
            not now.settings.coach, _("That would give the answer away. Turn on the coach to see it.")
        ),
        trophies.tally(ui),
        trophies.awards(ui, now.saved if now.awards else last),
        trophies.badges(ui),
    ]
    open_menu(ui, Menu(_("Statistics"), ()), choices)


def _open_faces(ui: Ui) -> None:
    if reports := face_reports(ui.match.store.face_counts()):
        ui.overlays.open(FacesPage(ui, reports))
    else:
        ui.feedback.refuse(_("Nothing has been thrown yet."))
