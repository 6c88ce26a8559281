"""Brings each catalogue into step with the source, and lists what is left to translate.

`make translations` runs this; `make translations ARGS=it` starts Italian.
"""

import io
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from pigtable import resources

_PACKAGE = Path(__file__).resolve().parents[1]
_SCRIPTS = resources.ASSETS / "web"
_PYTHON, _JAVASCRIPT = ("**.py", "python"), ("**.js", "javascript")
_HEADER = "# pigtable's messages. `make translations` keeps this file in step with the source."


def extract() -> Catalog:
    """Every message in the source, in the order of its files."""
    template = Catalog()
    for file, _line, message, comments, context in (
        *_found(_PACKAGE, _PYTHON),
        *_found(_SCRIPTS, _JAVASCRIPT),
    ):
        if message:
            template.add(message, None, [(file, 0)], auto_comments=comments, context=context)
    return template


@cache
def script_sentences() -> tuple[str, ...]:
    """What the pages' scripts pass to `_`. Before 2.11, Babel misses one inside a template string."""
    return tuple(dict.fromkeys(message for _file, _line, message, *_rest in _found(_SCRIPTS, _JAVASCRIPT)))


def _found(folder: Path, method: tuple[str, str]) -> Iterator[Any]:
    options = {method[0]: {"jsx": False}}
    return extract_from_dir(
        str(folder), [method], options, comment_tags=["Translators:"], strip_comment_tags=True
    )


def read(code: str) -> Catalog:
    with (resources.CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code, abort_invalid=True)


def write(catalogue: Catalog) -> None:
    text = io.BytesIO()
    write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    (resources.CATALOGUES / f"{catalogue.locale_identifier}.po").write_bytes(text.getvalue().rstrip() + b"\n")


def update(code: str, template: Catalog) -> Catalog:
    if code in resources.language_codes():
        catalogue = read(code)
    else:
        catalogue = Catalog(code, header_comment=_HEADER, project="pigtable", fuzzy=False)
    template.creation_date = catalogue.creation_date
    # A guess from a similar message would read well and say something else.
    catalogue.update(template, no_fuzzy_matching=True)
    write(catalogue)
    return catalogue


def problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Messages that are missing, left over, unfinished, or whose {fields} differ from the English."""
    for message in filter(_is_text, template):
        translation = catalogue.get(message.id, message.context)
        if problem := _problem(message, translation, catalogue.num_plurals):
            yield f"{message.id!r} {problem}"
    for message in filter(_is_text, catalogue):
        if template.get(message.id, message.context) is None:
            yield f"{message.id!r} is no longer in the source"


def _is_text(message: Message) -> bool:
    """The one with no id is the file's header."""
    return bool(message.id)


def _problem(message: Message, translation: Message | None, plurals: int) -> str:
    if translation is None or not all(forms := _forms(translation.string)) or translation.fuzzy:
        return "is untranslated"
    english = _forms(message.id)
    if _forms(translation.id) != english or len(forms) != (plurals if message.pluralizable else 1):
        return "has other plural forms"
    try:
        fields = [_fields(form) for form in forms]
    except ValueError:
        return "has an unpaired brace"
    # A singular may leave out what the English singular does.
    needed, allowed = set.intersection(*map(_fields, english)), set.union(*map(_fields, english))
    return "" if all(needed <= each <= allowed for each in fields) else "has other {fields}"


def _forms(text: object) -> list[str]:
    return [str(form or "") for form in (text if isinstance(text, list | tuple) else [text])]


def _fields(text: str) -> set[tuple[str | None, ...]]:
    return {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}


def main(new_codes: list[str]) -> int:
    template, found = extract(), []
    resources.CATALOGUES.mkdir(exist_ok=True)
    for code in sorted({*resources.language_codes(), *new_codes} - {resources.SOURCE_LANGUAGE}):
        try:
            Locale.parse(code)
        except (UnknownLocaleError, ValueError):
            sys.exit(f"{code!r} is not a language's code, such as it or nl.")
        found += [f"{code}.po: {problem}" for problem in problems(update(code, template), template)]
    print("\n".join(found) or "Every message is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
