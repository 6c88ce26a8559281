"""The table's sounds, synthesised when first played. With no audio device they are silent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from pigtable.table.view import CueKind

RATE = 22050
_CHIME = (1.0, 0.25, 0.0, 0.12)
_WOOD = (1.0, 0.0, 0.3)
_HORN = (1.0, 0.7, 0.5, 0.35, 0.2, 0.12)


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


@contextmanager
def _muffled_stderr() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful straight to standard error."""
    with os.fdopen(os.dup(2), "wb") as saved, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved.fileno(), 2)


class Sounds:
    """`volume` is in per cent."""

    def __init__(self, volume: int = 100) -> None:
        self._volume = volume / 100
        self._available: bool | None = None
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    @property
    def available(self) -> bool:
        """Whether there is an audio device. Asking opens it."""
        if self._available is None:
            try:
                with _muffled_stderr():
                    pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            except (pygame.error, NotImplementedError, OSError):
                self._available = False
            else:
                self._available = True
        return self._available

    def play(self, name: str) -> None:
        """Starts the sound of a `CueKind`, and returns at once."""
        if name not in TUNES or not self.available:
            return
        try:
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(buffer=synthesise(TUNES[name]).tobytes())
                self._sounds[name].set_volume(self._volume)
            self._sounds[name].play()
        except pygame.error:
            self._available = False
