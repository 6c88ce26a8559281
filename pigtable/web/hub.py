"""The open pages. Each is written to by a task of its own, so a slow one holds up nobody else."""

import asyncio
import itertools
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from socket import SO_SNDBUF, SOL_SOCKET
from typing import TypeVar

from aiohttp import WSMsgType, web

from pigtable.errors import PigtableError
from pigtable.match.events import Update
from pigtable.messages.language import in_language, language
from pigtable.web import limits
from pigtable.web.actions import ACTIONS, RATE_LIMITED
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError, explain
from pigtable.web.room import TrustLevel
from pigtable.web.scene import WebScene
from pigtable.web.session import Session
from pigtable.web.views import board
from pigtable.web.views.parts import Parts, encode
from pigtable.web.words import language_of

T = TypeVar("T")

SHUT_OUT = 4403
# Changes that come closer together than this share a message, and the work of building it.
_BREATH_SECONDS = 0.03
_HEARTBEAT_SECONDS = 30.0
_SEND_BUFFER_BYTES = 32_768

log = logging.getLogger("pigtable")


class _Page:
    def __init__(
        self, caller: Caller, socket: web.WebSocketResponse, drop: Callable[[], None], language: str | None
    ) -> None:
        self.caller, self.socket, self.drop, self.language = caller, socket, drop, language
        self.events: list[str] = []
        self.replies: list[str] = []
        self.sent: dict[str, str] = {}
        self.stirred = asyncio.Event()

    def queue(self, waiting: list[str], text: str) -> None:
        waiting.append(text)
        if len(waiting) > limits.MOST_UNSENT:
            self.drop()


