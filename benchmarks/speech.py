"""Has Whisper transcribe demo games, and counts the numbers that come back right.

    pip install -e '.[listen]' && python -m benchmarks.speech

A voice is a Piper voice's name or file, or a language's code for espeak-ng. Each distinct announcement is
heard once, with no prompt. A number is right if it is written in digits or in full, in its place among the
others: "to" is not 2.
"""

import argparse
import difflib
import re
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np

from pigtable.voice import fetching
from pigtable.voice.library import VoiceLibrary

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high", "en", "es", "de", "fr")
_WHISPERS_RATE = 16000


def numbers_in(text: str, language: str) -> list[str]:
    from num2words import num2words

    text = text.lower().replace("-", " ")
    for number in range(200, -1, -1):
        text = re.sub(rf"\b{num2words(number, lang=language).replace('-', ' ')}\b", str(number), text)
    return re.findall(r"\d+", text)


def listener(name: str) -> Callable[[Path, str], str]:
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    torch.set_num_threads(1)
    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained(name)
    model = WhisperForConditionalGeneration.from_pretrained(name)

    def transcribe(file: Path, language: str) -> str:
        with wave.open(str(file)) as sound:
            samples = np.frombuffer(sound.readframes(sound.getnframes()), "<i2") / 32768
            count = len(samples) * _WHISPERS_RATE // sound.getframerate()
        resampled = np.fft.irfft(np.fft.rfft(samples), count) * count / len(samples)
        heard = processor(resampled, sampling_rate=_WHISPERS_RATE, return_tensors="pt").input_features
        tokens = model.generate(heard, language=language, task="transcribe", max_new_tokens=96)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0])

    return transcribe


def record(voice: str, folder: Path, args: argparse.Namespace) -> tuple[str, dict[str, Path]]:
    """The language, and a recording of each distinct announcement."""
    language = voice
    if voice not in fetching.USUAL_VOICES:
        language = fetching.language_of(voice)
        fetching.add_voice(VoiceLibrary.in_data_dir(folder), voice, [], lambda _: None)
    flags = {"seed": args.seed, "games": args.games, "target": args.target, "language": language}
    flags |= {"data-dir": folder, "speech": folder / "speech", "voice": "short"}
    command = [
        sys.executable,
        "-m",
        "pigtable",
        "demo",
        "--headless",
        *(f"--{k}={v}" for k, v in flags.items()),
    ]
    # A warning may mean that espeak-ng has stood in for Piper.
    if warning := subprocess.run(command, capture_output=True, text=True).stderr:
        sys.exit(warning)
    texts = sorted((folder / "speech").glob("*.txt"), reverse=True)
    return language, {file.read_text("utf-8").strip(): file.with_suffix(".wav") for file in texts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("voices", nargs="*", default=VOICES)
    parser.add_argument("--model", default="openai/whisper-tiny")
    parser.add_argument("--seed", type=int, default=31415)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--target", type=int, default=30)
    args = parser.parse_args()
    transcribe = listener(args.model)
    for voice in args.voices:
        right = spoken = 0
        with tempfile.TemporaryDirectory() as folder:
            language, recordings = record(voice, Path(folder), args)
            for text, file in recordings.items():
                transcript = transcribe(file, language)
                said, heard = numbers_in(text, language), numbers_in(transcript, language)
                found = sum(
                    run.size for run in difflib.SequenceMatcher(None, said, heard).get_matching_blocks()
                )
                right, spoken = right + found, spoken + len(said)
                if found < len(said):
                    print(f"    {text!r} was heard as {transcript!r}", file=sys.stderr)
        print(f"{voice}: {right} of {spoken} numbers, {right / spoken:.1%}", flush=True)


if __name__ == "__main__":
    main()
