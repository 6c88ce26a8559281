"""The history, the players' records and the charts of the dice. These read every game, so they are slow."""

from pigtable.coach.faces import FaceReport, face_reports
from pigtable.coach.review import Review
from pigtable.match.roster import avatar
from pigtable.messages import coach, play
from pigtable.messages.language import _, captions, say
from pigtable.store.archive import Archive
from pigtable.store.records import Marathon, SavedGame
from pigtable.web.views import Json

GAMES_A_PAGE = 20
_MOST_CURVES = 6


def history(archive: Archive, before: int | None) -> Json:
    """A page of games, newest first."""
    numbers = [number for number in archive.game_ids() if before is None or number < before]
    wanted = numbers[-GAMES_A_PAGE:]
    games = [_game(saved) for saved in archive.games_numbered(reversed(wanted))]
    return {"games": games, "older": wanted[0] if len(numbers) > len(wanted) else None}


def records(archive: Archive, simulated: bool) -> Json:
    return {
        "note": _("Simulated games only") if simulated else "",
        "players": [vars(record) for record in archive.player_records(simulated=simulated)],
        "marathons": [_marathon(marathon) for marathon in reversed(archive.marathons())],
        "dice": [faces(report) for report in face_reports(archive.face_counts())],
    }


def faces(report: FaceReport) -> Json:
    title, *lines = coach.fairness(report)
    bars = [{"face": row.face, "count": row.count, "expected": row.expected} for row in report.rows]
    return {"title": title, "lines": lines, "bars": bars}


def race(saved: SavedGame, review: Review | None) -> Json:
    """The leaders' scores move by move or, from a `review`, their chances to win."""
    state = saved.game.state
    leaders = sorted(state.names, key=lambda name: -state.scores[name])[:_MOST_CURVES]
    if review and review.chances:
        title = _("Chances to win") if review.exact else _("Chances to win (estimated)")
        values = {name: [round(100 * chance, 1) for chance in review.chances[name]] for name in leaders}
        lines, top = coach.findings(review), 100
    else:
        scores = [step.after.scores for step in saved.game.steps()]
        title, lines = _("Scores, move by move"), ()
        values = {name: [0, *(each.get(name, 0) for each in scores)] for name in leaders}
        top = int(max([state.rules.goal or 1, *map(max, values.values())]))
    curves = [{"name": name, "animal": avatar(saved.seat(name)), "values": values[name]} for name in leaders]
    return {"title": title, "lines": lines, "top": top, "curves": curves}


def _game(saved: SavedGame) -> Json:
    state = saved.game.state
    return {
        "id": saved.id,
        "started": saved.started,
        "title": captions([say(state.rules.title), saved.marathon or ""]),
        "result": play.ending(state) if state.over else _("Unfinished"),
        "over": state.over,
        "scores": [[name, score] for name, score in state.scores.items()],
    }


def _marathon(marathon: Marathon) -> Json:
    return {
        "name": marathon.name,
        "finished": bool(marathon.finished),
        "result": play.victory(marathon.winners) if marathon.finished else _("Under way"),
        "scores": sorted(marathon.totals.items(), key=lambda total: -total[1]),
    }
