"""Listening to a table."""

import sys
import textwrap

from pigtable.match.settings import TableSettings
from pigtable.rules import Rules
from pigtable.voice.announcer import Announcer
from pigtable.voice.engines import plain
from tests.panel.story import Story


class Ear:
    """An outlet that hears every announcement to its end."""

    def __init__(self):
        self.announcements, self.expected, self._heard = [], [], 0

    def say(self, announcement, now):
        self.announcements.append(announcement)

    def expect(self, lines):
        self.expected = [line.text for line in lines]

    def advance(self, now):
        pass

    def sentences(self):
        """Those since the last call."""
        new, self._heard = self.announcements[self._heard :], len(self.announcements)
        return [plain(line.text) for each in new for line in each.lines]


class SpokenStory(Story):
    def __init__(self, **options):
        self.ear, self._announcer = Ear(), None
        super().__init__(**options)

    @classmethod
    def begun(cls, rules=None, players=("Ada", "Ben"), roll_off=False, **settings):
        story = cls(settings=TableSettings(**settings))
        story.panel.start(rules or Rules(), players, roll_off=roll_off)
        story.wait(1)
        return story

    def send(self, *events):
        self._announcer = self._announcer or Announcer(self.match, [self.ear])
        told = len(self.cues)
        super().send(*events)
        self._announcer.step(self.view, self.cues[told:], self.now)

    def heard(self):
        return " ".join(self.ear.sentences())

    def after(self, action, *args, **details):
        self.heard()
        action(*args, **details)
        return self.heard()


def pretend_piper(library, log):
    """Installs a program that takes the flags and answers as Piper 1.3 to 1.8 do. It logs what it is told."""
    (library.environment / "lib/site-packages/piper_tts-1.8.0.dist-info").mkdir(parents=True)
    library.own_python.parent.mkdir()
    library.own_python.write_text(
        f"#!{sys.executable}\n"
        + textwrap.dedent(f"""
            import sys, wave
            assert sys.argv[1:4] == ["-m", "piper", "--model"] and sys.argv[5] == "--output-dir"
            if open(sys.argv[4], "rb").read() != b"a model":
                sys.exit("Protobuf parsing failed.")
            for number, line in enumerate(sys.stdin):
                with open({str(log)!r}, "a") as log:
                    log.write(line)
                with wave.open(path := f"{{sys.argv[6]}}/{{number}}.wav", "wb") as file:
                    file.setparams((1, 2, 16000, 0, "NONE", ""))
                    file.writeframes(bytes(8000) + b"\\0\\x10\\0\\xf0" * 4000)
                print("INFO:__main__:Wrote", path, file=sys.stderr, flush=True)
        """)
    )
    library.own_python.chmod(0o755)
