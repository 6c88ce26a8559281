"""espeak-ng itself, a pretend Piper, and a pretend hub on this machine."""

import functools
import http.server
import json
import shutil
import threading
import wave
from contextlib import closing

import pygame
import pytest

from pigtable.cli import main
from pigtable.messages import speech
from pigtable.screen import sounds
from pigtable.voice import clips
from pigtable.voice.engines import ESPEAK, Espeak, plain
from pigtable.voice.library import VoiceLibrary
from pigtable.voice.synthesiser import Synthesiser
from tests.voice.ears import pretend_piper

needs_espeak = pytest.mark.skipif(not shutil.which(ESPEAK), reason="espeak-ng is not installed")
JOHN, AMY = "en_US-john-medium", "en_US-amy-low"


@pytest.fixture
def library(tmp_path):
    library = VoiceLibrary.in_data_dir(tmp_path / "data")
    pretend_piper(library, tmp_path / "told.txt")
    return library


@pytest.fixture
def hub(tmp_path, monkeypatch):
    class Hub(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def send_header(self, name, value):
            short = name == "Content-Length" and "cut" in self.path
            super().send_header(name, "99999" if short else value)

    for name, model in {JOHN: b"a model", AMY: b"rubbish", "en_US-cut-low": b"a model"}.items():
        folder = tmp_path.joinpath("hub/rhasspy/piper-voices/resolve/main/en", *name.split("-"))
        folder.mkdir(parents=True)
        (folder / f"{name}.onnx").write_bytes(model)
        (folder / f"{name}.onnx.json").write_text('{"espeak": {"voice": "en-us"}}')
    handler = functools.partial(Hub, directory=tmp_path / "hub")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "hub"
        server.shutdown()


def voice(library, *words):
    return main(["voice", "--data-dir", str(library.folder.parent), *map(str, words)])


def test_markup_control_codes_and_line_breaks_become_plain_text():
    assert plain("[[h@l'oU]] <b>Ada</b>\n\x0150S wins") == "h@l'oU b Ada /b 50S wins."
    assert [plain("Pig · Ada and Ben"), plain("Zoë?"), plain(" - ")] == ["Pig, Ada and Ben.", "Zoë?", ""]


@needs_espeak
@pytest.mark.parametrize("language", ["en", "es", "de", "fr"])
def test_espeak_speaks_a_name_that_looks_like_a_flag_or_a_command(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert clips.seconds(Espeak(language).speak("-w out.wav; $(touch made)")) > 1
    assert list(tmp_path.iterdir()) == []


def test_a_fetched_voice_has_its_phrases_ready_and_keeps_no_name_on_disk(library, hub, tmp_path, capsys):
    assert voice(library, JOHN, "--json") == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0]) == {"language": "en", "voice": JOHN}
    (tmp_path / "told.txt").unlink()
    files = sorted(library.folder.rglob("*"))
    with closing(Synthesiser("en", library)) as synthesiser:
        assert all(map(synthesiser.ready, speech.fixed_phrases())) and synthesiser.ready("Ada wins!") is None
        assert synthesiser.make("Ada wins!") == synthesiser.make("Ada wins!")
        # The quarter of a second of silence at the start has gone, and the rate is the table's.
        assert clips.seconds(synthesiser.ready("Ada wins!")) == pytest.approx(0.71, abs=0.01)
    assert (tmp_path / "told.txt").read_text() == "Ada wins!\n"
    assert sorted(library.folder.rglob("*")) == files


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (AMY, "Protobuf parsing failed"),
        ("en_US-nobody-low", "HTTP 404"),
        ("en_US-cut-low", "cut short"),
        ("../../etc", "is not a voice"),
        ("xx_XX-nobody-low", "no language called 'xx'"),
        ("missing.onnx", "A voice is two files"),
    ],
)
def test_a_bad_fetch_says_why_and_leaves_the_voice_that_was_there(library, hub, name, reason, capsys):
    voice(library, next(hub.rglob(f"{JOHN}.onnx")))
    assert voice(library, name) == 1
    assert reason in capsys.readouterr().err
    assert library.voice("en").name == JOHN
    assert sorted(each.name for each in library.folder.iterdir()) == ["en", "piper"]


def test_removing_the_last_voice_removes_piper(library, hub):
    assert [voice(library, "en", "--remove"), voice(library, JOHN), voice(library, "en", "--remove")] == [
        1,
        0,
        0,
    ]
    assert not library.folder.exists()


@needs_espeak
def test_a_damaged_voice_gives_way_to_espeak(library, hub):
    voice(library, JOHN)
    library.voice("en").model.write_bytes(b"rubbish")
    with closing(Synthesiser("en", library)) as synthesiser:
        assert synthesiser.make("Ada wins!") == Espeak("en").speak("Ada wins!")
        assert "Protobuf" in str(synthesiser.problem) and not synthesiser.silent


def demo(folder, *flags):
    return main(["demo", "--headless", "--seed", "3", "--target", "10", "--speech", str(folder), *flags])


@needs_espeak
def test_the_demo_saves_each_announcement_with_its_words(tmp_path, capsys):
    assert demo(tmp_path, "--json") == 0
    moves = capsys.readouterr().out.splitlines()
    words = sorted(tmp_path.glob("*.txt"))
    assert [each.stem for each in words] == [f"{number:04d}" for number in range(1, len(moves) + 2)]
    assert "wins!" in words[-1].read_text()
    for each in words:
        with wave.open(str(each.with_suffix(".wav"))) as file:
            assert file.getnframes() > file.getframerate() / 3


def test_with_no_program_the_table_says_why_once_and_plays_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert demo(tmp_path) == 0
    out, err = capsys.readouterr()
    assert "wins!" in out and err.count("espeak-ng is not installed") == 1
    assert not list(tmp_path.glob("*.wav"))


def test_the_voice_has_a_channel_that_no_sound_takes():
    speaker = sounds.Sounds(volume=50)
    speaker.speak(b"\0\x10" * 60 * clips.RATE)
    for _ in range(20):
        speaker.play("win")
    channel = pygame.mixer.Channel(0)
    assert (channel.get_sound().get_length(), channel.get_volume()) == (60, 0.5)
    speaker.speak(b"")
    assert not channel.get_busy()
