import threading

import pytest

from pigtable.voice import clips
from pigtable.voice.lines import Announcement, Sentence
from pigtable.voice.speaker import STALE_SECONDS, Speaker


class Studio:
    """Each clip lasts a second and begins with its words. One called "slow" is made only once released."""

    def __init__(self):
        self.played, self.made, self.release, self.woken = [], [], threading.Event(), threading.Semaphore(0)

    def ready(self, text):
        if text != "slow" or text in self.made:
            return text.encode().ljust(2 * clips.RATE)
        return None

    def worth_preparing(self, text):
        return text not in self.made

    def make(self, text):
        if text == "slow":
            self.release.wait()
        self.made.append(text)

    def speak(self, clip):
        self.played.append(clip.decode().strip() or "(stop)")


@pytest.fixture
def studio():
    studio = Studio()
    studio.speaker = Speaker(lambda _language: studio, studio, studio.woken.release)
    yield studio
    studio.release.set()
    studio.speaker.close()


def say(studio, now, *lines, **options):
    lines = tuple(Sentence(*line) if isinstance(line, tuple) else Sentence(line) for line in lines)
    studio.speaker.say(Announcement(lines, **options), now)
    studio.speaker.advance(now)


def listen(studio, since):
    for tenth in range(100):
        studio.speaker.advance(since + tenth / 10)
    return [each for each in studio.played if each != "(stop)"]


def test_speech_begins_in_the_step_of_the_move_and_lines_follow_each_other(studio):
    say(studio, 0, "five", "twelve")
    studio.speaker.advance(0.9)
    assert studio.played[-1] == "five" and studio.speaker.talking
    assert listen(studio, 1) == ["five", "twelve"] and not studio.speaker.talking


def test_the_next_move_drops_what_is_stale_but_comes_back_to_a_score(studio):
    say(studio, 0, "banks", ("Ada has 9", "Ada"), ("Ada leads", "lead"), "Ben's turn")
    say(studio, 0.5, "four", ("Ben leads", "lead"))
    assert studio.played[-2:] == ["(stop)", "four"]
    assert listen(studio, 1) == ["banks", "four", "Ben leads", "Ada has 9"]


def test_an_undo_drops_the_scores_too(studio):
    say(studio, 0, "banks", ("Ada has 9", "Ada"))
    say(studio, 0.5, "took back", starts_afresh=True)
    assert listen(studio, 1) == ["banks", "took back"]


def test_a_warning_waits_its_turn(studio):
    say(studio, 0, "five", "twelve")
    say(studio, 0.5, "no camera", interrupts=False)
    assert listen(studio, 1) == ["five", "twelve", "no camera"]


def test_a_slow_program_holds_up_nothing_and_wakes_the_loop_when_it_is_done(studio):
    say(studio, 0, "slow")
    assert studio.played == ["(stop)"] and not studio.speaker.talking
    studio.release.set()
    assert studio.woken.acquire(timeout=30)
    assert listen(studio, 1) == ["slow"]


def test_what_comes_too_late_is_never_said(studio):
    say(studio, 0, "slow", "twelve")
    studio.speaker.advance(STALE_SECONDS + 1)
    studio.release.set()
    assert studio.woken.acquire(timeout=30)
    assert listen(studio, 10) == []


def test_each_line_is_made_by_the_voice_of_its_language():
    room, voices = Studio(), {"en": Studio(), "es": Studio()}
    voices["es"].release.set()
    room.speaker = Speaker(voices.__getitem__, room, room.woken.release)
    say(room, 0, ("banks", "", "en"), ("slow", "", "es"))
    assert room.woken.acquire(timeout=30) and room.woken.acquire(timeout=30)
    room.speaker.close()
    assert (voices["en"].made, voices["es"].made) == (["banks"], ["slow"])
    assert listen(room, 1) == ["banks", "slow"]
