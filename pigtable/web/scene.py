"""All that the pages are drawn from, at one moment. It never changes, so the server's thread may read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigtable.coach.advice import Advice
from pigtable.hardware.speakers import SoundOutput
from pigtable.match.match import Match
from pigtable.match.snapshot import Snapshot
from pigtable.messages.faults import Fault
from pigtable.panel.view import Scoreboard, SkunkRound, View
from pigtable.store.records import SavedPlayer
from pigtable.web import limits
from pigtable.web.room import Room


@dataclass(frozen=True)
class OnScreen:
    """What the table's own screen has added to the game, so that the pages tell no more and no less.

    None of it is worded, since each page has its own language. `advice` is None while the coach thinks.
    """

    moves: int = -1
    advising: bool = False
    advice: Advice | None = None
    chances: Mapping[str, int | None] = field(default_factory=dict)
    faults: tuple[Fault, ...] = ()

    @classmethod
    def of(cls, view: View, match: Match) -> "OnScreen":
        page, now = view.page, match.snapshot
        if not (now.saved and isinstance(page, Scoreboard | SkunkRound) and now.coached):
            return cls(faults=view.faults)
        chances = (
            {each.name: each.win_percent for each in page.players} if isinstance(page, Scoreboard) else {}
        )
        advice = match.coach.advice(now.game) if page.advice else None
        return cls(now.game.move_count, bool(page.advice), advice, chances, view.faults)


@dataclass(frozen=True)
class WebScene:
    now: Snapshot
    room: Room
    speakers: tuple[SoundOutput, ...] = ()
    on_screen: OnScreen = field(default_factory=OnScreen)
    origin: str = ""
    """Such as http://192.168.1.20:8080."""
    other_origins: tuple[str, ...] = ()
    """On the machine's other networks."""

    def person_of(self, device: str) -> SavedPlayer | None:
        return self.now.people.get(self.room.player_of(device) or "")

    def needs_leave(self, player: str, device: str, time: float) -> bool:
        """Whether the host or the table must agree before this device goes by this name."""
        holder, asker = self.room.holder_of(player), self.room.devices[device]
        if holder is None:
            return self.is_removed(player, time)
        # A phone that has lost its cookie comes back as a new device, from where the old one fell silent.
        same_phone = holder.address == asker.address != ""
        return bool(holder.pages) or not (same_phone or time - holder.seen >= limits.HOLD_SECONDS)

    def is_removed(self, player: str, time: float) -> bool:
        """Until the host lines them up again, or another day comes."""
        when = self.room.removed.get(player)
        return when is not None and time - when < limits.HOLD_SECONDS and not self.now.next_game.seat(player)

    @property
    def links(self) -> dict[str, str]:
        """A secret stands after the #, which a browser never sends or passes on."""
        keys = self.room.keys
        return {
            "url": f"{self.origin}/#{keys.join}",
            "host_url": f"{self.origin}/host#{keys.host}",
            "watch_url": f"{self.origin}/watch#{keys.watch}",
        }
