"""A blind player has two buttons, a die and the voice. She never sees the page or the match."""

import random
import re

import pytest

from pigtable.match.settings import TableSettings
from tests.voice.ears import SpokenStory


class BlindPlayer:
    def __init__(self, hear, hold, next, long_next):
        self._hear, self._hold, self._next, self._long_next = hear, hold, next, long_next
        self.scores, self.current, self.total, self.winner = {}, None, 0, None
        self.face, self.can_win, self.last = None, False, []

    def listen(self):
        self.last = self._hear()
        for sentence in self.last:
            self._understand(sentence)

    def _understand(self, sentence):
        if found := re.fullmatch(r"(.+)'s turn\.", sentence):
            self.current, self.total, self.can_win = found[1], 0, False
            self.scores.setdefault(self.current, 0)
        elif found := re.fullmatch(r"It's a (\d)\.", sentence):
            self.face = int(found[1])
            self.total = self.total or self.face
        elif found := re.fullmatch(r"(?:That makes|This turn has made) (\d+)\.", sentence):
            self.total = int(found[1])
        elif found := re.fullmatch(r"(.+) banks (\d+)\.", sentence):
            self.scores[found[1]] += int(found[2])
        elif found := re.fullmatch(r"(.+) has (\d+)\.", sentence):
            self.scores[found[1]] = int(found[2])
        elif found := re.fullmatch(r"(.+) wins!", sentence):
            self.winner = found[1]
        self.can_win |= sentence == "Hold to win!"

    def hold(self):
        self._hold()
        self.listen()

    def open_menu(self):
        self._long_next()
        self.listen()

    def choose(self, *wanted):
        for words in wanted:
            for _ in range(40):
                if any(re.match(rf"{words}[.,]", sentence) for sentence in self.last):
                    break
                self._next()
                self.listen()
            else:
                raise AssertionError(f"{words!r} was never read out")
            self.hold()


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_with_a_correction_is_played_from_the_spoken_words_alone(seed):
    table, luck = SpokenStory(settings=TableSettings(read_aloud=True)), random.Random(seed)
    player = BlindPlayer(table.ear.sentences, table.press_hold, table.press_next, table.press_long)
    player.listen()
    player.choose("New game", "Pig", "Fox", "Owl", "That's all", "Start")
    assert any(each.startswith("Press Hold for") for each in player.last)
    player.hold()

    def throw(face, read_as=None):
        table.throw(read_as or face)
        table.wait(1)
        player.listen()
        if player.face != face:
            player.open_menu()
            player.choose("Correct a roll", f"{player.current}, {player.face}, The last roll")
            player.choose(str(face))
            assert player.last[0] == f"Changed {read_as} to {face}."

    throw(6)
    throw(2)
    throw(4)
    throw(5, read_as=3)
    assert (player.current, player.total) == ("Fox", 9)
    while not player.winner:
        if player.can_win or player.total >= 20:
            player.hold()
        else:
            throw(luck.randint(1, 6))
        # Only the test looks.
        if not player.winner:
            assert (player.current, player.total) == (table.current, table.state.turn_total)
    assert ((player.winner,), player.scores) == (table.state.winners, table.scores)
    assert "Press Hold for: Play again." in player.last


def test_leaving_the_menu_tells_how_the_game_stands():
    story = SpokenStory.begun(read_aloud=True)
    story.turn(6)
    story.throw(4)
    assert story.after(story.press_long).startswith("Menu. Undo, Take back Ben's 4.")
    assert story.after(story.press_long) == "Ada has 6. Ben has 0. Ben's turn. This turn has made 4."


def test_switches_and_spelling_are_read():
    story = SpokenStory(settings=TableSettings(read_aloud=True))
    story.choose("Settings")
    story.press_next()
    assert story.after(story.press_hold).startswith("Coach, ticked")
    story.press_long()
    assert "Play again" not in story.after(story.choose, "New game")
    story.choose("Pig", "New name", "A")
    assert story.after(story.choose, "B") == "B. Ab."
