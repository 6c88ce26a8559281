"""The board of a game in which dice are set aside."""

from dataclasses import replace

import numpy as np
import pytest
from pygame import Rect

from pigtable.panel.inputs import Pick
from pigtable.panel.view import Winner
from pigtable.screen import art
from pigtable.screen.live import Live, draw_live
from pigtable.screen.pages import lay_out
from pigtable.screen.scene import Label, Scene, Stamp
from pigtable.vision.dice import Die
from tests.panel.story import Story
from tests.screen.proofreading import faults, laid_out, words_on
from tests.screen.samples import NAMES, SIZES


def view_after(faces, players=2):
    story = Story.playing("farkle", NAMES[:players])
    story.throw(*faces)
    return story.view


def test_every_way_to_go_on_is_shown_and_can_be_touched_on_the_smallest_screen():
    scene = lay_out(view_after((1, 1, 1, 1, 5, 5)), SIZES[0])
    assert {"1500", "1050", "1000", "300", "200", "100"} <= set(words_on(scene))
    assert [target.index for _, target in scene.targets if isinstance(target, Pick)] == list(range(2, 8))
    assert {"150", "throw 4", "100", "throw 5"} <= set(
        words_on(lay_out(view_after((1, 2, 3, 3, 5, 6)), SIZES[0]))
    )


@pytest.mark.parametrize("marathon", [None, 123450])
def test_five_figure_scores_fit_with_any_number_of_players(marathon):
    view = view_after((1, 1, 2, 5, 5, 6), 12)
    for count in range(1, 13):
        players = tuple(replace(p, score=18850, series_total=marathon) for p in view.page.players[:count])
        scene = laid_out(replace(view, page=replace(view.page, players=players)), SIZES[0])
        assert faults(scene, NAMES) == [], count
        assert words_on(scene).count("18850") == count
        scene = laid_out(replace(view, page=Winner("Ada wins!", players)), SIZES[0])
        assert faults(scene, NAMES) == [], count


def test_only_the_scoring_dice_of_the_last_throw_get_a_star():
    five, idle, kept_before = Die(5, 60, 120, 30, 1), Die(3, 160, 120, 30, 1), Die(5, 260, 120, 30, 1)

    def marks(*dice):
        scene = Scene((800, 480))
        draw_live(scene, Live(np.zeros((240, 320, 3), np.uint8), dice), scene.area, [five])
        stamps = [piece for piece in scene.pieces if isinstance(piece, Stamp)]
        stars = [Rect(s.rect) for s in stamps if s.image is art.drawing("icons/star", s.rect[2])]
        return [star.centerx < 300 for star in stars], [p.words for p in scene.pieces if isinstance(p, Label)]

    assert marks(replace(five, x=63), idle, kept_before) == ([True], [])
    # Once it has been lifted, the view is as usual.
    assert marks(idle, kept_before) == ([], ["3", "5"])
