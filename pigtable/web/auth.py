"""How a browser comes in: it trades a link's secret or the short code for a cookie, and opens a socket."""

from functools import partial

from aiohttp import web

from pigtable.web import addresses, limits
from pigtable.web.guard import RequestGuard
from pigtable.web.hub import Hub
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.room import TrustLevel, device_of

_COOKIE_SECONDS = 365 * 24 * 3600
_MOST_BYTES = 1024
_LEVELS = {level.name.lower(): level for level in TrustLevel}


class Auth:
    """The routes that let a browser in."""

    def __init__(self, hub: Hub, guard: RequestGuard, port: int) -> None:
        self._hub, self._guard = hub, guard
        # Browsers share cookies between the ports of a machine, and so between its tables.
        self._cookie = f"pigtable-{port}"
        self._arrivals = limits.RateLimit(limits.ARRIVALS)
        self._guesses = limits.RateLimit(limits.WRONG_CODES)
        self._all_guesses = limits.RateLimit(limits.ALL_WRONG_CODES)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/enter", self._enter),
            web.get("/api/me", self._me),
            web.get("/api/live", self._live),
        ]

    def require(self, request: web.Request, level: TrustLevel) -> str:
        """The device that asks, if it may."""
        device = device_of(request.cookies.get(self._cookie, ""))
        held = self._hub.scene.room.level_of(device)
        if held < level:
            raise WebError(
                RefusalCode.STRANGER
                if not held
                else RefusalCode.HOST_ONLY
                if level is TrustLevel.HOST
                else RefusalCode.WATCH_ONLY
            )
        self._guard.allow(request, limits.REQUEST_SECONDS)
        return device

    async def _enter(self, request: web.Request) -> web.Response:
        level = self._level_earned(PageMessage(await read_body(request, _MOST_BYTES)), request.remote or "")
        hub, token = self._hub, request.cookies.get(self._cookie, "")
        if hub.scene.room.level_of(device_of(token)) < level:
            if level is not TrustLevel.HOST and not self._arrivals.spend():
                raise WebError(RefusalCode.TOO_FAST)
            token = await hub.at_table(partial(hub.session.let_in, token, level))
        response = self._tell_level(device_of(token))
        response.set_cookie(self._cookie, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    def _level_earned(self, message: PageMessage, address: str) -> TrustLevel:
        keys = self._hub.scene.room.keys
        if (key := message.maybe("key", str)) is not None:
            if level := keys.level_of(key):
                return level
            raise WebError(RefusalCode.WRONG_KEY)
        # Past the limit the right code is refused too, or guessing could go on. Links still work.
        if self._guesses.left(address) < 1 or self._all_guesses.left() < 1:
            raise WebError(RefusalCode.TOO_FAST)
        if keys.is_code(message.need("code", str)):
            return TrustLevel.PLAYER
        self._guesses.spend(address)
        self._all_guesses.spend()
        raise WebError(RefusalCode.WRONG_CODE)

    async def _me(self, request: web.Request) -> web.Response:
        return self._tell_level(self.require(request, TrustLevel.WATCHER))

    async def _live(self, request: web.Request) -> web.StreamResponse:
        level = _LEVELS.get(request.query.get("as", "player"))
        if level is None:
            raise WebError(RefusalCode.BAD_MESSAGE)
        device = self.require(request, level)
        self._guard.allow(request)
        session = self._hub.session
        session.reached_at = request.get_extra_info("sockname", ("",))[0]
        note_page = partial(session.note_page, device, request.remote or "")
        session.match.call(partial(note_page, opened=True))
        try:
            return await self._hub.serve(request, device, level)
        finally:
            session.match.call(partial(note_page, opened=False))
            self._guard.allow(request, limits.IDLE_SECONDS)

    def _tell_level(self, device: str) -> web.Response:
        """With what a page needs to come in again by the machine's name, where its cookie is not sent."""
        room = self._hub.scene.room
        if not room.level_of(device):
            raise WebError(RefusalCode.STRANGER)
        level = room.devices[device].level
        return web.json_response(
            {
                "level": level.name.lower(),
                "hostname": addresses.local_name(),
                "key": room.keys.by_level[level],
            }
        )


async def read_body(request: web.Request, most: int) -> bytes:
    """Its length must be stated, so that too much is refused before any of it is read."""
    if request.content_length is None or "Content-Encoding" in request.headers:
        raise WebError(RefusalCode.BAD_MESSAGE)
    if request.content_length > most:
        raise WebError(RefusalCode.TOO_LARGE)
    return await request.content.read()
