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
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import aiohttp

PUPILS = 40
NAMES = [f"Pupil {number}" for number in range(PUPILS)]
THROW, SIT = "A throw", "One of 40 Sits in a second"
_MOVE_SECONDS = 0.1
_ROUNDS_A_GAME = 5


class Sent(NamedTuple):
    kind: str
    revision: int
    at: float


class Client:
    """`seen` has the revision of each move that it was told of, and when."""

    def __init__(self, link: str, role: str) -> None:
        self._link, self._role = urlsplit(link), role
        self._http = aiohttp.ClientSession(
            f"http://{self._link.netloc}", cookie_jar=aiohttp.CookieJar(unsafe=True)
        )
        self._replies: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._one_at_a_time = asyncio.Lock()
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
        async with self._one_at_a_time:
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


class Table:
    """What Linux says of the table's process."""

    def __init__(self, pid: int) -> None:
        self._folder = Path(f"/proc/{pid}")

    def megabytes(self) -> float:
        return int((self._folder / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        user, system = (self._folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def play(host: Client, sitters: Sequence[Client], rounds: int) -> list[Sent]:
    """Rounds of ten throws, after which every pupil sits. Returns the moves that counted."""
    made = []

    async def move(kind: str, wait: float, sender: Client, action: str, **fields: Any) -> None:
        await asyncio.sleep(wait)
        sent = time.perf_counter()
        if await sender.act(action, **fields):
            made.append(Sent(kind, sender.latest[fields.get("name")], sent))

    for number in range(rounds):
        if number % _ROUNDS_A_GAME == 0:
            assert await host.act("start", variant="skunk")
        for _ in range(10):
            await move(THROW, _MOVE_SECONDS, host, "roll", faces=[2, 3])
        await asyncio.sleep(_MOVE_SECONDS)
        # One client may not send as fast as forty may.
        gap = 1 / PUPILS if host not in sitters else _MOVE_SECONDS / 2
        await asyncio.gather(
            *(move(SIT, n * gap, each, "sit", name=NAMES[n]) for n, each in enumerate(sitters))
        )
        await host.act("ping")
    await asyncio.sleep(1)
    return made


async def measure(links: dict[str, str], table: Table, clients: int, rounds: int) -> None:
    host = Client(links["host_url"], "host")
    await host.connect()
    assert await host.act("save_class", name="Class", pupils=NAMES) and await host.act(
        "seat_class", name="Class"
    )
    # The screen and the voice fill their caches in a first game, with or without phones.
    at_start = table.megabytes()
    await play(host, [host] * PUPILS, _ROUNDS_A_GAME)
    host.seen.clear()
    before = table.megabytes()
    pupils = [Client(links["url"], "player") for _ in range(PUPILS)]
    watchers = [Client(links["watch_url"], "watcher") for _ in range(clients - PUPILS - 2)]
    for client in (*pupils, *watchers):
        await client.connect()
    for name, pupil in zip(NAMES, pupils, strict=True):
        assert await pupil.act("join", name=name)
    with pupils[0].stall():
        began = table.cpu_seconds()
        made = await play(host, pupils, rounds)
        cpu, grown = table.cpu_seconds() - began, table.megabytes() - before

    everyone = [host, *pupils, *watchers]
    revisions = sorted(move.revision for move in made)
    wrong = sum([revision for revision, _ in client.seen] != revisions for client in everyone)
    heard = [dict(client.seen) for client in everyone]
    for client in everyone:
        await client.close()
    print(f"{clients} clients, one stalled; {len(made)} moves; load average {os.getloadavg()[0]:.1f}")
    for kind in (THROW, SIT):
        delays = [1000 * (each[m.revision] - m.at) for each in heard for m in made if m.kind == kind]
        median, late = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        print(f"{kind}: median {median:.0f} ms, 95% within {late:.0f} ms, slowest {max(delays):.0f} ms")
    print(f"Clients that missed or doubled a move: {wrong}")
    print(f"Sits that counted: {sum(move.kind == SIT for move in made)} of {rounds * PUPILS}")
    print(f"The whole table's CPU time: {1000 * cpu / len(made):.0f} ms a move")
    print(f"Memory: {at_start:.0f} MB at first, and {before - at_start:+.1f} in a game with the host alone")
    print(f"Memory added by the other clients and their games: {grown:.1f} MB")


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
            try:
                while not output.read_text().endswith("\n") and table.poll() is None:
                    time.sleep(0.2)
                asyncio.run(
                    measure(json.loads(output.read_text()), Table(table.pid), args.clients, args.rounds)
                )
            finally:
                table.terminate()


if __name__ == "__main__":
    main()
