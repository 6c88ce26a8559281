"""Getting Piper and a voice for it. A failure at any step leaves the voice that was there."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from pigtable.files import make_folder, write_atomically
from pigtable.voice import clips
from pigtable.voice.engines import SpeechError
from pigtable.voice.library import Voice, VoiceLibrary

USUAL_VOICES = {
    "en": "en_US-ljspeech-medium",
    "es": "es_ES-davefx-medium",
    "de": "de_DE-thorsten-medium",
    "fr": "fr_FR-siwis-medium",
}
_HUB = "https://huggingface.co"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)", re.ASCII)
_REQUIREMENT = "piper-tts>=1.3,<2"
_CHUNK = 1 << 18

Progress = Callable[[float], None]


def language_of(source: str) -> str:
    """`source` is a voice's name on the hub, or the path of an .onnx file with its .onnx.json beside it."""
    if source.endswith(".onnx"):
        try:
            return str(json.loads(Path(f"{source}.json").read_bytes())["espeak"]["voice"]).partition("-")[0]
        except OSError as error:
            raise SpeechError(f"Cannot read {source}.json: {error.strerror}. A voice is two files.") from None
        except (ValueError, LookupError, TypeError):
            raise SpeechError(f"{source}.json does not describe a Piper voice.") from None
    if not (parts := _NAME.fullmatch(source)):
        raise SpeechError(
            f"{source!r} is not a voice. Give a language ({', '.join(USUAL_VOICES)}), "
            "a name such as en_US-john-medium, or an .onnx file."
        )
    return parts[2]


def install_piper(library: VoiceLibrary) -> None:
    make_folder(library.folder)
    pip = ["-m", "pip", "install", "--quiet", "--no-cache-dir", "--disable-pip-version-check"]
    commands: list[list[str | Path]] = [
        [sys.executable, "-m", "venv", "--clear", library.environment],
        [library.own_python, *pip, "--only-binary", ":all:", _REQUIREMENT],
    ]
    for command in commands:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            shutil.rmtree(library.environment, ignore_errors=True)
            reason = (done.stdout + done.stderr).strip().rpartition("\n")[2]
            raise SpeechError(f"Cannot install Piper, which needs a network and a 64-bit system. {reason}")


def add_voice(library: VoiceLibrary, source: str, phrases: Sequence[str], progress: Progress) -> Voice:
    """Fetch it, have it say the `phrases`, and only then put it in place of its language's voice."""
    language = language_of(source)
    make_folder(library.folder)
    with tempfile.TemporaryDirectory(prefix=".fetching-", dir=library.folder) as scratch:
        draft = Path(scratch, language)
        (draft / "phrases").mkdir(parents=True)
        present = library.voice(language)
        if present and present.name == source:
            source = str(present.model)
        voice = Voice(draft / (Path(source).name if source.endswith(".onnx") else f"{source}.onnx"))
        for ending in (".json", ""):
            file = Path(f"{voice.model}{ending}")
            if source.endswith(".onnx"):
                shutil.copyfile(source + ending, file)
            else:
                _download(source, file, (lambda _: None) if ending else lambda done: progress(done / 2))
        with closing(library.start(voice)) as piper:
            for done, text in enumerate(phrases, start=1):
                write_atomically(voice.phrase_file(text), clips.to_wav(piper.speak(text)))
                progress((1 + done / len(phrases)) / 2)
        if (home := library.folder / language).exists():
            home.rename(Path(scratch, ".old"))
        draft.rename(home)
    return Voice(home / voice.model.name)


def remove_voice(library: VoiceLibrary, language: str) -> None:
    """Piper goes with the last voice."""
    shutil.rmtree(library.folder / language)
    if not any(library.folder.glob("*/*.onnx")):
        shutil.rmtree(library.folder)


def _download(name: str, file: Path, progress: Progress) -> None:
    parts = _NAME.fullmatch(name)
    assert parts
    hub = os.environ.get("HF_ENDPOINT", _HUB).rstrip("/")
    folder = "/".join(parts.group(2, 1, 3, 4))
    try:
        with (
            urllib.request.urlopen(
                f"{hub}/rhasspy/piper-voices/resolve/main/{folder}/{file.name}", timeout=60
            ) as reply,
            file.open("wb") as out,
        ):
            size = int(reply.headers.get("Content-Length", 0))
            while chunk := reply.read(_CHUNK):
                out.write(chunk)
                progress(out.tell() / size if size else 0)
            if out.tell() < size:
                raise http.client.IncompleteRead(b"")
            out.flush()
            os.fsync(out.fileno())
    except urllib.error.HTTPError as error:
        raise SpeechError(f"{hub} has no voice {name} for us (HTTP {error.code}). Check the name.") from None
    except (urllib.error.URLError, TimeoutError, ConnectionError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", "the download was cut short")
        raise SpeechError(f"Cannot fetch {name}: {reason}. Check the network, and try again.") from None
