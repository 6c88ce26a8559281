"""Text to clips in one language, by the best program that works."""

import threading
from collections import OrderedDict
from contextlib import suppress

from pigtable.voice import clips
from pigtable.voice.engines import Engine, Espeak, SpeechError
from pigtable.voice.library import VoiceLibrary

_MOST_BYTES = 16_000_000


class Synthesiser:
    """Piper if the `library` has a voice for the language, and otherwise, or once that fails, espeak-ng.

    Only fixed phrases lie on disk. The rest may hold names, and are kept in memory alone.
    """

    def __init__(self, language: str, library: VoiceLibrary | None = None) -> None:
        self.language, self._library = language, library
        self.voice = library.voice(language) if library else None
        self.problem: SpeechError | None = None
        self.silent = False
        """Nothing here can speak."""
        self._engine: Engine | None = None
        self._recent: OrderedDict[str, bytes] = OrderedDict()
        self._closed = False
        self._speaking, self._remembering = threading.Lock(), threading.Lock()

    def ready(self, text: str) -> bytes | None:
        """The clip, if it can be had without waiting."""
        with self._remembering:
            if text in self._recent:
                self._recent.move_to_end(text)
                return self._recent[text]
        if voice := self.voice:
            with suppress(OSError, ValueError):
                return clips.from_wav(voice.phrase_file(text).read_bytes())
        return b"" if self.silent else None

    def worth_preparing(self, text: str) -> bool:
        """espeak-ng is quick enough to be asked at the last moment."""
        voice = self.voice
        return voice is not None and text not in self._recent and not voice.phrase_file(text).exists()

    def make(self, text: str) -> bytes:
        """Waits for the clip. It is empty if nothing can speak: see `problem`."""
        with self._speaking:
            while (clip := self.ready(text)) is None and not self._closed:
                try:
                    self._engine = self._engine or self._start()
                    self._remember(text, self._engine.speak(text))
                except SpeechError as error:
                    self._give_way(error)
        return clip or b""

    def close(self) -> None:
        self._closed = True
        if engine := self._engine:
            engine.close()

    def _start(self) -> Engine:
        return self._library.start(self.voice) if self._library and self.voice else Espeak(self.language)

    def _give_way(self, error: SpeechError) -> None:
        if self._engine:
            self._engine.close()
        if not self._closed:
            self._engine, self.voice, self.silent, self.problem = None, None, self.voice is None, error

    def _remember(self, text: str, clip: bytes) -> None:
        with self._remembering:
            self._recent[text] = clip
            while len(self._recent) > 1 and sum(map(len, self._recent.values())) > _MOST_BYTES:
                self._recent.popitem(last=False)
