"""The host's look-ups and downloads. Each kind has a thread, so that no page waits for a large file."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextvars import copy_context
from datetime import date
from functools import partial
from typing import IO, TypeAlias, TypeVar

import segno
from aiohttp import web

from pigtable.class_lists import MOST_BYTES, NameOrder, read_class_list
from pigtable.config.shareable import describe_table
from pigtable.csv_output import csv_writer
from pigtable.messages.language import in_language, say
from pigtable.store import spreadsheets
from pigtable.store.archive import Archive
from pigtable.web import printing
from pigtable.web.actions.host import rules_from
from pigtable.web.auth import Auth, read_body
from pigtable.web.host_clips import HostClips
from pigtable.web.hub import Hub
from pigtable.web.machine import BackupAccess, CameraAccess
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.room import TrustLevel
from pigtable.web.trial_routes import TrialRoutes
from pigtable.web.views import records

T = TypeVar("T")
Handler: TypeAlias = Callable[[web.Request], Awaitable[web.Response]]

_REVIEW_POLL_SECONDS = 0.25


class HostRoutes:
    """The routes under /api/host."""

    def __init__(self, hub: Hub, auth: Auth, worker: Executor) -> None:
        self._hub, self._auth, self._worker = hub, auth, worker
        self._match, self._machine = hub.session.match, hub.session.machine
        self._clips = HostClips(self._machine)
        self._one_file = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        number = r"{number:[0-9]{1,15}}"
        clip = r"clips/{clip:[0-9a-f-]{1,20}}"
        trial = TrialRoutes(self._hub, lambda: self._camera)
        handlers: dict[str, Handler] = {
            "qr.svg": self._qr,
            "camera.jpg": self._view,
            "tray": self._tray,
            "trial": trial.show,
            "pictures/{key}.jpg": self._picture,
            "checks": self._checks,
            "history": self._history,
            f"history/before/{number}": self._history,
            "records": self._records,
            f"games/{number}/scores": partial(self._chart, chances=False),
            f"games/{number}/chances": partial(self._chart, chances=True),
            f"games/{number}/record.pdf": self._record,
            "sheets.pdf": self._sheets,
            "games.csv": self._csv,
            "backup": self._backup,
            "clips": partial(self._about_clips, self._clips.listing),
            clip: partial(self._about_clips, self._clips.frames),
            "report.zip": self._report,
        }
        gets = [web.get(f"/api/host/{path}", self._for_host(each)) for path, each in handlers.items()]
        posts: dict[str, Handler] = {
            "register": self._register,
            "restore": self._restore,
            "trial": trial.act,
            f"{clip}/keep": partial(self._about_clips, self._clips.keep),
            f"{clip}/delete": partial(self._about_clips, self._clips.delete),
        }
        return [*gets, *(web.post(f"/api/host/{path}", self._for_host(each)) for path, each in posts.items())]

    def _for_host(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.Response:
            self._auth.require(request, TrustLevel.HOST)
            return await handler(request)

        return guarded

    async def _slowly(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, copy_context().run, work)

    async def _making_file(self, work: Callable[[], T]) -> T:
        """In the table's language, which is the one that the children read."""
        async with self._one_file:
            with in_language(None):
                return await asyncio.to_thread(work)

    async def _from_archive(self, work: Callable[[Archive], T]) -> T:
        return await self._slowly(lambda: work(self._archive()))

    def _archive(self) -> Archive:
        """It reads beside the table, and so never holds it up."""
        if self._machine.data_dir is None:
            raise WebError(RefusalCode.NOT_NOW)
        return Archive(self._machine.data_dir, self._hub.scene.now.words)

    @property
    def _camera(self) -> CameraAccess:
        if self._machine.camera is None:
            raise WebError(RefusalCode.GONE)
        return self._machine.camera

    @property
    def _backups(self) -> BackupAccess:
        if self._machine.backups is None:
            raise WebError(RefusalCode.NOT_NOW)
        return self._machine.backups

    async def _qr(self, request: web.Request) -> web.Response:
        picture = io.BytesIO()
        segno.make(self._hub.scene.links["url"], micro=False).save(
            picture, "svg", light="#fff", omitsize=True
        )
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def _view(self, request: web.Request) -> web.Response:
        return _jpeg(await self._slowly(self._camera.view))

    async def _tray(self, request: web.Request) -> web.Response:
        return web.json_response({"edges": self._camera.tray()})

    async def _picture(self, request: web.Request) -> web.Response:
        return _jpeg(self._camera.picture(request.match_info["key"]))

    async def _checks(self, request: web.Request) -> web.Response:
        return web.json_response(await self._slowly(self._machine.checks))

    async def _history(self, request: web.Request) -> web.Response:
        before = _number(request) if request.match_info else None
        return web.json_response(await self._from_archive(lambda archive: records.history(archive, before)))

    async def _records(self, request: web.Request) -> web.Response:
        simulated = self._match.simulated
        return web.json_response(
            await self._from_archive(lambda archive: records.records(archive, simulated))
        )

    async def _chart(self, request: web.Request, chances: bool) -> web.Response:
        saved, review = await self._from_archive(lambda archive: archive.game(_number(request))), None
        state, coached = saved.game.state, self._hub.scene.now.settings.coach
        # As at the table: without the coach, judging the choices would give the lesson's answer away.
        if chances and not (coached and state.over and len(state.players) > 1):
            raise WebError(RefusalCode.NOT_NOW)
        while chances and not (
            review := await self._hub.at_table(partial(self._match.coach.review, saved.game))
        ):
            await asyncio.sleep(_REVIEW_POLL_SECONDS)
        return web.json_response(await self._slowly(partial(records.race, saved, review)))

    async def _record(self, request: web.Request) -> web.Response:
        number, paper = _number(request), request.query.get("paper", "a4")
        pdf = await self._making_file(lambda: printing.record(self._archive().game(number), paper))
        return _download(pdf, "application/pdf", f"game-{number}.pdf")

    async def _sheets(self, request: web.Request) -> web.Response:
        order, scene = PageMessage(request.query.get("order", "{}")), self._hub.scene
        names = [seat.name for seat in scene.now.next_game.line_up if seat.player]
        pdf = await self._making_file(
            partial(printing.sheets, order, rules_from(order, scene.now.next_game), names)
        )
        return _download(pdf, "application/pdf", "sheets.pdf")

    async def _register(self, request: web.Request) -> web.Response:
        """The pupils in a class list, whether it is a file or was pasted."""
        body, order = await read_body(request, MOST_BYTES), request.query.get("order")
        if order not in (None, *NameOrder):
            raise WebError(RefusalCode.BAD_MESSAGE)
        found = await self._slowly(partial(read_class_list, body, NameOrder(order) if order else None))
        doubts = [say(doubt) for doubt in found.doubts]
        return web.json_response({"pupils": found.pupils, "left_out": found.left_out, "doubts": doubts})

    async def _csv(self, request: web.Request) -> web.Response:
        text = io.StringIO()
        await self._making_file(lambda: spreadsheets.write_games(self._archive().games(), csv_writer(text)))
        # Without the mark at its start, Excel misreads accented names.
        return _download(text.getvalue().encode("utf-8-sig"), "text/csv", "games.csv")

    async def _backup(self, request: web.Request) -> web.Response:
        make = await self._hub.at_table(self._backups.prepare)
        return _download(await self._making_file(make), "application/vnd.sqlite3", f"{date.today()}.sqlite3")

    async def _about_clips(self, work: Callable[..., object], request: web.Request) -> web.Response:
        return web.json_response(await self._slowly(partial(work, *request.match_info.values())))

    async def _report(self, request: web.Request) -> web.Response:
        table = describe_table(self._hub.scene.now.settings, await self._slowly(self._machine.checks))
        file = await self._making_file(partial(self._clips.report, table))
        return _download(file, "application/zip", "report.zip")

    async def _restore(self, request: web.Request) -> web.Response:
        """Put a backup in place of all that is stored. The table then starts again."""
        body = await read_body(request, self._backups.most_bytes)
        restore = await self._making_file(partial(self._backups.check, body))
        return web.json_response({"lines": await self._hub.at_table(restore)})


def _number(request: web.Request) -> int:
    return int(request.match_info["number"])


def _jpeg(picture: bytes | None) -> web.Response:
    if picture is None:
        raise WebError(RefusalCode.GONE)
    return web.Response(body=picture, content_type="image/jpeg")


def _download(body: bytes | IO[bytes], kind: str, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="pigtable-{name}"'}
    return web.Response(body=body, content_type=kind, headers=headers)
