"""A phone's browser as the table's camera: a feed that brings its own server."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pigtable.app.logs import log
from pigtable.doctor.libraries import does_not_load
from pigtable.hardware.camera import CameraError, CameraFault
from pigtable.hardware.capture import Capture
from pigtable.hardware.feed import CameraFeed

if TYPE_CHECKING:
    from pigtable.web.camera.posts import PicturePosts
    from pigtable.web.camera.server import CameraServer


class PhoneFeed(CameraFeed):
    """Serves the camera's page on `host` until it is closed. What keeps it from that is its `problem`.

    The certificate and the link's secret are kept in `data_dir`. `ports` are tried in turn.
    """

    def __init__(self, host: str, capture: Capture, data_dir: Path | None, ports: Sequence[int] = ()) -> None:
        from pigtable.hardware.phone import PhoneCamera  # No other table pays for loading Pillow.

        self.camera = PhoneCamera(capture.size)
        self.addresses: list[str] = []
        """Where a phone could reach the page, with the port, the likeliest first."""
        self.describe: Callable[[], Mapping[str, object]] = dict
        """What the table sees, for the page. Any thread may call it."""
        self.unreachable: CameraError | None = None
        self._host, self._data_dir, self._ports = host, data_dir, ports
        self._posts: PicturePosts | None = None
        self._server: CameraServer | None = None
        self.check()
        self._began = self.camera.clock()
        super().__init__(lambda: self.camera)

    @property
    def link(self) -> str | None:
        """It holds the secret, so it is never logged."""
        return self.link_at(self.addresses[0]) if self.addresses else None

    def link_at(self, address: str) -> str:
        assert self._posts is not None
        return f"https://{address}/#{self._posts.secret}"

    @property
    def sending(self) -> bool:
        return self._posts is not None and self._posts.sending

    @property
    def phone_was_filming(self) -> bool:
        """Whether its page had pictures waiting when this feed began, as after a restart of the table."""
        return self.camera.first_taken < self._began

    @property
    def problem(self) -> CameraError | None:
        return (None if self.sending else self.unreachable) or super().problem

    def check(self) -> None:
        """Start serving if that has failed so far, and follow the machine's address."""
        try:
            from pigtable.web.addresses import reachable_at

            found = reachable_at(self._host)
            self._server = self._server or self._serve(found)
        except ImportError as error:
            self.unreachable = CameraError(CameraFault.NO_SERVER, str(does_not_load(str(error.name), error)))
            return
        except OSError as error:
            cause = f"The camera's page cannot be served on {self._host}: {error.strerror or error}."
            self.unreachable = CameraError(CameraFault.NO_SERVER, f"{cause} Check [phones] address.")
            return
        offline = "No phone can reach the table, as it is not on a network. Join the phone's Wi-Fi."
        self.unreachable = None if found else CameraError(CameraFault.NO_NETWORK, offline)
        addresses = [f"{address}:{self._server.port}" for address in found or ["localhost"]]
        if addresses != self.addresses:
            log.info("Serving the camera's page at https://%s", addresses[0])
        self.addresses = addresses

    def change_secret(self) -> None:
        """Shut out every phone that has the old link."""
        from pigtable.web.camera.credentials import link_secret

        if self._posts:
            self._posts.secret = link_secret(self._data_dir, renew=True)

    def step(self) -> float:
        super().step()
        # Reading has done the waiting, and a phone that comes back must be read at once.
        return 0.0

    def close(self) -> None:
        if self._server:
            self._server.close()
        self.camera.end()
        super().close()

    def _serve(self, found: Sequence[str]) -> "CameraServer":
        from pigtable.web.addresses import local_name
        from pigtable.web.camera.credentials import link_secret, tls_context
        from pigtable.web.camera.posts import PicturePosts
        from pigtable.web.camera.server import PORTS, CameraServer

        tls = tls_context(self._data_dir, [local_name(), *found], datetime.now(UTC))
        self._posts = PicturePosts(self.camera, link_secret(self._data_dir))
        self._posts.describe = lambda: self.describe()  # The app sets it later.
        return CameraServer(self._posts, tls, self._host, self._ports or PORTS)
