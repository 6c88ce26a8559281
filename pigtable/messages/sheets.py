"""The words on printed sheets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pigtable.messages.language import _, captions, listed, ngettext, pgettext, say
from pigtable.rules import Origin, Rules, State
from pigtable.rules.state import Event, EventKind


class Labels(NamedTuple):
    """Headings, and the labels of lines to write on."""

    bank: str
    banked: str
    continued: str
    date: str
    everyone: str
    game: str
    how_to_play: str
    marathon: str
    more: str
    name: str
    player: str
    record: str
    result: str
    score: str
    throw: str
    throws: str
    total: str
    winner: str


def labels() -> Labels:
    return Labels(
        bank=pgettext("column of a sheet", "Bank"),
        banked=pgettext("row of a sheet", "Banked"),
        continued=_("Continued"),
        date=_("Date"),
        everyone=_("Everyone"),
        game=pgettext("column of a sheet", "Game"),
        how_to_play=_("How to play"),
        marathon=_("Marathon"),
        more=pgettext("further throws", "more"),
        name=_("Name"),
        player=_("Player"),
        record=_("Record of a game"),
        result=_("Result"),
        score=pgettext("column of a sheet", "Score"),
        throw=pgettext("column of a sheet", "Throw"),
        throws=pgettext("column of a sheet", "Throws"),
        total=_("Total"),
        winner=_("Winner"),
    )


def document_title(rules: Rules) -> str:
    return _("Score sheet: {game}").format(game=say(rules.title))


def how_to_play(rules: Rules) -> list[str]:
    return [say(line.text) for line in rules.how_to_play]


def marathon_subtitle(rules: Rules) -> str:
    return _("A marathon of {game}").format(game=say(rules.title))


def marathon_rule() -> str:
    return _("After each game, add everyone's score to their total. The highest total wins.")


def game_total(number: int) -> str:
    return _("Total for game {number}").format(number=number)


def headline(state: State) -> str:
    if not state.over:
        return _("Unfinished game")
    return say(state.verdict) or _winners(state.winners)


def _winners(names: Sequence[str]) -> str:
    if not names:
        return _("Game over")
    if len(names) == 1:
        return _("{name} wins").format(name=names[0])
    if len(names) == 2:
        return _("{names} share the win").format(names=listed(names))
    return ngettext("{n} player wins", "{n} players share the win", len(names)).format(n=len(names))


def origins(counts: Mapping[Origin, int]) -> str:
    def count(origin: Origin, n: int) -> str:
        return {
            Origin.CAMERA: ngettext("{n} throw read by the camera", "{n} throws read by the camera", n),
            Origin.ENTERED: ngettext("{n} throw entered by hand", "{n} throws entered by hand", n),
            Origin.SIMULATED: ngettext("{n} simulated throw", "{n} simulated throws", n),
            Origin.COMPUTER: ngettext("{n} throw by a robot", "{n} throws by a robot", n),
        }[origin].format(n=n)

    return captions(count(*pair) for pair in counts.items()) or _("No throws")


def result(event: Event) -> str:
    """A line's cell in the record of a game. Empty for a move that gets no line."""
    words = {
        EventKind.BANK: _("banked {points}"),
        EventKind.BUST: _("lost {lost}") if event.lost else _("no score"),
        EventKind.WIPE_OUT: _("lost everything"),
        EventKind.OUT: _("out of the game"),
        EventKind.PASS: _("passed"),
        EventKind.JOIN: _("joined"),
        EventKind.LEAVE: pgettext("a player went away", "left"),
        EventKind.RESEAT: _("changed seats"),
        EventKind.HEAD_START: _("head start {points}"),
    }
    return words.get(event.kind, "").format(points=event.points, lost=event.lost)


def all_sat() -> str:
    return _("all sat")


class WorksheetPart(NamedTuple):
    """A step of the worksheet: its table's headings, if it has one, and then questions to answer."""

    title: str
    columns: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


class Worksheet(NamedTuple):
    title: str
    prediction: WorksheetPart
    tally: WorksheetPart
    results: WorksheetPart
    reasoning: WorksheetPart
    conclusion: WorksheetPart


def worksheet() -> Worksheet:
    return Worksheet(
        _("When should you stop?"),
        WorksheetPart(_("Predict"), questions=(_("I think it is best to hold when"), _("My reason:"))),
        WorksheetPart(
            _("Tally your throws"),
            (pgettext("of a die", "Face"), _("Tally"), _("Count"), _("Expected"), _("Whole class")),
        ),
        WorksheetPart(
            _("Test the rules"),
            (_("This rule"), _("Against this rule"), _("Games"), _("Wins"), _("Share won")),
        ),
        WorksheetPart(
            _("Imagine six throws, one of each face"),
            (_("Points at stake"), _("Points won"), _("Points lost"), _("Mean change in one throw")),
        ),
        WorksheetPart(_("Decide"), questions=(_("My new rule:"), _("What changed my mind, or did not:"))),
    )
