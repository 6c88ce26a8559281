"""The HTTPS server of the camera's page. Browsers lend their camera to no other kind."""

import asyncio
import contextlib
import errno
import socket
import ssl
from collections.abc import Callable, Sequence

from aiohttp import web

from pigtable.web import limits, static
from pigtable.web.camera.posts import PicturePosts
from pigtable.web.listener import Listener, listen

# The first that is free, so that a page finds the table again. The service may listen on 8000 to 8999.
PORTS = range(8443, 8463)
_FILES = ("web/camera/*", "web/theme.css", "web/dom.js", "web/words.js", "art/mascot/*", "art/icons/*")
_PAUSE_AFTER_FAULT, _GOODBYE_SECONDS = 0.1, 2.0


def listen_on_first_free(host: str, ports: Sequence[int] = PORTS) -> socket.socket:
    """Raises OSError."""
    for port in ports[:-1]:
        try:
            return listen(host, port)
        except OSError as error:
            # Windows reserves ranges of ports, and denies access to them.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return listen(host, ports[-1])


class CameraServer(Listener):
    """Listens from the moment that it is made, or raises OSError."""

    def __init__(self, posts: PicturePosts, tls: ssl.SSLContext, host: str, ports: Sequence[int]) -> None:
        super().__init__(host, listen_on_first_free(host, ports))
        self._posts, self._tls = posts, tls
        self._start()

    def _routes(self) -> list[web.RouteDef]:
        page = static.routes("web/camera/index.html", ("/",), _FILES)
        return [web.post("/api/pictures", self._posts.receive), *page]

    async def _accept(self, server: web.Server) -> Callable[[], object]:
        self._socket.setblocking(False)
        return self._loop.create_task(self._take_connections(server)).cancel

    async def _take_connections(self, server: web.Server) -> None:
        """Counts them before their handshakes, which aiohttp never sees and which cost the most memory."""
        addresses: dict[socket.socket, str] = {}
        async with asyncio.TaskGroup() as handshakes:
            while True:
                try:
                    connection, (address, *_) = await self._loop.sock_accept(self._socket)
                except OSError:
                    await asyncio.sleep(_PAUSE_AFTER_FAULT)
                    continue
                addresses = {each: source for each, source in addresses.items() if each.fileno() >= 0}
                if (
                    len(addresses) >= limits.MOST_CAMERA_CONNECTIONS
                    or list(addresses.values()).count(address) >= limits.MOST_CAMERA_CONNECTIONS_AN_ADDRESS
                ):
                    connection.close()
                    # An accept that need not wait lets nothing else run.
                    await asyncio.sleep(0)
                else:
                    addresses[connection] = address
                    handshakes.create_task(self._shake_hands(server, connection))

    async def _shake_hands(self, server: web.Server, connection: socket.socket) -> None:
        # A browser hangs up here until its owner has accepted the certificate.
        with contextlib.suppress(OSError):
            await self._loop.connect_accepted_socket(
                server,
                connection,
                ssl=self._tls,
                ssl_handshake_timeout=limits.IDLE_SECONDS,
                ssl_shutdown_timeout=_GOODBYE_SECONDS,
            )
