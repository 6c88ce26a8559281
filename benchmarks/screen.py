"""CPU time to draw a frame, over whole games at a real Table with the simulated tray in the live view.

python -m benchmarks.screen
"""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pigtable.match.match import Match
from pigtable.panel.inputs import Action
from pigtable.panel.panel import TablePanel
from pigtable.panel.view import CameraState, Cue, Message, Scoreboard, View
from pigtable.rules import Rules
from pigtable.screen.display import Screen
from pigtable.screen.live import Frame, Live
from pigtable.sim import Simulator
from pigtable.store.journal import Store
from pigtable.vision.dice import Die
from pigtable.vision.tracking.events import Activity, Throw, TrayStatus

SIZES = ((800, 480), (480, 320), (720, 1280), (1920, 1080))
GAMES = 3
FRAME_SECONDS = 1 / 30
IDLE_SECONDS = 60


def footage() -> list[Frame]:
    simulator = Simulator(seed=1)
    simulator.throw([4])
    return [simulator.read().image for _ in range(20)]


def views() -> list[tuple[View, list[Cue]]]:
    """Each frame of some games: half a second of rolling, then a second after each move."""
    dice, shown = random.Random(1), list[tuple[View, list[Cue]]]()
    match = Match(Store())
    panel = TablePanel(match)

    def wait(frames: int) -> float:
        for _ in range(frames):
            panel.tick(len(shown) * FRAME_SECONDS)
            shown.append((panel.view, panel.take_cues()))
        return len(shown) * FRAME_SECONDS

    for _ in range(GAMES):
        panel.start(Rules(), ["Ada", "Ben"])
        while isinstance(page := panel.view.page, Scoreboard):
            now = wait(30)
            if page.hold_to_win or sum(page.terms) >= 20:
                panel.handle(Action.HOLD, now)
                continue
            match.tray_changed(TrayStatus(Activity.ROLLING, in_flight=True))
            wait(15)
            match.see(Throw(t=now, dice=(Die(dice.randint(1, 6), 0, 0, 42, 1),), image=np.zeros(0)))
            match.tray_changed(TrayStatus(Activity.READ))
        wait(160)
    return shown


def measure(size: tuple[int, int], shown: list[tuple[View, list[Cue]]], frames: list[Frame]) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    marks = (Die(4, 300, 220, 42, 0.99),)

    def draw(kind: str, view: View, tick: int, cues: Sequence[Cue] = ()) -> bool:
        live = Live(frames[tick // 2 % len(frames)], marks if view.camera is CameraState.READ else ())
        start = time.process_time()
        drew = screen.draw(view, tick * FRAME_SECONDS, live, cues=cues)
        if drew or kind == "idle":
            times[kind].append((time.process_time() - start) * 1000)
        return drew

    screen = Screen.offscreen(size)
    draw("first frame", shown[0][0], 0)
    for tick in range(1, len(shown)):
        view, cues = shown[tick]
        moved = view.page != shown[tick - 1][0].page
        draw("frame after a move" if moved else "other frame of play", view, tick, cues)
    for view, _ in shown[::200]:
        screen.draw(View(Message("Another page")), 0)
        draw("a whole new page", view, 0)
    resting = shown[0][0]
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
