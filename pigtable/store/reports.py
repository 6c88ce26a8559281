"""What the store has to tell, as values that can be worded in any language. `str` gives the English."""

from dataclasses import dataclass
from enum import Enum


class SaveProblem(Enum):
    """Why play is not being saved."""

    DISK_FULL = "the disk is full"
    DISK_FAILING = "the disk is full or failing"
    LOCKED = "another program is changing the saved games"
    NOT_WRITABLE = "the data folder cannot be written"
    OTHER_TABLE = "another table has taken the data folder"
    NEWER_DATA = "the saved games are from a newer pigtable"
    KEEPS_BREAKING = "the saved games keep being damaged. Check the disk"

    def __str__(self) -> str:
        return f"Not being saved: {self.value}."


@dataclass(frozen=True)
class Repaired:
    """The saved games were rebuilt from every copy that could be read."""

    set_aside: str | None  # the damaged file's new name; None if the file was missing
    games: int  # how many are stored now
    lost: int  # games known to have existed that no copy held
    complete: bool  # everything is accounted for, to the last move

    def __str__(self) -> str:
        what = f"were damaged, and are set aside as {self.set_aside}" if self.set_aside else "were missing"
        return f"The saved games {what}. {self.outcome}"

    @property
    def outcome(self) -> str:
        if self.complete:
            return "Everything was recovered."
        if self.lost:
            return f"Games recovered: {self.games}. Games lost: {self.lost}."
        if self.games:
            return f"Games recovered: {self.games}. The latest play may be missing."
        return "There was no good backup to go back to."


@dataclass(frozen=True)
class Unreplayable:
    """A game is stored whole, but the rules refuse its moves."""

    game: int

    def __str__(self) -> str:
        return f"Saved game {self.game} is damaged and cannot be replayed."


StoreNotice = Repaired | Unreplayable
