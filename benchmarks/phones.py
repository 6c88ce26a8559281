"""A class on loopback: how soon phones see a move, whether any is missed, and what the table's memory does.

    python -m benchmarks.phones

The table is `pigtable play --sim` in a process of its own, drawing to a dummy screen. Linux only.
"""

import argparse
import asyncio
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp

PUPILS = 40
_MOVE_SECONDS = 0.1


class Client:
    """`seen` has the revision of each move that it was told of, and when."""

    def __init__(self, link: str, role: str) -> None:
        self._link, self._role = urlsplit(link), role
        self._http = aiohttp.ClientSession(
            f"http://{self._link.netloc}", cookie_jar=aiohttp.CookieJar(unsafe=True)
        )
        self._replies: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self.parts: dict[str, Any] = {"revision": 0}
        self.seen: list[tuple[int, float]] = []
        self.latest: dict[str | None, int] = {}
        """The revision of each player's last Sit, and under None of the last throw."""

    async def connect(self) -> None:
        await self._http.post("/api/enter", json={"key": self._link.fragment})
        self._socket = await self._http.ws_connect(f"/api/live?as={self._role}")
        self._reading = asyncio.create_task(self._read())

    def stall(self) -> socket.socket:
        """A second page of this device's, which never reads."""
        cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in self._http.cookie_jar)
        stalled = socket.socket()
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", self._link.port))
        request = (
            f"GET /api/live?as={self._role} HTTP/1.1\r\nHost: {self._link.netloc}\r\nCookie: {cookies}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        stalled.sendall(request.encode())
        assert stalled.recv(12) == b"HTTP/1.1 101"
        return stalled

    async def act(self, action: str, **fields: object) -> bool:
        await self._socket.send_json({"do": action, "revision": self.parts["revision"], **fields})
        return "error" not in await self._replies.get()

    async def close(self) -> None:
        self._reading.cancel()
        await self._http.close()

    async def _read(self) -> None:
        async for frame in self._socket:
            now, message = time.perf_counter(), json.loads(frame.data)
            if message["type"] == "reply":
                self._replies.put_nowait(message)
            else:
                self.parts.update(message)
                for event in message["events"]:
                    if "move" in event:
                        self.seen.append((event["revision"], now))
                        self.latest[event["move"].get("name")] = event["revision"]


async def measure(links: dict[str, str], clients: int, rounds: int, memory: Callable[[str], float]) -> None:
    await asyncio.sleep(3)
    before, own = memory("VmRSS"), memory("RssAnon")
    host = Client(links["host_url"], "host")
    pupils = [Client(links["url"], "player") for _ in range(PUPILS)]
    everyone = [host, *pupils, *(Client(links["watch_url"], "watcher") for _ in range(clients - PUPILS - 2))]
    for client in everyone:
        await client.connect()
    stalled = pupils[0].stall()
    for number, pupil in enumerate(pupils):
        assert await pupil.act("join", name=f"Pupil {number}")
    delays: dict[str, list[float]] = {"a throw": [], "one of 40 Sits in a second": []}
    made = counted = 0

    async def timed(kind: str, sender: Client, move: Awaitable[bool], wait: float = 0) -> bool:
        """Note when a move was sent, and which revision it became."""
        await asyncio.sleep(wait)
        sent, name = time.perf_counter(), sender.parts["you"]["name"]
        done = await move
        sendings.append((kind, sender.latest[name], sent))
        return done

    sendings: list[tuple[str, int, float]] = []
    for number in range(rounds):
        if number % 5 == 0:
            assert await host.act("start", variant="skunk")
        for _ in range(10):
            assert await timed("a throw", host, host.act("roll", faces=[2, 3]), _MOVE_SECONDS)
        await asyncio.sleep(_MOVE_SECONDS)
        sits = [
            timed("one of 40 Sits in a second", p, p.act("sit"), n / PUPILS) for n, p in enumerate(pupils)
        ]
        counted += sum(await asyncio.gather(*sits))
        made += PUPILS
        await host.act("ping")
    await asyncio.sleep(1)
    grown, own = memory("VmRSS") - before, memory("RssAnon") - own
    revisions = sorted(revision for _, revision, _ in sendings)
    wrong = sum([revision for revision, _ in client.seen] != revisions for client in everyone)
    for client in everyone:
        heard = dict(client.seen)
        for kind, revision, sent in sendings:
            delays[kind].append(1000 * (heard[revision] - sent))
        await client.close()
    stalled.close()
    print(f"{len(everyone) + 1} clients, one stalled; {len(sendings)} moves; load {os.getloadavg()[0]:.1f}")
    for kind, found in delays.items():
        median, late = statistics.median(found), statistics.quantiles(found, n=20)[-1]
        print(f"{kind}: median {median:.0f} ms, 95% within {late:.0f} ms, slowest {max(found):.0f} ms")
    print(f"Clients that missed or doubled a move: {wrong}. Sits that counted: {counted} of {made}.")
    print(f"Memory grew by {grown:.1f} MB, from {before:.0f} MB; {own:.1f} MB of that is not files.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=60, help=f"at least {PUPILS + 2}")
    parser.add_argument("--rounds", type=int, default=10, help="each has 10 throws and 40 Sits")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pigtable", "play", "--sim", "--web", "127.0.0.1:0", "--json"]
        homes = {f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "DATA", "CACHE")}
        environment = {**os.environ, **homes, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        output = Path(folder, "moves")
        with output.open("w") as moves, subprocess.Popen(command, stdout=moves, env=environment) as table:

            def memory(kind: str) -> float:
                status = Path(f"/proc/{table.pid}/status").read_text()
                return int(status.partition(f"{kind}:")[2].split()[0]) * 1024 / 1e6

            try:
                while not output.read_text().endswith("\n") and table.poll() is None:
                    time.sleep(0.2)
                asyncio.run(measure(json.loads(output.read_text()), args.clients, args.rounds, memory))
            finally:
                table.terminate()


if __name__ == "__main__":
    main()
