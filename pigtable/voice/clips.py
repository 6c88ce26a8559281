"""Speech as samples: 16-bit, mono, at the rate of the table's sounds."""

import io
import wave

import numpy as np

RATE = 22050
_QUIET = 0.02
_MARGIN = int(0.03 * RATE)
_PAUSE = int(0.18 * RATE)
_PEAK = 29000


def seconds(clip: bytes) -> float:
    return len(clip) / 2 / RATE


def from_wav(data: bytes) -> bytes:
    """It begins at once, is as loud as any other, and ends with a pause. Raises ValueError on damage."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            # A program that writes to a pipe cannot go back to fill in the length.
            rate, frames = file.getframerate(), file.readframes(len(data))
    except (wave.Error, EOFError) as error:
        raise ValueError("it gave no sound") from error
    samples = np.frombuffer(frames, "<i2").astype(np.float64)
    if not samples.any():
        return b""
    if rate != RATE:
        samples = np.interp(np.arange(0, len(samples), rate / RATE), np.arange(len(samples)), samples)
    samples /= np.abs(samples).max()
    loud = np.flatnonzero(np.abs(samples) > _QUIET)
    samples = samples[max(0, loud[0] - _MARGIN) : loud[-1] + _MARGIN]
    return (np.pad(samples, (0, _PAUSE)) * _PEAK).astype(np.int16).tobytes()


def to_wav(clip: bytes) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(clip)
    return data.getvalue()
