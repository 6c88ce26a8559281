"""The Piper voices on this machine: a folder for each language, with one voice and its fixed phrases."""

import hashlib
import sys
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from pigtable.voice.engines import Piper, SpeechError


@dataclass(frozen=True)
class Voice:
    model: Path

    @property
    def name(self) -> str:
        return self.model.stem

    def phrase_file(self, text: str) -> Path:
        return self.model.parent / "phrases" / f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.wav"


@dataclass(frozen=True)
class VoiceLibrary:
    folder: Path

    @classmethod
    def in_data_dir(cls, data_dir: Path) -> "VoiceLibrary":
        return cls(data_dir.absolute() / "voices")

    def voice(self, language: str) -> Voice | None:
        try:
            return next(map(Voice, (self.folder / language).glob("*.onnx")), None)
        except OSError:
            return None

    @property
    def environment(self) -> Path:
        """Piper's own virtual environment: its numpy would break the Pi's camera library."""
        return self.folder / "piper"

    @property
    def own_python(self) -> Path:
        return self.environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

    @property
    def python(self) -> Path | None:
        """One that has Piper. A command of that name will not do: Debian's sets up gaming mice."""
        if any(self.environment.glob("**/site-packages/piper_tts-*.dist-info")) and self.own_python.exists():
            return self.own_python
        return Path(sys.executable) if any(metadata.distributions(name="piper-tts")) else None

    def start(self, voice: Voice) -> Piper:
        if (python := self.python) is None:
            raise SpeechError(f"Piper is not installed. Run 'pigtable voice {voice.name}'.")
        return Piper(python, voice.model)
