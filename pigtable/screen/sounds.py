"""The table's sounds, synthesised when first played. With no audio device they are silent."""

import os

import pygame

from pigtable.hardware.quiet import muffled_stderr
from pigtable.hardware.speakers import AUTO, SoundOutput, sound_outputs
from pigtable.panel.view import CueKind
from pigtable.screen.tunes import LEVELS, RATE, TEST_TUNE, TUNES, Note, synthesise

_UNDER_SPEECH = 0.45


class Sounds:
    """Plays tunes and speech.

    `volume` is in per cent. `output` is "auto", a `Socket`, or the id of one of `outputs()`.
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
            self._start(TUNES[name], LEVELS[name])

    def test(self) -> None:
        self._start(TEST_TUNE, LEVELS[CueKind.BANK])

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

    def _start(self, tune: tuple[Note, ...], level: float) -> None:
        if not self.available:
            return
        try:
            if tune not in self._sounds:
                self._sounds[tune] = pygame.mixer.Sound(buffer=synthesise(tune, level).tobytes())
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
