"""What passes from the part that chooses the words to the part that sounds them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pigtable.messages.language import language as language_in_use


@dataclass(frozen=True)
class Sentence:
    """A sentence. One with a `topic`, such as a player's score, is still worth saying after the next move."""

    text: str
    topic: str = ""
    language: str = field(default_factory=language_in_use)


@dataclass(frozen=True)
class Announcement:
    """One that `interrupts` makes all before it stale. One that `starts_afresh` outdates every topic too."""

    lines: tuple[Sentence, ...]
    interrupts: bool = True
    starts_afresh: bool = False


class Outlet(Protocol):
    """Where announcements go. Each call comes from the loop's thread."""

    def say(self, announcement: Announcement, now: float) -> None: ...

    def expect(self, lines: Sequence[Sentence]) -> None:
        """These may be said next, the likeliest first."""

    def advance(self, now: float) -> None: ...
