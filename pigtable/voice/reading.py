"""What to say about the panel: its questions and notices always, and every page for someone who asks."""

from collections.abc import Iterator, Sequence

from pigtable.charts.model import Bars
from pigtable.messages import family, play, speech
from pigtable.messages.language import _, captions
from pigtable.panel.view import (
    Buttons,
    CameraSetup,
    Card,
    Cue,
    CueKind,
    Invite,
    Item,
    Menu,
    Page,
    Question,
    RollOffBoard,
    Scoreboard,
    SkunkRound,
    View,
    Winner,
)


def shows_the_game(page: Page) -> bool:
    return isinstance(page, Scoreboard | RollOffBoard | SkunkRound | Winner)


def sum_asked(page: Page) -> tuple[int, ...]:
    """The terms that a child is adding up, if any. Their total must not be given away."""
    return page.terms if isinstance(page, Scoreboard | SkunkRound) and page.total is None else ()


def sums(old: Page, page: Page, cues: Sequence[Cue]) -> Iterator[str]:
    """A new sum, or the answer that Next has moved to. That is a question, never a statement."""
    terms, pad = sum_asked(page), getattr(page, "pad", None)
    if terms and (terms != sum_asked(old) or any(cue.kind is CueKind.ROLL for cue in cues)):
        yield speech.sum_question(terms)
    elif pad and pad.selected not in (None, getattr(getattr(old, "pad", None), "selected", None)):
        yield family.sum_answer(pad.aimed_at)


def changes(before: View, view: View, cues: Sequence[Cue], aloud: bool) -> Iterator[str]:
    """What is new in `view`. With `aloud`, that is all that a blind player needs."""
    kinds = {cue.kind for cue in cues}
    if view.notice != before.notice or CueKind.REFUSED in kinds:
        yield view.notice
    page, old = view.page, before.page
    if isinstance(page, Question):
        if page != old or CueKind.ASK in kinds:
            yield from _page(page)
            yield from buttons(Buttons(view.buttons.hold, view.buttons.next))
    elif isinstance(page, Menu):
        yield from _menu(old, page, aloud or page.spoken)
    elif shows_the_game(page):
        yield from _seat(old, page) if aloud else ()
    elif aloud or isinstance(page, Card):
        heard = set(_page(old)) if type(old) is type(page) else set()
        yield from (text for text in _page(page) if text not in heard)
    # On a board the labels change with each throw, and the commentary says as much.
    steady = isinstance(page, Winner) or not (shows_the_game(page) or isinstance(page, Question))
    if aloud and steady and view.buttons != before.buttons:
        yield from buttons(view.buttons)
    yield from (each for each in view.warnings if each not in (*before.warnings, view.notice))


def buttons(labels: Buttons) -> Iterator[str]:
    if labels.hold:
        yield _("Press Hold for: {label}").format(label=labels.hold)
    if labels.next not in ("", labels.hold):
        yield _("Press Next for: {label}").format(label=labels.next)
    if labels.long_next:
        yield _("Keep Next down for: {label}").format(label=labels.long_next)


def _menu(old: Page, menu: Menu, aloud: bool) -> Iterator[str]:
    was = old if isinstance(old, Menu) and old.title == menu.title else None
    if not was and (aloud or menu.title.endswith("?")):
        yield menu.title
    if not aloud:
        return
    if not was or was.text != menu.text:
        yield menu.text
    if was and was.entry != menu.entry:
        yield menu.entry or _("Empty")
    elif not was or (was.selected, _chosen(was)) != (menu.selected, _chosen(menu)):
        yield _chosen(menu)


def _chosen(menu: Menu) -> str:
    return _item(menu.items[menu.selected]) if menu.items else ""


def _item(item: Item) -> str:
    faces = play.thrown(item.faces)
    ticked = "" if item.checked is None else _("ticked") if item.checked else _("not ticked")
    parts = [item.label, "" if faces.casefold() == item.label.casefold() else faces, ticked, item.detail]
    return captions([*parts, "" if item.enabled else _("not available")])


def _seat(old: Page, page: Page) -> Iterator[str]:
    if isinstance(page, SkunkRound) and page.selected not in (None, getattr(old, "selected", None)):
        for seat in page.seats[page.selected :][:1]:
            words = _("{name} is standing.") if seat.standing else _("{name} is sitting.")
            yield words.format(name=seat.name)


def _page(page: Page) -> Iterator[str]:
    yield getattr(page, "title", "")
    if isinstance(page, Question) and page.faces:
        yield from speech.throw(page.faces)
    elif isinstance(page, Card):
        yield from (row.label for row in page.rows)
    elif isinstance(page, Invite):
        yield from (page.before_address, page.address, page.before_code, ", ".join(page.code), page.note)
    elif isinstance(page, Bars):
        yield from (captions([bar.label, bar.text]) for bar in page.bars)
    elif isinstance(page, CameraSetup):
        yield page.text
        yield from map(_item, page.checks)
    yield from getattr(page, "lines", ())
