"""Chromium, with a film of the simulated tray for its camera, plays through the camera's page.

The film runs in real time, so a busy machine loses frames of it. Each die therefore lies for seconds, and the
test says yes, as a player would, if the table asks whether one was thrown.
"""

import time
from contextlib import closing, suppress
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

FPS, STALL = 15, 2.0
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


def film_a_throw(camera_file, tray, face):
    """Chromium plays it from the start whenever the camera is opened, at twice the tray's frame rate."""

    def rest(seconds):
        return [jpeg_of(tray.read().image) for _ in range(5)] * (seconds * FPS // 5)

    jpegs = rest(3)
    tray.throw([face])
    while not tray.idle:
        jpegs.append(jpeg_of(tray.read().image))
    draft = camera_file.with_suffix(".draft")
    draft.write_bytes(b"".join(jpeg + jpeg for jpeg in jpegs + rest(2 * PATIENCE)))
    draft.replace(camera_file)


class Evening:
    def __init__(self, switch_on, folder, chromium):
        self._folder, self._chromium, self._port, self.faults = folder, chromium, 0, []
        self.table = switch_on(open_feed=self._open_feed)
        self.table.do(lambda: self.table.app.panel.start(Rules(), ["Ada", "Ben"]))

    def _open_feed(self, clock):
        self.feed = PhoneFeed("127.0.0.1", Capture(), self._folder, [self._port])
        self._port = urlsplit(self.feed.link).port
        return self.feed

    def phone(self, link=None, **options):
        size = dict(zip(("width", "height"), PHONE, strict=True))
        page = self._chromium.new_context(ignore_https_errors=True, viewport=size, **options).new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        page.goto(link or self.feed.link)
        return page

    def scores(self, *faces):
        """Wait until the turn has this many throws, and check them."""
        match = self.table.app.match

        def thrown():
            if match.snapshot.question:
                yes = Command(Sender("test", Access.HOST), match.snapshot.revision, Answer(True))
                with suppress(PigtableError):
                    match.submit(yes).result(PATIENCE)
            return len(self.table.state.turn) >= len(faces)

        eventually(thrown)
        assert [face for throw in self.table.state.turn for face in throw.values] == list(faces)

    def stall_at_the_next_throw(self):
        """The server stops as it begins. Returns a list that gets the pictures taken in the stall."""
        put, match, stall, taken_in_it = self.feed.camera.put, self.table.app.match, [], []
        thrown = len(self.table.state.turn)

        def stalling(jpeg, taken):
            if not stall and (match.snapshot.tumbling or len(self.table.state.turn) > thrown):
                stall.append(time.monotonic())
                time.sleep(STALL)
                stall.append(time.monotonic())
            if stall and stall[0] < taken < stall[1]:
                taken_in_it.append(jpeg)
            put(jpeg, taken)

        self.feed.camera.put = stalling
        return taken_in_it


def test_a_film_is_scored_through_a_reload_and_a_stall_and_only_from_the_phone_that_has_the_link(
    switch_on, launch_chromium, tmp_path
):
    tray, camera_file = Simulator(11, fps=FPS), tmp_path / "camera.mjpeg"
    film_a_throw(camera_file, tray, 4)
    flags = "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera_file}"
    with closing(launch_chromium(*flags)) as chromium:
        evening = Evening(switch_on, tmp_path / "table", chromium)
        stranger = evening.phone(evening.feed.link + "x", permissions=["camera"])
        shows(stranger, "That link is out of date.")
        assert stranger.evaluate(POST_A_PICTURE) == 403
        assert not evening.feed.sending and isinstance(evening.table.page, Invite)
        stranger.close()

        phone = evening.phone(permissions=["camera"], locale="de-DE")
        evening.scores(4)
        phone.locator("#marks").get_by_text("4").wait_for()
        assert not isinstance(evening.table.page, Invite)

        film_a_throw(camera_file, tray, 6)
        phone.reload()
        taken_in_the_stall = evening.stall_at_the_next_throw()
        evening.scores(4, 6)
        eventually(lambda: taken_in_the_stall)

        phone.evaluate(STAND_UPRIGHT)
        eventually(lambda: evening.feed.name == "phone-upright")
        shows(phone, "Lass diese Seite offen")
        evening.table.restart()
        eventually(lambda: evening.feed.sending)
        phone.close()
        evening.scores(4, 6)

        forbidden = evening.phone(permissions=[], locale="de-DE")
        shows(forbidden, "Diese Seite darf die Kamera nicht benutzen.")
        inspect(forbidden, "camera-forbidden", (PHONE, ON_ITS_SIDE))
        assert evening.faults == []
    camera_file.unlink()
