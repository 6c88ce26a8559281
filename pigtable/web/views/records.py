"""The history, the players' records and the charts of the dice. These read every game, so they are slow."""

from dataclasses import asdict

from pigtable.charts import builders
from pigtable.coach.faces import face_reports
from pigtable.coach.review import Review
from pigtable.messages import play
from pigtable.messages.language import _, captions, say
from pigtable.store.archive import Archive
from pigtable.store.records import Marathon, SavedGame
from pigtable.web.views import Json

GAMES_A_PAGE = 20


def history(archive: Archive, before: int | None) -> Json:
    """A page of games, newest first."""
    numbers = [number for number in archive.game_ids() if before is None or number < before]
    wanted = numbers[-GAMES_A_PAGE:]
    games = [_game(saved) for saved in archive.games_numbered(reversed(wanted))]
    return {"games": games, "older": wanted[0] if len(numbers) > len(wanted) else None}


def records(archive: Archive, simulated: bool) -> Json:
    return {
        "note": _("Simulated games only") if simulated else "",
        "players": [
            vars(record) | {"name": captions([record.name, say(record.game) if record.game else ""])}
            for record in archive.player_records(simulated=simulated)
        ],
        "marathons": [_marathon(marathon) for marathon in reversed(archive.marathons())],
        "dice": [asdict(builders.faces(report)) for report in face_reports(archive.face_counts())],
    }


def race(saved: SavedGame, review: Review | None) -> Json:
    """The leaders' scores move by move or, from a `review`, their chances to win."""
    return asdict(builders.chances(saved, review) if review else builders.race(saved))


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
