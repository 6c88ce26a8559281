import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont

from pigtable.screen import fonts, text
from pigtable.screen.cache import SurfaceCache
from pigtable.screen.fonts import HEAVY, PLAIN, WIDE


def test_a_long_name_shrinks_before_it_is_shortened():
    shown, size = text.fit("Maximiliana", HEAVY, 40, 12, 120)
    assert shown == "Maximiliana"
    assert 12 < size < 40
    shown, size = text.fit("Maximiliana", HEAVY, 40, 12, 50)
    assert (shown[:3], shown[-1], size) == ("Max", "…", 12)


def test_a_double_name_breaks_at_its_hyphen():
    assert text.wrap("Maximiliana-Josephine", HEAVY, 20, 140) == ["Maximiliana-", "Josephine"]


def test_a_flag_or_a_negative_number_keeps_its_hyphen():
    assert text.wrap("use --size or -12", PLAIN, 20, 60) == ["use", "--size", "or -12"]


@given(st.text("abW -é李", max_size=40), st.integers(30, 200))
def test_wrapping_loses_nothing_and_every_line_fits(words, room):
    lines = text.wrap(words, PLAIN, 16, room)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
    assert all(text.width(line, PLAIN, 16) <= room for line in lines)


@pytest.mark.parametrize("name", ["Zoë", "Nguyễn Thị Ánh", "Дмитрий", "Łukasz"])
def test_accents_and_cyrillic_stay_in_the_rounded_face(name):
    assert fonts.runs(name, HEAVY) == ((HEAVY, name),)


def test_a_word_in_another_alphabet_keeps_to_one_font():
    assert fonts.runs("Σοφία's turn", HEAVY) == ((WIDE, "Σοφία"), (HEAVY, "'s turn"))


def test_right_to_left_words_are_shaped_together_or_else_reversed():
    (path, run), _ = fonts.runs("שרה לוי wins", HEAVY)
    shaped = fonts.font(WIDE, 16).layout_engine == ImageFont.Layout.RAQM
    assert (path, run) == (WIDE, "\u200eשרה לוי " if shaped else "יול הרש ")


def test_a_character_that_we_lack_comes_from_the_system(monkeypatch, tmp_path):
    damaged = tmp_path / "damaged.ttf"
    damaged.write_bytes(b"not a font")
    monkeypatch.setattr(fonts, "WIDE", PLAIN)
    monkeypatch.setattr(fonts, "_system_fonts", lambda: iter([str(damaged), WIDE]))
    assert fonts.runs("Ա", HEAVY) == ((WIDE, "Ա"),)


@pytest.mark.parametrize("name", ["A\0B", "A\nB", "A\udcffB"])
def test_a_control_character_is_drawn_as_a_space(name):
    assert text.printable(name) == "A B"


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = SurfaceCache(budget=100_000)
    square = cache(lambda name: pygame.Surface((100, 100), 0, 32))
    favourite, other = square("favourite"), square("other")
    for name in range(20):
        assert square("favourite") is favourite
        square(name)
    assert cache.used <= 100_000
    assert square("other") is not other
