"""Who may come in, who has, and whose phone is whose. A Room never changes, so any thread may read it."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

VERSION = 1
CODE_LENGTH = 6
# No vowels, so that no code is a word.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class TrustLevel(IntEnum):
    WATCHER = 1
    PLAYER = 2
    HOST = 3


def _key() -> str:
    return secrets.token_urlsafe(12)


def _code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(frozen=True)
class Secrets:
    """The secrets in the three links, and the short code that stands for the player's."""

    watch: str = field(default_factory=_key)
    join: str = field(default_factory=_key)
    host: str = field(default_factory=_key)
    code: str = field(default_factory=_code)

    def level_of(self, key: str) -> TrustLevel | None:
        levels = {self.watch: TrustLevel.WATCHER, self.join: TrustLevel.PLAYER, self.host: TrustLevel.HOST}
        return next((level for secret, level in levels.items() if _same(secret, key)), None)

    def is_code(self, typed: str) -> bool:
        return _same(self.code, "".join(filter(str.isalnum, typed)).upper())


class Device(NamedTuple):
    """One browser. `seen` is within an hour of when it last came."""

    level: TrustLevel
    seen: float


class Ask(NamedTuple):
    """A device wants to be the host or, with a `player`, to take that name over from another device."""

    device: str
    player: str | None
    number: int
    until: float


@dataclass(frozen=True)
class Room:
    keys: Secrets = field(default_factory=Secrets)
    locked: bool = False
    devices: Mapping[str, Device] = field(default_factory=dict)
    holders: Mapping[str, str] = field(default_factory=dict)
    """The device of each player who has one."""
    asks: tuple[Ask, ...] = ()

    def player_of(self, device: str) -> str | None:
        return next((player for player, holder in self.holders.items() if holder == device), None)

    def level_of(self, device: str) -> int:
        """0 for a stranger."""
        return self.devices[device].level if device in self.devices else 0

    def with_device(self, device: str, level: TrustLevel, now: float) -> "Room":
        """A device keeps the best level that it has been given."""
        entry = Device(TrustLevel(max(level, self.level_of(device))), now)
        return replace(self, devices={**self.devices, device: entry})

    def without_devices(self, gone: Collection[str]) -> "Room":
        return replace(
            self,
            devices={device: entry for device, entry in self.devices.items() if device not in gone},
            holders={player: device for player, device in self.holders.items() if device not in gone},
            asks=tuple(ask for ask in self.asks if ask.device not in gone),
        )

    def with_holder(self, player: str, device: str) -> "Room":
        """The device gives up any other name."""
        holders = {other: holder for other, holder in self.holders.items() if holder != device}
        return replace(self, holders={**holders, player: device})

    def among(self, people: Collection[str]) -> "Room":
        """Without anyone else's hold on a phone, or request for one."""
        holders = {player: device for player, device in self.holders.items() if player in people}
        asks = tuple(ask for ask in self.asks if ask.player is None or ask.player in people)
        return (
            self
            if (holders, asks) == (self.holders, self.asks)
            else replace(self, holders=holders, asks=asks)
        )

    def to_data(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "keys": asdict(self.keys),
            "locked": self.locked,
            "devices": {device: [int(level), seen] for device, (level, seen) in self.devices.items()},
            "holders": dict(self.holders),
        }

    @classmethod
    def from_data(cls, data: Any) -> "Room":
        """A new room, with new secrets, if there is none that this release can read."""
        if not (data and data.get("version") == VERSION and data.keys() >= cls().to_data().keys()):
            return cls()
        devices = {
            device: Device(TrustLevel(level), seen) for device, (level, seen) in data["devices"].items()
        }
        return cls(Secrets(**data["keys"]), data["locked"], devices, data["holders"])


def device_of(token: str) -> str:
    """Only the browser keeps its token. The table keeps this."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:24]


def _same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))
