"""The programs that speak. Both are under the GPL, so they run apart. Text reaches them on standard input."""

import os
import re
import subprocess
import tempfile
import threading
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from pigtable.errors import PigtableError
from pigtable.voice import clips

ESPEAK = "espeak-ng"
_WORDS_A_MINUTE = 160
_PATIENCE_SECONDS = 60
_NICENESS = 5
# At his own settings john slurs a short sentence. The same flags make ljspeech less clear.
_TUNING = {"en_US-john-medium": ("--length-scale", "1.15", "--noise-scale", "0.4", "--noise-w-scale", "0.4")}
_WROTE = "Wrote "


class SpeechError(PigtableError):
    """A speech program or a voice is missing, or has failed."""


class Engine(Protocol):
    def speak(self, text: str) -> bytes:
        """The clip, or SpeechError. One call at a time."""

    def close(self) -> None:
        """From any thread."""


def plain(text: str) -> str:
    """One line with no markup: both programs take [[...]] for phonemes, and control codes for commands."""
    kept = (" " if each in "[]<>" or unicodedata.category(each)[0] in "CZ" else each for each in text)
    line = " ".join("".join(kept).replace(" · ", ", ").split())
    # A label has no full stop, and without one Piper trails off or mumbles.
    return line + "." if line[-1:].isalnum() else line if re.search(r"\w", line) else ""


class Espeak:
    def __init__(self, language: str) -> None:
        self._command = [ESPEAK, "--stdin", "--stdout", "-b", "1", "-s", str(_WORDS_A_MINUTE), "-v", language]

    def speak(self, text: str) -> bytes:
        if not (line := plain(text)):
            return b""
        try:
            done = subprocess.run(
                self._command, input=line.encode(), capture_output=True, timeout=_PATIENCE_SECONDS, check=True
            )
            return clips.from_wav(done.stdout)
        except subprocess.CalledProcessError as error:
            raise SpeechError(f"{ESPEAK} failed: {error.stderr.decode(errors='replace').strip()}") from None
        except FileNotFoundError:
            raise SpeechError(f"{ESPEAK} is not installed. Install it, or run 'pigtable voice'.") from None
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            raise SpeechError(f"{ESPEAK} failed: {error}") from None

    def close(self) -> None:
        return


class Piper:
    """Keeps one process running, since loading a voice takes seconds. `python` has Piper installed."""

    def __init__(self, python: Path, model: Path) -> None:
        try:
            self._folder = tempfile.TemporaryDirectory(prefix="pigtable-", ignore_cleanup_errors=True)
            self._process = subprocess.Popen(
                [
                    python,
                    "-m",
                    "piper",
                    "--model",
                    model.absolute(),
                    "--output-dir",
                    self._folder.name,
                    *_TUNING.get(model.stem, ()),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=self._folder.name,
                env={**os.environ, "ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1"},
                encoding="utf-8",
                errors="replace",
                # Ctrl+C is for the table, which then closes this.
                start_new_session=True,
            )
        except OSError as error:
            raise SpeechError(f"Piper would not start: {error.strerror}.") from None
        # The camera comes first.
        with suppress(OSError, AttributeError):
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _NICENESS)

    def speak(self, text: str) -> bytes:
        if not (line := plain(text)):
            return b""
        words, log = self._process.stdin, self._process.stderr
        assert words and log
        watchdog, last = threading.Timer(_PATIENCE_SECONDS, self._process.kill), "it stopped"
        watchdog.start()
        try:
            with suppress(BrokenPipeError):
                print(line, file=words, flush=True)
            for last in log:
                if _WROTE in last:
                    file = Path(last.partition(_WROTE)[2].strip())
                    data = file.read_bytes()
                    file.unlink()
                    return clips.from_wav(data)
        except (OSError, ValueError) as error:
            last = str(error)
        finally:
            watchdog.cancel()
        raise SpeechError(f"Piper failed: {last.strip()}")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stderr)):
            with suppress(OSError):
                pipe.close()
        self._folder.cleanup()
