"""A web server's thread, and the socket that it listens on."""

import asyncio
import contextlib
import logging
import socket
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pigtable.web.guard import RequestGuard
from pigtable.web.words import in_browsers_language

_SWEEP_SECONDS = 1.0
_STOP_SECONDS = 2.0

log = logging.getLogger("pigtable.web")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A bad request or a lost connection is not worth a line, and anyone could fill the log with them."""
    error = record.exc_info and record.exc_info[1]
    return bool(error) and not isinstance(error, ConnectionError | HttpProcessingError)


log.addFilter(_is_our_fault)


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any that is free. Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=128)


class Listener(ABC):
    """Serves `_routes` behind a `RequestGuard`, from `_start` until `close`. `host` is where it listens."""

    def __init__(self, host: str, listening: socket.socket) -> None:
        self._socket, self._guard = listening, RequestGuard(host)
        self.port: int = listening.getsockname()[1]
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def close(self) -> None:
        self._soon(self._stopping.set)
        self._thread.join(_STOP_SECONDS)

    @abstractmethod
    def _routes(self) -> list[web.RouteDef]: ...

    @abstractmethod
    async def _accept(self, server: web.Server) -> Callable[[], object]:
        """Begin to take connections, and return what stops that."""

    def _start(self) -> None:
        self._thread.start()

    def _soon(self, work: Callable[..., None], *args: object) -> None:
        with contextlib.suppress(RuntimeError):  # The server has failed. The table plays on.
            self._loop.call_soon_threadsafe(work, *args)

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[in_browsers_language, self._guard.check])
        app.on_response_prepare.append(self._guard.add_headers)
        app.add_routes(self._routes())
        runner = web.AppRunner(app, access_log=None, logger=log, keepalive_timeout=5, lingering_time=0)
        await runner.setup()
        server = runner.server
        assert server is not None
        stop_accepting = await self._accept(server)
        while not self._stopping.is_set():
            self._guard.sweep(server)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _SWEEP_SECONDS)
        stop_accepting()
        self._guard.sweep(server, everything=True)
