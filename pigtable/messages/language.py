"""The language in use, and the grammar that gettext and Babel supply for it."""

import gettext
import io
import locale
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from pigtable import resources
from pigtable.errors import PigtableError
from pigtable.resources import SOURCE_LANGUAGE as SOURCE_LANGUAGE
from pigtable.rules.phrase import Phrase

_table_language = SOURCE_LANGUAGE
_own_language: ContextVar[str | None] = ContextVar("language", default=None)


class LanguageError(PigtableError):
    """There is no catalogue for a language."""


def languages() -> list[str]:
    """The codes of those that are installed."""
    return resources.language_codes()


def system_language() -> str:
    """The first that is installed of those that the environment asks for, in gettext's order."""
    asked = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not asked and sys.platform == "win32":
        asked = locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    codes = (re.split("[_.@-]", each.lower())[0] for each in asked.split(":"))
    return next((code for code in codes if code in languages()), SOURCE_LANGUAGE)


def language() -> str:
    """The table's, except inside `in_language`."""
    return _own_language.get() or _table_language


def language_name(code: str) -> str:
    """As its own speakers call it."""
    return (Locale.parse(code).get_display_name() or code).capitalize()


def set_language(code: str) -> None:
    """Set the table's language, for every thread, from the next sentence on."""
    global _table_language
    _catalogue(code)
    _table_language = code


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """Word things for one person, in this thread or task alone. None is the table's language."""
    token = _own_language.set(code)
    try:
        yield
    finally:
        _own_language.reset(token)


def _catalogue(code: str) -> gettext.NullTranslations:
    return _load(resources.CATALOGUES, code)


@cache
def _load(folder: Path, code: str) -> gettext.NullTranslations:
    """Compiled as it loads, so there is nothing to build."""
    if code == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    if code not in languages():
        raise LanguageError(f"There is no language called {code!r}. Choose from {', '.join(languages())}.")
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (folder / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=code))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language()).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    """For a word that needs its context to be translated, such as "Pig" the game and "Pig" the animal."""
    return _catalogue(language()).pgettext(context, message)


def say(phrase: Phrase | None) -> str:
    """Words that a variant or an option has for itself."""
    return phrase.render(_catalogue(language())) if phrase else ""


def _locale() -> str:
    # The messages are British English, whose lists have no comma before "and".
    return "en_GB" if language() == SOURCE_LANGUAGE else language()


def listed(things: Sequence[object], most: int | None = None) -> str:
    """'2, 3 and 5'; with `most` of 3, 'Ada, Ben and 5 more'."""
    shown = [str(thing) for thing in things]
    if most is not None and len(shown) > most:
        rest = len(shown) - most + 1
        shown[most - 1 :] = [ngettext("{n} more", "{n} more", rest).format(n=rest)]
    return format_list(shown, locale=_locale())


def sentences(parts: Iterable[str]) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, parts))


def captions(parts: Iterable[str]) -> str:
    """Separate remarks that share a line. Empty ones are left out."""
    return " · ".join(filter(None, parts))


def number(value: float, decimals: int = 0) -> str:
    return format_decimal(value, "#,##0" + _places(decimals), locale=_locale())


def share(value: float, decimals: int = 0) -> str:
    """0.53 as '53%', spaced and pointed as the language does it."""
    pattern = Locale.parse(_locale()).percent_formats[None].pattern.replace("0", "0" + _places(decimals))
    return format_percent(value, pattern, locale=_locale())


def _places(decimals: int) -> str:
    return "." + "0" * decimals if decimals else ""
