"""The words by which a register labels its columns, and its title and foot."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto


class Holds(Enum):
    PREFERRED = auto()
    GIVEN = auto()
    FAMILY = auto()
    NAME = auto()  # the whole name, unless a column beside it has one half
    WHOLE = auto()


_PUPIL = (
    "(?:student|pupil|child|children|kid|learner|player|participant|alumn[oa]|estudiante|jugador|eleve|joueur"
    "|schuler|schueler|schulerin|kind|spieler)(?:s|es|innen)?"
)
_GIVEN = "first|first ?names?|fore ?names?|given|given ?names?|vornamen?|prenoms?|voornaam|imie"
_FAMILY = (
    "last|last ?names?|surnames?|family ?name|nachname|familienname|nom de famille|achternaam|nazwisko"
    "|cognome|sobrenome|(?:primer |segundo |[12] ?)?apellidos?(?: ?[12]| paterno| materno)?"
)
_NAME = "namen?|names|noms?|nombres?|nome|naam|姓名"
_PART = f"(?:{_GIVEN}|{_FAMILY}|{_NAME})"
_HEADINGS = {
    Holds.PREFERRED: "preferred (?:first ?name|forename|name)|known as|rufname",
    Holds.GIVEN: _GIVEN,
    Holds.FAMILY: f"(?:preferred )?(?:{_FAMILY})",
    Holds.NAME: _NAME,
    Holds.WHOLE: f"|(?:full|display) ?name|nombre completo|nom complet|{_PART} (?:(?:and|y|et|und) )?{_PART}",
}
_OF_A_PUPIL = re.compile(rf"(?:\b(?:de l|del|de la|des|of) )?\b{_PUPIL}(?: s| a| in| innen)?(?=\b|name)")
# Only words that are nobody's name: Page, Form and List need a number or a colon beside them.
_TITLE = re.compile(
    r"\b(?:class|classlist|register|roster|school|academy|students|pupils|report|maths?|mathematics|total|average"
    r"|printed|exported|generated|teacher|klasse|klassenliste|schule|schuler|stand \d|clase|colegio|curso"
    r"|alumnos|lista de|classe|ecole|college|eleves|liste de)\b"
    r"|\b(?:year|grade|form|period|page|term|room|set|seite|pagina) \d|^(?:boys|girls|points possible)$"
)
_WORDLESS = re.compile(r"[\d ./-]+|\d{1,2} ?[A-Za-z]|[-=_*~ ]+")


def holds(heading: str) -> Holds | None:
    """Which part of a pupil's name lies under this heading. None for a parent's name, a date or a mark."""
    words = _plain(heading.partition("(")[0]) if len(heading) < 60 else ""
    if not words:
        return None
    words = _OF_A_PUPIL.sub("", re.sub(r"^legal |(?<= )legal | s$", "", words)).strip()
    return next((part for part, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def may_be_a_surname(heading: str) -> bool:
    return _plain(heading) in (
        "child",
        "kid",
        "kind",
        "player",
        "spieler",
        "schuler",
        "given",
        "last",
        "first",
    )


def is_remark(cells: Sequence[str]) -> bool:
    """Whether a line reads as a title, a date, a rule or a count of pupils."""
    text = " ".join(cells)
    return bool(_WORDLESS.fullmatch(text) or ":" in text or text[0] == "#" or _TITLE.search(_plain(text)))


def _plain(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))
