"""The page, its scripts, art, fonts and words. They are the same for everyone, and hold nothing private."""

import hashlib
from functools import cache
from pathlib import Path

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
_PAGES = ("/", "/host", "/watch")


def routes() -> list[web.RouteDef]:
    async def serve(request: web.Request) -> web.Response:
        path = files.get(request.path)
        if path is None:
            raise web.HTTPNotFound
        body, tag = _read(path)
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers={**headers, "Content-Type": _TYPES[path.suffix]})

    async def serve_words(request: web.Request) -> web.Response:
        return web.json_response(words())

    # A request can only pick from this list: no path is ever built from it.
    shipped = [*ASSETS.glob("web/**/*"), *ASSETS.glob("art/*/*"), *ASSETS.glob("fonts/Nunito-*")]
    files = {f"/{path.relative_to(ASSETS).as_posix()}": path for path in shipped if path.suffix in _TYPES}
    files.update(dict.fromkeys(_PAGES, ASSETS / "web" / "index.html"))
    return [web.get("/words.json", serve_words), web.get("/{path:.*}", serve)]


@cache
def _read(path: Path) -> tuple[bytes, str]:
    body = path.read_bytes()
    return body, f'"{hashlib.sha256(body).hexdigest()[:16]}"'
