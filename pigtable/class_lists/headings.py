"""The words by which a register labels its columns."""

import re
import unicodedata
from enum import Enum, auto


class NamePart(Enum):
    """What a column holds."""

    PREFERRED = auto()
    GIVEN = auto()
    MIDDLE = auto()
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
_MIDDLE = "middle(?: ?names?| initials?)?|zweiter vorname|zweitname|segundo nombre|(?:deuxieme|second) prenom"
_WHOLE = f"|(?:full|display) ?name|nombre completo|nom complet|{_PART} (?:(?:and|y|et|und) )?{_PART}"
_HEADINGS = {
    NamePart.PREFERRED: "preferred (?:first ?name|forename|name)|known as|rufname",
    NamePart.GIVEN: _GIVEN,
    NamePart.MIDDLE: _MIDDLE,
    NamePart.FAMILY: f"(?:preferred )?(?:{_FAMILY})",
    NamePart.NAME: _NAME,
    NamePart.WHOLE: _WHOLE,
}
_OF_A_PUPIL = re.compile(rf"(?:\b(?:de l|del|de la|des|of) )?\b{_PUPIL}(?: s| a| in| innen)?(?=\b|name)")
# Headings that are also names, and the commonest of those that stand beside a name's.
_ALSO_A_NAME = re.compile(r"child|childs|kid|kind|learner|player|spieler|schuler|schueler|given|last|first")
_OTHER_HEADING = re.compile(
    r"class|form|group|team|house|age|year|gender|sex|e ?mail|notes?|klasse|gruppe|alter"
)


def name_part(heading: str) -> NamePart | None:
    """Which part of a pupil's name lies under this heading. None for a parent's name, a date or a mark."""
    words = plain(heading.partition("(")[0]) if len(heading) < 60 else ""
    if not words:
        return None
    words = _OF_A_PUPIL.sub("", re.sub(r"^legal |(?<= )legal | s$", "", words)).strip()
    return next((part for part, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def may_be_a_name(heading: str) -> bool:
    return bool(_ALSO_A_NAME.fullmatch(plain(heading)))


def is_other_heading(heading: str) -> bool:
    return bool(_OTHER_HEADING.fullmatch(plain(heading)))


def plain(text: str) -> str:
    """Its words in lower case, with no accents or punctuation."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))
