"""Sheets to fill in with a pencil."""

import itertools
import math
from collections.abc import Mapping, Sequence

from pigtable import fonts
from pigtable.messages import sheets as words
from pigtable.messages.language import say
from pigtable.rules import Rules
from pigtable.rules.names import name_key
from pigtable.rules.variants import Flow
from pigtable.sheets.grid import Group, draw_grid
from pigtable.sheets.page import BLUSH, INK, PINK, Pages, Rect

_GAMES_A_PAGE = 18
_THROWS_A_ROUND = 7
_SMALL_ROSTER = 8
_ROSTER_A_PAGE = 30


def table_sheet(pages: Pages, rules: Rules, names: Sequence[str]) -> None:
    """For a scorer who keeps everyone's points."""
    {Flow.TURNS: _turn_sheet, Flow.TOGETHER: _roster_sheet}[rules.flow](pages, rules, names)


def pupil_sheet(pages: Pages, rules: Rules, name: str) -> None:
    """One player's own."""
    {Flow.TURNS: _sheet_with_partner, Flow.TOGETHER: _round_sheet}[rules.flow](pages, rules, name)


def _sheet_with_partner(pages: Pages, rules: Rules, name: str) -> None:
    _turn_sheet(pages, rules, [name, ""][: rules.sheet.blank_players])


def _turn_sheet(pages: Pages, rules: Rules, names: Sequence[str]) -> None:
    """A column for each player, and a row for each turn. An empty name is a line to write on."""
    sheet, pages.names = rules.sheet, names
    columns = tuple(map(say, sheet.columns))
    for party in _parties(names or [""] * sheet.blank_players, most=sheet.players_per_page):
        share = 12 / len(party)
        # With room to spare, there is a place to write down the throws as well.
        if len(party) <= 2:
            groups = [Group(name, (words.labels().throws, *columns[-2:]), share, share / 2) for name in party]
        else:
            groups = [Group(name, columns, share) for name in party]
        table, foot = _begin(pages, rules).cut(-24, gap=8)
        rows = [[str(number + 1)] for number in range(sheet.turns_per_page)]
        draw_grid(pages, table, [Group("#", share=0.7), *groups], rows)
        _result_line(pages, foot, say(sheet.result))


def marathon_sheet(
    pages: Pages,
    rules: Rules,
    names: Sequence[str],
    title: str,
    finals: Sequence[Mapping[str, int]] = (),
    winner: str = "",
) -> None:
    """A row for each game, with its scores and the running totals. Games already played are filled in."""
    label, pages.names = words.labels(), names
    lines = (*words.how_to_play(rules), words.marathon_rule())
    row_count = _GAMES_A_PAGE * max(1, math.ceil((len(finals) + (not winner)) / _GAMES_A_PAGE))
    # Totals of six figures need wider columns.
    for party in _parties(names or [""] * rules.sheet.blank_players, most=6 if rules.scale == 1 else 4):
        rows = _marathon_rows(party, finals, row_count)
        groups = [
            Group(label.game, share=1),
            *(Group(name, (label.score, label.total), 12 / len(party)) for name in party),
        ]
        for first in range(0, row_count, _GAMES_A_PAGE):
            body = pages.begin(title or label.marathon, words.marathon_subtitle(rules), lines)
            table, foot = body.cut(-24, gap=8)
            draw_grid(pages, table, groups, rows[first : first + _GAMES_A_PAGE])
            _result_line(pages, foot, label.winner, winner)


def _round_sheet(pages: Pages, rules: Rules, name: str = "") -> None:
    """One player's own sheet for two games: a column for each letter."""
    body = _begin(pages, rules)
    label = words.labels()
    top, games = body.cut(22, gap=10)
    pages.blank(top._replace(width=top.width * 0.7), label.name, name)
    groups = [Group(label.throw, share=0.6), *(Group(letter) for letter in rules.round_names)]
    rows = [*([str(number + 1)] for number in range(_THROWS_A_ROUND - 1)), [label.more], [label.banked]]
    for number, area in enumerate(games.rows(2, gap=12), start=1):
        table, foot = area.cut(-28, gap=6)
        draw_grid(pages, table, groups, rows, heading_size=24, total_row=True)
        total = foot.columns([group.share for group in groups])[-1]
        caption = foot._replace(width=foot.width - total.width - 10)
        pages.text(caption, words.game_total(number), 12, font=fonts.HEAVY, colour=PINK, align=1)
        pages.panel(total, BLUSH, INK, radius=8)


def _roster_sheet(pages: Pages, rules: Rules, names: Sequence[str]) -> None:
    """The scorer's sheet: a row for each player, and a column for each letter. A few get two games."""
    if not names:
        _round_sheet(pages, rules)
        return
    pages.names = names
    for party in _parties(names, most=_ROSTER_A_PAGE):
        body = _begin(pages, rules)
        for area in body.rows(2 if len(names) <= _SMALL_ROSTER else 1, gap=12):
            table, foot = area.cut(-24, gap=6)
            spare_rows = max(0, math.ceil(table.height / 44) - len(party))
            draw_roster(pages, table, rules, [[name] for name in (*party, *[""] * spare_rows)])
            _result_line(pages, foot, say(rules.sheet.result))


def draw_roster(pages: Pages, box: Rect, rules: Rules, rows: Sequence[Sequence[str]]) -> None:
    label = words.labels()
    groups = [Group(label.name, share=3), *map(Group, rules.round_names), Group(label.total, share=1.3)]
    draw_grid(pages, box, groups, rows, heading_size=18, named_rows=True)


def _begin(pages: Pages, rules: Rules) -> Rect:
    return pages.begin(say(rules.name), say(rules.sheet.subtitle), words.how_to_play(rules))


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


def _result_line(pages: Pages, box: Rect, label: str, value: str = "") -> None:
    pages.blank(box.columns([1, 1])[1], label, value)
