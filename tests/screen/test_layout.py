from dataclasses import replace
from typing import get_args

import pytest

from pigtable.charts.model import Bar, Bars, Curve, Curves
from pigtable.panel import view as v
from pigtable.panel.inputs import Pick
from pigtable.screen.scene import Label, Scene, Stamp
from tests.screen.proofreading import faults, laid_out, words_on
from tests.screen.samples import NAMES, SAMPLES, SIZES, board, playing, seats


def test_the_samples_hold_every_kind_of_page():
    assert {type(view.page) for view in SAMPLES.values()} == set(get_args(v.Page))


@pytest.mark.parametrize("size", [*SIZES, (700, 700)], ids=str)
def test_no_text_is_clipped_covered_or_tiny(size):
    found = {name: faults(laid_out(view, size), NAMES) for name, view in SAMPLES.items()}
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_any_number_of_players_fits(size):
    for count in range(2, 13):
        scene = laid_out(playing(board(count)), size)
        assert faults(scene, NAMES) == []
        assert len(scene.piggy_banks) == count


@pytest.mark.parametrize("count", [2, 9, 24, 28, 40])
def test_every_seat_can_be_touched_on_the_smallest_screen(count):
    scene = laid_out(playing(v.SkunkRound(tuple("SKUNK"), 0, "Stay or sit?", seats(count))), SIZES[0])
    assert faults(scene, NAMES) == []
    assert [target.index for _, target in scene.targets if isinstance(target, Pick)] == list(range(count))


def test_proofreading_notices_each_kind_of_fault():
    scene = Scene((800, 480))
    scene.text("One", scene.area, 30)
    scene.text("Two", scene.area, 30)
    scene.text("Much too long", scene.area.cut_left(60)[0], 30)
    scene.text("Off", scene.area.moved(0, 240), 30)
    assert faults(scene) == [
        "'One' meets 'Two'",
        "'Two' meets 'One'",
        "'Much…' is cut short",
        "'Off' leaves its room",
    ]


@pytest.mark.parametrize("size", [(1, 1), (90, 40), (1500, 200)], ids=str)
def test_a_window_dragged_to_a_silly_size_still_shows_its_page(size):
    assert all(laid_out(view, size).pieces for view in SAMPLES.values())


def test_the_turn_is_a_sum_with_a_huge_total():
    scene = laid_out(SAMPLES["play"], (800, 480))
    sizes = {piece.words: piece.size for piece in scene.pieces if isinstance(piece, Label)}
    assert sizes["3 + 5 + 2 + 6 ="] >= 36
    assert sizes["16"] >= 120
    assert sizes["41"] == sizes["70"] >= 80


def test_a_long_turn_keeps_its_latest_terms():
    assert any(
        w.startswith("… + ") and w.endswith("5 + 6 =")
        for w in words_on(laid_out(SAMPLES["play-hog"], SIZES[1]))
    )


def test_a_child_is_not_shown_the_answer():
    words = words_on(laid_out(SAMPLES["play-sum"], SIZES[1]))
    assert "?" in words
    assert "16" not in words


def test_hold_to_win_is_said_in_words():
    assert "Hold to win!" in words_on(laid_out(SAMPLES["play-win"], SIZES[0]))
    assert "Hold to win!" not in words_on(laid_out(SAMPLES["play"], SIZES[0]))


def test_a_bust_differs_by_more_than_its_colour():
    def drawings(page):
        return sum(isinstance(piece, Stamp) for piece in laid_out(playing(page), SIZES[1]).pieces)

    assert drawings(board(bust=True, culprits=(0,))) == drawings(board()) + 1


def test_a_long_menu_always_shows_its_selection():
    view = SAMPLES["menu-long"]
    for selected in range(0, len(view.page.items), 7):
        scene = laid_out(replace(view, page=replace(view.page, selected=selected)), SIZES[0])
        assert Pick(selected) in [target for _, target in scene.targets]


@pytest.mark.parametrize(
    "page",
    [
        v.Scoreboard("Empty", 0, (), ""),
        v.RollOffBoard("Empty", (), ""),
        v.Menu("Empty", ()),
        v.Menu("Empty", (), grid=True),
        v.Card("Empty", ()),
        Curves("Empty", (Curve("Ada", "pig", ()), Curve("Ben", "cow", (0.5,))), marks=(3,)),
        Bars("Empty", ()),
        Bars("Empty", (Bar("1", 0, "0", 0, 1),)),
    ],
)
def test_a_page_with_nothing_in_it_shows_its_title(page):
    assert "Empty" in words_on(laid_out(v.View(page), SIZES[1]))
