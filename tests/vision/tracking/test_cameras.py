"""Real cameras are slow, fast, noisy and unsteady."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigtable.sim import Look, Mishap
from pigtable.vision.dice import Region
from pigtable.vision.tracking.events import Activity, PossibleThrow
from pigtable.vision.tracking.tracker import Tracker
from tests.vision.tracking.rig import Rig, shared_reader

WOOD = Look(weave="wood", surface=(92, 138, 182))


def drifting(image, t):
    move = np.float32([[1, 0, 9 * math.sin(2 * t)], [0, 1, 7 * math.cos(1.3 * t)]])
    return cv2.warpAffine(image, move, (640, 480), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)


def hunting_for_exposure(image, t):
    return cv2.convertScaleAbs(image, alpha=(1, 0.6, 0.85)[int(t / 0.7) % 3])


def banded(image, t):
    bands = 0.85 + 0.15 * np.sin(np.arange(480) / 20 + 37 * t, dtype=np.float32)
    return (image * bands[:, None, None]).astype(np.uint8)


def monochrome(image, t):
    return cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


@pytest.mark.parametrize("fps", [10, 24, 60])
def test_a_throw_is_scored_soon_after_rest_at_any_frame_rate(fps):
    rig = Rig(2, fps=fps)
    rig.throw(3, 4)
    came_to_rest = rig.time - 0.7
    assert rig.rolls == [[3, 4]]
    assert rig.events[0].t - came_to_rest < 0.35


@pytest.mark.parametrize("lens", [drifting, hunting_for_exposure, monochrome, banded])
def test_a_poor_camera_neither_misses_nor_imagines_a_throw(lens):
    rig = Rig(2, lens=lens)
    rig.throw(1, 2)
    rig.act(Mishap.HOVER)
    rig.act(Mishap.PALM, 5, 6)
    assert [event.values for event in rig.events] == rig.rolls == [[1, 2], [5, 6]]


@pytest.mark.parametrize("seed", range(4))
def test_under_a_drifting_camera_dice_that_wait_to_be_gathered_are_not_scored_again(seed):
    rig = Rig(None, seed, look=Look.random(seed), lens=lambda image, t: drifting(drifting(image, t), t))
    rig.throw(3, 4, 5)
    rig.throw(6, 6, 6)
    rig.wait(1.5)
    assert [event.values for event in rig.events] == rig.rolls == [[3, 4, 5], [6, 6, 6]]


@pytest.mark.parametrize("skin", [(58, 82, 124), (92, 128, 180)], ids=["like a shadow", "like the table"])
def test_a_hand_of_the_tables_own_hue_still_throws_and_hovers(skin):
    rig = Rig(look=replace(WOOD, skin=skin))
    rig.throw(2)
    rig.throw(2)
    rig.act(Mishap.HOVER)
    assert [event.values for event in rig.events] == rig.rolls == [[2], [2]]


def test_a_palm_that_could_pass_for_a_shadow_is_still_a_palm():
    rig = Rig(look=replace(WOOD, skin=(58, 82, 124)))
    rig.act(Mishap.PALM, 4)
    assert [event.values for event in rig.events] == rig.rolls == [[4]]


def test_dropped_frames_lose_no_throw():
    rig = Rig()
    for face in (1, 1, 5):
        rig.act(Mishap.DROPPED_FRAMES, face)
    assert rig.rolls == [[1], [1], [5]]


def test_a_die_frozen_in_mid_air_by_repeated_frames_is_not_read():
    rig = Rig(fps=20)
    rig.camera.throw([6])
    number = 0
    while not rig.camera.idle:
        frame = rig.camera.read()
        if number % 5 == 0:
            held = frame.image
        rig.show(held, frame.time)
        number += 1
    assert [event.values for event in rig.events] == [[6]]


def test_a_throw_made_while_no_frames_came_is_asked_about():
    rig = Rig()
    rig.throw(2)
    rig.camera.throw([5])
    rig.look_away()
    rig.wait(1)
    assert [(type(event), event.values) for event in rig.asked] == [(PossibleThrow, [5])]
    assert rig.rolls == [[2]]


@pytest.mark.parametrize(
    "warming_up",
    [lambda image: image // 40, lambda image: image // 5, lambda image: cv2.blur(image, (15, 15))],
    ids=["black", "dim", "out of focus"],
)
def test_dice_that_show_only_once_the_camera_has_warmed_up_are_no_roll(warming_up):
    rig = Rig()
    rig.camera.throw([4])
    rig.look_away()
    ready = rig.time + 0.6
    rig.lens = lambda image, t: warming_up(image) if t < ready else image
    rig.wait(2)
    rig.act(Mishap.NUDGE)
    assert not rig.rolls


@pytest.mark.parametrize("seed", [7, 10, 30, 60])
def test_refocusing_after_a_hand_has_left_scores_nothing_again(seed):
    rig = Rig(seed=seed)
    rig.throw(4)
    rig.act(Mishap.HOVER)
    sharp = rig.time + 0.8
    rig.lens = lambda image, t: cv2.blur(image, (15, 15)) if t < sharp else image
    rig.wait(2.5)
    assert len(rig.events) == 1


@pytest.mark.parametrize("count", [2, None])
def test_the_spots_of_a_game_board_are_never_dice(count):
    def on_a_board(image, t):
        image = image.copy()
        cv2.rectangle(image, (10, 230), (250, 470), (235, 235, 235), -1)
        for x, y in ((70, 290), (130, 350), (190, 410)):
            cv2.circle(image, (x, y), 24, (30, 30, 30), -1)
        return image

    rig = Rig(count, lens=lambda image, t: np.hstack([image, on_a_board(image[:, :260] * 0 + 60, t)]))
    rig.throw(2, 5)
    rig.act(Mishap.BUMP)
    rig.throw(3, 3)
    # For a few seconds the shifted rim looks like a hand, and Hog waits for a hand beside a die.
    rig.wait(1.2)
    assert [event.values for event in rig.events] == rig.rolls == [[2, 5], [3, 3]]


def test_something_left_in_the_tray_becomes_part_of_the_table():
    def with_a_card(image, t):
        image = image.copy()
        image[400:, 250:450] = (200, 120, 230) if t > 0.3 else image[400:, 250:450]
        return image

    rig = Rig(lens=with_a_card)
    rig.wait(5)
    rig.reader.searches.clear()
    rig.wait(1)
    assert rig.states == [Activity.READY, Activity.HAND, Activity.READY]
    assert not rig.reader.searches and not rig.events


def test_something_that_never_stops_moving_only_delays_the_roll():
    def with_a_moth(image, t):
        return cv2.circle(image.copy(), (round(320 + 60 * math.sin(9 * t)), 24), 11, (250, 250, 250), -1)

    rig = Rig(lens=with_a_moth)
    rig.throw(4)
    rig.wait(1)
    assert [event.values for event in rig.events] == rig.rolls == [[4]]


def test_a_still_table_never_runs_the_reader():
    rig = Rig()
    rig.throw(3)
    rig.reader.searches.clear()
    rig.wait(5)
    assert not rig.reader.searches


def test_a_throw_is_searched_for_at_the_die_size_that_the_last_one_taught():
    rig = Rig()
    rig.throw(3)
    rig.reader.searches.clear()
    rig.throw(4)
    assert 1 <= len(rig.reader.searches) <= 8
    # A second look is a quarter closer.
    assert all(0.8 * 36 < size < 1.2 * 48 for _, size in rig.reader.searches)


@pytest.mark.parametrize(("side", "remembered"), [(0.06, 110), (0.14, 22)])
def test_a_remembered_size_does_not_hide_other_dice(side, remembered):
    rig = Rig(look=replace(Look(), die_side=side), die_size=remembered)
    rig.throw(5)
    assert rig.rolls == [[5]]
    assert rig.tracker.die_size == pytest.approx(side * 480, rel=0.25)


def test_a_die_outside_the_tray_region_is_ignored():
    donor = Rig()
    donor.throw(6)
    (die,), picture = donor.events[0].dice, donor.events[0].image
    spare = picture[round(die.y) - 40 : round(die.y) + 40, round(die.x) - 40 : round(die.x) + 40]

    def with_a_spare_die_beside_the_tray(image, t):
        wider = cv2.copyMakeBorder(image, 0, 0, 120, 0, cv2.BORDER_CONSTANT, value=Look().surface)
        wider[200:280, 20:100] = spare
        return wider

    inside = Rig(lens=with_a_spare_die_beside_the_tray, region=Region(120, 0, 640, 480))
    anywhere = Rig(lens=with_a_spare_die_beside_the_tray)
    inside.throw(2)
    anywhere.throw(2)
    anywhere.wait(1)
    assert inside.rolls == [[2]]
    assert not inside.events[0].untouched
    assert anywhere.rolls == [[2]]
    assert [die.value for die in anywhere.events[0].untouched] == [6]


@settings(max_examples=25)
@given(
    frames=st.lists(
        st.tuples(st.sampled_from([(1, 1), (9, 300), (60, 80)]), st.floats(-0.1, 1), st.integers(1, 256)),
        min_size=2,
        max_size=8,
    ),
    region=st.none() | st.builds(Region, *[st.integers(-50, 100)] * 4),
)
def test_static_of_any_shape_and_timing_is_never_a_roll(frames, region):
    tracker, t, rng = Tracker(shared_reader(), None, region), 0.0, np.random.default_rng(0)
    for shape, step, brightness in frames:
        for _ in range(2):
            t += step
            assert tracker.update(rng.integers(0, brightness, (*shape, 3), np.uint8), t) == []
    assert tracker.status.activity is not Activity.READ


def test_a_die_at_the_fingertips_counts_once_its_fellow_lies_clear():
    rehearsal = Rig(2)
    rehearsal.act(Mishap.CUP, 2, 5)
    (roll,) = rehearsal.events
    near = min(roll.dice, key=lambda die: die.x)

    def with_a_hand_that_stays(image, t):
        if t > roll.t - 0.6:
            image, x, y, reach = image.copy(), round(near.x), round(near.y), round(0.75 * near.size)
            image[y - 2 * reach : y + 2 * reach, : x - reach] = (120, 150, 210)
            image[y + reach : y + 2 * reach, :x] = (120, 150, 210)
        return image

    rig = Rig(2, lens=with_a_hand_that_stays)
    rig.act(Mishap.CUP, 2, 5)
    rig.wait(0.5)
    assert rig.rolls == [[2, 5]]


def test_a_three_that_lies_just_as_the_five_did_is_not_taken_for_it():
    rig = Rig(1)
    rig.throw(5)
    (die,), five = rig.events[0].dice, rig.camera.read().image
    _, _, _, centres = cv2.connectedComponentsWithStats(np.uint8(five.max(2) < 70))
    pips = [centre for centre in centres if 0.2 < math.dist(centre, (die.x, die.y)) / die.size < 0.45]
    corners = np.zeros(five.shape[:2], np.uint8)
    for centre in (pips[0], pips[-1]):
        cv2.circle(corners, centre.round().astype(int).tolist(), round(die.size * 0.14), 255, -1)
    three, turned = cv2.inpaint(five, corners, 3, cv2.INPAINT_TELEA), False

    def turned_under_the_hand(image, t):
        nonlocal turned
        in_sight = (corners > 0) & (cv2.absdiff(image, five).max(2) < 60)
        turned |= in_sight.sum() < np.count_nonzero(corners) / 3
        return np.where(in_sight[..., None] & turned, three, image)

    rig.lens = turned_under_the_hand
    rig.act(Mishap.HOVER)
    assert [event.values for event in rig.events] == [[5], [3]]


def test_in_hog_a_fingertip_at_the_edge_is_not_waited_for_as_another_die():
    plain = Rig(None)
    plain.throw(2, 4, 6)
    scored = plain.events[0].t

    def fingertip(image, t):
        x = round(200 + 500 * min(0, t - scored + 0.3))
        return cv2.circle(image.copy(), (x, 8), 20, (150, 170, 220), -1) if t > scored - 0.6 else image

    rig = Rig(None, lens=fingertip)
    rig.throw(2, 4, 6)
    assert rig.rolls == [[2, 4, 6]]
    assert rig.events[0].t < scored + 0.3


def test_a_camera_that_is_carried_over_a_lying_die_scores_nothing():
    rig, shake = Rig(), np.random.default_rng(0)
    rig.camera.throw([5])
    rig.look_away()
    picture = rig.camera.read().image
    for frame in range(45):
        left = max(0, 1 - frame / 18)
        move = cv2.getRotationMatrix2D((320, 240), 20 * left, 1)
        move[:, 2] += np.array([350, 150]) * left + shake.normal(0, 2, 2) * (frame < 24)
        rig.show(cv2.warpAffine(picture, move, (640, 480), borderValue=(90, 130, 170)), frame / 15)
    assert not rig.rolls
