"""How long after a move its first words reach the mixer, in the real loop on the real clock.

    python -m benchmarks.speech_delay [DATA_DIR]

With a data folder in which `pigtable voice en` has been run, it times Piper; without, espeak-ng.
"""

import os
import random
import statistics
import sys
import time
from pathlib import Path

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from pigtable.app.assembly import Plan, assemble
from pigtable.match.commands import Command, Play
from pigtable.panel.link import PANEL
from pigtable.rules import Hold, Roll, Rules
from pigtable.screen.sounds import Sounds
from pigtable.voice.library import VoiceLibrary

_MOVES, _SECONDS_A_MOVE, _SECONDS_TO_SIT_DOWN = 40, 2.5, 10


class TimedSounds(Sounds):
    def __init__(self) -> None:
        super().__init__()
        self.starts: list[float] = []

    def speak(self, clip: bytes) -> None:
        super().speak(clip)
        self.starts += [time.monotonic()] if clip else []


def main() -> None:
    sounds, luck, delays = TimedSounds(), random.Random(1), []
    voices = VoiceLibrary.in_data_dir(Path(sys.argv[1])) if sys.argv[1:] else None
    with assemble(Plan(None, True, lambda _: None, sounds=sounds, voices=voices)) as app:

        def wait(seconds: float) -> None:
            until = time.monotonic() + seconds
            app.run(lambda: time.monotonic() > until)

        app.panel.start(Rules(target=1000), ["Ada", "Ben"])
        wait(_SECONDS_TO_SIT_DOWN)
        for _ in range(_MOVES):
            now, moved = app.match.snapshot, time.monotonic()
            sounds.starts.clear()
            move = Hold() if now.state.turn_total >= 12 else Roll((luck.randint(1, 6),))
            app.match.send(Command(PANEL, now.revision, Play(move)))
            wait(_SECONDS_A_MOVE)
            delays.append(min(sounds.starts, default=float("inf")) - moved)
    print(f"{_MOVES} moves: median {statistics.median(delays):.3f} s, longest {max(delays):.3f} s")


if __name__ == "__main__":
    main()
