"""What the table must ask about a throw before it can be scored."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from pigtable.rules import Game, Roll, RulesError
from pigtable.rules.keeps import Keep
from pigtable.rules.pieces import ONE_DIE, Face, PieceKind, Pieces
from pigtable.vision.dice import Doubt
from pigtable.vision.tracking.events import PossibleThrow, SpoiltThrow, Throw, TrayEvent


class Contact(Enum):
    """Whether toy pigs touch."""

    APART = auto()
    MAYBE = auto()
    TOUCHING = auto()


class CameraReport(NamedTuple):
    """What the camera reports. `picture` is the key of the throw's picture."""

    throw: TrayEvent
    picture: str | None = None
    contact: Contact = Contact.APART


class Asking(Enum):
    AGAIN = auto()
    """For a new throw, or else for its faces."""
    FACES = auto()
    """For the faces of dice that lie well but cannot be read, or else for a new throw."""
    THROWN = auto()
    """Whether they were thrown or only nudged."""
    GUESS = auto()
    """Whether toy pigs lie as the camera guesses."""


@dataclass(frozen=True)
class CameraQuestion:
    """Pieces that were not scored. `error` is why the rules said no.

    `run` is how many guesses running were right, if that is still too few to score this one unasked.
    """

    throw: TrayEvent
    picture: str | None = None
    contact: Contact = Contact.APART
    error: RulesError | None = None
    ask: Asking = Asking.AGAIN
    pieces: Pieces = ONE_DIE
    run: int | None = None
    keeps: tuple[Keep, ...] = ()  # what could be kept from the throw before

    @property
    def yes_or_no(self) -> bool:
        """Whether a yes scores it. Play waits for the answer, and no new throw takes its place."""
        return self.ask in (Asking.THROWN, Asking.GUESS)

    @property
    def report(self) -> CameraReport:
        return CameraReport(self.throw, self.picture, self.contact)

    @property
    def faces(self) -> tuple[Face, ...]:
        """The camera's best guess."""
        return faces_of(self.report, self.pieces)

    @property
    def sure_faces(self) -> tuple[Face, ...]:
        return self.pieces.numbered(sorted(die.value for die in self.throw.dice if not die.doubt))

    @property
    def second_guess(self) -> tuple[Face, ...]:
        """Where someone who enters the throw had best start."""
        each = self.pieces.numbered(self.throw.values)
        return (*self.pieces.whole_throws[:1], *each[1:]) if self.contact is Contact.MAYBE else each


def faces_of(report: CameraReport, pieces: Pieces) -> tuple[Face, ...]:
    touching = pieces.whole_throws[:1] if report.contact is Contact.TOUCHING else ()
    return touching or pieces.numbered(report.throw.values)


def fitting_now(asked: CameraQuestion, game: Game) -> CameraReport | None:
    """The throw that was asked about, if its number of dice fitted no keep then and fits one in this game."""
    throw, count = asked.throw, len(asked.throw.dice)
    if count in asked.pieces.counts or game.state.keep_for(count) is None:
        return None
    if isinstance(throw, SpoiltThrow) and not (throw.doubt or throw.late):
        # The tracker's only quarrel was with the number that it had been told.
        throw = Throw(t=throw.t, dice=throw.dice, untouched=throw.untouched, image=throw.image)
    return asked.report._replace(throw=throw)


def question_about(
    report: CameraReport, game: Game, run: int | None, thrown: bool = False
) -> CameraQuestion | None:
    """None if it can be scored as it is. It is `thrown` if someone has said that it was no nudge."""
    throw, pieces = report.throw, game.state.pieces
    question = CameraQuestion(*report, pieces=pieces, keeps=game.state.keeps)
    spoilt = isinstance(throw, SpoiltThrow)
    try:
        game.play(Roll(pieces.numbered(throw.values)))
    except RulesError as error:
        return question if spoilt else replace(question, error=error)
    if isinstance(throw, PossibleThrow) and not thrown:
        return replace(question, ask=Asking.THROWN)
    if pieces.kind is PieceKind.PIGS:
        in_doubt = spoilt or report.contact is not Contact.APART or run is not None
        return replace(question, ask=Asking.GUESS, run=run) if in_doubt else None
    if isinstance(throw, SpoiltThrow):
        return replace(question, ask=Asking.FACES) if throw.doubt is Doubt.UNCLEAR else question
    return None
