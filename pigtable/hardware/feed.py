"""A camera on its own thread, so that no fault of it can hold up the game."""

import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from pigtable.hardware.backlog import Backlog
from pigtable.hardware.camera import Camera, CameraError, CameraFault, Controls, Frame
from pigtable.hardware.stillness import Stillness

# As many again may be with the tracker, at a megabyte or more each.
_RECORDED_FRAMES_AHEAD = 3
# All in seconds. Loading picamera2 on a Pi Zero, or locking a webcam, takes a while.
_READ_PATIENCE = 3.0
_SETUP_PATIENCE = 20.0
_HUNG = 60.0
_LONGEST_RETRY = 4.0
# A frame that is older than this when it is read is late, and the players are told so for a while.
_LATE, _LATE_SHOWN_FOR = 2.0, 5.0
_WAIT_FOR_ROOM = 0.01
# picamera2 leaks a file descriptor each time that a camera will not start.
_LONGEST_START_RETRY = 30.0
_STALLS_BEFORE_GIVING_UP = 5


class CameraFeed:
    """Reads all the time, as a webcam needs, and opens the camera again after any fault.

    Live frames wait in a `Backlog`. A recording loses none: it is read no further until there is room.
    With `threaded=False` nothing happens until `step` is called, for running on virtual time.
    With `reopen=False` the first fault ends it.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        clock: Callable[[], float] = time.monotonic,
        *,
        threaded: bool = True,
        reopen: bool = True,
    ) -> None:
        self.name: str | None = None
        """The camera's name, once one has opened."""
        self.is_recording = False
        self.ended = False
        """A recording has run out. It is never played again, which would score its throws twice."""
        self._open_camera, self._reopen = open_camera, reopen
        self._clock = clock
        self._camera: Camera | None = None
        self._recorded: deque[Frame] = deque()
        self._backlog: Backlog[Frame] = Backlog(clock)
        self._stillness = Stillness()
        self._late_until = -math.inf
        self._polled = False
        self._arrived = threading.Event()
        self._lock_requests: deque[Future[Controls]] = deque()
        self._controls: Controls = {}
        self._applied: Controls = self._controls
        self._fault: CameraError | None = None
        self._failures = 0
        self._stalls = 0
        self._has_worked = False
        self._deadline: float | None = None
        self._closing = threading.Event()
        # A daemon, because a call into a dead driver may never return.
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True) if threaded else None
        if self._thread:
            self._thread.start()

    @property
    def problem(self) -> CameraError | None:
        """What is wrong with the pictures just now: there are none, or they are frozen or late."""
        if self._fault:
            return self._fault
        if self._overdue() > 0:
            return CameraError(CameraFault.STALLED, "The camera sends no pictures. Check its cable or Wi-Fi.")
        if self._stillness.frozen:
            return CameraError(CameraFault.FROZEN, "The camera's picture is frozen. Restart it, or its app.")
        if self._clock() < self._late_until:
            cure = "Choose a smaller picture, or move nearer the Wi-Fi."
            return CameraError(CameraFault.LATE, f"The camera's pictures are late. {cure}")
        return None

    @property
    def blind(self) -> bool:
        """Whether a throw made now would not be seen, even late."""
        return (problem := self.problem) is not None and problem.fault is not CameraFault.LATE

    @property
    def hopeless(self) -> bool:
        """Whether only a new process can help. Never true of a camera that has not worked in this one,
        or a loose cable would restart the table for ever."""
        return self._has_worked and (self._stalls >= _STALLS_BEFORE_GIVING_UP or self._overdue() > _HUNG)

    def poll(self) -> list[Frame]:
        """The frames to read next: one live frame, or all that a recording has ready."""
        self._arrived.clear()
        frame = self._backlog.take()
        # What the camera saw while the table was starting is of no use, and would pass for lag.
        while not self._polled and len(self._backlog):
            frame = self._backlog.take()
        self._polled = True
        if frame:
            if (now := self._clock()) - frame.time > _LATE:
                self._late_until = now + _LATE_SHOWN_FOR
            return [frame]
        return [self._recorded.popleft() for _ in range(len(self._recorded))]

    def wait(self, seconds: float) -> None:
        """After an empty `poll`, sleep until a frame comes, or for `seconds` at most."""
        self._arrived.wait(seconds)

    def lock(self) -> Future[Controls]:
        """Lock the camera as it sees now. The future fails with CameraError if the camera does."""
        request: Future[Controls] = Future()
        self._lock_requests.append(request)
        if (problem := self.problem) and self.blind:
            self._refuse_requests(problem)
        elif self.ended:
            self._refuse_requests(_no_more_pictures())
        return request

    def apply(self, controls: Controls) -> None:
        """Use these now and after every reconnection. Empty means automatic."""
        self._controls = dict(controls)

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(timeout=1.0)
        else:
            self._finish()

    def step(self) -> float:
        """Take one frame, opening the camera if need be. Return the seconds to wait before the next."""
        if self.ended:
            return 0.0
        try:
            self._take_frame()
        except CameraError as error:
            return self._fail(error)
        except Exception as error:  # Drivers raise all sorts; none may end the thread.
            return self._fail(
                CameraError(CameraFault.STALLED, f"The camera failed ({error!r}). Check its cable.")
            )
        finally:
            self._deadline = None
        return 0.0

    def _run(self) -> None:
        delay = 0.0
        while not self.ended and not self._closing.wait(delay):
            delay = self.step() if len(self._recorded) < _RECORDED_FRAMES_AHEAD else _WAIT_FOR_ROOM
        self._finish()

    def _take_frame(self) -> None:
        self._deadline = self._clock() + _SETUP_PATIENCE
        just_opened = self._camera is None
        if self._camera is None:
            self._camera = self._open_camera()
            self.name, self._applied = self._camera.name, {}
        if (controls := self._controls) != self._applied:
            self._camera.apply(controls)
            self._applied, just_opened = controls, True
        if self._lock_requests:
            self._controls = self._applied = locked = dict(self._camera.lock())
            for request in self._take_requests():
                request.set_result(locked)
        # The first read after a change may have to focus.
        self._deadline = self._clock() + (_SETUP_PATIENCE if just_opened else _READ_PATIENCE)
        frame = self._camera.read()
        if frame is None:
            self._finish()
            return
        self._fault, self._failures, self._stalls, self._has_worked = None, 0, 0, True
        self.name, self.is_recording = self._camera.name, not frame.live
        if self.is_recording:
            self._recorded.append(frame)
        elif self._backlog.wants(frame.time):
            self._backlog.put(frame, frame.time, frame.image.nbytes, still=self._stillness.is_still(frame))
        self._arrived.set()

    def _fail(self, error: CameraError) -> float:
        self._fault = error
        self._failures += 1
        self._stalls = self._stalls + 1 if error.fault is CameraFault.STALLED else 0
        self._refuse_requests(error)
        self._release()
        self.ended = error.fault is CameraFault.UNREADABLE or not self._reopen
        would_not_start = error.fault in (CameraFault.BUSY, CameraFault.FAILED)
        return min(0.5 * self._failures, _LONGEST_START_RETRY if would_not_start else _LONGEST_RETRY)

    def _finish(self) -> None:
        self.ended = True
        self._refuse_requests(_no_more_pictures())
        self._release()

    def _release(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            with contextlib.suppress(Exception):
                camera.close()

    def _take_requests(self) -> list[Future[Controls]]:
        """Both threads take requests; each request goes to just one of them."""
        requests = []
        with contextlib.suppress(IndexError):
            while True:
                requests.append(self._lock_requests.popleft())
        return [request for request in requests if request.set_running_or_notify_cancel()]

    def _refuse_requests(self, error: CameraError) -> None:
        for request in self._take_requests():
            request.set_exception(error)

    def _overdue(self) -> float:
        deadline = self._deadline
        return 0.0 if deadline is None or self.is_recording else self._clock() - deadline


def _no_more_pictures() -> CameraError:
    return CameraError(CameraFault.ABSENT, "There are no more pictures.")
