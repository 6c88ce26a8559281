"""The ruled table that most sheets are."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigtable.sheets.page import BLUSH, INK, LINE, SOFT, STRIPE, Pages, Rect

_RADIUS = 8


@dataclass(frozen=True)
class Group:
    """Columns under one heading. An empty heading is a line to write a name on."""

    heading: str
    columns: tuple[str, ...] = ("",)
    share: float = 1
    first_share: float = 1  # of its first column, against 1 for each of the others

    def split(self, box: Rect) -> list[Rect]:
        return box.columns([self.first_share, *[1] * (len(self.columns) - 1)])


def draw_grid(
    pages: Pages,
    box: Rect,
    groups: Sequence[Group],
    rows: Sequence[Sequence[str]],
    *,
    heading_size: float = 15,
    heading_height: float = 34,
    named_rows: bool = False,
    total_row: bool = False,
) -> None:
    """The first group labels the rows. A row may have fewer cells than there are columns."""
    labelled = any(label for group in groups for label in group.columns)
    head, body = box.cut(heading_height + 12 * labelled)
    bands = body.rows(len(rows))
    pages.panel(head, BLUSH, radius=_RADIUS)
    pages.panel(head.cut(_RADIUS)[1], BLUSH)
    for band in bands[1:-1:2]:
        pages.panel(band, STRIPE)
    for band in bands[1:]:
        pages.line(box.x, band.y, box.right, band.y)
    columns: list[Rect] = []
    for index, (group, area) in enumerate(zip(groups, box.columns([g.share for g in groups]), strict=True)):
        _heading(
            pages,
            area._replace(height=head.height),
            group,
            heading_size if index else min(11, heading_size),
            labelled,
        )
        own = group.split(area)
        for column in own[1:]:
            pages.line(column.x, head.bottom, column.x, box.bottom, LINE)
        if index:
            pages.line(area.x, box.y, area.x, box.bottom, INK, 0.9)
        columns += own
    for band, cells in zip(bands, rows, strict=True):
        size = min(12, band.height * 0.68)
        label, *others = (Rect(column.x, band.y, column.width, band.height).inset(4) for column in columns)
        if named_rows:
            pages.name(label.inset(4), cells[0], size, align=0)
        else:
            pages.text(label, cells[0], min(size, 10), colour=SOFT)
        for cell, text in zip(others, cells[1:], strict=False):
            pages.text(cell, text, size)
    for y in [head.bottom, bands[-1].y] if total_row else [head.bottom]:
        pages.line(box.x, y, box.right, y, INK, 1.2)
    pages.panel(box, None, INK, _RADIUS)


def _heading(pages: Pages, box: Rect, group: Group, size: float, labelled: bool) -> None:
    top, labels = box.cut(32) if labelled and any(group.columns) else (box, None)
    if group.heading:
        pages.name(top.inset(4), group.heading, size)
    else:
        pages.line(top.x + 8, top.bottom - 6, top.right - 8, top.bottom - 6, SOFT)
    if labels:
        for cell, label in zip(group.split(labels), group.columns, strict=True):
            pages.text(cell._replace(y=cell.y - 1).inset(2), label, 8.5, colour=SOFT)
