"""The record of a game that was played: the result, then every turn with its dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pigtable import fonts
from pigtable.messages import sheets as words
from pigtable.messages.language import say
from pigtable.rules import Game, Roll, Rules
from pigtable.rules.pieces import Face, face_name
from pigtable.rules.state import LOSSES, EventKind
from pigtable.rules.turn import ScoredThrow
from pigtable.rules.variants import Flow
from pigtable.sheets import lettering
from pigtable.sheets.blanks import draw_roster
from pigtable.sheets.page import BLUSH, INK, PINK, SNOUT, SOFT, STRIPE, Pages, Rect

_ROW, _DIE, _WORD_SIZE = 19, 13, 8.5
_COLUMNS = (0.5, 2.1, 7.2, 2.2, 1.1)  # number, player, throws, result, bank
_NOT_TURNS = (EventKind.JOIN, EventKind.LEAVE, EventKind.HEAD_START, EventKind.RESEAT)


@dataclass(frozen=True)
class RecordLine:
    number: str
    player: str
    throws: tuple[ScoredThrow, ...]
    result: str
    bank: str
    lost: bool = False


def game_record(pages: Pages, game: Game, date: str) -> None:
    state = game.state
    title = say(game.rules.title)
    pages.names = list({name for step in game.steps() for name in step.before.names} | set(state.names))
    body = pages.begin(words.headline(state), title, date=date)
    if state.players:
        body = {Flow.TURNS: _race, Flow.TOGETHER: _roster}[game.rules.flow](pages, body, game)
    note, body = body.cut(12, gap=6)
    origins = Counter(move.origin for move in game.moves if isinstance(move, Roll))
    pages.text(note, words.origins(origins), 9, colour=SOFT, align=0)
    headed = False
    for index, line in enumerate(_lines(game)):
        for part, throws in enumerate(_wrapped(line.throws, body.columns(_COLUMNS)[2].width, game.rules)):
            if body.height < _ROW * (1 if headed else 3):
                body, headed = pages.begin(words.labels().continued, title, date=date), False
            if not headed:
                body, headed = _column_headings(pages, body, game), True
            row, body = body.cut(_ROW)
            pages.panel(row, STRIPE if index % 2 else None)
            _draw_line(pages, row, line, throws, game.rules, first=part == 0)


def _roster(pages: Pages, body: Rect, game: Game) -> Rect:
    count = len(game.state.players)
    box, rest = body.cut(34 + count * min(20, 480 / count), gap=12)
    draw_roster(pages, box, game.rules, _round_rows(game))
    return rest


def _race(pages: Pages, body: Rect, game: Game) -> Rect:
    state = game.state
    box, rest = body.cut(len(state.players) * 22, gap=12)
    longest = max(game.rules.goal or 1, *state.scores.values())
    for row, player in zip(box.rows(len(state.players)), state.players, strict=True):
        name, track, score = row.columns((2.7, 9.1, 1.3))
        pages.name(name._replace(width=name.width - 8), player.name, 13, align=0)
        track = Rect(track.x, track.y + 5, track.width, 12)
        pages.panel(track, BLUSH, radius=6)
        if player.score:
            bar = track._replace(width=max(12, track.width * player.score / longest))
            pages.panel(bar, PINK if player.name in state.winners else SNOUT, radius=6)
        pages.text(score.inset(4), str(player.score), 14, font=fonts.HEAVY, align=1)
    return rest


def _round_rows(game: Game) -> list[list[str]]:
    """What each round added to a bank, or took from it. Head starts count only in the total."""
    gains: dict[str, dict[int, int]] = {name: {} for name in game.state.names}
    for before, _, after in game.steps():
        if after.last and after.last.kind is EventKind.HEAD_START:
            continue
        earlier = before.scores
        for name, score in after.scores.items():
            if name in gains:
                rounds = gains[name]
                rounds[before.round] = rounds.get(before.round, 0) + score - earlier.get(name, 0)
    letters = range(len(game.rules.round_names))
    return [
        [name, *(str(gains[name].get(number, "")).replace("-", "−") for number in letters), str(score)]
        for name, score in game.state.scores.items()
    ]


def _lines(game: Game) -> Iterator[RecordLine]:
    turns = 0
    for before, move, after in game.steps():
        event = after.last
        if event is None or (before.roll_off and isinstance(move, Roll)):
            continue
        throws = (*event.turn, *([ScoredThrow(event.values, event.points)] if event.values else []))
        lost = event.kind in LOSSES
        if before.letter and after.round > before.round:
            result = words.result(event) if lost else words.all_sat()
            yield RecordLine(before.letter, words.labels().everyone, throws, result, "", lost)
        elif not before.letter and (result := words.result(event)):
            name = event.player or ""
            is_turn = event.kind not in _NOT_TURNS
            turns += is_turn
            yield RecordLine(
                str(turns) if is_turn else "", name, throws, result, str(after.scores.get(name, "")), lost
            )


def _face_names(values: tuple[Face, ...]) -> str:
    return " + ".join(say(face_name(value)) for value in values if isinstance(value, str))


def _throw_width(values: tuple[Face, ...], rules: Rules) -> float:
    """With the gap that follows it: wider between throws of several dice than within them."""
    if named := _face_names(values):
        return lettering.width(named, fonts.PLAIN, _WORD_SIZE) + 12
    return len(values) * (_DIE + 1.5) + (2.5 if max(rules.pieces.counts) == 1 else 9)


def _wrapped(throws: tuple[ScoredThrow, ...], width: float, rules: Rules) -> list[list[ScoredThrow]]:
    rows: list[list[ScoredThrow]] = [[]]
    for throw in throws:
        if sum(_throw_width(each.values, rules) for each in (*rows[-1], throw)) > width:
            rows.append([])
        rows[-1].append(throw)
    return rows


def _column_headings(pages: Pages, body: Rect, game: Game) -> Rect:
    row, body = body.cut(_ROW + 2, gap=2)
    pages.panel(row, BLUSH, radius=6)
    number, player, throws, result, bank = row.columns(_COLUMNS)
    pages.text(number, "#", 10, font=fonts.HEAVY)
    label = words.labels()
    for cell, heading in ((player, label.player), (throws, label.throws), (result, label.result)):
        pages.text(cell, heading, 10, font=fonts.HEAVY, align=0)
    pages.text(bank.inset(4), "" if game.rules.round_names else label.bank, 10, font=fonts.HEAVY, align=1)
    return body


def _kept_first(throw: ScoredThrow) -> tuple[Face, ...]:
    rest = list(throw.values)
    for face in throw.kept:
        rest.remove(face)
    return (*throw.kept, *rest)


def _draw_line(
    pages: Pages, row: Rect, line: RecordLine, throws: list[ScoredThrow], rules: Rules, first: bool
) -> None:
    number, player, dice, result, bank = row.columns(_COLUMNS)
    if first:
        pages.text(number, line.number, 9, colour=SOFT)
        pages.name(player._replace(width=player.width - 6), line.player, 10, align=0)
        pages.text(result, line.result, 10, colour=PINK if line.lost else INK, align=0)
        pages.text(bank.inset(4), line.bank, 11, font=fonts.HEAVY, align=1)
    x, y = dice.x, row.y + (_ROW - _DIE) / 2
    for throw in throws:
        values = _kept_first(throw)
        if named := _face_names(values):
            label = Rect(x, y, _throw_width(values, rules) - 4, _DIE)
            pages.panel(label, BLUSH, radius=4)
            pages.text(label, named, _WORD_SIZE)
        for index, value in enumerate(values):
            if isinstance(value, int):
                faint = rules.keeps_dice and index >= len(throw.kept)
                pages.die(
                    Rect(x + index * (_DIE + 1.5), y, _DIE, _DIE), value, value == rules.bad_face, faint
                )
        x += _throw_width(values, rules)
