"""A settings file as it travels in a backup: without the secrets that a stream's address may hold."""

import json
import re
from pathlib import Path

from pigtable.config.document import read_entries, settings_text
from pigtable.config.loader import load_config, parse_config
from pigtable.hardware.address import looks_like_address

_SOURCE = ("camera", "source")
# How the shipped file's comments mention addresses.
_EXAMPLE = re.compile(r"\w+://\.\.\.")


def portable_text(file: Path) -> str:
    """The file's text. If it holds an address, only the settings, with a stream's scheme and host alone.

    A password may be in the login, the path, the query or a comment. Raises ConfigError or OSError.
    """
    address, data = load_config(file).camera.address, file.read_bytes()
    text = settings_text(data)
    if address or any(map(looks_like_address, _EXAMPLE.sub("", text).split())):
        return _written(data, str(address) if address else None)
    return text


def with_known_address(text: str, file: Path) -> str:
    """`text`, with the whole address from the settings in `file` if they name the same stream's host."""
    theirs, ours = parse_config(text.encode(), file).camera.address, load_config(file).camera.address
    if theirs and ours and str(theirs) == str(ours):
        return _written(text.encode(), ours.url(with_login=True))
    return text


def _written(data: bytes, source: str | None) -> str:
    lines, section = [], None
    for entry in read_entries(data):
        if entry.value != {}:
            if len(entry.names) > 1 and entry.names[0] != section:
                section = entry.names[0]
                lines.append(f"\n[{section}]")
            value = source if source and entry.names == _SOURCE else entry.value
            lines.append(f"{entry.names[-1]} = {json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines).lstrip() + "\n"
