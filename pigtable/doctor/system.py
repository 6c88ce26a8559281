"""Checks of the computer, its libraries, the settings file and the saved games."""

import platform
import shutil
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from pigtable import __version__
from pigtable.config.folders import default_config_file
from pigtable.config.loader import load_config
from pigtable.config.settings import ConfigError
from pigtable.doctor import libraries
from pigtable.doctor.finding import Finding, Status, from_fault
from pigtable.hardware import board
from pigtable.rules.pieces import PieceKind
from pigtable.store.archive import Archive
from pigtable.store.errors import AlreadyRunningError, StoreError
from pigtable.store.folder import FILE_NAME
from pigtable.store.learned import memory_file
from pigtable.store.lock import FolderLock

_SENSORS = Path("/sys/class/hwmon")
_LEAST_FREE_MB = 50


def check_computer() -> Finding:
    model = board.board_model() or f"{platform.system()} on {platform.machine()}, not a Raspberry Pi"
    for sensor in _SENSORS.glob("*/in0_lcrit_alarm"):
        with suppress(OSError):
            if (sensor.parent / "name").read_text().strip() == "rpi_volt" and int(sensor.read_text()):
                cure = "Use the official power supply: low voltage stops cameras and damages SD cards."
                return Finding(Status.WARNING, f"{model} is short of power.", cure)
    return Finding(Status.OK, f"{model}; pigtable {__version__} on Python {platform.python_version()}")


def check_settings(path: Path | None) -> Finding:
    try:
        load_config(path)
    except ConfigError as error:
        return Finding(Status.FAILED, str(error), "Correct the file. The other checks use the defaults.")
    file = path or default_config_file()
    return Finding(Status.OK, str(file) if file.exists() else f"the defaults; there is no {file}")


def check_libraries() -> Finding:
    try:
        versions = libraries.versions()
    except libraries.LibraryError as error:
        return from_fault(Status.FAILED, error)
    return Finding(Status.OK, ", ".join(f"{name} {version}" for name, version in versions.items()))


def check_reader(folder: Path) -> Finding:
    import numpy as np

    from pigtable.vision.learning.memory import Memory
    from pigtable.vision.pigs import PigReader
    from pigtable.vision.reader import Reader

    for reader in Reader(), PigReader():
        reader.find(np.zeros((240, 320, 3), np.uint8))
    memories = {kind: Memory(memory_file(folder, kind)) for kind in PieceKind}
    for memory in memories.values():
        if memory.problem:
            return Finding(Status.WARNING, memory.problem, "'pigtable forget --learned' starts afresh.")
    taught = ", ".join(f"{kind} {len(memory)}" for kind, memory in memories.items())
    return Finding(Status.OK, f"the models load and run; examples taught: {taught}")


def check_storage(folder: Path, *, in_use: bool = False) -> Finding:
    """`in_use`: the table that has the folder is the one that asks."""
    # The folder is made at the first game; until then its nearest parent stands in.
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest) as probe:
            probe.write(b"pigtable")
    except OSError as error:
        cure = "Free some space, check the folder's owner and the SD card, or choose another --data-dir."
        return Finding(Status.FAILED, f"Games cannot be saved in {folder}: {error.strerror}.", cure)
    try:
        with Archive(folder) as archive:
            games, warnings = len(archive.game_ids()), archive.warnings
        if (folder / FILE_NAME).exists() and not in_use:
            with closing(FolderLock(folder)) as lock:
                lock.claim()
    except AlreadyRunningError:
        detail = f"A table is running with the games in {folder}, so its camera and pins will be busy."
        return Finding(Status.WARNING, detail, "Stop it, then check again.")
    except StoreError as error:
        return Finding(Status.FAILED, str(error), "Do as that says. Nothing has been changed.")
    if warnings:
        return Finding(Status.WARNING, warnings[0], "Start the table, which puts the backup in place.")
    free = shutil.disk_usage(nearest).free // 1_000_000
    if free < _LEAST_FREE_MB:
        return Finding(Status.WARNING, f"Only {free} MB is free in {folder}.", "Free some space.")
    return Finding(Status.OK, f"{folder}; saved games: {games}; {free:,} MB free")


def check_shutdown() -> Finding:
    """Asks logind whether it would allow a power-off, without requesting one."""
    logind = "org.freedesktop.login1"
    question = ["busctl", "call", logind, "/org/freedesktop/login1", f"{logind}.Manager", "CanPowerOff"]
    with suppress(OSError, subprocess.TimeoutExpired):
        if '"yes"' in subprocess.run(question, capture_output=True, text=True, timeout=10).stdout:
            return Finding(Status.OK, "the menu may shut the Pi down")
    cure = "Run 'sudo systemd/install.sh' again, which allows it for the service."
    return Finding(Status.WARNING, "This user may not shut the Pi down from the menu.", cure)