class Hub:
    """The open pages and their sockets. Everything here runs on the server's thread."""

    def __init__(self, session: Session) -> None:
        self.session, self.scene = session, session.scene
        self._pages: set[_Page] = set()
        # By language, so that a part is built once for all the pages that share one.
        self._parts = defaultdict[str, Parts](partial(Parts, session.clock))
        self._online = frozenset[str]()
        self._due: set[_Page] = set()
        self._woken_at = 0.0
        self._numbers = itertools.count(1)
        self._turns = asyncio.Semaphore(limits.MOST_ACTIONS_AT_ONCE)
        self._messages, self._stored_actions = (
            limits.RateLimit(limits.MESSAGES),
            limits.RateLimit(limits.STORED_ACTIONS),
        )

    def tell(self, scene: WebScene, update: Update | None = None) -> None:
        """A page may skip a scene, but never an event."""
        self.scene = scene
        if update:
            texts = {code: _event(update, code) for code in {page.language for page in self._pages}}
            for page in self._pages:
                if text := texts[page.language]:
                    page.queue(page.events, text)
        self._wake_soon(self._pages)

    async def at_table(self, work: Callable[[], T]) -> T:
        """Have the table's thread do it."""
        async with self._turns:
            return await asyncio.wrap_future(self.session.match.call(work))

    async def serve(self, request: web.Request, device: str, level: TrustLevel) -> web.WebSocketResponse:
        own = sum(page.caller.device == device for page in self._pages)
        # The host can always get in, to put things right.
        full = len(self._pages) >= limits.MOST_PAGES and level is not TrustLevel.HOST
        if full or own >= limits.MOST_PAGES_A_DEVICE:
            raise WebError(RefusalCode.FULL)
        if not self._messages.spend(device):
            raise WebError(RefusalCode.TOO_FAST)
        socket = web.WebSocketResponse(
            timeout=1,
            autoping=False,
            heartbeat=_HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=limits.MOST_MESSAGE_BYTES,
        )
        if request.transport is None:
            raise ConnectionResetError
        # Left alone, the kernel would queue megabytes of old boards for a phone that has stopped reading.
        request.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, _SEND_BUFFER_BYTES)
        caller = Caller(self.session, device, f"page-{next(self._numbers)}", level)
        page = _Page(caller, socket, request.transport.abort, language_of(request))
        self._pages.add(page)
        try:
            await socket.prepare(request)
            self._count_heads()
            writing = asyncio.create_task(self._write(page))
            try:
                await self.at_table(partial(self.session.note_visit, device))
                await self._read(page)
            finally:
                writing.cancel()
        finally:
            self._pages.remove(page)
            self._count_heads()
        return socket

    def _count_heads(self) -> None:
        self._online = frozenset(page.caller.device for page in self._pages)
        self._wake_soon(self._pages)

    def _wake_soon(self, pages: set[_Page]) -> None:
        if pages and not self._due:
            asyncio.get_running_loop().call_at(self._woken_at + _BREATH_SECONDS, self._wake)
        self._due |= pages

    def _wake(self) -> None:
        self._woken_at = asyncio.get_running_loop().time()
        while self._due:
            self._due.pop().stirred.set()

    async def _read(self, page: _Page) -> None:
        async for frame in page.socket:
            # Pings are answered here, so that they too count against the rate.
            if not self._messages.spend(page.caller.device):
                page.drop()
                return
            if frame.type is WSMsgType.PING:
                await page.socket.pong(frame.data)
            elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                reply = await self._reply(page.caller, frame.data)
                page.queue(page.replies, encode(reply))
                self._wake_soon({page})

    async def _reply(self, caller: Caller, text: str | bytes) -> dict[str, object]:
        reply: dict[str, object] = {"type": "reply"}
        try:
            message = PageMessage(text)
            reply["id"] = message.maybe("id", int)
            return {**reply, "result": await self._act(caller, message)}
        except PigtableError as error:
            return {**reply, **explain(error)}

    async def _act(self, caller: Caller, message: PageMessage) -> object:
        name = message.need("do", str)
        if name == "ping":
            return None
        if name not in ACTIONS:
            raise WebError(RefusalCode.BAD_MESSAGE)
        level, action = ACTIONS[name]
        if caller.level < level:
            raise WebError(
                RefusalCode.WATCH_ONLY if caller.level is TrustLevel.WATCHER else RefusalCode.HOST_ONLY
            )
        if (
            name in RATE_LIMITED
            and caller.level < TrustLevel.HOST
            and not self._stored_actions.spend(caller.device)
        ):
            raise WebError(RefusalCode.TOO_FAST)
        asking = Caller(
            self.session, caller.device, caller.page, caller.level, message.maybe("revision", int)
        )
        return await self.at_table(partial(asking.run, action, message))

    async def _write(self, page: _Page) -> None:
        try:
            while True:
                await page.stirred.wait()
                page.stirred.clear()
                if self.scene.room.level_of(page.caller.device) < page.caller.level:
                    await page.socket.close(code=SHUT_OUT)
                    return
                # The update goes first, so that a page which has its reply has also seen the effect.
                texts, page.replies = [*self._update(page), *page.replies], []
                async with asyncio.timeout(limits.STALL_SECONDS):
                    for text in texts:
                        await page.socket.send_str(text)
        except (TimeoutError, ConnectionError):
            page.drop()
        except Exception:
            log.exception("A page could not be brought up to date")
            page.drop()

    def _update(self, page: _Page) -> list[str]:
        """One message with the events, and the parts that differ from what the page has; or none."""
        caller = page.caller
        parts = self._parts[language()].for_page(self.scene, self._online, caller.device, caller.level)
        changed = [f'"{name}":{text}' for name, text in parts.items() if page.sent.get(name) != text]
        events, page.events = page.events, []
        page.sent.update(parts)
        if not (changed or events):
            return []
        return ["{" + ",".join(['"type":"update"', f'"events":[{",".join(events)}]', *changed]) + "}"]


def _event(update: Update, code: str | None) -> str:
    with in_language(code):
        event = board.event(update)
    return encode(event) if event else ""
