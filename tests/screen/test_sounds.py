import os

import numpy as np
import pygame
import pytest

from pigtable.panel.view import CueKind
from pigtable.screen.sounds import Sounds
from pigtable.screen.tunes import LEVELS, RATE, TUNES, synthesise


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def test_every_cue_has_its_own_short_clean_sound():
    waves = [synthesise(TUNES[kind], LEVELS[kind]) for kind in CueKind]
    assert len({wave.tobytes() for wave in waves}) == len(CueKind)
    for wave in waves:
        assert len(wave) < 2.5 * RATE
        assert 3000 < np.abs(wave).max() < 32767
        assert wave[0] == wave[-1] == 0


def heard(kind, lowest=0):
    """The loudest fifth of a second, in decibels, from a speaker that plays nothing below `lowest`."""
    wave = np.pad(synthesise(TUNES[kind], LEVELS[kind]) / 32768, RATE // 5)
    spectrum = np.fft.rfft(wave) * (np.fft.rfftfreq(len(wave), 1 / RATE) >= lowest)
    energy = np.cumsum(np.fft.irfft(spectrum) ** 2)
    return 10 * np.log10(np.max(energy[RATE // 5 :] - energy[: -RATE // 5]) / (RATE // 5))


@pytest.mark.parametrize("lowest", [0, 500])
def test_a_win_is_the_loudest_and_a_bust_carries_on_any_speaker(lowest):
    levels = {kind: heard(kind, lowest) for kind in CueKind}
    assert min(levels.pop(CueKind.WIN), levels.pop(CueKind.CHAMPION)) > max(levels.values()) + 2
    assert levels[CueKind.BUST] > levels[CueKind.BANK] > levels[CueKind.ROLL] > levels[CueKind.CLICK]


def test_a_cue_is_played(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    Sounds(volume=50).play(CueKind.WIN)
    assert pygame.mixer.Channel(1).get_sound().get_volume() == 0.5
    assert pygame.mixer.Channel(1).get_sound().get_length() == pytest.approx(1.92, abs=0.01)


def test_with_no_audio_device_the_table_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    sounds = Sounds()
    sounds.play(CueKind.BANK)
    assert not sounds.available


def test_the_sound_librarys_complaints_are_not_shown(monkeypatch, capfd):
    def complain(*arguments, **options):
        os.write(2, b"ALSA lib: cannot find card")
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", complain)
    assert not Sounds().available
    os.write(2, b"ours")
    assert capfd.readouterr().err == "ours"
