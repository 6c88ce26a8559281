"""The table's sounds, as notes. Each is brought to its level as a small speaker would play it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pigtable.panel.view import CueKind

RATE = 22050
# A speaker of 4 cm gives little below this, and the ear judges loudness over about this long.
_SMALL_SPEAKER_HERTZ, _EAR_SECONDS = 500, 0.2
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


def _run(
    pitches: tuple[int, ...],
    step: float,
    seconds: float,
    voice: tuple[float, ...] = _CHIME,
    start: float = 0,
    loudness: float = 1,
) -> tuple[Note, ...]:
    return tuple(
        Note(start + step * at, seconds, pitch, voice, 0, loudness) for at, pitch in enumerate(pitches)
    )


TUNES: dict[str, tuple[Note, ...]] = {
    CueKind.CLICK: (Note(0, 0.05, 81, _WOOD),),
    CueKind.ROLL: (Note(0, 0.09, 72, _WOOD), Note(0.07, 0.2, 79)),
    CueKind.BUST: (Note(0, 0.24, 70, _HORN, -1), Note(0.24, 0.6, 67, _HORN, -4)),
    CueKind.WIPEOUT: (
        *(Note(0.26 * step, 0.26, 70 - step, _HORN, -0.5) for step in range(3)),
        Note(0.78, 0.9, 67, _HORN, -7),
    ),
    CueKind.BANK: _run((76, 79, 84, 88), 0.07, 0.35),
    CueKind.PASS: (Note(0, 0.2, 72, _WOOD, 5),),
    CueKind.WIN: (
        *_run((72, 76, 79, 84, 81, 83), 0.13, 0.18, _HORN),
        *_run((76, 79, 84), 0, 1.1, _HORN, 0.82, 0.55),
        *_run((84, 88, 91, 96), 0.08, 0.4, start=0.95, loudness=0.4),
    ),
    CueKind.UNDO: (Note(0, 0.22, 84, _WOOD, -10),),
    CueKind.ASK: (Note(0, 0.18, 72), Note(0.16, 0.35, 76, bend=2)),
    CueKind.REFUSED: _run((64, 64), 0.13, 0.11, _HORN),
    CueKind.JACKPOT: (*_run((84, 88, 91) * 4, 0.06, 0.2), Note(0.74, 0.6, 96)),
    CueKind.LONG_RUN: _run((72, 74, 76, 77, 79, 81, 83, 84), 0.07, 0.16, _WOOD),
    CueKind.COMEBACK: (Note(0, 0.45, 67, _WOOD, 17), *_run((79, 84), 0.14, 0.45, _HORN, 0.45)),
    CueKind.RECORD: (*_run((79, 79, 79), 0.1, 0.09, _HORN), *_run((84, 88), 0, 0.7, _HORN, 0.32, 0.7)),
    CueKind.PRAISE: _run((79, 84, 91), 0.11, 0.4),
    CueKind.HOT_DICE: (
        *(Note(0.09 * at, 0.12, pitch, _WOOD, 3) for at, pitch in enumerate((72, 76, 79, 84, 88, 91))),
        *_run((84, 91), 0, 0.6, _HORN, 0.58, 0.7),
    ),
    CueKind.FARKLE: (*_run((84, 81, 78, 75, 72, 69), 0.08, 0.1, _WOOD), Note(0.52, 0.7, 68, _HORN, -5)),
    CueKind.LAST_ROUND: _run((88, 88, 88), 0.22, 0.55),
    CueKind.CHAMPION: (
        *_run((72, 72, 72, 77, 81, 77, 81), 0.15, 0.17, _HORN),
        *_run((77, 81, 84, 89), 0, 1.3, _HORN, 1.1, 0.45),
        *_run((89, 93, 96, 101) * 2, 0.1, 0.35, start=1.25, loudness=0.35),
    ),
}
TEST_TUNE = _run((72, 76, 79), 0.2, 0.5)
# Decibels below full scale. The bigger the moment, the louder.
# By ffmpeg's ebur128, the loudest 400 ms at full volume, in LUFS: click -31, roll -22, bank -17, bust -13,
# jackpot -11, win -9, champion -8. A fourth-order 500 Hz high-pass, for a small speaker, takes at most 3 off.
LEVELS: dict[str, float] = {
    CueKind.CLICK: -28,
    CueKind.REFUSED: -21,
    CueKind.UNDO: -20,
    CueKind.ROLL: -20,
    CueKind.PASS: -19,
    CueKind.ASK: -17,
    CueKind.PRAISE: -16,
    CueKind.BANK: -16,
    CueKind.BUST: -14,
    CueKind.WIPEOUT: -14,
    CueKind.FARKLE: -14,
    CueKind.LAST_ROUND: -14,
    CueKind.HOT_DICE: -13,
    CueKind.LONG_RUN: -13.5,
    CueKind.RECORD: -13,
    CueKind.JACKPOT: -12.5,
    CueKind.COMEBACK: -12,
    CueKind.WIN: -9,
    CueKind.CHAMPION: -9,
}


def synthesise(tune: tuple[Note, ...], level: float) -> NDArray[np.int16]:
    wave = np.zeros(int(RATE * max(note.start + note.seconds for note in tune)) + 2)
    for note in tune:
        share = np.linspace(0, 1, int(RATE * note.seconds))
        hertz = 440 * 2 ** ((note.pitch + note.bend * share - 69) / 12)
        phase = 2 * np.pi * np.cumsum(hertz) / RATE
        tone = sum(weight * np.sin(phase * harmonic) for harmonic, weight in enumerate(note.voice, start=1))
        # Both ends are silent, or the speaker would click.
        fade = (1 - share) ** (0.7 if note.voice is _HORN else 2)
        envelope = np.minimum(1, share * note.seconds / 0.006) * fade
        first = int(RATE * note.start)
        wave[first : first + len(share)] += note.loudness * envelope * tone / sum(note.voice)
    # tanh rounds off the peaks, and takes a little loudness with it, which a second pass gives back.
    for _ in range(2):
        wave *= 10 ** ((level - _loudness(np.tanh(wave))) / 20)
    samples: NDArray[np.int16] = (np.tanh(wave) * 32000).astype(np.int16)
    return samples


def _loudness(wave: NDArray[np.float64]) -> float:
    """Of its loudest moment, in decibels, through a second-order high-pass filter."""
    window = int(RATE * _EAR_SECONDS)
    size = 1 << (len(wave) + window).bit_length()
    ratio = (np.fft.rfftfreq(size, 1 / RATE) / _SMALL_SPEAKER_HERTZ) ** 2
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(wave, size) * ratio / np.hypot(1, ratio)) ** 2)
    return float(10 * np.log10(np.max(energy[window:] - energy[:-window]) / window))
