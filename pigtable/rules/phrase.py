"""Words that belong to a variant or an option: English now, and any language on request."""

from collections.abc import Mapping
from gettext import NullTranslations


class Phrase(str):
    """The English text, which remembers the message and the values that it was made from.

    >>> N_("Play to {target}", target=50).message
    'Play to {target}'
    """

    message: str
    plural: str | None
    context: str | None = None
    values: Mapping[str, object]

    def render(self, translations: NullTranslations) -> str:
        """The phrase in another language. Values that are phrases are translated too."""
        values = {
            name: value.render(translations) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        count = values.get("count")
        if self.plural and isinstance(count, int):
            return translations.ngettext(self.message, self.plural, count).format_map(values)
        if self.context:
            return translations.pgettext(self.context, self.message)
        return translations.gettext(self.message).format_map(values)


# The makers bear names that gettext's extractors look for.
def N_(message: str, /, **values: object) -> Phrase:
    """A phrase, marked for translation. `values` fill its {fields}."""
    return _phrase(message, message, None, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """A phrase whose wording depends on `{count}`."""
    return _phrase(singular if count == 1 else plural, singular, plural, {"count": count, **values})


def pgettext(context: str, message: str) -> Phrase:
    """A word whose translation depends on its context."""
    phrase = N_(message)
    phrase.context = context
    return phrase


def verbatim(text: str) -> Phrase:
    """Text that is the same in every language, such as a number."""
    return _phrase("{text}", "{text}", None, {"text": text})


def _phrase(english: str, message: str, plural: str | None, values: Mapping[str, object]) -> Phrase:
    phrase = Phrase(english.format_map(values))
    phrase.message, phrase.plural, phrase.values = message, plural, values
    return phrase
