"""Everything that the screen shows. Views compare by value, so an equal view needs no redraw."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from pigtable.charts.model import Bars, Curves
from pigtable.messages.faults import Fault
from pigtable.panel.call_board import CallBoard
from pigtable.rules.pieces import Face
from pigtable.vision.dice import Die

AWARDS_ON_SHOW = 12
"""With more players than this, the winner's page has no room for their awards."""


class CameraState(Enum):
    """What the camera is doing, for the colour of its corner."""

    NONE = auto()
    READY = auto()
    HAND = auto()
    ROLLING = auto()
    READ = auto()
    NEEDS_LOOK = auto()
    DARK = auto()


class CueKind(StrEnum):
    CLICK = "click"
    ROLL = "roll"
    BUST = "bust"
    WIPEOUT = "wipeout"
    BANK = "bank"
    PASS = "pass"
    WIN = "win"
    UNDO = "undo"
    ASK = "ask"
    REFUSED = "refused"
    JACKPOT = "jackpot"
    LONG_RUN = "long-run"
    COMEBACK = "comeback"
    RECORD = "record"
    PRAISE = "praise"
    CHAMPION = "champion"
    HOT_DICE = "hot-dice"
    FARKLE = "farkle"
    LAST_ROUND = "last-round"


@dataclass(frozen=True)
class Ending:
    """The throw that ended a turn: whose `animal` threw it, and which of its `faces` lost the turn.

    `shout` is what players call out at such a throw, if they have a word for it.
    """

    animal: str
    faces: tuple[Face, ...]
    culprits: tuple[int, ...] = ()
    shout: str = ""


@dataclass(frozen=True)
class Cue:
    """A moment to mark with a sound, a blink and an animation."""

    kind: CueKind
    text: str = ""
    player: str = ""
    points: int = 0
    icon: str = ""
    ending: Ending | None = None


@dataclass(frozen=True)
class Buttons:
    """What each press does now. An empty label means that it does nothing.

    `both` is Hold while Next is down. `icons` has an icon or an animal for each of the four.
    """

    hold: str = ""
    next: str = ""
    long_next: str = ""
    both: str = ""
    icons: tuple[str, ...] = ("", "", "", "")


@dataclass(frozen=True)
class PlayerCard:
    """`pending` is the turn total at stake; `face` is this player's throw in a roll-off."""

    name: str
    animal: str
    score: int = 0
    pending: int = 0
    current: bool = False
    out: bool = False
    series_total: int | None = None
    win_percent: int | None = None
    face: int | None = None
    award: str = ""


@dataclass(frozen=True)
class SumPad:
    """Answers to choose from, and after them "Show me". Their Picks are numbered from `first_pick`."""

    choices: tuple[int, ...]
    tried: tuple[int | None, ...] = ()
    selected: int | None = None
    first_pick: int = 0

    @property
    def aimed_at(self) -> int | None:
        """The selected answer, if it is a number."""
        return None if self.selected is None else (*self.choices, None)[self.selected]


@dataclass(frozen=True)
class KeepOffer:
    """Dice that may be kept, and how many that has `left` to throw: all of them, if they are `hot`.

    `chosen_by` is the coach's icon or a robot's face, if this is their choice.
    """

    faces: tuple[Face, ...]
    points: int
    left: int
    hot: bool = False
    chosen_by: str = ""


@dataclass(frozen=True)
class Scoreboard:
    """A game in play. The turn is `terms` = `total`; a `total` of None is drawn as a question mark.

    `culprits` index the `faces` that lost a turn. If the turn has passed on, the faces are not the present
    player's, and `recap` is the animal of the one who threw them. `bad` is an unusual bad number.
    The `prompt` stands in for the sum until there is one.

    `keeps` is None unless the game sets dice aside; their Picks follow the players'. The `faces` then begin
    with those of the scoring `combinations`, which the camera saw as the `starred` dice. The `reminder`
    of an opening or a last turn stands beside the headline.
    """

    title: str
    target: int
    players: tuple[PlayerCard, ...]
    headline: str
    faces: tuple[Face, ...] = ()
    bust: bool = False
    terms: tuple[int, ...] = ()
    total: int | None = 0
    hold_to_win: bool = False
    note: str = ""
    advice: str = ""
    culprits: tuple[int, ...] = ()
    recap: str = ""
    bad: int | None = None
    pad: SumPad | None = None
    prompt: str = ""
    keeps: tuple[KeepOffer, ...] | None = None
    combinations: "tuple[Item, ...]" = ()
    starred: tuple[Die, ...] = ()
    reminder: "Item | None" = None


