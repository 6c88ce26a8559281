"""Saves each announcement whole, for `demo --speech`."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from pigtable.voice import clips
from pigtable.voice.engines import SpeechError, plain
from pigtable.voice.lines import Announcement, Sentence
from pigtable.voice.synthesiser import Synthesiser


class Recorder:
    """Writes 0001.wav and 0001.txt, and on. Where nothing can speak, it writes the words alone."""

    def __init__(self, synthesiser: Callable[[str], Synthesiser], folder: Path) -> None:
        self._synthesiser, self._folder, self._numbers = synthesiser, folder, count(1)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._cannot_write(error) from None

    def say(self, announcement: Announcement, now: float) -> None:
        if not (texts := [line.text for line in announcement.lines]):
            return
        file = self._folder / f"{next(self._numbers):04d}.txt"
        clip = b"".join(self._synthesiser(line.language).make(line.text) for line in announcement.lines)
        try:
            file.write_text(" ".join(map(plain, texts)) + "\n", encoding="utf-8")
            if clip:
                file.with_suffix(".wav").write_bytes(clips.to_wav(clip))
        except OSError as error:
            raise self._cannot_write(error) from None

    def expect(self, lines: Sequence[Sentence]) -> None:
        return

    def advance(self, now: float) -> None:
        return

    def _cannot_write(self, error: OSError) -> SpeechError:
        return SpeechError(f"Cannot save speech in {self._folder}: {error.strerror}. Name another folder.")
