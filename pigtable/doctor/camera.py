"""The checks of the camera: whether it gives pictures, and how well it sees the dice."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from pigtable.config.settings import Config
from pigtable.doctor.finding import Finding, Status, from_fault
from pigtable.doctor.phone import check_phone
from pigtable.errors import PigtableError
from pigtable.hardware import board
from pigtable.hardware.source import Source, open_camera
from pigtable.vision.setup.advice import ViewVerdict

if TYPE_CHECKING:
    from pigtable.hardware.camera import Camera, Frame

# In seconds: for a camera to find its exposure; and the most that is watched of it, and of a recording.
_SETTLING, _LIVE, _RECORDED = 1.0, 4.0, 60.0
# A camera whose clock stands still must not be watched for ever.
_MOST_FRAMES = 3600


def view_finding(verdict: ViewVerdict | None) -> Finding:
    from pigtable.messages import camera_setup
    from pigtable.messages.language import SOURCE_LANGUAGE, in_language

    if verdict is None:
        return Finding(Status.OK, "no picture was judged")
    if not verdict.problems:
        unseen = "nothing is wrong, but no die was seen at rest. Put one in the tray to check it all"
        return Finding(Status.OK, "the dice can be seen well" if verdict.die_seen else unseen)
    with in_language(SOURCE_LANGUAGE):
        causes = " ".join(camera_setup.fault(problem.fault) for problem in verdict.problems)
        return Finding(Status.WARNING, causes, camera_setup.cure(verdict.problems[0].cure))


class CameraChecks:
    """The `camera` check, and then the `view` check. The camera is opened once for both."""

    def __init__(self, config: Config, data_dir: Path, source: Callable[[], Source]) -> None:
        self._config, self._data_dir, self._source = config, data_dir, source
        self._verdict: ViewVerdict | None = None

    def camera(self) -> Finding:
        from pigtable.hardware.camera import CameraError, CameraFault

        try:
            source = self._source()
        except CameraError as error:
            return from_fault(Status.FAILED, error)
        if source.kind == "none":
            return Finding(Status.OK, "none is wanted; rolls are entered by button")
        if source.kind == "phone":
            return check_phone(self._config)
        try:
            with contextlib.closing(open_camera(source, self._config.capture)) as camera:
                return Finding(Status.OK, self._watch(camera))
        except CameraError as error:
            # A laptop with no webcam still has the simulated table.
            optional = source.kind == "auto" and error.fault is CameraFault.ABSENT
            return from_fault(
                Status.WARNING if optional and not board.is_raspberry_pi() else Status.FAILED, error
            )

    def view(self) -> Finding:
        return view_finding(self._verdict)

    def _watch(self, camera: "Camera") -> str:
        """Judge its view, and describe it."""
        from pigtable.hardware.camera import CameraError, CameraFault
        from pigtable.vision.reader import Reader
        from pigtable.vision.setup.profile import Profile, Profiles
        from pigtable.vision.setup.view import ViewJudge

        frames = _frames(camera)
        if (first := next(frames, None)) is None:
            raise CameraError(CameraFault.STALLED, "The camera sends no pictures. Check its cable.")
        height, width = first.image.shape[:2]
        detail, profile = f"{camera.name}, {width}x{height}", None
        # The reader has a check of its own, and the table speaks of a damaged set-up.
        with contextlib.suppress(PigtableError):
            profile = Profiles(self._data_dir).load(camera.name)
        try:
            judge = ViewJudge(Reader(), camera.name)
        except PigtableError:
            return detail
        tray = (profile or Profile(camera.name)).tray
        self._verdict = judge.survey((frame.image, frame.time, tray.region(frame.image)) for frame in frames)
        return f"{detail}, {judge.frame_rate:.0f} frames a second" if judge.frame_rate else detail


def _frames(camera: "Camera") -> "Iterator[Frame]":
    """The first frame, and those that are worth judging. A live camera first has to find its exposure."""
    if first := camera.read():
        yield first
        start, end = (_SETTLING, _LIVE) if first.live else (0, _RECORDED)
        for frame in islice(iter(camera.read, None), _MOST_FRAMES):
            if frame.time - first.time > end:
                return
            if frame.time - first.time >= start:
                yield frame
