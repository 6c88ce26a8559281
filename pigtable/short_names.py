"""Shortening a name so that it cannot be taken for anyone else's."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from operator import eq

ELLIPSIS = "…"


def shorten(name: str, others: Iterable[str], fits: Callable[[str], bool]) -> str:
    """The longest form that fits, or else the shortest. `others` may include `name` itself.

    >>> shorten("Mohammed Khan", ["Mohammed Ali"], lambda form: len(form) <= 11)
    'Mohammed K.'
    >>> shorten("Mohammed Khan", ["Mohammed Ali"], lambda form: len(form) <= 7)
    'Moh… K.'
    """
    forms = []
    for form in _forms(name, [other for other in others if other != name]):
        if fits(form):
            return form
        forms.append(form)
    return min(forms, key=len)


def _forms(name: str, others: list[str]) -> Iterator[str]:
    """Each is the start of the name, and then whatever tells it from the others that start the same way."""
    yield name
    shared = [sum(takewhile(bool, map(eq, name + " ", other + " "))) for other in others]
    first_word = len(name.split(" ")[0])
    for end in range(len(name) - 1, 0, -1):
        if name[end] == " ":
            start, rivals = name[:end], [count for count in shared if count > end]
        elif unicodedata.category(name[end])[0] == "M" or name[end - 1] == " ":
            continue
        elif end < first_word:
            start, rivals = name[:end] + ELLIPSIS, [count for count in shared if count >= end]
        elif name[end - 2] == " " and all(count < end for count in shared):
            start, rivals = name[:end] + ".", []
        else:
            continue
        yield start + _difference(name, end, rivals)
    if " " in name:
        yield _initials(name, shared)


def _initials(name: str, shared: list[int]) -> str:
    """The last resort: "MAKh", with more of a word only where another name parts from it."""
    parts = []
    for word in re.finditer(r"\S+", name):
        last = max((count for count in shared if word.start() <= count <= word.end()), default=word.start())
        parts.append(word[0][: last - word.start() + 1])
    return "".join(parts)


def _difference(name: str, kept: int, shared: list[int]) -> str:
    """From where the name parts from the first of its rivals to where it parts from the last."""
    if not shared or min(shared) >= len(name):
        return ""
    start, end = min(shared), max(shared) + 1
    start = space if (space := name.rfind(" ", kept, start + 1)) >= 0 else start
    while end < len(name) and (name[end - 1] == " " or unicodedata.category(name[end])[0] == "M"):
        end += 1
    cut = end < len(name) and name[end] != " "
    return name[start:end] + "." * cut
