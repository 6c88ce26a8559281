"""Who may come in, who has, and whose phone is whose. A Room never changes, so any thread may read it."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

VERSION = 2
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

    @property
    def by_level(self) -> dict[TrustLevel, str]:
        return {TrustLevel.WATCHER: self.watch, TrustLevel.PLAYER: self.join, TrustLevel.HOST: self.host}

    def level_of(self, key: str) -> TrustLevel | None:
        return next((level for level, secret in self.by_level.items() if _same(secret, key)), None)

    def is_code(self, typed: str) -> bool:
        return _same(self.code, "".join(filter(str.isalnum, typed)).upper())


class Device(NamedTuple):
    """One browser. `seen` is within an hour of when it last came, from `address`. It has `pages` open."""

    level: TrustLevel
    seen: float
    address: str = ""
    pages: int = 0


class Ask(NamedTuple):
    """A device wants to be the host or, with a `player`, to go by a name that is not free."""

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
    removed: Mapping[str, float] = field(default_factory=dict)
    """When the host removed each of these players."""
    asks: tuple[Ask, ...] = ()

    def player_of(self, device: str) -> str | None:
        return next((player for player, holder in self.holders.items() if holder == device), None)

    def level_of(self, device: str) -> int:
        """0 for a stranger."""
        return self.devices[device].level if device in self.devices else 0

    def with_device(self, device: str, level: TrustLevel, now: float) -> "Room":
        """A device keeps the best level that it has been given."""
        was = self.devices.get(device, Device(level, now))
        entry = was._replace(level=max(level, was.level), seen=now)
        return replace(self, devices={**self.devices, device: entry})

    def holder_of(self, player: str) -> Device | None:
        return self.devices.get(self.holders.get(player, ""))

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
        removed = {other: when for other, when in self.removed.items() if other != player}
        return replace(self, holders={**holders, player: device}, removed=removed)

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
            "devices": {device: [int(d.level), d.seen, d.address] for device, d in self.devices.items()},
            "holders": dict(self.holders),
            "removed": dict(self.removed),
        }

    @classmethod
    def from_data(cls, data: Any) -> "Room":
        """A new room, with new secrets, if there is none that this release can read."""
        if data and data.get("version") == 1:
            data = {**data, "version": VERSION, "removed": {}}
        if not (data and data.get("version") == VERSION and data.keys() >= cls().to_data().keys()):
            return cls()
        devices = {
            device: Device(TrustLevel(level), *rest) for device, (level, *rest) in data["devices"].items()
        }
        return cls(Secrets(**data["keys"]), data["locked"], devices, data["holders"], data["removed"])


def device_of(token: str) -> str:
    """Only the browser keeps its token. The table keeps this."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:24]


def _same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))
