"""Checks that the tray fills the camera's view, then writes the stand's STL and its picture.

Name any settings of stand.scad to change them: python -m stand.make 'tray=[200,150]' 'camera="module-2"'
It needs OpenSCAD 2021 or later, and with no desktop, xvfb-run.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

MODEL = Path(__file__).with_name("stand.scad")
_FULL = 0.9


class StandError(Exception):
    pass


@dataclass(frozen=True)
class LensView:
    """What a picture rendered from the lens shows. `fill` is the tray's share of its tighter side."""

    fill: float
    cut_off: bool
    hidden: bool

    @property
    def fault(self) -> str | None:
        if self.cut_off:
            return "The tray's rim is partly outside the picture."
        if self.hidden:
            return "The stand hides part of the tray."
        return None if self.fill >= _FULL else f"The tray fills only {self.fill:.0%} of the picture."


def openscad(out: Path, settings: Sequence[str], *options: str) -> str:
    """Returns the measurements that the model prints."""
    if not shutil.which("openscad"):
        raise StandError("OpenSCAD is not installed. Run 'sudo apt install openscad xvfb xauth'.")
    command = ["openscad", "-o", str(out), *(f"-D{setting}" for setting in settings), *options, str(MODEL)]
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        command = ["xvfb-run", "-a", *command]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    # A failed assertion still gives a picture, and exit status 0.
    errors = re.findall(r"^ERROR: (.*)", done.stdout, re.MULTILINE)
    if errors or done.returncode:
        raise StandError(errors[0] if errors else done.stdout)
    return "".join(re.findall(r"^ECHO: (.*)", done.stdout, re.MULTILINE))


def view_from_the_lens(settings: Sequence[str] = ()) -> LensView:
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "view.png")
        openscad(picture, [*settings, 'show="view"'], "--imgsize=640,480", "--projection=perspective")
        red, green, blue = np.asarray(Image.open(picture).convert("RGB")).transpose(2, 0, 1)
    tray = np.maximum(green, blue) > red
    rows, columns = np.flatnonzero(tray.any(axis=1)), np.flatnonzero(tray.any(axis=0))
    outline = tray[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return LensView(
        fill=max(outline.shape[0] / tray.shape[0], outline.shape[1] / tray.shape[1]),
        cut_off=bool(tray[[0, -1]].any() or tray[:, [0, -1]].any()),
        hidden=not outline[1:-1, 1:-1].all(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE")
    settings = parser.parse_args().settings
    try:
        view = view_from_the_lens(settings)
        if view.fault:
            raise StandError(view.fault)
        print(f"The whole tray is in view, and fills {view.fill:.0%} of the picture.")
        print(openscad(MODEL.with_suffix(".stl"), [*settings, 'show="print"'], "--export-format=binstl"))
        picture = MODEL.with_name("assembly.png")
        openscad(picture, settings, "--imgsize=2000,2000", "--colorscheme=Tomorrow")
        Image.open(picture).convert("RGB").reduce(2).quantize(128).save(picture, optimize=True)
    except StandError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
