"""Names as a voice can say them. The voices spell out any letter that is not plain or accented Latin."""

import re
import unicodedata
from dataclasses import replace

from pigtable.match.roster import ANIMALS
from pigtable.match.snapshot import Snapshot
from pigtable.messages import players
from pigtable.messages.language import in_language, language
from pigtable.store.records import SavedPlayer
from pigtable.voice.lines import Sentence

# The end of Unicode's Latin Extended-A. espeak-ng knows ł and ř, which come before it, but not ễ.
_LAST_KNOWN_LETTER = "\u017f"


def pronounceable(line: Sentence, now: Snapshot) -> Sentence:
    """The line with each person's name as it is to be said."""
    named = {person.label: person for person in now.people.values() if person.label in line.text}
    if not named:
        return line
    longest_first = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    text = re.sub(longest_first, lambda found: _said(named[found[0]], line.language, now), line.text)
    return replace(line, text=text)


def _said(person: SavedPlayer, code: str, now: Snapshot) -> str:
    name = "".join(map(_simplified, person.label))
    foreign_word = not (person.name or person.number) and code != language()
    if name.strip() and not foreign_word and not any(map(_is_unknown, name)):
        return name
    seat = now.seat_of_player(person.id) or now.next_game.seat(person.id)
    with in_language(code):
        return players.animal((seat and seat.animal) or person.animal or ANIMALS[0])


def _simplified(letter: str) -> str:
    """An unknown letter loses its accents, and a mark such as the ʻokina goes."""
    if letter <= _LAST_KNOWN_LETTER:
        return letter
    parts = unicodedata.normalize("NFKD", letter)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Lm"))


def _is_unknown(letter: str) -> bool:
    return letter.isalpha() and letter > _LAST_KNOWN_LETTER
