"""Time from launch to the screen with many games stored, and CPU use when idle. Linux only."""

import argparse
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.store import fill, hold_at_20
from pigtable.store.journal import Store

_PATIENCE_SECONDS = 60


@contextmanager
def service(folder: Path, *flags: str) -> Iterator[tuple[subprocess.Popen[str], socket.socket]]:
    """`pigtable play` as systemd would start it, and the socket on which systemd would hear from it."""
    with (
        tempfile.TemporaryDirectory() as sockets,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{sockets}/notify")
        systemd.settimeout(_PATIENCE_SECONDS)
        environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", **os.environ}
        with subprocess.Popen(
            [sys.executable, "-m", "pigtable", "play", "--sim", "--data-dir", str(folder), *flags],
            env={**environment, "NOTIFY_SOCKET": systemd.getsockname()},
            stderr=subprocess.PIPE,
            text=True,
        ) as table:
            try:
                yield table, systemd
            finally:
                table.terminate()


def wait_for(systemd: socket.socket, message: bytes) -> None:
    while systemd.recv(100) != message:
        pass


def _cpu_seconds(process: subprocess.Popen[str]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _add_games(folder: Path, count: int) -> None:
    """The last is left unfinished, so that the table has one to resume."""
    fill(folder, count - 1)
    with Store(folder) as store:
        store.begin(hold_at_20(random.Random(0)).undo())


def _launch(folder: Path) -> tuple[float, float]:
    """Seconds on the wall and on the CPU. The table reports that it is ready once it has drawn."""
    launched = time.monotonic()
    with service(folder) as (table, systemd):
        wait_for(systemd, b"READY=1")
        return time.monotonic() - launched, _cpu_seconds(table)


def _idle_share(folder: Path, *flags: str, seconds: int = 10) -> float:
    with service(folder, *flags) as (table, systemd):
        wait_for(systemd, b"READY=1")
        time.sleep(3)
        before = _cpu_seconds(table)
        time.sleep(seconds)
        return (_cpu_seconds(table) - before) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 10_000])
    with tempfile.TemporaryDirectory() as name:
        for games in sorted(parser.parse_args().games):
            folder = Path(name, str(games))
            _add_games(folder, games)
            wall, cpu = map(statistics.median, zip(*(_launch(folder) for _ in range(5)), strict=True))
            print(f"{games} games stored: on screen in {wall:.2f} s ({cpu:.2f} s of CPU), median of 5")
        print(f"idle with the simulated camera: {_idle_share(folder):.1%} of one core")
        print(f"idle with no camera: {_idle_share(folder, '--camera', 'none'):.1%} of one core")


if __name__ == "__main__":
    main()
