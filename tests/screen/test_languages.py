"""Every screen, at its smallest, in each language and in a made-up one that is 40% longer than English."""

import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from pigtable import resources
from pigtable.cli import main
from pigtable.messages import catalogues
from pigtable.messages.language import language_name, listed, set_language
from pigtable.rules import VARIANTS
from tests.messages import pseudo
from tests.screen.proofreading import faults, laid_out, words_on
from tests.screen.samples import HINT, NAMES
from tests.screen.tour import PUPILS, tour

SMALLEST = (480, 320)


def scenes(code):
    set_language(code)
    return {
        (name, large): laid_out(replace(stop.view, large_print=large), SMALLEST)
        for name, stop in tour(target=20).items()
        for large in (False, True)
    }


def misfits(scenes):
    return {name: found for name, scene in scenes.items() if (found := faults(scene, NAMES))}


@pytest.mark.parametrize("code", resources.language_codes()[1:])
def test_each_translation_fits(code):
    assert misfits(scenes(code)) == {}


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "CATALOGUES", tmp_path)
    pseudo.install(catalogues.extract())
    return pseudo.CODE


def english_in(text):
    """Names, whole or shortened, and Babel's own words are not messages."""
    typed = [*NAMES, *PUPILS, "pigtable Fox Owl SKUNK Shy Calm Bold Wise Bot", HINT]
    others = " ".join([*typed, listed("ab"), *map(language_name, resources.language_codes())])
    return {
        word
        for word in re.findall(r"[^\W_]+", text)
        if re.search("[aeiouy]", word.lower()) and word not in others
    }


def test_a_longer_language_fits_and_no_english_is_left(made_up):
    drawn = scenes(made_up)
    assert misfits(drawn) == {}
    assert english_in(" ".join(words for scene in drawn.values() for words in words_on(scene))) == set()


def test_no_english_is_left_on_a_sheet(made_up, tmp_path):
    kinds = [["--worksheet"], ["--marathon"], *(["--variant", variant] for variant in VARIANTS)]
    for flags in kinds:
        assert main(["sheet", "--out", str(tmp_path / "a.pdf"), "--language", made_up, *flags]) == 0
        assert english_in(PdfReader(tmp_path / "a.pdf").pages[0].extract_text()) == set()
