"""Reads a rule from one typed line. Nothing in the line is ever executed.

>>> parse_rule("hold at 20 or after 5 throws").quantities == {"turn", "throws"}
True
"""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from pigtable.coach.errors import StrategyError
from pigtable.coach.rule import Operation, Quantity, Rule, Term
from pigtable.rules.phrase import N_, Phrase

MAX_LENGTH = 200
MAX_NUMBER = 1000
MAX_DEPTH = 10  # of brackets, and of other parts within parts

_SPELLINGS = {
    "turn": ("turn total", "my turn total", "total"),
    "throws": ("throw", "rolls"),
    "me": ("my score", "my bank"),
    "them": ("their score", "their bank"),
    "target": ("the target", "goal"),
    "hold": ("stop", "sit"),
    "roll": ("keep rolling",),
    "when": ("if",),
    ">=": ("≥", "=>", "at least", "is at least", "reaches"),
    ">": ("more than", "is more than", "is over"),
    "<=": ("≤", "=<", "at most", "is at most"),
    "<": ("less than", "is less than", "is under"),
    "=": ("==", "is"),
    "!=": ("≠", "<>", "is not"),
    "-": ("−", "–", "minus"),
    "+": ("plus",),
    "*": ("×", "x", "times"),
    "/": ("÷",),
    **dict.fromkeys(("at", "after", "until", "while", "and", "or", "not", "(", ")"), ()),
}
_MEANINGS = {spelling: word for word, others in _SPELLINGS.items() for spelling in (word, *others)}
_LONGEST_SPELLING = max(len(spelling.split()) for spelling in _MEANINGS)
_PIECE = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]+|[<>=!]=|=[<>]|<>|\S")
_COMPARISONS = (">=", ">", "<=", "<", "=", "!=")
# How tightly each sign binds. "when" joins two conditions as "and" does: "hold at 15 when me > them".
_BINDING = {"or": 1, "and": 2, "when": 2, **dict.fromkeys(_COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
_NOT, _SUM, _SINGLE = 3, 5, 7


class RuleError(StrategyError):
    """A mistake at `text[start:end]`. `problem` says what it is, and can be translated."""

    def __init__(self, problem: Phrase, text: str, start: int, end: int) -> None:
        self.problem, self.text, self.start, self.end = problem, text, start, end
        super().__init__(
            f"{problem}\n  {text}\n  {' ' * _width(text[:start])}{'^' * (_width(text[start:end]) or 1)}"
        )


class _Token(NamedTuple):
    meaning: str  # a key of _SPELLINGS, digits, or nothing at the end of the line
    start: int
    end: int


class _Part(NamedTuple):
    term: Term
    is_condition: bool
    start: int
    end: int


def parse_rule(line: str) -> Rule:
    """The rule that a line states. Raises RuleError at the first mistake."""
    visible = "".join(c for c in line[: 20 * MAX_LENGTH] if c.isspace() or c.isprintable())
    text = " ".join(unicodedata.normalize("NFKC", visible).split()).removesuffix(".")
    if len(text) > MAX_LENGTH:
        problem = N_("A rule has at most {most} characters.", most=MAX_LENGTH)
        raise RuleError(problem, text[: MAX_LENGTH + 1], MAX_LENGTH, MAX_LENGTH + 1)
    return Rule(text, _Parser(text).rule())


class _Parser:
    """Precedence climbing. Each part knows whether it is a number or a condition, and where it was typed."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [*_tokens(text), _Token("", len(text), len(text))]
        self._next = self._depth = 0

    def rule(self) -> Term:
        opening = self._take("hold", "roll")
        keeps_rolling = opening and opening.meaning == "roll" and not self._take("until")
        if keeps_rolling and not self._take("while", "when"):
            raise self._mistake(N_("Say 'roll until' or 'roll while'."), self._peek())
        part = self._expression()
        if self._peek().meaning == ")":
            raise self._mistake(N_("This bracket was never opened."), self._peek())
        if self._peek().meaning:
            raise self._mistake(N_("Put 'and', 'or' or a sign before this."), self._peek())
        term = self._condition(part)
        return Operation("not", (term,)) if keeps_rolling else term

    def _expression(self, binding: int = 1) -> _Part:
        left = self._operand()
        while _BINDING.get(self._peek().meaning, 0) >= binding:
            sign = self._advance().meaning
            right = self._expression(_BINDING[sign] + 1)
            operand = self._condition if _BINDING[sign] < _NOT else self._number
            term = Operation("and" if sign == "when" else sign, (operand(left), operand(right)))
            if sign == "/" and not (isinstance(right.term, int) and right.term):
                raise self._mistake(N_("Divide only by a plain number, other than 0."), right)
            left = _Part(term, _BINDING[sign] < _SUM, left.start, right.end)
        return left

    def _operand(self) -> _Part:
        token = self._advance()
        if token.meaning.isdecimal():
            return _Part(int(token.meaning), False, token.start, token.end)
        if token.meaning in get_args(Quantity):
            return _Part(cast(Quantity, token.meaning), False, token.start, token.end)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._mistake(N_("A rule has at most {most} parts within parts.", most=MAX_DEPTH), token)
        part = self._compound(token)
        self._depth -= 1
        return part._replace(start=token.start, end=self._tokens[self._next - 1].end)

    def _compound(self, token: _Token) -> _Part:
        match token.meaning:
            case "(":
                inner = self._expression()
                if not self._take(")"):
                    raise self._mistake(N_("This bracket is never closed."), token)
                return inner
            case "-":
                inner = self._expression(_SINGLE)
                return inner._replace(term=Operation("-", (0, self._number(inner))))
            case "when":
                inner = self._expression(_NOT)
                return inner._replace(term=self._condition(inner))
            case "not":
                inner = self._expression(_NOT)
                return inner._replace(term=Operation("not", (self._condition(inner),)))
            case "at" | "after":
                inner = self._expression(_SUM)
                counts_throws = self._take("throws")
                if token.meaning == "after" and not counts_throws:
                    raise self._mistake(N_("Say what to count, as in 'after 4 throws'."), self._peek())
                quantity: Quantity = "throws" if counts_throws else "turn"
                return inner._replace(
                    term=Operation(">=", (quantity, self._number(inner))), is_condition=True
                )
            case "" if self._next <= 2:
                raise self._mistake(N_("Say when to hold, as in 'hold at 20'."), token)
            case "":
                raise self._mistake(N_("The rule stops too soon."), token)
        raise self._mistake(N_("A number belongs here, or turn, throws, me, them or target."), token)

    def _condition(self, part: _Part) -> Term:
        if not part.is_condition:
            raise self._mistake(N_("This is only a number. Compare it, as in 'turn >= 20'."), part)
        return part.term

    def _number(self, part: _Part) -> Term:
        if part.is_condition:
            raise self._mistake(N_("This is already a comparison. Join two with 'and' or 'or'."), part)
        return part.term

    def _peek(self) -> _Token:
        return self._tokens[self._next]

    def _advance(self) -> _Token:
        self._next += 1
        return self._tokens[self._next - 1]

    def _take(self, *meanings: str) -> _Token | None:
        return self._advance() if self._peek().meaning in meanings else None

    def _mistake(self, problem: Phrase, where: _Token | _Part) -> RuleError:
        return RuleError(problem, self._text, where.start, where.end)


def _tokens(text: str) -> Iterator[_Token]:
    pieces = [piece for piece in _PIECE.finditer(text) if piece[0] != ","]
    while pieces:
        for count in range(min(_LONGEST_SPELLING, len(pieces)), 0, -1):
            if meaning := _MEANINGS.get(" ".join(piece[0].casefold() for piece in pieces[:count])):
                break
        yield _Token(meaning or _digits(pieces[0]), pieces[0].start(), pieces[count - 1].end())
        del pieces[:count]


def _digits(piece: re.Match[str]) -> str:
    """A piece that is no word of the language must be a number."""
    word = piece[0]
    if word.isdecimal() and int(word) <= MAX_NUMBER:
        return word
    if word[0].isdecimal():
        problem = N_("Use a whole number from 0 to {most}.", most=MAX_NUMBER)
    elif nearest := difflib.get_close_matches(word.casefold(), _MEANINGS, n=1, cutoff=0.7):
        problem = N_("A rule cannot use '{word}'. Did you mean '{nearest}'?", word=word, nearest=nearest[0])
    else:
        problem = N_("A rule cannot use '{word}'. It knows turn, throws, me, them and target.", word=word)
    raise RuleError(problem, piece.string, *piece.span())


def _width(text: str) -> int:
    """In a terminal's columns."""
    return sum(1 + (unicodedata.east_asian_width(c) == "W") for c in text if not unicodedata.combining(c))
