"""Moves as people type them: `5`, `2 6`, `trotter snouter`, `hold`, `sit Ada`, `undo`."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator

from pigtable.rules.errors import InvalidMoveError, RulesError
from pigtable.rules.game import Game
from pigtable.rules.moves import HeadStart, Hold, Join, Leave, Move, Next, Roll, Sit, Stand
from pigtable.rules.throws import POSITIONS, WHOLE_TOSSES, Face

_UNDO = "undo"
_ALONE: dict[str, Move] = {"hold": Hold(), "next": Next()}
_WITH_NAME: dict[str, type[Sit | Stand | Join | Leave]] = {k.event: k for k in (Sit, Stand, Join, Leave)}
_POSITIONS = [*POSITIONS, *WHOLE_TOSSES]
_KEYWORDS = [_UNDO, *_ALONE, *_WITH_NAME, HeadStart.event]
# Byte-order marks (joined files have several), zero-width spaces and DOS's end-of-file mark.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_QUOTES = "\"'“”‘’"
_NUMBER = re.compile(r"[+-]?\d{1,9}")


def play_typed(game: Game, lines: Iterable[str]) -> Game:
    """The game after these lines. A refused move raises with its line number and the reason."""
    for number, line in enumerate(lines, start=1):
        for text in _split(line):
            try:
                game = game.undo() if _plain(text) == _UNDO else game.play(parse_move(text))
            except RulesError as error:
                raise type(error)(f"line {number}, {_shown(text)}: {error}") from None
    return game


def parse_move(text: str) -> Move:
    """The inverse of `str(move)`."""
    first, *rest = text.split() or [""]
    keyword = _plain(first)
    if keyword in _ALONE and not rest:
        return _ALONE[keyword]
    if keyword in _WITH_NAME:
        if not rest:
            raise InvalidMoveError(f"Say who: '{keyword} Ada'.")
        return _WITH_NAME[keyword](" ".join(rest))
    if keyword == HeadStart.event:
        if len(rest) < 2 or not _NUMBER.fullmatch(rest[-1]):
            raise InvalidMoveError(f"Say who, and how many points: '{keyword} Ada 20'.")
        return HeadStart(" ".join(rest[:-1]), int(rest[-1]))
    return Roll(tuple(_face(word) for word in _plain(text).split()))


def _split(line: str) -> Iterator[str]:
    for piece in re.split("[,;，；]", _INVISIBLE.sub("", line).partition("#")[0]):
        text = piece.strip()
        # A spreadsheet may quote each cell, and a quoted comment leaves its first quote behind.
        if text and text[0] in _QUOTES:
            text = text.strip(_QUOTES).strip()
        if text:
            yield text


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _face(word: str) -> Face:
    if _NUMBER.fullmatch(word):
        return int(word)
    if word in _POSITIONS:
        return word
    if word in _KEYWORDS:
        raise InvalidMoveError("Put a comma or a new line between moves.")
    nearest = difflib.get_close_matches(word[:20], _KEYWORDS + _POSITIONS, n=1)
    cure = f"Did you mean {nearest[0]}?" if nearest else "Type the faces of a throw, hold, next or undo."
    raise InvalidMoveError(f"That is not a move. {cure}")


def _shown(text: str) -> str:
    return repr(text) if len(text) <= 40 else f"{text[:40]!r}..."
