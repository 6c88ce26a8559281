"""The server of the game's pages."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiohttp import web

from pigtable.web import static
from pigtable.web.auth import Auth
from pigtable.web.host_routes import HostRoutes
from pigtable.web.hub import Hub
from pigtable.web.listener import Listener, listen
from pigtable.web.session import Session

# After each write to a socket, the server waits this long for the table to share Python's lock. At the usual
# 5 ms, the last of sixty pages would hear a move late.
_SWITCH_SECONDS = 0.0005


class Server(Listener):
    """Listens from the moment that it is made, or raises OSError. Port 0 is any that is free."""

    def __init__(self, session: Session, host: str, port: int) -> None:
        super().__init__(host, listen(host, port))
        self._hub, self._worker = Hub(session), ThreadPoolExecutor(1, "web-work")
        self._session, self._untold = session, session.on_change
        session.on_change = partial(self._soon, self._hub.tell)
        self._usual_switch = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._start()

    def close(self) -> None:
        self._session.on_change = self._untold
        super().close()
        self._worker.shutdown(wait=False, cancel_futures=True)
        sys.setswitchinterval(self._usual_switch)

    def _routes(self) -> list[web.RouteDef]:
        auth = Auth(self._hub, self._guard, self.port)
        pages = static.routes("web/index.html", ("/", "/host", "/watch"), ("web/**/*", "art/*/*"))
        return [*auth.routes(), *HostRoutes(self._hub, auth, self._worker).routes(), *pages]

    async def _accept(self, server: web.Server) -> Callable[[], object]:
        return (await self._loop.create_server(partial(self._guard.accept, server), sock=self._socket)).close
