"""The address of a camera on the network, which may hold a password."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from pigtable.errors import PigtableError

_SCHEMES = ("http", "https", "rtsp", "rtsps")
_EXAMPLE = "http://192.168.1.20:8080/video or rtsp://name:password@192.168.1.20:8554/live"
# Mistyped addresses too: with a wrong scheme or none, they would be echoed as the name of a file.
_ADDRESS = re.compile(
    r"(?i)\w\w://|\b(http|rtsp)s?;?//|\b(http|rtsp)s?:|^[^\s/\\]*:[^/\\]*@|^\W*\d+(\.\d+){3}[:/]"
)


class AddressError(PigtableError):
    """A mistyped address. Its text never repeats the address."""


@dataclass(frozen=True, repr=False)
class Address:
    """Prints as its scheme and host alone: some cameras take their password in the path or the query."""

    scheme: str
    host: str
    path: str
    user: str = ""
    password: str = ""

    def __repr__(self) -> str:
        return f"{self.scheme}://{self.host}"

    def url(self, *, with_login: bool = False) -> str:
        login = f"{quote(self.user, '')}:{quote(self.password, '')}@"
        return f"{self.scheme}://{login if with_login and login != ':@' else ''}{self.host}{self.path}"


def looks_like_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def hide_address(text: str) -> str:
    """What someone typed, made fit to repeat: an address may hold a password."""
    return "ADDRESS" if looks_like_address(text) else text


def parse_address(text: str) -> Address:
    scheme, _, rest = text.strip().partition("://")
    if scheme.lower() not in _SCHEMES or not rest.isprintable():
        raise AddressError(f"That is not the address of a stream. Write it as {_EXAMPLE}.")
    place = re.split(r"[/?#]", rest)[0]
    login, _, host = place.rpartition("@")
    path = rest.removeprefix(place)
    if "@" in path:
        raise AddressError(
            "It is unclear where the password in that address ends. "
            "In a password write / as %2F, ? as %3F and # as %23; after the host write @ as %40."
        )
    if not _is_host(host):
        raise AddressError(f"That address has no valid host and port. Write it as {_EXAMPLE}.")
    user, _, password = login.partition(":")
    path = quote(path.partition("#")[0], safe="%/?&=:;,+$!*'()[]")
    return Address(scheme.lower(), host, path, unquote(user), unquote(password))


def _is_host(text: str) -> bool:
    try:
        parts = urlsplit(f"//{text}")
        return bool(re.fullmatch(r"[\w:%-]+(\.[\w:%-]+)*\.?", parts.hostname or "")) and parts.port != 0
    except ValueError:
        return False
