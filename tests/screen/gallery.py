"""Draws every screen at all four sizes, and the manual's pictures.

python -m tests.screen.gallery [--manual] [FOLDER]
"""

import argparse
import functools
from dataclasses import replace
from pathlib import Path

from PIL import Image

from pigtable.match.match import Match
from pigtable.panel.cameras import CameraOption, Preview
from pigtable.panel.inputs import Pick
from pigtable.panel.mode import Appliance
from pigtable.panel.panel import TablePanel
from pigtable.rules.pieces import Pigs
from pigtable.screen.display import Screen
from pigtable.screen.live import Live
from pigtable.sim import Simulator
from pigtable.store.journal import Store
from pigtable.vision.pigs import PigReader
from pigtable.vision.reader import Reader
from tests.match.clients import numbers
from tests.screen.samples import HINT, SAMPLES, SIZES
from tests.screen.tour import Guide, tour

ROOT = Path(__file__).resolve().parents[2]
MANUAL = {
    "screens-play": ("bust", "hold-to-win", "farkle", "caller"),
    "screens-family": ("sum", "jackpot", "second-win", "helps"),
    "screens-menus": ("welcome-camera", "first-player", "table-menu", "nudge"),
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


def more_stops():
    """Screens that the tour does not pass: the welcome's, and the caller's."""
    webcam = CameraOption("usb:0:HD Webcam", Preview(tray((5,)).image))
    options = [webcam, *map(CameraOption, ("phone", "simulated", "none"))]
    panel = TablePanel(Match(Store()), Appliance(cameras=lambda: options))
    panel.show_welcome()
    stops = {"welcome": (panel.view, [])}
    panel.handle(Pick(0), 0)
    stops["welcome-camera"] = (panel.view, [])
    Guide(stops).choose("Just call the dice").throw((2, 4), (6, 6), (1, 2), (3, 5)).stop("caller")
    return stops


def draw(view, cues, size, path, hint=""):
    thrown = getattr(view.page, "latest", view.page)
    faces = tuple(face for face in getattr(thrown, "faces", (6,)) if face not in Pigs.whole_throws)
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
    parser.add_argument("--manual", action="store_true", help="only the screens that the manual shows")
    args = parser.parse_args()
    folder, sizes = args.folder, [(800, 480)] if args.manual else SIZES
    views = tour() | more_stops() | {f"sample-{name}": (view, []) for name, view in SAMPLES.items()}
    if args.manual:
        views = {shot: views[shot] for shots in MANUAL.values() for shot in shots}
    for size in sizes:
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
    print(f"Drew {len(views) * len(sizes)} screens in {folder}, and the manual's in docs/images.")


if __name__ == "__main__":
    main()
