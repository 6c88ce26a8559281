"""What this machine is called on its network."""

import ipaddress
import re
import socket

import ifaddr

_HOST_HEADER = re.compile(r"(?P<name>[\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII)
_EVERYWHERE = ("", "0.0.0.0", "::")
# A phone is on Wi-Fi, or behind the same router as a cable. It is never on a container's bridge or a VPN.
_LIKELY_ADAPTERS = ("wl", "en", "eth")


def reachable_at(host: str) -> str | None:
    """The address that a phone should open for a server listening on `host`. None with no network."""
    if host not in _EVERYWHERE:
        return f"[{host}]" if ":" in host else host
    found = [
        (_rank(adapter.name), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_shared(ipaddress.ip_address(each.ip))
    ]
    return min(found)[1] if found else None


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
        own = socket.gethostname().lower()
        return bool(name) and name in {"localhost", host.lower(), own, f"{own.partition('.')[0]}.local"}
    return True


def _is_shared(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _rank(adapter: str) -> int:
    likely = (rank for rank, start in enumerate(_LIKELY_ADAPTERS) if adapter.startswith(start))
    return next(likely, len(_LIKELY_ADAPTERS))
