"""A camera on its own thread, so that no fault of it can hold up the game."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from pigtable.hardware.camera import Camera, CameraError, CameraFault, Controls, Frame

_FRAMES_KEPT = 8
# All in seconds. Loading picamera2 on a Pi Zero, or locking a webcam, takes a while.
_READ_PATIENCE = 3.0
_SETUP_PATIENCE = 20.0
_HUNG = 60.0
_LONGEST_RETRY = 4.0
# picamera2 leaks a file descriptor each time that a camera will not start.
_LONGEST_START_RETRY = 30.0
_STALLS_BEFORE_GIVING_UP = 5


class CameraFeed:
    """Reads all the time, as a webcam needs, and opens the camera again after any fault.

    With `threaded=False` nothing happens until `step` is called, for running on virtual time.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        clock: Callable[[], float] = time.monotonic,
        *,
        threaded: bool = True,
    ) -> None:
        self.name: str | None = None
        """The camera's name, once one has opened."""
        self.ended = False
        """A recording has run out. It is never played again, which would score its throws twice."""
        self._open_camera = open_camera
        self._clock = clock
        self._camera: Camera | None = None
        self._frames: deque[Frame] = deque(maxlen=_FRAMES_KEPT)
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
        """Why there are no pictures just now. It clears with the next frame."""
        if self._fault is None and self._overdue() > 0:
            return CameraError(CameraFault.STALLED, "The camera sends no pictures. Check its cable or Wi-Fi.")
        return self._fault

    @property
    def hopeless(self) -> bool:
        """Whether only a new process can help. Never true of a camera that has not worked in this one,
        or a loose cable would restart the table for ever."""
        return self._has_worked and (self._stalls >= _STALLS_BEFORE_GIVING_UP or self._overdue() > _HUNG)

    def poll(self) -> list[Frame]:
        """The frames since the last call, oldest first. A slow caller loses the oldest."""
        return [self._frames.popleft() for _ in range(len(self._frames))]

    def lock(self) -> Future[Controls]:
        """Lock the camera as it sees now. The future fails with CameraError if the camera does."""
        request: Future[Controls] = Future()
        self._lock_requests.append(request)
        if problem := self.problem:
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
            delay = self.step()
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
        self._frames.append(frame)
        self._fault, self._failures, self._stalls, self._has_worked = None, 0, 0, True

    def _fail(self, error: CameraError) -> float:
        self._fault = error
        self._failures += 1
        self._stalls = self._stalls + 1 if error.fault is CameraFault.STALLED else 0
        self._refuse_requests(error)
        self._release()
        self.ended = error.fault is CameraFault.UNREADABLE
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
        return 0.0 if deadline is None else self._clock() - deadline


def _no_more_pictures() -> CameraError:
    return CameraError(CameraFault.ABSENT, "There are no more pictures.")
