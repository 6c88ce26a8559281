from dataclasses import replace

import pytest

from pigtable.screen.pages import lay_out
from tests.screen.proofreading import words_on
from tests.screen.samples import SAMPLES

FAMILIES = ["Ali", "Khan", "Kaya", "Salah", "Saleh", "Omar", "Aziz", "Rahman"]


@pytest.mark.parametrize("size", [(480, 320), (320, 480), (800, 480)])
def test_a_crowd_of_mohammeds_can_be_told_apart(size):
    view = max(SAMPLES.values(), key=lambda view: len(getattr(view.page, "seats", ())))
    names = [
        f"Mohammed {middle}{family}"
        for middle in ("", "Abdul ", "Bin ", "El ", "Nur ")
        for family in FAMILIES
    ]
    seats = tuple(replace(seat, name=name) for seat, name in zip(view.page.seats, names, strict=False))
    scene = lay_out(replace(view, page=replace(view.page, seats=seats)), size)
    assert len({words for words in words_on(scene) if words.startswith("M")} - {"Menu"}) == len(seats) == 40
