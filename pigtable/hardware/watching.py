"""A camera's frames for a program that has no loop of its own."""

import logging
from collections.abc import Generator
from contextlib import closing

from pigtable.hardware.camera import Camera, Frame
from pigtable.hardware.feed import CameraFeed

_IDLE_SECONDS = 0.1


def frames_of(camera: Camera) -> Generator[Frame, None, None]:
    """Every frame of a recording, or those of a live camera that the caller has time for. Closes the camera.

    A fault raises CameraError. Pictures that are only frozen or late are logged as a warning.
    """
    try:
        frame = camera.read()
        while frame and not frame.live:
            yield frame
            frame = camera.read()
    except BaseException:
        camera.close()
        raise
    if frame is None:
        camera.close()
        return
    with closing(CameraFeed(lambda: camera, reopen=False)) as feed:
        yield frame
        yield from _live_frames(feed)


def _live_frames(feed: CameraFeed) -> Generator[Frame, None, None]:
    warned = ""
    while True:
        ended = feed.ended
        if frames := feed.poll():
            yield from frames
            if (warning := str(feed.problem or "")) not in ("", warned) and not feed.ended:
                logging.getLogger(__name__).warning("%s", warning)
            warned = warning
        elif not ended:
            feed.wait(_IDLE_SECONDS)
        elif problem := feed.problem:
            raise problem
        else:
            return
