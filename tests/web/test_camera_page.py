"""Chromium, with films of the simulated tray for its camera, plays through the camera's page.

A film runs in real time, so a busy machine loses frames of it. The test says yes, as a player would, if the
table then asks whether a die was thrown. A wrong score always fails.
"""

import time
from contextlib import closing, suppress
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from pigtable.app.phone_feed import PhoneFeed
from pigtable.errors import PigtableError
from pigtable.hardware.capture import Capture
from pigtable.match.commands import Access, Answer, Command, Sender
from pigtable.panel.view import Invite
from pigtable.rules import Rules
from pigtable.sim import Simulator
from tests.web.browsing import PHONE, inspect, shows
from tests.web.camera_rig import jpeg_of
from tests.web.rig import PATIENCE, eventually

pytest.importorskip("cryptography")

FPS, STALL, STARVED = 15, 2.0, 0.35
ON_ITS_SIDE = PHONE[::-1]
POST_A_PICTURE = """async () => {
    const body = await new Promise((done) => document.createElement("canvas").toBlob(done, "image/jpeg"));
    const head = new DataView(new ArrayBuffer(12));
    head.setUint32(8, body.size);
    const post = {method: "POST", body: new Blob([head, body])};
    return (await fetch("/api/pictures?phone=eve&opened=1", post)).status;
}"""
STAND_UPRIGHT = """() => document.querySelector("video").srcObject.getVideoTracks()[0]
    .applyConstraints({width: 360, height: 480, resizeMode: "crop-and-scale"})"""
# A sleeping phone loses its camera, and its pages' clocks fall behind.
SLEEP_FOR_AN_HOUR = """() => {
    document.querySelector("video").srcObject.getVideoTracks()[0].stop();
    const now = performance.now.bind(performance), ask = HTMLVideoElement.prototype.requestVideoFrameCallback;
    performance.now = () => now() - 3600e3;
    HTMLVideoElement.prototype.requestVideoFrameCallback = function (next) {
        return ask.call(this, () => next(performance.now()));
    };
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def film(tray, *faces):
    """At rest, with a throw if there are `faces`, and then at rest for longer than the test waits."""

    def rest(seconds):
        return [jpeg_of(tray.read().image) for _ in range(3)] * (seconds * FPS // 3)

    jpegs = rest(1)
    if faces:
        tray.throw(faces)
        while not tray.idle:
            jpegs.append(jpeg_of(tray.read().image))
        jpegs += rest(2 * PATIENCE)
    return jpegs


def put_in(camera_file, jpegs):
    """Chromium plays the file round and round at 30 frames a second, from when a page opens its camera."""
    draft = camera_file.with_suffix(".draft")
    draft.write_bytes(b"".join(jpeg + jpeg for jpeg in jpegs))
    draft.replace(camera_file)


class Evening:
    def __init__(self, switch_on, folder, chromium):
        self._folder, self._chromium, self._port, self.faults = folder, chromium, 0, []
        self.read = []
        """When each picture that the tracker has read was taken."""
        self.table = switch_on(open_feed=self._open_feed)
        self.table.do(lambda: self.table.app.panel.start(Rules(), ["Ada", "Ben"]))

    def _open_feed(self, clock):
        self.feed = PhoneFeed("127.0.0.1", Capture(), self._folder, [self._port])
        self._port, poll = urlsplit(self.feed.link).port, self.feed.poll

        def noting():
            frames = poll()
            self.read += [frame.time for frame in frames]
            return frames

        self.feed.poll = noting
        return self.feed

    def phone(self, link=None, permissions=("camera",), locale="en-GB"):
        size = dict(zip(("width", "height"), PHONE, strict=True))
        options = {"viewport": size, "permissions": permissions, "locale": locale}
        page = self._chromium.new_context(ignore_https_errors=True, **options).new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        page.goto(link or self.feed.link)
        return page

    def reads_on(self, pictures=5):
        since = time.monotonic()
        eventually(lambda: sum(taken > since for taken in self.read) >= pictures)

    def scores(self, *faces, since):
        """Wait until the turn has this many throws, and check them. The film began at `since`."""
        match = self.table.app.match

        def thrown():
            if match.snapshot.question:
                yes = Command(Sender("test", Access.HOST), match.snapshot.revision, Answer(True))
                with suppress(PigtableError):
                    match.submit(yes).result(PATIENCE)
            return len(self.table.state.turn) >= len(faces)

        with suppress(AssertionError):
            eventually(thrown)
        scored = tuple(face for throw in self.table.state.turn for face in throw.values)
        gaps = [later - earlier for earlier, later in pairwise(self.read) if earlier > since]
        if scored == faces[:-1] and max(gaps, default=0) > STARVED:
            pytest.skip(f"the machine is so busy that {max(gaps):.1f} s of the film were lost")
        assert scored == faces

    def stall_at_the_next_throw(self):
        """The server stops as it begins. Returns a list that gets the pictures taken in the stall."""
        put, match, stall, taken_in_it = self.feed.camera.put, self.table.app.match, [], []
        thrown = len(self.table.state.turn)

        def stalling(jpeg, taken):
            now = match.snapshot
            if not stall and (now.tumbling or now.question or len(now.state.turn) > thrown):
                stall.append(time.monotonic())
                time.sleep(STALL)
                stall.append(time.monotonic())
            if stall and stall[0] < taken < stall[1]:
                taken_in_it.append(jpeg)
            put(jpeg, taken)

        self.feed.camera.put = stalling
        return taken_in_it


def test_films_are_scored_through_a_reload_and_a_stall_and_only_from_the_phone_that_has_the_link(
    switch_on, launch_chromium, tmp_path
):
    tray, camera_file = Simulator(11, fps=FPS), tmp_path / "camera.mjpeg"
    empty, four, six = film(tray), film(tray, 4), film(tray, 6)
    put_in(camera_file, empty)
    flags = "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera_file}"
    with closing(launch_chromium(*flags)) as chromium:
        evening = Evening(switch_on, tmp_path / "table", chromium)
        stranger = evening.phone(evening.feed.link + "x")
        shows(stranger, "That link is out of date.")
        assert stranger.evaluate(POST_A_PICTURE) == 403
        assert not evening.feed.sending and isinstance(evening.table.page, Invite)
        stranger.close()

        forbidden = evening.phone(permissions=(), locale="de-DE")
        shows(forbidden, "Diese Seite darf die Kamera nicht benutzen.")
        inspect(forbidden, "camera-forbidden", (PHONE, ON_ITS_SIDE))
        forbidden.close()

        phone = evening.phone()
        evening.reads_on(pictures=10)
        assert not isinstance(evening.table.page, Invite)
        put_in(camera_file, four)
        phone.reload()
        evening.scores(4, since=time.monotonic())
        phone.locator("#marks").get_by_text("4").wait_for()

        put_in(camera_file, six)
        phone.reload()
        taken_in_the_stall = evening.stall_at_the_next_throw()
        evening.scores(4, 6, since=time.monotonic())
        eventually(lambda: taken_in_the_stall)

        put_in(camera_file, six[-3:])
        phone.evaluate(SLEEP_FOR_AN_HOUR)
        evening.reads_on()
        phone.evaluate(STAND_UPRIGHT)
        eventually(lambda: evening.feed.name == "phone-upright")
        evening.table.restart()
        evening.reads_on()
        assert (evening.table.state.turn_total, evening.faults) == (10, [])
