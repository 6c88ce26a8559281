import pytest
from babel.messages.catalog import Catalog
from pypdf import PdfReader

from pigtable import resources
from pigtable.cli import main
from pigtable.match.roster import Entrant
from pigtable.messages import catalogues, players
from pigtable.messages.language import language_name, languages, ngettext, set_language, system_language

TRANSLATED = resources.language_codes()[1:]


@pytest.fixture(scope="module")
def template():
    return catalogues.extract()


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_the_same_fields(code, template):
    problems = list(catalogues.problems(catalogues.read(code), template))
    assert problems == [], f"Run `make translations`, and fill in assets/locale/{code}.po."


@pytest.mark.parametrize(
    ("english", "german", "flags", "problem"),
    [
        ("{name} wins", "{name} gewinnt", (), None),
        ("{name} wins", "", (), "is untranslated"),
        ("{name} wins", "{name} gewinnt", ("fuzzy",), "is untranslated"),
        ("{name} wins", "{Name} gewinnt", (), "has other {fields}"),
        ("{name} wins", "Gewonnen", (), "has other {fields}"),
        ("{name} wins", "{name.title} gewinnt", (), "has other {fields}"),
        ("{name} wins", "{name gewinnt", (), "has an unpaired brace"),
        (("{n} die", "{n} dice"), ("{n} Würfel", ""), (), "is untranslated"),
        (("{n} die", "{n} dice"), ("{n} Würfel",), (), "has other plural forms"),
    ],
)
def test_what_counts_as_untranslated_or_mismatched(english, german, flags, problem):
    source, catalogue = Catalog(), Catalog("de")
    source.add(english)
    catalogue.add(english, german, flags=flags)
    assert list(catalogues.problems(catalogue, source)) == ([f"{english!r} {problem}"] if problem else [])


def test_a_new_language_starts_with_every_message_to_do(tmp_path, monkeypatch, template, capsys):
    monkeypatch.setattr(resources, "CATALOGUES", tmp_path)
    monkeypatch.setattr(catalogues, "extract", lambda: template)
    assert catalogues.main(["it"]) == 1
    assert capsys.readouterr().out.count("is untranslated") == len(template)
    assert list(map(language_name, languages())) == ["English", "Italiano"]


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "fr_CA"}, "fr"),
        ({"LANGUAGE": "ca:es_ES:en", "LANG": "de_DE"}, "es"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_systems_language(environment, code, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert system_language() == code


def test_a_flag_comes_before_the_settings_and_they_before_the_system(tmp_path, monkeypatch):
    def sheet(*flags):
        assert main(["sheet", "--out", str(tmp_path / "a.pdf"), *flags]) == 0
        return PdfReader(tmp_path / "a.pdf").pages[0].extract_text()

    monkeypatch.setenv("LANGUAGE", "es")
    (config := tmp_path / "config.toml").write_text('[table]\nlanguage = "fr"')
    assert "Cómo se juega" in sheet()
    assert "Règles du jeu" in sheet("--config", str(config))
    assert "Spielregeln" in sheet("--config", str(config), "--language", "de")


def test_the_demo_speaks_german_and_its_json_stays_english(tmp_path, capsys):
    flags = ["demo", "--headless", "--seed", "3", "--target", "10", "--json"]
    main(flags)
    english = capsys.readouterr().out
    main([*flags, "--language", "de", "--speech", str(tmp_path)])
    assert capsys.readouterr().out == english
    assert (tmp_path / "0001.txt").read_text("utf-8").endswith("Ada ist dran.\n")


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_robot_can_be_named_in_english_in_any_language(code):
    set_language(code)
    assert Entrant.typed("Wise Bot").strategy == "optimal" and players.robot("optimal") != "Wise Bot"


@pytest.mark.parametrize(
    ("code", "words"),
    [("es", "0 dados, 1 dado, 2 dados"), ("de", "0 Würfel, 1 Würfel, 2 Würfel"), ("fr", "0 dé, 1 dé, 2 dés")],
)
def test_each_language_counts_in_its_own_way(code, words):
    set_language(code)
    assert ", ".join(ngettext("{n} die", "{n} dice", n).format(n=n) for n in range(3)) == words
