"""Films one turn for the README, through the simulator, the reader, the mock pins and the screen.

python -m tests.screen.animation [FILE.gif]
"""

import argparse
import tempfile
from pathlib import Path

from PIL import Image

from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import VirtualClock
from pigtable.app.devices import SimulatedFeed
from pigtable.app.monitor import Monitor
from pigtable.config.settings import Config
from pigtable.hardware.panel import Button
from pigtable.rules import Rules
from pigtable.screen.display import Screen

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "images" / "turn.gif"
SIZE = (800, 480)
THROWS = (5, 4, 6)
# A GIF counts time in hundredths of a second.
FRAME_SECONDS = 0.08
MOST_BYTES = 1_000_000


def turn(app):
    """Ada throws and holds. Yields whenever the loop should take a step."""
    clock, simulator = app.devices.clock, app.devices.simulated.simulator

    def wait(seconds):
        until = clock.now() + seconds
        while clock.now() < until:
            yield

    yield from wait(0.8)
    for face in THROWS:
        simulator.throw([face])
        while not simulator.idle:
            yield
        yield from wait(0.5)
    for down, seconds in ((True, 0.1), (False, 3.0)):
        app.devices.panel.drive(Button.HOLD, down)
        yield from wait(seconds)


def film(scratch):
    clock, monitor, frames = VirtualClock(), Monitor(lambda: Screen.offscreen(SIZE)), []
    plan = Plan(
        SimulatedFeed, True, lambda move: None, clock, monitor, config=Config(table={"language": "en"})
    )
    with assemble(plan) as app:
        app.panel.start(Rules(target=50), ["Ada", "Ben"])
        began = clock.now()
        for _ in turn(app):
            app.step()
            while len(frames) * FRAME_SECONDS < clock.now() - began:
                monitor.screen.screenshot(scratch)
                frames.append(Image.open(scratch).convert("RGB"))
        if (banked := app.match.snapshot.state.scores["Ada"]) != sum(THROWS):
            raise SystemExit(f"Ada threw {THROWS}, but the table banked {banked}.")
    return frames


def save(frames, path):
    """One palette and no dithering, so that each frame stores only what has changed."""
    samples = frames[::4]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, SIZE[1] * index))
    palette = strip.quantize(128, method=Image.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0, optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=PICTURE)
    path = parser.parse_args().file
    with tempfile.TemporaryDirectory() as folder:
        frames = film(Path(folder) / "frame.png")
    save(frames, path)
    size = path.stat().st_size
    print(f"Wrote {path}: {len(frames) * FRAME_SECONDS:.1f} s, {size:,} bytes.")
    if size > MOST_BYTES:
        raise SystemExit("That is too much for the top of a README. Film fewer throws.")


if __name__ == "__main__":
    main()
