"""A frame to dice (the reader), and dice over time to throws (the tracker)."""

import os
from collections.abc import Iterator
from contextlib import closing

from pigtable.errors import PigtableError
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw, TrayEvent

__all__ = ["PossibleThrow", "SpoiltThrow", "Throw", "TrayEvent", "throws"]

_MOST_DICE = 10


def throws(source: str | os.PathLike[str], dice: int | None = None) -> Iterator[TrayEvent]:
    """Each throw in a video file or stream, or in front of the camera `pi` or `usb:N`, as it happens.

    `dice` is the number in a throw, or None for any. Closing the iterator releases the camera.
    A clip that a table has kept is watched as that table watched it.
    """
    # Imported here, so that a table with no camera can name these events without loading OpenCV.
    from pigtable.hardware.source import frames_from, parse_source
    from pigtable.vision.clips.clip import load_clip
    from pigtable.vision.clips.replay import replay
    from pigtable.vision.reader import Reader
    from pigtable.vision.tracking.tracker import Tracker

    if not isinstance(source, str | os.PathLike):
        raise PigtableError(f"{source!r} is not a camera. Give a video file, a stream, 'pi' or 'usb:0'.")
    if dice is not None and dice not in range(1, _MOST_DICE + 1):
        raise PigtableError(f"A throw has 1 to {_MOST_DICE} dice, not {dice!r}. Give None for any number.")
    where = parse_source(os.fspath(source))

    def watch() -> Iterator[TrayEvent]:
        if where.kind == "file" and (clip := load_clip(where.path)):
            yield from replay(clip, dice)
            return
        tracker = Tracker(Reader(), dice)
        with closing(frames_from(where)) as frames:
            for frame in frames:
                yield from tracker.update(frame.image, frame.time)

    return watch()