@dataclass(frozen=True)
class RollOffBoard:
    """Players who have dropped out of the roll-off are `out`."""

    title: str
    players: tuple[PlayerCard, ...]
    headline: str
    note: str = ""


@dataclass(frozen=True)
class SeatTile:
    name: str
    score: int
    standing: bool
    animal: str = ""


@dataclass(frozen=True)
class SkunkRound:
    """`round` indexes `letters`. With no `seats`, pupils keep their own sheets."""

    letters: tuple[str, ...]
    round: int
    headline: str
    seats: tuple[SeatTile, ...] = ()
    selected: int | None = None
    faces: tuple[Face, ...] = ()
    bust: bool = False
    terms: tuple[int, ...] = ()
    total: int | None = 0
    note: str = ""
    advice: str = ""
    culprits: tuple[int, ...] = ()
    bad: int | None = None
    pad: SumPad | None = None
    prompt: str = ""


@dataclass(frozen=True)
class Item:
    """A choice. Its `faces`, `animal` or `icon` is drawn beside the label.

    One that is not `enabled` is faded, and keeps its place.
    """

    label: str
    detail: str = ""
    faces: tuple[Face, ...] = ()
    animal: str = ""
    checked: bool | None = None
    icon: str = ""
    enabled: bool = True


@dataclass(frozen=True)
class Menu:
    """A list that scrolls to `selected`, or a `grid` of small tiles. `entry` is text being spelled.

    One that is `spoken` is read out even when other menus are not.
    """

    title: str
    items: tuple[Item, ...]
    selected: int = 0
    text: str = ""
    grid: bool = False
    faces: tuple[Face, ...] = ()
    picture: str | None = None
    entry: str | None = None
    spoken: bool = False


@dataclass(frozen=True)
class Question:
    """The answers are the labels of the buttons."""

    title: str
    lines: tuple[str, ...] = ()
    faces: tuple[Face, ...] = ()
    picture: str | None = None
    keeps: tuple[KeepOffer, ...] = ()


@dataclass(frozen=True)
class Card:
    """How to play: each row is a sentence in `label`, beside its example `faces`."""

    title: str
    rows: tuple[Item, ...]


@dataclass(frozen=True)
class Winner:
    """`players` are ranked, best first, and the winners are `current`. Skunk may have 40, or none."""

    headline: str
    players: tuple[PlayerCard, ...]
    note: str = ""
    tally: str = ""


@dataclass(frozen=True)
class CameraSetup:
    """A step of camera set-up, beside a large live view. `checks` are lines that pass or fail."""

    title: str
    text: str
    checks: tuple[Item, ...] = ()
    faces_seen: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Message:
    """`progress` runs from 0 to 1."""

    title: str
    lines: tuple[str, ...] = ()
    error: bool = False
    progress: float | None = None


@dataclass(frozen=True)
class Invite:
    """How to join by phone. `qr` has a byte for each square, row by row."""

    title: str
    qr: tuple[bytes, ...]
    before_address: str
    address: str
    before_code: str
    code: str
    note: str = ""


Page: TypeAlias = (
    Scoreboard
    | RollOffBoard
    | SkunkRound
    | CallBoard
    | Menu
    | Question
    | Card
    | Winner
    | Curves
    | Bars
    | CameraSetup
    | Message
    | Invite
)


@dataclass(frozen=True)
class View:
    """All that the screen shows.

    `camera_note` is the camera's state in words, such as "Ready" or "1 of 2".
    """

    page: Page
    buttons: Buttons = field(default_factory=Buttons)
    camera: CameraState = CameraState.NONE
    camera_note: str = ""
    warnings: tuple[str, ...] = ()
    muted: bool = False
    large_print: bool = False
    takes_throws: bool = False
    notice: str = ""
    """The answer to the last press, for the voice. It is also on the page, or among the warnings."""
    faults: tuple[Fault, ...] = ()
    """What the warnings are about, for a page in another language."""

    @property
    def typing(self) -> bool:
        """Whether keys are text just now, not shortcuts."""
        return isinstance(self.page, Menu) and self.page.entry is not None
