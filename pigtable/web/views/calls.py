"""The throws that the table calls while no game is on it."""

from dataclasses import asdict

from pigtable.match.snapshot import Snapshot
from pigtable.panel.modes.calling import call_board
from pigtable.web.views import Json


def calls(now: Snapshot) -> Json | None:
    """The newest first, in the words of the table's own screen."""
    if now.calling is None:
        return None
    page = call_board(now)
    shown = [{**asdict(each), "total": each.total} for each in (page.latest, *page.earlier) if each]
    return {"headline": page.headline, "note": page.note, "throws": shown}
