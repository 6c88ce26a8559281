"""Moves as people type them: `5`, `2 6`, `trotter snouter`, `hold`, `sit Ada`, `undo`."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import takewhile

from pigtable.rules.errors import InvalidMoveError, Refusal, RulesError
from pigtable.rules.game import Game
from pigtable.rules.moves import HeadStart, Hold, Join, Leave, Move, Next, Reseat, Roll, Sit, Stand
from pigtable.rules.names import MAX_NAME_LENGTH, name_key
from pigtable.rules.pieces import Face, PieceKind, Pigs

_UNDO = "undo"
_ALONE: dict[str, Move] = {"hold": Hold(), "next": Next()}
_WITH_NAME: dict[str, type[Sit | Stand | Join | Leave]] = {k.event: k for k in (Sit, Stand, Join, Leave)}
_WITH_NUMBER: dict[str, tuple[type[HeadStart | Reseat], str]] = {
    HeadStart.event: (HeadStart, "how many points: 'head-start Ada 20'"),
    Reseat.event: (Reseat, "which seat: 'reseat Ada 1'"),
}
_POSITIONS = [str(face) for face in Pigs.faces + Pigs.whole_throws]
_KEYWORDS = [_UNDO, *_ALONE, *_WITH_NAME, *_WITH_NUMBER]
# Byte-order marks (joined files have several), zero-width spaces and DOS's end-of-file mark.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_QUOTES = "\"'“”‘’"
_NUMBER = re.compile(r"[+-]?\d{1,9}")
# 155, 1-5-5, or the start of 1,5,5.
_UNSPACED_THROW = re.compile(r"[1-6]([-+/.]?[1-6])*")
_MISWRITTEN = (Refusal.NOT_A_MOVE, Refusal.NO_SUCH_FACE, Refusal.PIECE_COUNT, Refusal.NO_SUCH_KEEP)
_SAID_OF_KEEPS = ("keep", "keeps", "kept", "farkle")
_END_OF_MOVE = re.compile(r"[,;，；#]|\Z")
# A # that is part of a new name, as in "Team #2" or "C#".
_HASH_IN_NAME = re.compile(r"#\d|(?<=\S)#")


def play_typed(game: Game, lines: Iterable[str]) -> Game:
    """The game after these lines. A refused move raises with its line number and the reason."""
    for number, line in enumerate(lines, start=1):
        visible, start = _INVISIBLE.sub("", line), 0
        while start < len(visible):
            end = _end_of_move(visible, start, game.state.names)
            if text := _unquoted(visible[start:end]):
                game = _play(game, text, number)
            start = len(visible) if visible.startswith("#", end) else end + 1
    return game


def parse_move(text: str) -> Move:
    """The inverse of `str(move)`."""
    first, *rest = text.split() or [""]
    keyword = _plain(first)
    if keyword in _ALONE and not rest:
        return _ALONE[keyword]
    if keyword in _WITH_NAME:
        if not rest:
            raise _not_a_move(f"Say who: '{keyword} Ada'.")
        return _WITH_NAME[keyword](" ".join(rest))
    if keyword in _WITH_NUMBER:
        kind, wanted = _WITH_NUMBER[keyword]
        if len(rest) < 2 or not _NUMBER.fullmatch(rest[-1]):
            raise _not_a_move(f"Say who, and {wanted}.")
        return kind(" ".join(rest[:-1]), int(rest[-1]))
    return Roll(tuple(_face(word) for word in _plain(text).split()))


def _play(game: Game, text: str, line_number: int) -> Game:
    try:
        return game.undo() if _plain(text) == _UNDO else game.play(parse_move(text))
    except RulesError as error:
        message = f"line {line_number}, {_shown(text)}: {_habit(game, text, error) or error}"
        raise type(error)(message, cause=error.cause, **error.details) from None


def _habit(game: Game, text: str, error: RulesError) -> str | None:
    """The refusal with its cure, if the move is written in a way that people use on paper."""
    state, words = game.state, _plain(text).split()
    if state.rules.keeps_dice and words[0] in _SAID_OF_KEEPS:
        return "Type only the throws. The number of dice says what was kept, and a farkle ends the turn."
    several_dice = state.pieces.kind is PieceKind.DICE and state.dice[-1] > 1
    if several_dice and error.cause in _MISWRITTEN and _UNSPACED_THROW.fullmatch(text):
        cause = "That is not a move." if error.cause is Refusal.NOT_A_MOVE else error
        return f"{cause} Put spaces between the dice of a throw, and commas between throws."
    return None


def _end_of_move(line: str, start: int, players: Sequence[str]) -> int:
    """Where the move that begins at `start` ends. A separator or # inside a name does not end it."""
    ends = (found.start() for found in _END_OF_MOVE.finditer(line, start))
    first = next(ends)
    keyword, *_ = _plain(_unquoted(line[start:first])).split() or [""]
    if keyword not in _WITH_NAME and keyword not in _WITH_NUMBER:
        return first
    possible = [first, *takewhile(lambda end: end - first <= 2 * MAX_NAME_LENGTH, ends)]
    if keyword != Join.event:
        known = set(map(name_key, players))
        for end in reversed(possible):
            words = _unquoted(line[start:end]).split()
            if name_key(" ".join(words[1 : -1 if keyword in _WITH_NUMBER else None])) in known:
                return end
    return next((end for end in possible if not _HASH_IN_NAME.match(line, end)), first)


def _unquoted(piece: str) -> str:
    # A spreadsheet may quote each cell, and a quoted comment leaves its first quote behind.
    text = piece.strip()
    return text.strip(_QUOTES).strip() if text and text[0] in _QUOTES else text


def _not_a_move(message: str) -> InvalidMoveError:
    return InvalidMoveError(message, cause=Refusal.NOT_A_MOVE)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _face(word: str) -> Face:
    if _NUMBER.fullmatch(word):
        return int(word)
    if word in _POSITIONS:
        return word
    if word in _KEYWORDS:
        raise _not_a_move("Put a comma or a new line between moves.")
    nearest = difflib.get_close_matches(word[:20], _KEYWORDS + _POSITIONS, n=1)
    cure = f"Did you mean {nearest[0]}?" if nearest else "Type the faces of a throw, hold, next or undo."
    raise _not_a_move(f"That is not a move. {cure}")


def _shown(text: str) -> str:
    return repr(text) if len(text) <= 40 else f"{text[:40]!r}..."
