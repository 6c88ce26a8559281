"""Sets up .venv with pinned libraries, then runs or tests pigtable. The Makefile calls it; Windows can too.

py make.py run [FLAGS]     opens the table; with FLAGS, a simulated one
py make.py test [FLAGS]    runs the tests
py make.py install [dev]   only sets up
py make.py constraints     renews the pinned versions
"""

# So that an older Python gets as far as being told that it is too old.
from __future__ import annotations

import os
import subprocess
import sys
import venv
from collections.abc import Sequence
from itertools import product
from pathlib import Path

TOP = Path(__file__).resolve().parent
VENV = TOP / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PROJECT, CONSTRAINTS = TOP / "pyproject.toml", TOP / "constraints.txt"
# pip would fetch the newest of these for each build, whatever the constraints say.
BUILD_TOOLS = ("hatchling", "editables", "setuptools")
# These have no wheel, and need no compiler.
PURE_SOURCE = ("odfpy", "sdnotify")
PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14), (3, 15))
OLDEST_MACOS = "14.0"
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
)


def python(*words: str | Path) -> None:
    """Runs .venv's Python, and exits with its status if it fails."""
    if status := subprocess.call([PYTHON, *words], cwd=TOP):
        sys.exit(status)


def pip_install(*words: str | Path) -> None:
    python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", *words)


def make_venv() -> None:
    if any(PYTHON.parent.glob("pip*")):
        return
    try:
        venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
    except subprocess.CalledProcessError:
        sys.exit("Python's venv module is incomplete. On Debian: sudo apt install python3-venv")


def install(extra: str = "") -> None:
    """Installs the project and one of its extras, unless that was done since the versions last changed."""
    make_venv()
    stamp, wanted = VENV / f".installed-{extra}", PROJECT.read_bytes() + CONSTRAINTS.read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}", file=sys.stderr)
    pip_install("--constraint", CONSTRAINTS.name, *BUILD_TOOLS)
    # The tools for training are not pinned, and may need another numpy.
    pins = () if extra == "train" else ("--constraint", CONSTRAINTS.name)
    pip_install(*pins, "--no-build-isolation", "--editable", f".[{extra}]" if extra else ".")
    stamp.write_bytes(wanted)


def renew_constraints() -> None:
    """Pins the newest versions, then checks that every Python and platform has a wheel of each."""
    make_venv()
    pip_install("--upgrade", "uv")
    # Or uv would give every platform the old versions that a Mac needs.
    newest = [
        f"{name}; sys_platform != 'darwin'" for name in ("opencv-python-headless>=4.12", "cryptography>=49")
    ]
    (tools := VENV / "also.txt").write_text("\n".join([*BUILD_TOOLS, *newest]))
    resolve: list[str | Path] = ["-m", "uv", "pip", "compile", PROJECT, tools, "--extra", "dev", "--quiet"]
    resolve += ["--no-header", "--no-annotate", "--only-binary", ":all:"]
    resolve += [f"--no-binary={name}" for name in PURE_SOURCE]
    versions = [f"{major}.{minor}" for major, minor in PYTHONS]
    draft, trial = VENV / "constraints.txt", VENV / "trial.txt"
    everywhere = ("--universal", "--python-version", versions[0], "--extra", "fast")
    python(*resolve, *everywhere, "--upgrade", "--output-file", draft)
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = OLDEST_MACOS
    for version, platform in product(versions, PLATFORMS):
        print(f"Python {version} on {platform}", file=sys.stderr)
        target = ("--python-version", version, "--python-platform", platform)
        python(*resolve, *target, "--constraint", draft, "--output-file", trial)
    CONSTRAINTS.write_text(f"# Written by `make constraints`.\n{draft.read_text()}", newline="\n")


def main(words: Sequence[str]) -> None:
    if sys.version_info < PYTHONS[0]:
        sys.exit("pigtable needs Python 3.11 or later. Name one: make PYTHON=python3.12, or py -3.12 make.py")
    task, flags = words[0] if words else "", words[1:]
    if task == "run":
        install()
        python("-m", "pigtable", "play", *(["--sim", *flags] if flags else []))
    elif task == "test":
        install("dev")
        python("-m", "pytest", "-n", "auto", *flags)
    elif task == "install":
        install(*flags)
    elif task == "constraints":
        renew_constraints()
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
