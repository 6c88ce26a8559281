"""Real clips through the camera's page, beside `watch`: `python -m benchmarks.phone_camera CLIPS`.

CLIPS is a folder with a labels.csv, whose edited clips are left out. Chromium plays each clip as its camera,
at the size that the page asks of a phone, and about 15 pictures a second should arrive. A busy machine needs
`--slow`. It needs Playwright, and chromium on PATH.
"""

import argparse
import csv
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import cv2
from playwright.sync_api import BrowserType, sync_playwright

from pigtable.app.phone_feed import PhoneFeed
from pigtable.hardware.camera import CameraError
from pigtable.hardware.capture import Capture
from pigtable.hardware.connection import fitted
from pigtable.hardware.phone import PhoneCamera
from pigtable.hardware.source import Source, frames_from
from pigtable.vision import Throw, TrayEvent, throws
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.tracker import Tracker

_EDITED = ("scene-", "life-")
_FPS = 15
# In seconds: the first frame is held while the page starts, and the last until it is closed.
_LEAD, _TAIL, _SPARE = 1, 1, 5
_FLAGS = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
]


def write_film(clip: Path, film: Path, slow: int) -> float:
    """The clip as a Y4M file, which Chromium plays round and round. Returns the seconds that matter."""
    planes: list[bytes] = []
    for frame in frames_from(Source("file", path=clip)):
        size = frame.image.shape[1], frame.image.shape[0]
        width, height = (side // 2 * 2 for side in fitted(size, Capture().size))
        if (due := round((_LEAD + frame.time) * _FPS) - len(planes)) >= 0:
            image = cv2.resize(frame.image, (width, height), interpolation=cv2.INTER_AREA)
            yuv = b"FRAME\n" + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes()
            planes += (planes[-1:] or [yuv]) * due + [yuv]
    with film.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{_FPS}:{slow} Ip A1:1 C420jpeg\n".encode())
        file.writelines(planes + planes[-1:] * _SPARE * _FPS)
    return len(planes) / _FPS + _TAIL


def posted(chromium: BrowserType, clip: Path, slow: int) -> list[tuple[bytes, float]]:
    """The pictures that the table gets from the page, with their times."""
    pictures: list[tuple[bytes, float]] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(PhoneFeed("127.0.0.1", Capture(), None, [0])) as feed,
    ):
        seconds = write_film(clip, film := Path(folder, "film.y4m"), slow)
        # They are read afterwards, so that the tracker takes no time from the browser.
        feed.camera.put = lambda jpeg, taken: pictures.append((jpeg, taken / slow))  # type: ignore[method-assign]
        flags = [*_FLAGS, f"--use-file-for-fake-video-capture={film}"]
        with closing(chromium.launch(executable_path=shutil.which("chromium"), args=flags)) as browser:
            page = browser.new_page(ignore_https_errors=True, viewport={"width": 200, "height": 400})
            page.goto(str(feed.link))
            give_up = time.monotonic() + seconds * slow + 60
            while (
                not (pictures and pictures[-1][1] - pictures[0][1] > seconds) and time.monotonic() < give_up
            ):
                time.sleep(0.2)
    return pictures


def tracked(pictures: Iterable[tuple[bytes, float]], dice: int | None) -> Iterator[TrayEvent]:
    clock, tracker = [0.0], Tracker(Reader(), dice)
    camera = PhoneCamera(Capture().size, lambda: clock[0], patience=0)
    for jpeg, taken in pictures:
        clock[0] = taken
        camera.put(jpeg, taken)
        with suppress(CameraError):
            if frame := camera.read():
                yield from tracker.update(frame.image, frame.time)


def verdicts(events: Iterable[TrayEvent]) -> str:
    """Such as "2 2 | 4 6 ?", where the table would ask about the second."""
    return " | ".join(
        " ".join(map(str, event.values)) + ("" if isinstance(event, Throw) else " ?") for event in events
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    # Chromium plays a whole number of frames a second.
    parser.add_argument("--slow", type=int, choices=(1, 3, 5), default=1, help="play so many times as slowly")
    args = parser.parse_args()
    folder = args.clips
    with (folder / "labels.csv").open(encoding="utf-8") as labels:
        rows = [row for row in csv.DictReader(labels) if not row["file"].startswith(_EDITED)]
    cv2.setNumThreads(1)
    same = 0
    with sync_playwright() as playwright:
        for row in rows:
            clip, dice = folder / row["file"], int(row["dice"]) if row["dice"] else None
            pictures = posted(playwright.chromium, clip, args.slow)
            rate = len(pictures) / (pictures[-1][1] - pictures[0][1]) if pictures[1:] else 0
            by_page, by_watch = verdicts(tracked(pictures, dice)), verdicts(throws(clip, dice))
            same += by_page == by_watch
            print(f"{clip.name:14}watch: {by_watch:14}page: {by_page:14}{rate:4.1f} a second", flush=True)
    print(f"{same} of {len(rows)} alike")


if __name__ == "__main__":
    main()
