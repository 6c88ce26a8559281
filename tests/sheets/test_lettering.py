import pytest
from PIL import features

from pigtable.sheets import fonts, lettering


def test_a_word_is_set_in_one_font():
    latin, greek = lettering.runs("Ada Σοφία", fonts.HEAVY)
    assert (latin.text, latin.font) == ("Ada ", fonts.HEAVY)
    assert (greek.text, greek.font.name, greek.picture) == ("Σοφία", "DejaVuSans-Bold.ttf", None)


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow has no text shaping here")
def test_an_arabic_name_is_shaped_as_a_whole():
    name, rest = lettering.runs("محمد علي wins", fonts.HEAVY)
    assert (name.text, rest.text) == ("محمد علي", " wins")
    assert name.picture.getchannel("A").getbbox()


def test_without_text_shaping_a_name_is_reported_and_never_printed_backwards(monkeypatch):
    monkeypatch.setattr(features, "check", lambda _: False)
    assert lettering.missing_letters("שרה Levi") == "שרה"


@pytest.mark.skipif(not fonts.system_fonts_with("李明"), reason="no Chinese font is installed")
def test_a_system_font_supplies_what_ours_lack():
    assert lettering.missing_letters("李明") == ""


def test_a_system_with_no_fontconfig_has_only_fewer_fonts(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert lettering.missing_letters("Zoë\u0379") == "\u0379"
