"""Sheets as PDF. The library that draws them is large, so it loads with the first."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pigtable.messages import sheets as words
from pigtable.rules import Rules
from pigtable.store.records import SavedGame
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError

if TYPE_CHECKING:
    from pigtable.sheets.page import Pages

_MOST_SHEETS = 100


def record(saved: SavedGame, paper: str) -> bytes:
    from pigtable.sheets.record import game_record

    pages = _pages(paper, words.labels().record)
    game_record(pages, saved.game, saved.started[:10])
    return pages.finish()


def sheets(order: PageMessage, rules: Rules, line_up: Sequence[str]) -> bytes:
    """One `kind` of sheet: blank or, if `named`, for those in the line-up."""
    from pigtable.sheets import blanks
    from pigtable.sheets.worksheet import worksheet

    names = line_up if order.maybe("named", bool) else []
    if len(names) > _MOST_SHEETS:
        raise WebError(RefusalCode.TOO_LARGE)
    pages = _pages(order.maybe("paper", str) or "a4", words.document_title(rules))
    match order.maybe("kind", str) or "table":
        case "table":
            blanks.table_sheet(pages, rules, names)
        case "marathon":
            blanks.marathon_sheet(pages, rules, names, "")
        case "pupil" | "worksheet" as kind:
            for name in names or [""]:
                (worksheet if kind == "worksheet" else blanks.pupil_sheet)(pages, rules, name)
        case _:
            raise WebError(RefusalCode.BAD_MESSAGE)
    return pages.finish()


def _pages(paper: str, title: str) -> "Pages":
    from pigtable.sheets.page import Pages

    if paper not in ("a4", "letter"):
        raise WebError(RefusalCode.BAD_MESSAGE)
    return Pages(paper, title)
