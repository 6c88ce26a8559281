"""The table's sounds, synthesised when first played. With no audio device they are silent."""

import os
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from pigtable.hardware.quiet import muffled_stderr
from pigtable.hardware.speakers import AUTO, SoundOutput, sound_outputs
from pigtable.panel.view import CueKind

RATE = 22050
_CHIME = (1.0, 0.25, 0.0, 0.12)
_WOOD = (1.0, 0.0, 0.3)
_HORN = (1.0, 0.7, 0.5, 0.35, 0.2, 0.12)
_UNDER_SPEECH = 0.45


class Note(NamedTuple):
    """`pitch` is a MIDI note, which slides by `bend` semitones. `voice` weighs its harmonics."""

    start: float
    seconds: float
    pitch: float
    voice: tuple[float, ...] = _CHIME
    bend: float = 0
    loudness: float = 1


TUNES: dict[str, tuple[Note, ...]] = {
    CueKind.CLICK: (Note(0, 0.05, 81, _WOOD, loudness=0.5),),
    CueKind.ROLL: (Note(0, 0.09, 72, _WOOD), Note(0.07, 0.2, 79)),
    CueKind.BUST: (Note(0, 0.24, 58, _HORN, -1), Note(0.24, 0.6, 55, _HORN, -4)),
    CueKind.WIPEOUT: (
        *(Note(0.26 * step, 0.26, 58 - step, _HORN, -0.5) for step in range(3)),
        Note(0.78, 0.9, 55, _HORN, -9),
    ),
    CueKind.BANK: tuple(Note(0.07 * step, 0.35, pitch) for step, pitch in enumerate((76, 79, 84, 88))),
    CueKind.PASS: (Note(0, 0.2, 67, _WOOD, 5),),
    CueKind.WIN: (
        *(Note(0.13 * step, 0.18, pitch, _HORN) for step, pitch in enumerate((60, 64, 67, 72, 69, 71))),
        *(Note(0.82, 1.1, pitch, _HORN, loudness=0.55) for pitch in (64, 67, 72)),
        *(Note(0.95 + 0.08 * step, 0.4, pitch, loudness=0.4) for step, pitch in enumerate((84, 88, 91, 96))),
    ),
    CueKind.UNDO: (Note(0, 0.22, 79, _WOOD, -10),),
    CueKind.ASK: (Note(0, 0.18, 72), Note(0.16, 0.35, 76, bend=2)),
    CueKind.REFUSED: (Note(0, 0.1, 52, _HORN), Note(0.13, 0.14, 52, _HORN)),
}
_TEST_TUNE = tuple(Note(0.2 * step, 0.5, pitch) for step, pitch in enumerate((72, 76, 79)))


def synthesise(tune: tuple[Note, ...]) -> NDArray[np.int16]:
    wave = np.zeros(int(RATE * max(note.start + note.seconds for note in tune)) + 2)
    for note in tune:
        share = np.linspace(0, 1, int(RATE * note.seconds))
        hertz = 440 * 2 ** ((note.pitch + note.bend * share - 69) / 12)
        phase = 2 * np.pi * np.cumsum(hertz) / RATE
        tone = sum(weight * np.sin(phase * harmonic) for harmonic, weight in enumerate(note.voice, start=1))
        # Both ends are silent, or the speaker would click.
        envelope = np.minimum(1, share * note.seconds / 0.006) * (1 - share) ** (
            0.7 if note.voice is _HORN else 2
        )
        first = int(RATE * note.start)
        wave[first : first + len(share)] += note.loudness * envelope * tone / sum(note.voice)
    samples: NDArray[np.int16] = (np.tanh(wave * 0.8) * 30000).astype(np.int16)
    return samples


class Sounds:
    """`volume` is in per cent. `output` is "auto", a `Socket`, or the id of one of `outputs()`.

    Either may be set at any time. An output that is missing or will not open gives way to the next best.
    """

    def __init__(self, volume: int = 100, output: str = AUTO) -> None:
        self.volume, self.output = volume, output
        self._users_device = os.environ.get("AUDIODEV")
        self._tried: list[SoundOutput | None] = []
        self._open = False
        self._in_use: SoundOutput | None = None
        self._sounds: dict[tuple[Note, ...], pygame.mixer.Sound] = {}

    def outputs(self) -> list[SoundOutput]:
        return sound_outputs()

    @property
    def available(self) -> bool:
        """Whether there is an audio device. Asking opens it, and follows a TV that comes or goes."""
        if (candidates := self._candidates()) != self._tried:
            self._tried = candidates
            self._open = any(self._try(output) for output in candidates)
        return self._open

    @property
    def in_use(self) -> SoundOutput | None:
        """None when the system chooses, or nothing opens."""
        return self._in_use if self.available else None

    def play(self, name: str) -> None:
        """Starts the sound of a `CueKind`, and returns at once."""
        if name in TUNES:
            self._start(TUNES[name])

    def test(self) -> None:
        self._start(_TEST_TUNE)

    def speak(self, clip: bytes) -> None:
        """Starts samples at RATE on a channel of their own. No samples only silences it."""
        if not self.available:
            return
        try:
            voice = pygame.mixer.Channel(0)
            voice.stop()
            if clip:
                voice.play(pygame.mixer.Sound(buffer=clip))
                voice.set_volume(self.volume / 100)
                for channel in range(1, pygame.mixer.get_num_channels()):
                    pygame.mixer.Channel(channel).set_volume(_UNDER_SPEECH)
        except pygame.error:
            self._open = False

    def _start(self, tune: tuple[Note, ...]) -> None:
        if not self.available:
            return
        try:
            if tune not in self._sounds:
                self._sounds[tune] = pygame.mixer.Sound(buffer=synthesise(tune).tobytes())
            self._sounds[tune].set_volume(self.volume / 100)
            self._sounds[tune].play()
        except pygame.error:
            self._open = False

    def _candidates(self) -> list[SoundOutput | None]:
        """In the order to try them. None is the system's choice, or the device that AUDIODEV names."""
        outputs = self.outputs()
        chosen = [output for output in outputs if output.answers_to(self.output)]
        others = [output for output in outputs if output not in chosen]
        return [*chosen, None, *others] if self._users_device else [*chosen, *others, None]

    def _try(self, output: SoundOutput | None) -> bool:
        self._in_use = output
        self._sounds.clear()
        # SDL lists only raw ALSA devices by name, but takes any from the environment.
        if output:
            os.environ["AUDIODEV"] = output.device
        try:
            with muffled_stderr():
                pygame.mixer.quit()
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
                pygame.mixer.set_reserved(1)
        except (pygame.error, NotImplementedError, OSError):
            return False
        finally:
            os.environ.pop("AUDIODEV", None)
            if self._users_device:
                os.environ["AUDIODEV"] = self._users_device
        return True
