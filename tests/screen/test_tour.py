from dataclasses import replace
from statistics import median

import pygame
import pytest

from pigtable.panel.view import Buttons
from pigtable.screen.art import ICONS, drawing
from pigtable.screen.pages import lay_out
from pigtable.screen.scene import Label, Stamp
from pigtable.screen.theme import ANIMAL_COLOURS
from tests.screen.proofreading import faults, laid_out, words_on
from tests.screen.samples import NAMES, SIZES
from tests.screen.tour import tour


@pytest.fixture(scope="module")
def views():
    return {name: stop.view for name, stop in tour(target=20).items()}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_all_that_a_real_table_says_fits(views, size):
    found = {name: faults(laid_out(view, size), NAMES) for name, view in views.items()}
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_it_fits_in_large_print_too(views, size):
    found = {
        name: faults(laid_out(replace(view, large_print=True), size), NAMES) for name, view in views.items()
    }
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_large_print_still_says_what_the_camera_is_waiting_for(views):
    view = replace(views["big-pig"], large_print=True, camera_note="1 of 2")
    assert "1 of 2" in words_on(laid_out(view, SIZES[0]))


def test_every_icon_that_the_table_names_is_drawn(views):
    items = [
        item
        for view in views.values()
        for item in getattr(view.page, "items", getattr(view.page, "rows", ()))
    ]
    icons = {item.icon for item in items if item.icon}
    assert len(icons) > 5
    assert icons <= ICONS


def test_every_button_that_does_something_has_a_picture(views):
    for view in views.values():
        buttons = view.buttons
        for label, icon in zip(
            (buttons.hold, buttons.next, buttons.long_next, buttons.both), buttons.icons, strict=True
        ):
            assert icon in {*ICONS, *ANIMAL_COLOURS} if label else not icon


def stamps(view, name, size=(800, 480)):
    """The sides of this drawing, wherever it is on the page."""
    pieces = (piece for piece in laid_out(view, size).pieces if isinstance(piece, Stamp))
    return [piece.rect[2] for piece in pieces if same(piece.image, drawing(name, piece.rect[2]))]


def same(one, other):
    return pygame.image.tostring(one, "RGBA") == pygame.image.tostring(other, "RGBA")


def test_the_big_picture_is_whoever_is_to_throw_and_never_a_huge_0(views):
    for name in ("bad-four", "gentle", "hog-once"):
        assert max(stamps(views[name], "animals/cow")) > 80 > max(stamps(views[name], "animals/pig"))
        assert "Throw!" in words_on(laid_out(views[name], (800, 480)))
        assert "this turn" not in words_on(laid_out(views[name], (800, 480)))


def test_everyone_races_to_a_flag_however_many_play(views):
    for name in ("play", "robots", "twelve"):
        assert len(stamps(views[name], "icons/flag", (480, 320))) == len(views[name].page.players)


def test_skunk_seats_show_their_animals_and_a_chair_for_those_who_sit(views):
    view = views["skunk-family"]
    assert all(stamps(view, f"animals/{seat.animal}") for seat in view.page.seats)
    assert len(stamps(replace(view, buttons=Buttons()), "icons/sitting")) == 2


@pytest.mark.parametrize("name", ["after-bust", "coach", "table-menu", "nudge", "settings"])
def test_large_print_is_larger(views, name):
    def sizes(large):
        pieces = lay_out(replace(views[name], large_print=large), (800, 480)).pieces
        return {piece.words: piece.size for piece in pieces if isinstance(piece, Label)}

    usual, large = sizes(False), sizes(True)
    assert min(large.values()) >= 1.3 * min(usual.values())
    assert median(large[words] / usual[words] for words in usual.keys() & large.keys()) >= 1.2
