"""A made-up language: every message 40% longer, with an accent on every vowel."""

import re
import string

from babel.messages.catalog import Catalog

from pigtable.messages import catalogues

CODE = "eo"
_LETTERS = str.maketrans("aeiouycnAEIOUYCN", "áéíöüýçñÁÉÍÖÜÝÇÑ")
_FIELD_OR_WORD = re.compile(r"(\{.*?\})|([A-Za-z]+)")
_LONGER = 0.4


def stretched(text):
    """Each word grows, as German's do, and the message as a whole by 40%."""
    letters = sum(len(word) for _, word in _FIELD_OR_WORD.findall(text))
    extra = _LONGER * len(re.sub(r"\{.*?\}", "", text))
    seen = added = 0

    def grow(found):
        nonlocal seen, added
        if found[1]:
            return found[1]
        seen += len(found[2])
        more = round(extra * seen / letters) - added
        added += more
        return (found[2] + (found[2].lower() * 3)[:more]).translate(_LETTERS)

    return _FIELD_OR_WORD.sub(grow, text)


def install(template):
    """Into the folder of catalogues, which a test has moved."""
    catalogue = Catalog(CODE, fuzzy=False)
    for message in filter(lambda each: each.id, template):
        if message.pluralizable:
            words = tuple(map(stretched, message.id))
        else:
            # The keyboard's keys are letters, not words.
            words = message.id if message.id == string.ascii_uppercase else stretched(message.id)
        catalogue.add(message.id, words, context=message.context)
    catalogues.write(catalogue)
