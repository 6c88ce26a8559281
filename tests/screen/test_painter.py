from dataclasses import replace

import cv2
import numpy as np
import pygame
import pytest

from pigtable.match.roster import ANIMALS, ROBOTS
from pigtable.panel.view import CameraState, Cue, CueKind
from pigtable.resources import ASSETS
from pigtable.screen import animation, art
from pigtable.screen.live import Live
from pigtable.screen.pages import lay_out
from pigtable.screen.painter import Painter
from pigtable.vision.dice import Die, Doubt
from tests.screen.samples import PIG_POSITIONS, SAMPLES

SIZE = (480, 320)
PLAY = SAMPLES["play"]
BLUE_IN_OPENCV = (255, 0, 0)


def frame(shape=(120, 160, 3)):
    return np.full(shape, BLUE_IN_OPENCV, np.uint8)


def painter():
    return Painter(pygame.Surface(SIZE, 0, 32))


def paint(painter, view, now=0.0, live=None, pictures=None, cues=()):
    return painter.paint(view, now, live, pictures, "", cues)


def pixels(painter):
    return pygame.surfarray.array3d(painter.surface)


def afresh(view, **arguments):
    fresh = painter()
    paint(fresh, view, **arguments)
    return pixels(fresh)


def blue_pixels(picture):
    return int((picture == (0, 0, 255)).all(axis=2).sum())


def test_an_idle_table_paints_nothing():
    table = painter()
    assert paint(table, PLAY) == [pygame.Rect((0, 0), SIZE)]
    assert paint(table, replace(PLAY), 60) == []


def test_painting_only_what_changed_gives_the_same_picture_as_painting_it_all():
    table = painter()
    for view in SAMPLES.values():
        paint(table, view)
        assert np.array_equal(pixels(table), afresh(view))


def test_a_new_camera_frame_repaints_only_the_live_view():
    table, rolling = painter(), replace(PLAY, camera=CameraState.ROLLING)
    paint(table, rolling, 0, Live(frame()))
    (patch,) = paint(table, rolling, 0.07, Live(frame()))
    assert patch.w * patch.h < 0.08 * SIZE[0] * SIZE[1]
    assert blue_pixels(pixels(table)) > 0.9 * patch.w * patch.h


def test_a_still_tray_is_refreshed_twice_a_second():
    table = painter()
    assert sum(bool(paint(table, PLAY, tick / 16, Live(frame()))) for tick in range(160)) == 20


def test_a_doubtful_die_is_marked_differently_from_a_sure_one():
    sure = Die(4, 158, 2, 30, 0.99)
    plain, marked, doubted = (
        afresh(PLAY, live=Live(frame(), dice, (10, 10, 100, 90)))
        for dice in ((), (sure,), (replace(sure, doubt=Doubt.COCKED),))
    )
    assert blue_pixels(marked) < blue_pixels(plain)
    assert not np.array_equal(marked, doubted)


def test_the_live_view_empties_when_the_camera_goes():
    table = painter()
    paint(table, PLAY, 0, Live(frame()))
    paint(table, PLAY, 0.01)
    assert blue_pixels(pixels(table)) == 0


@pytest.mark.parametrize(
    "picture", [frame(), frame((200, 90, 3)), cv2.imencode(".png", frame())[1].tobytes()], ids="awp"
)
def test_a_question_shows_its_picture(picture):
    assert blue_pixels(afresh(SAMPLES["question"], pictures={"tray": picture}.get)) > 5000


@pytest.mark.parametrize("picture", [None, b"", b"not a picture"])
def test_a_lost_or_damaged_picture_leaves_the_question_readable(picture):
    view = SAMPLES["question"]
    assert np.array_equal(afresh(view, pictures={"tray": picture}.get), afresh(view))


@pytest.mark.parametrize("kind", CueKind)
def test_an_animation_moves_and_then_leaves_no_trace(kind):
    page = SAMPLES["winner"] if kind is CueKind.WIN else PLAY
    cue = Cue(kind, "" if kind is CueKind.ROLL else "Something happened", "Ada", 16)
    table, seen = painter(), set()
    for share in (0, 0.1, 0.2, 0.5, 0.97):
        paint(table, page, share * animation.duration(cue), cues=[] if share else [cue])
        assert table.animating
        seen.add(pixels(table).tobytes())
    paint(table, page, animation.duration(cue))
    assert len(seen) >= 3
    assert not table.animating
    assert np.array_equal(pixels(table), afresh(page))


def test_cues_that_come_together_are_shown_one_after_another():
    roll, bank = Cue(CueKind.ROLL), Cue(CueKind.BANK, "Ada banks 16.", "Ada", 16)
    table = painter()
    paint(table, PLAY, cues=[roll, Cue(CueKind.CLICK), bank])
    assert np.array_equal(pixels(table), afresh(PLAY, cues=[roll]))
    paint(table, PLAY, 0.4)
    assert np.array_equal(pixels(table), afresh(PLAY, cues=[bank]))


def test_each_big_moment_has_a_show_of_its_own():
    kinds = (
        CueKind.JACKPOT,
        CueKind.LONG_RUN,
        CueKind.COMEBACK,
        CueKind.RECORD,
        CueKind.WIN,
        CueKind.CHAMPION,
    )
    scene = lay_out(PLAY, SIZE)
    shows = {tuple(animation.animate(scene, Cue(kind), 0.8)[1]) for kind in kinds}
    assert len(shows) == len(kinds) and all(shows)


def test_no_two_lines_of_a_chart_look_alike_even_in_one_colour():
    lines = (art.curves((200, 20), {style: [(5, 10), (195, 10)]}, 4) for style in range(6))
    assert len({pygame.surfarray.array_alpha(line).tobytes() for line in lines}) == 6


def test_opening_a_menu_ends_the_banner():
    table, cue = painter(), Cue(CueKind.BUST, "Oh no!")
    paint(table, PLAY, cues=[cue])
    paint(table, SAMPLES["menu"], 0.2)
    assert np.array_equal(pixels(table), afresh(SAMPLES["menu"]))


def test_every_drawing_is_there_and_unlike_the_others():
    names = {f"{path.parent.name}/{path.stem}" for path in (ASSETS / "art").glob("*/*.svg")}
    assert names >= {f"animals/{name}" for name in (*ANIMALS, *ROBOTS)} | {f"pigs/{p}" for p in PIG_POSITIONS}
    drawings = [art.drawing(name, 40) for name in names]
    assert all(drawing.get_size() == (40, 40) and drawing.get_bounding_rect().w > 18 for drawing in drawings)
    assert len({pygame.image.tostring(drawing, "RGBA") for drawing in drawings}) == len(names)


@pytest.mark.parametrize("value", range(1, 7))
def test_a_drawn_die_has_as_many_pips_as_its_value(value):
    dark = pygame.surfarray.array3d(art.die(value, 100, False))[12:88, 10:84, 1] < 100
    assert cv2.connectedComponents(dark.astype(np.uint8))[0] - 1 == value
