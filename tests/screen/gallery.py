"""Draws every screen at all four sizes, and the manual's pictures.

python -m tests.screen.gallery [FOLDER]
"""

import argparse
import functools
from dataclasses import replace
from pathlib import Path

from PIL import Image

from pigtable.rules.pieces import Pigs
from pigtable.screen.display import Screen
from pigtable.screen.live import Live
from pigtable.sim import Simulator
from pigtable.vision.pigs import PigReader
from pigtable.vision.reader import Reader
from tests.match.clients import numbers
from tests.screen.samples import HINT, SAMPLES, SIZES
from tests.screen.tour import tour

ROOT = Path(__file__).resolve().parents[2]
MANUAL = {
    "screens-play": ("bust", "hold-to-win", "twelve", "win"),
    "screens-family": ("sum", "jackpot", "second-win", "helps"),
    "screens-menus": ("first-player", "table-menu", "nudge", "pig-guess"),
    "screens-class": ("skunk", "coach", "six-races", "faces"),
}
# Far enough into an animation to show its coins, mud or confetti.
ANIMATION_AGE = 0.6


@functools.cache
def tray(faces):
    """The simulated tray after this throw, marked by the real reader."""
    pigs = any(isinstance(face, str) for face in faces)
    simulator = Simulator(seed=3, pigs=pigs)
    if faces:
        simulator.throw(numbers(*faces) if pigs else faces)
    frame = simulator.read()
    while not simulator.idle:
        frame = simulator.read()
    return Live(frame.image, (PigReader if pigs else Reader)().find(frame.image), numbered=not pigs)


def draw(view, cues, size, path, hint=""):
    faces = tuple(face for face in getattr(view.page, "faces", (6,)) if face not in Pigs.whole_throws)
    live = tray(faces)
    if starred := [die.value for die in getattr(view.page, "starred", ())]:
        # The tour's camera is pretend, so its dice lie elsewhere.
        view = replace(
            view, page=replace(view.page, starred=tuple(d for d in live.dice if d.value in starred))
        )
    screen = Screen.offscreen(size)
    for now in (0, ANIMATION_AGE):
        screen.draw(view, now, live, lambda key: tray(faces or (6,)).image, hint, () if now else cues)
    screen.screenshot(path)


def contact_sheet(paths, columns, gap=8):
    pictures = [Image.open(path) for path in paths]
    width, height = (side + gap for side in pictures[0].size)
    sheet = Image.new("RGB", (width * columns - gap, height * -(-len(pictures) // columns) - gap), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "screens")
    folder = parser.parse_args().folder
    views = tour() | {f"sample-{name}": (view, []) for name, view in SAMPLES.items()}
    for size in SIZES:
        drawn = folder / "{}x{}".format(*size)
        drawn.mkdir(parents=True, exist_ok=True)
        for name, (view, cues) in views.items():
            draw(view, cues, size, drawn / f"{name}.png", HINT if name.startswith("sample-") else "")
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    for name, shots in MANUAL.items():
        sheet = contact_sheet([folder / "800x480" / f"{shot}.png" for shot in shots], 2)
        sheet = sheet.resize((1200, 1200 * sheet.height // sheet.width), Image.LANCZOS)
        sheet = sheet.quantize(method=Image.FASTOCTREE, dither=Image.NONE)
        sheet.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)
    print(f"Drew {len(views)} screens at {len(SIZES)} sizes in {folder}, and the manual's in docs/images.")


if __name__ == "__main__":
    main()
