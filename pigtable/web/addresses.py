"""What this machine is called on its network."""

import ipaddress
import re
import socket

import ifaddr

_HOST_HEADER = re.compile(r"(?P<name>[\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII)
_EVERYWHERE = ("", "0.0.0.0", "::")
# By the names that Linux and macOS give adapters, and the descriptions that Windows does.
_UNREACHABLE = re.compile(
    r"^(docker|br-|veth|virbr|u?tun|tap|wg)|virtual|vpn|tailscale|bluetooth", re.IGNORECASE
)
_LIKELY = [re.compile(kind, re.IGNORECASE) for kind in (r"^wl|wi-?fi|wireless", r"^en|eth|gbe")]
# Routers name their devices under these. None can be bought, so no outsider's DNS server answers for them.
_HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")


def reachable_at(host: str) -> list[str]:
    """The addresses that a phone could open for a server listening on `host`, the likeliest first."""
    if host not in _EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    found = sorted(
        (bool(_UNREACHABLE.search(adapter.nice_name)), _rank(adapter.nice_name), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_shared(ipaddress.ip_address(each.ip))
    )
    # A container's bridge or a VPN is the last resort.
    return [address for unreachable, _, address in found if unreachable == found[0][0]]


def local_name() -> str:
    """The name that the machine announces to its neighbours."""
    return f"{_short_name()}.local"


def is_ours(header: str, host: str) -> bool:
    """Whether a Host header names this machine.

    Any numeric address will do: only a name can be pointed at the table by somebody else's DNS server.
    """
    if not (parts := _HOST_HEADER.fullmatch(header)):
        return False
    name = parts["name"].strip("[]").removesuffix(".").lower()
    try:
        ipaddress.ip_address(name)
    except ValueError:
        at_home = (f"{_short_name()}.{domain}" for domain in _HOME_DOMAINS)
        return bool(name) and name in {"localhost", host.lower(), socket.gethostname().lower(), *at_home}
    return True


def _short_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def _is_shared(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _rank(adapter: str) -> int:
    likely = (rank for rank, kind in enumerate(_LIKELY) if kind.search(adapter))
    return next(likely, len(_LIKELY))
