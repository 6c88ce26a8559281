import pytest

from pigtable import fonts
from pigtable.sheets import lettering


def test_greek_is_set_as_text():
    _, greek = lettering.stretches("Ada Σοφία", fonts.HEAVY)
    assert (greek.text, greek.font, greek.picture) == ("Σοφία", fonts.WIDE, None)


@pytest.mark.skipif(not fonts.can_shape(), reason="Pillow has no text shaping here")
def test_an_arabic_name_is_shaped_as_a_whole():
    name, rest = lettering.stretches("محمد علي wins", fonts.HEAVY)
    assert (name.text, rest.text) == ("محمد علي", " wins")
    assert name.picture.getchannel("A").getbbox()


def test_without_text_shaping_a_joined_script_is_reported_and_never_printed_in_pieces(monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    assert lettering.missing_letters("سارة Levi שרה") == "سارة"


def test_a_system_font_supplies_what_ours_lack():
    if fonts.font_for("李明", fonts.PLAIN) is None:
        pytest.skip("no Chinese font is installed")
    assert lettering.missing_letters("李明") == ""
