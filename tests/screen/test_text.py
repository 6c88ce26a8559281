import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigtable.fonts import HEAVY, PLAIN
from pigtable.screen import text
from pigtable.screen.cache import BUDGET_BYTES, cached, surfaces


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


@pytest.mark.parametrize("name", ["A\0B", "A\nB", "A\udcffB"])
def test_a_control_character_is_drawn_as_a_space(name):
    assert text.printable(name) == "A B"


def test_the_cache_forgets_what_was_used_longest_ago():
    square = cached(lambda name: pygame.Surface((1000, 1000), 0, 32))
    favourite, other = square("favourite"), square("other")
    for name in range(20):
        assert square("favourite") is favourite
        square(name)
    assert surfaces.currsize <= BUDGET_BYTES
    assert square("other") is not other
