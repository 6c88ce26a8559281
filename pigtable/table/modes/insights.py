"""Statistics, the strategy lab, and the look back over a finished game."""

from collections.abc import Sequence
from functools import partial

from pigtable.coach.faces import FaceReport, face_reports
from pigtable.coach.words import counted, percent
from pigtable.rules.how_to_play import rules_title
from pigtable.store.records import PlayerRecord
from pigtable.table.cast import ROBOTS
from pigtable.table.modes.base import Answer, ListMenu, Mode, Option, Prompt, nothing, option
from pigtable.table.stage import Stage
from pigtable.table.view import Bar, Bars, Buttons, Curve, Item, Menu, Message, Page, Review

_MOST_CURVES = 6


class Reading(Mode):
    """A page to look at. Any press goes back."""

    def buttons(self) -> Buttons:
        return Buttons("OK", "OK", "Back")

    def hold(self) -> None:
        self.stage.close()

    def next(self) -> None:
        self.stage.close()


class FacesPage(Mode):
    """One report at a time, so that real, entered and simulated throws are never mixed."""

    def __init__(self, stage: Stage, reports: Sequence[FaceReport]) -> None:
        super().__init__(stage)
        self._reports, self._shown = reports, 0

    def page(self) -> Page:
        report = self._reports[self._shown]
        bars = tuple(
            Bar(str(row.face), row.count, str(row.count), row.expected, row.face) for row in report.rows
        )
        return Bars(report.title, bars, (report.verdict, report.detail))

    def buttons(self) -> Buttons:
        return Buttons("OK", "Other throws" if len(self._reports) > 1 else "", "Back")

    def hold(self) -> None:
        self.stage.close()

    def next(self) -> None:
        self._shown = (self._shown + 1) % len(self._reports)


class LabPage(Reading):
    def tick(self) -> None:
        # The coach gives up on a lab that nobody asks about.
        self.stage.coach.lab(self.session.rules)

    def page(self) -> Page:
        rules, coach = self.session.rules, self.stage.coach
        contest = coach.lab(rules)
        if contest is None:
            progress = round(coach.lab_progress(rules), 2)
            return Message("The robots are playing each other", (rules_title(rules),), progress=progress)
        names = {robot.strategy: f"{robot.name} ({robot.habit.lower()})" for robot in ROBOTS}
        bars = tuple(Bar(names[each.strategy], each.win, percent(each.win, 1)) for each in contest.standings)
        basis = "Worked out exactly." if contest.exact else contest.lines[1]
        lines = (f"{rules_title(rules)}: how often each beats the other robots, one against one.", basis)
        return Bars("Which robot wins most?", bars, lines)


class ReviewPage(Reading):
    def page(self) -> Page:
        review = self.stage.coach.review(self.session.game)
        if review is None:
            return Message("Looking back", ("Working out the chances...",))
        state = self.session.state
        best = sorted(state.names, key=lambda name: -state.scores[name])[:_MOST_CURVES]
        curves = tuple(
            Curve(name, self.session.animals[name], review.chances[name])
            for name in state.names
            if name in best
        )
        title = "Chances to win" if review.exact else "Chances to win (estimated)"
        return Review(title, curves, review.lines, tuple(mistake.move for mistake in review.mistakes))


def open_statistics(stage: Stage) -> None:
    options = [
        option("Are the dice fair?", partial(_open_faces, stage), icon="die"),
        option("Players' records", partial(_open_records, stage), icon="trophy"),
        option("Robot lab", lambda: stage.open(LabPage(stage)), "Which way of playing wins?", icon="bulb"),
    ]
    stage.open(ListMenu(stage, Menu("Statistics", ()), options))


def _open_faces(stage: Stage) -> None:
    if reports := face_reports(stage.session.store.face_counts()):
        stage.open(FacesPage(stage, reports))
    else:
        stage.refuse("Nothing has been thrown yet.")


def _open_records(stage: Stage) -> None:
    session = stage.session
    records = session.store.player_records(simulated=session.simulated)
    if not records:
        stage.refuse("No game has been finished yet.")
        return

    animals = session.animals_of([record.name for record in records])

    def show(record: PlayerRecord) -> None:
        lines = (
            _wins(record),
            f"Best turn: {counted(record.best_turn, 'point')}",
            f"{counted(record.busts, 'bust')} in {counted(record.turns, 'turn')}",
        )
        stage.open(Prompt(stage, Message(record.name, lines), Answer("OK", nothing)))

    options = [
        Option(
            Item(record.name, _wins(record), animal=animals[record.name]),
            partial(show, record),
        )
        for record in records
    ]
    heading = Menu("Players' records", (), text="Simulated games only" if session.simulated else "")
    stage.open(ListMenu(stage, heading, options))


def _wins(record: PlayerRecord) -> str:
    return f"{counted(record.wins, 'win')} in {counted(record.games, 'game')}"
