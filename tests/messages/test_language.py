from concurrent.futures import ThreadPoolExecutor

import pytest

from pigtable import resources
from pigtable.messages import language
from pigtable.messages.language import (
    LanguageError,
    _,
    in_language,
    listed,
    ngettext,
    number,
    set_language,
    share,
)

GERMAN = """
msgid "Menu"
msgstr "Menü"

msgid "{n} more"
msgid_plural "{n} more"
msgstr[0] "{n} weiterer"
msgstr[1] "{n} weitere"
"""


@pytest.fixture
def german(tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8")
    monkeypatch.setattr(resources, "CATALOGUES", tmp_path)
    set_language("de")


def test_english_lists_and_numbers():
    assert [listed([2]), listed([2, 3, 5]), listed("ABCDE", 3)] == ["2", "2, 3 and 5", "A, B and 3 more"]
    assert [number(1234), share(0.5306), share(0.5306, 1)] == ["1,234", "53%", "53.1%"]


def test_a_catalogue_brings_its_words_plurals_lists_and_numbers(german):
    assert (_("Menu"), ngettext("{n} more", "{n} more", 1)) == ("Menü", "{n} weiterer")
    assert (listed("ABCDE", 3), share(0.5306, 1)) == ("A, B und 3 weitere", "53,1\xa0%")
    set_language("en")
    assert _("Menu") == "Menu"


def test_an_unknown_language_is_refused_with_the_choices(german):
    with pytest.raises(LanguageError, match="Choose from en, de"):
        set_language("xx")
    assert (language.language(), language.language_name("de")) == ("de", "Deutsch")


def test_one_person_is_answered_in_their_language_while_other_threads_keep_the_tables(german):
    with ThreadPoolExecutor(1) as table:
        assert table.submit(_, "Menu").result() == "Menü"
        with in_language("en"):
            assert (_("Menu"), number(1234), table.submit(_, "Menu").result()) == ("Menu", "1,234", "Menü")
    assert _("Menu") == "Menü"
