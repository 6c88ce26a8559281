"""What every connection and request must pass, before any route sees it."""

import asyncio
import html
import math
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from aiohttp import web

from pigtable.errors import PigtableError
from pigtable.web import addresses, limits
from pigtable.web.refusals import RefusalCode, WebError, explain

_STATUSES = {
    RefusalCode.BAD_MESSAGE: HTTPStatus.BAD_REQUEST,
    RefusalCode.STRANGER: HTTPStatus.UNAUTHORIZED,
    RefusalCode.FULL: HTTPStatus.SERVICE_UNAVAILABLE,
    RefusalCode.TOO_FAST: HTTPStatus.TOO_MANY_REQUESTS,
    RefusalCode.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    RefusalCode.CAMERA_TAKEN: HTTPStatus.CONFLICT,
    RefusalCode.GONE: HTTPStatus.NOT_FOUND,
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_REFUSAL_PAGE = (
    '<!doctype html><meta name="viewport" content="width=device-width"><title>pigtable</title><h1>{}</h1>'
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "pigtable",
}


def _refusal(request: web.Request, why: dict[str, object], status: int) -> web.Response:
    """A page for a person who has opened an address, and JSON for a program."""
    if "text/html" not in request.headers.get("Accept", ""):
        return web.json_response(why, status=status)
    page = _REFUSAL_PAGE.format(html.escape(str(why["text"])))
    return web.Response(text=page, status=status, content_type="text/html")


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        transport.write(b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
        transport.close()


class RequestGuard:
    """Limits connections, and checks each request's host and origin.

    `host` is the address or name on which the server listens.
    """

    def __init__(self, host: str) -> None:
        self._host = host
        self._requests = limits.RateLimit(limits.REQUESTS)
        self._deadlines: dict[web.RequestHandler, float] = {}

    def accept(self, server: web.Server) -> asyncio.Protocol:
        if len(server.connections) >= limits.MOST_CONNECTIONS:
            return _TurnedAway()
        return server()

    def sweep(self, server: web.Server, *, everything: bool = False) -> None:
        """Cut off those who have connected, and then send or read too slowly."""
        now = asyncio.get_running_loop().time()
        first = now + limits.IDLE_SECONDS
        self._deadlines = {each: self._deadlines.get(each, first) for each in server.connections}
        for connection, deadline in self._deadlines.items():
            if connection.transport and (everything or deadline < now):
                connection.transport.abort()

    def allow(self, request: web.Request, seconds: float = math.inf) -> None:
        """How long this request may take, answer and all. Only someone with a secret is given long."""
        self._deadlines[request.protocol] = asyncio.get_running_loop().time() + seconds

    @web.middleware
    async def check(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        self.allow(request, limits.IDLE_SECONDS)
        try:
            if not self._requests.spend(request.remote or ""):
                raise WebError(RefusalCode.TOO_FAST)
            host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
            # Browsers always name the origin of a post or a socket. Programs have none to name.
            if not addresses.is_ours(host, self._host) or origin not in (None, f"{request.scheme}://{host}"):
                raise WebError(RefusalCode.WRONG_PLACE)
            return await handler(request)
        except PigtableError as error:
            status = _STATUSES.get(error.why, 403) if isinstance(error, WebError) else HTTPStatus.BAD_REQUEST
            response = _refusal(request, explain(error), status)
            response.force_close()
            return response

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        host = request.headers.get("Host", "")
        # Before version 15.4, Safari's 'self' does not cover a page's own sockets.
        sockets = f" ws://{host}" if addresses.is_ours(host, self._host) else ""
        response.headers.update({**_HEADERS, "Content-Security-Policy": _POLICY + sockets})
        response.headers.setdefault("Cache-Control", "no-store")
