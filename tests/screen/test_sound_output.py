import os

import pygame
import pytest

from pigtable.screen.sounds import Sounds
from tests.hardware.doubles import SoundCards, fake_screens

TV, JACK, SPEAKER = (f"sysdefault:CARD={card}" for card in ("vc4hdmi1", "Headphones", "USB"))


@pytest.fixture
def cards(monkeypatch, tmp_path):
    yield SoundCards(monkeypatch, tmp_path)
    pygame.mixer.quit()


def test_sound_goes_to_the_tv_and_neither_empty_sockets_nor_microphones_are_offered(cards):
    sounds = Sounds()
    sounds.test()
    sounds.test()
    assert [output.name for output in sounds.outputs()] == ["HDMI 1", "bcm2835 Headphones"]
    assert (cards.opened, sounds.in_use.id, pygame.mixer.get_busy()) == ([TV], "vc4hdmi1", True)
    assert "AUDIODEV" not in os.environ


def test_it_follows_a_tv_and_then_a_speaker_that_come_later(cards, monkeypatch, tmp_path):
    fake_screens(monkeypatch, tmp_path, card1_HDMI_A_2="disconnected")
    sounds = Sounds()
    sounds.test()
    fake_screens(monkeypatch, tmp_path, card1_HDMI_A_2="connected")
    sounds.test()
    cards.plug_in_a_speaker()
    sounds.test()
    assert cards.opened == [JACK, TV, SPEAKER]


@pytest.mark.parametrize(("choice", "device"), [("Headphones", JACK), ("headphones", JACK), ("usb", TV)])
def test_a_choice_is_used_if_it_is_there(cards, choice, device):
    sounds = Sounds()
    sounds.test()
    sounds.output, sounds.volume = choice, 25
    sounds.test()
    assert cards.opened[-1] == device
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    assert {channel.get_sound().get_volume() for channel in channels if channel.get_busy()} == {0.25}


def test_a_screen_with_no_speakers_gives_way_to_the_jack(cards):
    cards.broken = {TV}
    assert Sounds().in_use.id == "Headphones"


def test_a_device_named_in_the_environment_beats_automatic_but_not_a_choice(cards, monkeypatch):
    monkeypatch.setenv("AUDIODEV", "plughw:7")
    Sounds().test()
    Sounds(output="hdmi").test()
    assert (cards.opened, os.environ["AUDIODEV"]) == (["plughw:7", TV], "plughw:7")


def test_a_desktop_chooses_for_itself(cards, tmp_path):
    (tmp_path / "pipewire-0").touch()
    sounds = Sounds(output="hdmi")
    assert (sounds.outputs(), sounds.available, cards.opened) == ([], True, [None])
