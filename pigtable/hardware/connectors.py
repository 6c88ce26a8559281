"""The sockets that have a screen on them, as Linux's graphics cards list them."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

_DRM = Path("/sys/class/drm")


class Connector(NamedTuple):
    card: int
    name: str
    """Such as `HDMI-A-1` or `DSI-2`."""


def connected_screens() -> list[Connector]:
    """A DSI screen comes first, since it is part of the table and the touch panel belongs to it."""
    found = []
    for status in _DRM.glob("card*-*/status"):
        with contextlib.suppress(OSError):
            named = re.fullmatch(r"card(\d+)-(.+)", status.parent.name)
            if named and status.read_text().strip() == "connected":
                found.append(Connector(int(named[1]), named[2]))
    return sorted(found, key=lambda screen: (not screen.name.startswith("DSI"), screen))
