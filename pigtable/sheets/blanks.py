"""Sheets to fill in with a pencil."""

import itertools
import math
from collections.abc import Mapping, Sequence

from pigtable import fonts
from pigtable.rules import Rules
from pigtable.rules.how_to_play import how_to_play, rules_title
from pigtable.rules.names import name_key
from pigtable.sheets.grid import Group, draw_grid
from pigtable.sheets.page import BLUSH, INK, PINK, Box, Pages

_UNNAMED_PLAYERS = 4
_TURNS = 20
_GAMES_A_PAGE = 18
_SKUNK_THROWS = 7
_SMALL_ROSTER = 8
_ROSTER_A_PAGE = 30


def turn_sheet(pages: Pages, rules: Rules, names: Sequence[str]) -> None:
    """A column for each player, and a row for each turn. An empty name is a line to write on."""
    columns = ("Dice", "Turn", "Bank") if rules.game.one_throw else ("Turn", "Bank")
    for party in _parties(names or [""] * _UNNAMED_PLAYERS, most=4 if rules.game.one_throw else 6):
        # With room to spare, there is a place to write down the throws as well.
        throws = len(party) == 2
        body = pages.begin(rules.game.title, _options(rules), how_to_play(rules))
        table, foot = body.cut(-24, gap=8)
        groups = [
            Group(name, ("Throws", *columns[-2:]) if throws else columns, 12 / len(party), 3 if throws else 1)
            for name in party
        ]
        draw_grid(pages, table, [Group("#", share=0.7), *groups], [[str(n + 1)] for n in range(_TURNS)])
        _winner_line(pages, foot)


def marathon_sheet(
    pages: Pages,
    rules: Rules,
    names: Sequence[str],
    title: str,
    finals: Sequence[Mapping[str, int]] = (),
    winner: str = "",
) -> None:
    """A row for each game, with its scores and the running totals. Games already played are filled in."""
    lines = (
        *how_to_play(rules),
        "After each game, add everyone's score to their total. The highest total wins.",
    )
    row_count = _GAMES_A_PAGE * max(1, math.ceil((len(finals) + (not winner)) / _GAMES_A_PAGE))
    for party in _parties(names or [""] * _UNNAMED_PLAYERS, most=6):
        rows = _marathon_rows(party, finals, row_count)
        groups = [
            Group("Game", share=1),
            *(Group(name, ("Score", "Total"), 12 / len(party)) for name in party),
        ]
        for first in range(0, row_count, _GAMES_A_PAGE):
            body = pages.begin(title or "Marathon", f"A marathon of {rules_title(rules)}", lines)
            table, foot = body.cut(-24, gap=8)
            draw_grid(pages, table, groups, rows[first : first + _GAMES_A_PAGE])
            _winner_line(pages, foot, winner)


def skunk_sheet(pages: Pages, rules: Rules, name: str = "") -> None:
    """One player's own sheet for two games: a column for each letter."""
    body = pages.begin(rules.game.title, _options(rules), how_to_play(rules))
    top, games = body.cut(22, gap=10)
    pages.blank(top._replace(width=top.width * 0.7), "Name", name)
    groups = [Group("Throw", share=0.6), *(Group(letter) for letter in rules.game.rounds)]
    rows = [*([str(number + 1)] for number in range(_SKUNK_THROWS - 1)), ["more"], ["Banked"]]
    for number, area in enumerate(games.rows(2, gap=12), start=1):
        table, foot = area.cut(-28, gap=6)
        draw_grid(pages, table, groups, rows, heading_size=24, total_row=True)
        total = foot.columns([group.share for group in groups])[-1]
        label = foot._replace(width=foot.width - total.width - 10)
        pages.text(label, f"Total for game {number}", 12, font=fonts.HEAVY, colour=PINK, align=1)
        pages.panel(total, BLUSH, INK, radius=8)


def skunk_roster(pages: Pages, rules: Rules, names: Sequence[str]) -> None:
    """The scorer's sheet: a row for each player, and a column for each letter. A few get two games."""
    for party in _parties(names, most=_ROSTER_A_PAGE):
        body = pages.begin(rules.game.title, _options(rules), how_to_play(rules))
        for area in body.rows(2 if len(names) <= _SMALL_ROSTER else 1, gap=12):
            table, foot = area.cut(-24, gap=6)
            spare_rows = max(0, math.ceil(table.height / 44) - len(party))
            draw_roster(pages, table, rules, [[name] for name in (*party, *[""] * spare_rows)])
            _winner_line(pages, foot)


def draw_roster(pages: Pages, box: Box, rules: Rules, rows: Sequence[Sequence[str]]) -> None:
    groups = [Group("Name", share=3), *map(Group, rules.game.rounds), Group("Total", share=1.3)]
    draw_grid(pages, box, groups, rows, heading_size=18, named_rows=True)


def _options(rules: Rules) -> str:
    game = rules.game
    parts = [f"First to {rules.target}" if game.has_target else "Five rounds"]
    if game.has_target and rules.fair_finish:
        parts = [f"To {rules.target}, with a fair finish"]
    if game.has_bad_number:
        parts.append(f"Watch out for {rules.bad}s!")
    return "  ·  ".join(parts)


def _parties(names: Sequence[str], most: int) -> list[Sequence[str]]:
    """The players, shared evenly between as few pages as will hold them."""
    count = math.ceil(len(names) / most)
    edges = [math.ceil(len(names) * page / count) for page in range(count + 1)]
    return [names[start:end] for start, end in itertools.pairwise(edges)]


def _marathon_rows(party: Sequence[str], finals: Sequence[Mapping[str, int]], count: int) -> list[list[str]]:
    rows = [[str(number + 1)] for number in range(count)]
    for player in party:
        total = 0
        for row, scores in zip(rows, finals, strict=False):
            score = next(
                (score for name, score in scores.items() if name_key(name) == name_key(player)), None
            )
            total += score or 0
            row += ["–" if score is None else str(score), str(total)] if player else ["", ""]
    return rows


def _winner_line(pages: Pages, box: Box, winner: str = "") -> None:
    pages.blank(box.columns([1, 1])[1], "Winner", winner)
