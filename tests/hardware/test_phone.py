"""A phone's pictures, from the server's hands to the tracker's, on virtual time."""

import cv2
import numpy as np
import pytest

from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.feed import CameraFeed
from pigtable.hardware.phone import PhoneCamera
from pigtable.hardware.source import open_camera, parse_source
from pigtable.sim import Simulator
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.tracker import Tracker


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def jpeg(width=320, height=240):
    return cv2.imencode(".jpg", np.full((height, width, 3), 128, np.uint8))[1].tobytes()


def times_read(camera):
    times = []
    with pytest.raises(CameraError) as caught:
        while True:
            times.append(camera.read().time)
    assert caught.value.fault is CameraFault.NO_PHONE
    return times


@pytest.fixture
def camera():
    return PhoneCamera((640, 480), Clock(), patience=0)


def test_a_throw_that_is_all_inside_a_stall_is_scored_at_the_time_it_was_made(camera):
    tray, feed = Simulator(5), CameraFeed(lambda: camera, camera.clock, threaded=False)
    tracker, queued, thrown = Tracker(Reader(), 1), [], []
    feed.poll()
    for number in range(60):
        if number == 8:
            tray.throw([4])
        camera.clock.now += 1 / 15
        queued.append((cv2.imencode(".jpg", tray.read().image)[1].tobytes(), camera.clock.now))
        if 10 <= number < 55:
            continue
        for picture in queued:
            camera.put(*picture)
            feed.step()
        queued.clear()
        while frames := feed.poll():
            thrown += tracker.update(frames[0].image, frames[0].time)
    [throw] = thrown
    assert (throw.values, throw.tumbled) == ([4], True)
    assert throw.t < 100 + 55 / 15


def test_pictures_that_are_sent_again_are_read_once(camera):
    for taken in (99.0, 99.1, 99.002, 99.102, 99.2):
        camera.put(jpeg(), taken)
    assert times_read(camera) == [99.0, 99.1, 99.2]


def test_a_picture_timed_by_a_clock_that_has_jumped_spoils_no_other(camera):
    for taken in (3.0, 99.5, 5000.0, 99.6, 100.1):
        camera.put(jpeg(), taken)
    assert times_read(camera) == [99.5, 99.6, 100.0]


def test_a_damaged_picture_is_passed_over(camera):
    camera.put(jpeg()[:700], 99.0)
    camera.put(jpeg(), 99.1)
    assert times_read(camera) == [99.1]


def test_a_phone_that_is_stood_upright_is_another_camera_with_a_set_up_of_its_own(camera):
    feed, seen = CameraFeed(lambda: camera, camera.clock, threaded=False), []
    for size in ((640, 480), (480, 640), (1280, 960)):
        camera.clock.now += 1
        camera.put(jpeg(*size), camera.clock.now)
        feed.step()
        seen.append((feed.name, feed.poll()[0].image.shape[:2]))
    assert seen == [("phone", (480, 640)), ("phone-upright", (640, 480)), ("phone", (480, 640))]


def test_a_command_that_runs_no_table_says_where_a_phone_works():
    with pytest.raises(CameraError, match="pigtable play --camera phone"):
        open_camera(parse_source("Phone"))
