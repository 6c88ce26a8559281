"""The ten real throws that end camera set-up: people say what each showed, and the camera gets a score."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from pigtable.vision.setup.advice import Cure, ViewProblem, ViewVerdict
from pigtable.vision.tracking.events import SpoiltThrow, Throw, TrayEvent

THROWS = 10


class ThrowMark(Enum):
    """What a game would have made of a throw."""

    RIGHT = auto()
    WRONG = auto()
    UNREAD = auto()
    """It would have asked for the faces."""
    DOUBTED = auto()
    """It would have asked whether that was a throw."""
    MISSED = auto()
    FALSE = auto()
    """It would have scored what was no throw."""


# Where the view itself is good.
_CURES = {
    ThrowMark.WRONG: Cure.PLAIN_DICE,
    ThrowMark.UNREAD: Cure.PLAIN_DICE,
    ThrowMark.DOUBTED: Cure.LET_ROLL,
    ThrowMark.MISSED: Cure.LET_ROLL,
    ThrowMark.FALSE: Cure.CLEAR_TRAY,
}


class Guess(NamedTuple):
    """What the camera made of a throw: its `values`, if it could read them, and the key of its picture."""

    values: tuple[int, ...]
    picture: str | None
    scored: bool


class Reply(StrEnum):
    FACES = auto()
    """The dice show these faces. If the camera has no guess, it missed the throw."""
    NO_THROW = auto()
    STOP = auto()
    THROW_ON = auto()
    CLOSE = auto()


class TrialAnswer(NamedTuple):
    """`step` is that of the progress which was on show, so that no answer lands on another throw."""

    step: int
    reply: Reply
    faces: tuple[int, ...] = ()


class Labelled(NamedTuple):
    """A throw with its right answer. A missed one has no `picture`, and what was no throw has no `faces`."""

    picture: str | None
    faces: tuple[int, ...]


@dataclass(frozen=True)
class TrialProgress:
    """How the ten throws stand. A throw may have any of `counts` dice. Once `over`, they show the score."""

    counts: Sequence[int] = (1,)
    marks: tuple[ThrowMark, ...] = ()
    guess: Guess | None = None
    problem: ViewProblem | None = None
    over: bool = False
    step: int = 0

    @property
    def right(self) -> int:
        return self.marks.count(ThrowMark.RIGHT)

    @property
    def change(self) -> ViewProblem | Cure | None:
        """The one change that would help most, if any would."""
        slips = Counter(_CURES[mark] for mark in self.marks if mark is not ThrowMark.RIGHT)
        return self.problem or (slips.most_common(1)[0][0] if slips else None)


class Trial:
    """The ten throws as pure logic: the tracker's verdicts and people's answers go in."""

    def __init__(self, counts: Sequence[int]) -> None:
        self.counts, self.closed = counts, False
        self.marks: list[ThrowMark] = []
        self._waiting: deque[Guess] = deque()
        self._stopped = False
        self._step = 0

    def see(self, throw: TrayEvent, picture: str | None) -> None:
        """Throws that come before the last has been answered wait their turn."""
        if not self._over and len(self.marks) + len(self._waiting) < THROWS:
            read = not isinstance(throw, SpoiltThrow) and len(throw.values) in self.counts
            self._step += not self._waiting
            values = tuple(throw.values) if read else ()
            self._waiting.append(Guess(values, picture, scored=read and isinstance(throw, Throw)))

    def answer(self, answer: TrialAnswer) -> Labelled | None:
        """Returns the throw, if this has told what it showed. An answer that does not fit changes nothing."""
        labelled = None
        match answer.reply:
            case _ if answer.step != self._step:
                return None
            case Reply.FACES if not self._over and self._could_be_thrown(answer.faces):
                labelled = self._mark(tuple(sorted(answer.faces)))
            case Reply.NO_THROW if self._waiting:
                guess = self._waiting.popleft()
                if guess.scored:
                    self.marks.append(ThrowMark.FALSE)
                    labelled = Labelled(guess.picture, ())
            case Reply.STOP:
                self._waiting.clear()
                self._stopped, self.closed = True, not self.marks
            case Reply.THROW_ON:
                self._stopped = False
            case Reply.CLOSE:
                self.closed = True
            case _:
                return None
        self._step += 1
        return labelled

    def progress(self, view: ViewVerdict) -> TrialProgress:
        guess, problem = next(iter(self._waiting), None), next(iter(view.problems), None)
        return TrialProgress(self.counts, tuple(self.marks), guess, problem, self._over, self._step)

    @property
    def _over(self) -> bool:
        return self._stopped or len(self.marks) >= THROWS

    def _could_be_thrown(self, faces: Sequence[int]) -> bool:
        return len(faces) in self.counts and all(1 <= face <= 6 for face in faces)

    def _mark(self, faces: tuple[int, ...]) -> Labelled:
        if not self._waiting:
            self.marks.append(ThrowMark.MISSED)
            return Labelled(None, faces)
        guess = self._waiting.popleft()
        if guess.values != faces:
            self.marks.append(ThrowMark.WRONG if guess.values else ThrowMark.UNREAD)
        else:
            self.marks.append(ThrowMark.RIGHT if guess.scored else ThrowMark.DOUBTED)
        return Labelled(guess.picture, faces)
