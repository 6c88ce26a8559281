"""All that the pages are drawn from, at one moment. It never changes, so the server's thread may read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigtable.hardware.speakers import SoundOutput
from pigtable.match.snapshot import Snapshot
from pigtable.panel.view import Scoreboard, SkunkRound, View
from pigtable.store.records import SavedPlayer
from pigtable.web import limits
from pigtable.web.room import Room


@dataclass(frozen=True)
class OnScreen:
    """What the table's own screen has added to the game, so that the pages tell no more and no less."""

    moves: int = -1
    advice: str = ""
    chances: Mapping[str, int | None] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, view: View, now: Snapshot) -> "OnScreen":
        page = view.page
        if not (now.saved and isinstance(page, Scoreboard | SkunkRound)):
            return cls(warnings=view.warnings)
        if not now.coached:
            return cls(warnings=view.warnings)
        chances = (
            {each.name: each.win_percent for each in page.players} if isinstance(page, Scoreboard) else {}
        )
        return cls(now.game.move_count, page.advice, chances, view.warnings)


@dataclass(frozen=True)
class WebScene:
    now: Snapshot
    room: Room
    speakers: tuple[SoundOutput, ...] = ()
    on_screen: OnScreen = field(default_factory=OnScreen)
    origin: str = ""
    """Such as http://192.168.1.20:8080."""

    def person_of(self, device: str) -> SavedPlayer | None:
        return self.now.people.get(self.room.player_of(device) or "")

    def is_held(self, player: str, time: float) -> bool:
        """Whether a device that has been here lately goes by this name."""
        device = self.room.devices.get(self.room.holders.get(player, ""))
        return device is not None and time - device.seen < limits.HOLD_SECONDS

    @property
    def links(self) -> dict[str, str]:
        """A secret stands after the #, which a browser never sends or passes on."""
        keys = self.room.keys
        return {
            "url": f"{self.origin}/#{keys.join}",
            "host_url": f"{self.origin}/host#{keys.host}",
            "watch_url": f"{self.origin}/watch#{keys.watch}",
        }
