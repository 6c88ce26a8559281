"""A pupil's page for the lesson: a prediction, a tally of throws, the rules' results and a conclusion."""

from pigtable import fonts
from pigtable.messages import sheets as words
from pigtable.messages.language import say
from pigtable.rules import Rules
from pigtable.rules.pieces import face_name
from pigtable.sheets.grid import Group, draw_grid
from pigtable.sheets.page import PINK, Pages, Rect

_TITLE, _QUESTION, _HEADINGS, _GAP = 22, 24, 22, 8
_BLANK_ROWS = 4
_DIE = 14


def worksheet(pages: Pages, rules: Rules, name: str = "") -> None:
    text = words.worksheet()
    top, body = pages.begin(text.title, say(rules.title)).cut(22, gap=4)
    pages.blank(top._replace(width=top.width * 0.7), words.labels().name, name)
    rows = {text.prediction: 0, text.tally: len(rules.pieces.faces) + 1, text.results: _BLANK_ROWS}
    # Six equally likely throws are the whole story only with one die.
    if list(rules.pieces.counts) == [1]:
        rows[text.reasoning] = _BLANK_ROWS
    rows[text.conclusion] = 0
    fixed = sum(_TITLE + _GAP + _QUESTION * len(p.questions) + _HEADINGS * bool(p.columns) for p in rows)
    row_height = (body.height + _GAP - fixed) / sum(rows.values())
    for number, (part, count) in enumerate(rows.items(), start=1):
        title, body = body.cut(_TITLE)
        pages.text(title, f"{number}  {part.title}", 13, font=fonts.HEAVY, colour=PINK, align=0)
        if count:
            table, body = body.cut(_HEADINGS + count * row_height)
            if part is text.tally:
                _tally(pages, table, part, rules)
            else:
                shares = [2.0, 2, 1, 1, 1] if part is text.results else [1, 1, 1, 1.6]
                _table(pages, table, part, shares, [""] * count)
        for question in part.questions:
            line, body = body.cut(_QUESTION)
            pages.blank(line, question)
        body = body.cut(_GAP)[1]


def _tally(pages: Pages, box: Rect, part: words.WorksheetPart, rules: Rules) -> None:
    faces, shares = rules.pieces.faces, [1, 4, 1, 1, 1.2]
    labels = ["" if isinstance(face, int) else say(face_name(face)) for face in faces]
    _table(pages, box, part, shares, [*labels, words.labels().total], total_row=True)
    cells = box.cut(_HEADINGS)[1].columns(shares)[0].rows(len(faces) + 1)
    for cell, face in zip(cells, faces, strict=False):
        if isinstance(face, int):
            die = Rect(cell.x + (cell.width - _DIE) / 2, cell.y + (cell.height - _DIE) / 2, _DIE, _DIE)
            pages.die(die, face, face == rules.bad_face)


def _table(
    pages: Pages,
    box: Rect,
    part: words.WorksheetPart,
    shares: list[float],
    labels: list[str],
    total_row: bool = False,
) -> None:
    groups = [Group(heading, share=share) for heading, share in zip(part.columns, shares, strict=True)]
    rows = [[label] for label in labels]
    draw_grid(pages, box, groups, rows, heading_size=10, heading_height=_HEADINGS, total_row=total_row)
