"""Telling a pupil's name from a title, a foot, a gradebook's row or a list's number."""

import re
from collections.abc import Sequence

from pigtable.class_lists.headings import plain

# "1. ", "(1) ", "1 - " or a bullet. With only a space after it, a number may be part of a team's name.
BULLET = re.compile(r"(?:\(?#?\d{1,3}(?:[.):]{1,2}| ?[-–] )|[-*•–] ) ?(?=[^\W\d]|[\"“])")
BARE_NUMBER = re.compile(r"#?\d{1,3} (?=[^\W\d])")

# Words of a title that are also surnames.
_MAY_BE_A_NAME = re.compile(
    r"\b(?:class|register|roster|school|math|teacher|klasse|schule|schuler|classe|college)\b"
)
# Page, Form and Year need a number beside them, and the gradebooks' rows must be the whole of the name.
_NEVER_A_NAME = re.compile(
    r"\b(?:classlist|academy|students|pupils|report|maths|mathematics|total|average|printed|exported"
    r"|generated|klassenliste|durchschnitt|clase|colegio|curso|alumnos|promedio|lista de|ecole|eleves|moyenne"
    r"|liste de)\b"
    r"|\b(?:year|grade|form|period|page|term|room|set|seite|stand|pagina) \d"
    r"|^(?:boys|girls|(?:due )?date|datum|fecha|(?:max(?:imum)? )?(?:points|punkte|puntos)(?: possible)?"
    r"|mean|median|weight|student test|test student)(?:$| \d)"
)
# Beside one of these, such a word is no surname: "Class list", "Mrs Smith's class", "Class 5B".
_OF_A_TITLE = re.compile(
    r"\b(?:lists?|liste|of|the|our|mrs?|ms|miss|frau|herr|mme)\b|['’]s\b|\d", re.IGNORECASE
)
_WORDLESS = re.compile(r"[\d ./()-]+|\d{1,2} ?[A-Za-z]|[-=_*~• ]+")


def is_remark(cells: Sequence[str]) -> bool:
    """Whether a line is surely no pupil: a title, a date, a rule, a count or a gradebook's own row."""
    line = " ".join(cells)
    text = _without_number(line)
    words = plain(text)
    if _WORDLESS.fullmatch(line) or ":" in text or text[0] == "#" or _NEVER_A_NAME.search(words):
        return True
    found = _MAY_BE_A_NAME.findall(words)
    return bool(found) and (len(found) > 1 or found == [words] or bool(_OF_A_TITLE.search(text)))


def may_be_a_title(text: str) -> bool:
    """True of both "Oak School" and "Anna Schüler"."""
    return bool(_MAY_BE_A_NAME.search(plain(text)))


def without_numbers(names: Sequence[str]) -> list[str]:
    """The names of a list, less its numbers or bullets."""
    numbered = sum(bool(BULLET.match(name) or BARE_NUMBER.match(name)) for name in names)
    return [_without_number(name) if 2 * numbered > len(names) else _without(BULLET, name) for name in names]


def _without_number(text: str) -> str:
    return _without(BARE_NUMBER, _without(BULLET, text))


def _without(start: re.Pattern[str], text: str) -> str:
    found = start.match(text)
    return text[found.end() :] if found else text
