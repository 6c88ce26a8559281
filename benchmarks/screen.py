"""CPU time to draw a frame, over whole games at a real Table with the simulated tray in the live view.

python -m benchmarks.screen
"""

import random
import statistics
import time
from collections import defaultdict
from dataclasses import replace

from pigtable.rules import Rules
from pigtable.screen.display import Screen
from pigtable.screen.live import Frame, Live
from pigtable.sim import Simulator
from pigtable.store.journal import Store
from pigtable.table.inputs import Action, CameraChanged, Throw
from pigtable.table.table import Table
from pigtable.table.view import CameraState, Scoreboard, View
from pigtable.vision.dice import Die

SIZES = ((800, 480), (480, 320), (720, 1280), (1920, 1080))
GAMES = 3
FRAME_SECONDS = 1 / 30
IDLE_SECONDS = 60


def footage() -> list[Frame]:
    simulator = Simulator(seed=1)
    simulator.throw([4])
    return [simulator.read().image for _ in range(20)]


def views() -> list[View]:
    """The view at each frame of some games: half a second of rolling, then a second after each move."""
    dice, shown = random.Random(1), list[View]()
    table = Table(Store())

    def wait(frames: int) -> float:
        for _ in range(frames):
            table.tick(len(shown) * FRAME_SECONDS)
            shown.append(table.view)
        return len(shown) * FRAME_SECONDS

    for _ in range(GAMES):
        table.start(Rules(), ["Ada", "Ben"])
        while isinstance(page := table.view.page, Scoreboard):
            now = wait(30)
            if page.hold_to_win or sum(page.terms) >= 20:
                table.handle(Action.HOLD, now)
                continue
            table.handle(CameraChanged(CameraState.ROLLING, in_flight=True), now)
            now = wait(15)
            table.handle(Throw((dice.randint(1, 6),)), now)
            table.handle(CameraChanged(CameraState.READ), now)
        wait(160)
    return shown


def measure(size: tuple[int, int], shown: list[View], frames: list[Frame]) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    marks = (Die(4, 300, 220, 42, 0.99),)

    def draw(kind: str, view: View, tick: int) -> bool:
        live = Live(frames[tick // 2 % len(frames)], marks if view.camera is CameraState.READ else ())
        start = time.process_time()
        drew = screen.draw(view, tick * FRAME_SECONDS, live)
        if drew or kind == "idle":
            times[kind].append((time.process_time() - start) * 1000)
        return drew

    screen = Screen.offscreen(size)
    draw("first frame", shown[0], 0)
    for tick in range(1, len(shown)):
        moved = shown[tick].page != shown[tick - 1].page
        draw("frame after a move" if moved else "other frame of play", shown[tick], tick)
    for view in shown[::200]:
        screen.show_message("Another page")
        draw("a whole new page", replace(view, cue=None), 0)
    resting = replace(shown[0], cue=None)
    screen.draw(resting, 0)
    for tick in range(round(IDLE_SECONDS / FRAME_SECONDS)):
        draw("idle", resting, tick)

    print(f"{size[0]}x{size[1]}")
    idle, first = sum(times.pop("idle")) / IDLE_SECONDS, times.pop("first frame")[0]
    for kind, spent in times.items():
        slow = statistics.quantiles(spent, n=20)[-1]
        print(
            f"  {kind:20} median {statistics.median(spent):5.2f} ms, 95% {slow:5.2f} ms, {len(spent)} frames"
        )
    print(f"  {'first frame':20} {first:.0f} ms")
    print(f"  {'idle':20} {idle:.2f} ms a second")


def main() -> None:
    shown, frames = views(), footage()
    for size in SIZES:
        measure(size, shown, frames)


if __name__ == "__main__":
    main()
