"""The server's thread, and the socket that it listens on."""

import asyncio
import contextlib
import logging
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pigtable.web import static
from pigtable.web.auth import Auth
from pigtable.web.guard import RequestGuard
from pigtable.web.host_routes import HostRoutes
from pigtable.web.hub import Hub
from pigtable.web.session import Session
from pigtable.web.words import in_browsers_language

_SWEEP_SECONDS = 1.0
_STOP_SECONDS = 2.0
# After each write to a socket, the server waits this long for the table to share Python's lock. At the usual
# 5 ms, the last of sixty pages would hear a move late.
_SWITCH_SECONDS = 0.0005

log = logging.getLogger("pigtable.web")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A bad request or a lost connection is not worth a line, and anyone could fill the log with them."""
    error = record.exc_info and record.exc_info[1]
    return bool(error) and not isinstance(error, ConnectionError | HttpProcessingError)


log.addFilter(_is_our_fault)


class Server:
    """Listens from the moment that it is made, or raises OSError. Port 0 is any that is free."""

    def __init__(self, session: Session, host: str, port: int) -> None:
        self._host = host
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._socket = socket.create_server((host, port), family=family, backlog=128)
        self.port: int = self._socket.getsockname()[1]
        self._loop, self._stopping, self._hub = asyncio.new_event_loop(), asyncio.Event(), Hub(session)
        self._session, self._untold = session, session.on_change
        session.on_change = partial(self._soon, self._hub.tell)
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._usual_switch = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread.start()

    def close(self) -> None:
        self._session.on_change = self._untold
        self._soon(self._stopping.set)
        self._thread.join(_STOP_SECONDS)
        sys.setswitchinterval(self._usual_switch)

    def _soon(self, work: Callable[..., None], *args: object) -> None:
        with contextlib.suppress(RuntimeError):  # The server has failed. The table plays on.
            self._loop.call_soon_threadsafe(work, *args)

    def _run(self) -> None:
        worker = ThreadPoolExecutor(1, "web-work")
        try:
            with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(worker))
        finally:
            worker.shutdown(wait=False, cancel_futures=True)

    async def _serve(self, worker: ThreadPoolExecutor) -> None:
        guard = RequestGuard(self._host)
        auth = Auth(self._hub, guard, self.port)
        app = web.Application(middlewares=[in_browsers_language, guard.check])
        app.on_response_prepare.append(guard.add_headers)
        app.add_routes([*auth.routes(), *HostRoutes(self._hub, auth, worker).routes(), *static.routes()])
        runner = web.AppRunner(app, access_log=None, logger=log, keepalive_timeout=5, lingering_time=0)
        await runner.setup()
        server = runner.server
        assert server is not None
        listening = await self._loop.create_server(partial(guard.accept, server), sock=self._socket)
        while not self._stopping.is_set():
            guard.sweep(server)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _SWEEP_SECONDS)
        listening.close()
        guard.sweep(server, everything=True)
