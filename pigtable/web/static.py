"""The page, its scripts, art, fonts and words. They are the same for everyone, and hold nothing private."""

import asyncio
from collections.abc import Sequence

from aiohttp import web

from pigtable.resources import ASSETS
from pigtable.web.words import words

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def routes(page: str, at: Sequence[str], files_like: Sequence[str]) -> list[web.RouteDef]:
    """Serves one `page` of the assets `at` these paths, and the assets that match `files_like`."""

    async def serve(request: web.Request) -> web.FileResponse:
        path = files.get(request.path)
        if path is None:
            raise web.HTTPNotFound
        return web.FileResponse(
            path, headers={"Cache-Control": "no-cache", "Content-Type": _TYPES[path.suffix]}
        )

    async def serve_words(request: web.Request) -> web.Response:
        # The first call reads every script.
        return web.json_response(await asyncio.to_thread(words))

    # A request can only pick from this list: no path is ever built from it.
    shipped = [path for pattern in (*files_like, "fonts/Nunito-*") for path in ASSETS.glob(pattern)]
    files = {f"/{path.relative_to(ASSETS).as_posix()}": path for path in shipped if path.suffix in _TYPES}
    files.update(dict.fromkeys(at, ASSETS / page))
    return [web.get("/words.json", serve_words), web.get("/{path:.*}", serve)]
