"""Readers for one setting's value. Each returns the value, or raises ValueError saying what it must be."""

import difflib
import ipaddress
import re
from collections.abc import Callable, Iterable

from pigtable.errors import PigtableError
from pigtable.hardware.address import AddressError
from pigtable.hardware.source import Source, parse_source

Reader = Callable[[object], object]

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean ...?', or nothing when no spelling is near."""
    near = difflib.get_close_matches(word, list(known), n=1)
    return f" Did you mean '{near[0]}'?" if near else ""


def _plain(value: object) -> str:
    return str(value).strip().lower()


def whole_number(low: int, high: int) -> Reader:
    def read(value: object) -> int:
        digits = re.fullmatch(r"([0-9]{1,9})(\.0)?", _plain(value))
        if not digits or not low <= int(digits[1]) <= high:
            raise ValueError(f"a whole number from {low} to {high}.")
        return int(digits[1])

    return read


def one_of(*choices: str | int) -> Reader:
    by_text = {str(choice): choice for choice in choices}

    def read(value: object) -> object:
        word = re.sub(r"(?<=\w)[\s_]+(?=\w)", "-", _plain(value))
        if word not in by_text:
            *others, last = by_text
            raise ValueError(f"{', '.join(others)} or {last}.{suggestion(word, by_text)}")
        return by_text[word]

    return read


def switch(value: object) -> bool:
    if _plain(value) not in _SWITCH:
        raise ValueError("true or false.")
    return _SWITCH[_plain(value)]


def pin(value: object) -> int:
    # BCM 0 and 1 belong to a HAT's EEPROM.
    number = re.fullmatch(r"(?:gpio|bcm)?\s*([0-9]{1,2})", _plain(value))
    if not number or not 2 <= int(number[1]) <= 27:
        raise ValueError("a BCM (GPIO) number from 2 to 27, not the pin's place on the header.")
    return int(number[1])


def size(value: object) -> tuple[int, int]:
    sides = re.fullmatch(r"([0-9]{1,5})\s*[x×]\s*([0-9]{1,5})", _plain(value))
    if not sides or not all(240 <= int(side) <= 7680 for side in sides.groups()):
        raise ValueError('a width and a height from 240 to 7680, such as "800x480".')
    return int(sides[1]), int(sides[2])


def camera(value: object) -> Source:
    names = ("auto", "pi", "usb:0", "phone", "none")
    wanted = "auto, pi, usb:N, phone, none, a stream or the path of a video file."
    wanted += suggestion(_plain(value), names)
    # A bare word is far more likely a misspelt camera than a file.
    try:
        source = parse_source(value.strip() if isinstance(value, str) else "")
    except AddressError as error:
        raise ValueError(f"another. {error}") from None
    except PigtableError:
        raise ValueError(wanted) from None
    if source.kind == "file" and not re.search(r"[./\\]", str(value)):
        raise ValueError(wanted)
    return source


def address(value: object) -> str:
    """One of this machine's own, to listen on."""
    text = _plain(value).strip("[]")
    try:
        return text if text == "localhost" else str(ipaddress.ip_address(text))
    except ValueError:
        raise ValueError('an IP address, such as "0.0.0.0" for every network.') from None


def optional(word: str, reader: Reader) -> Reader:
    """Let `word`, such as "auto", stand for None."""

    def read(value: object) -> object:
        if _plain(value) == word:
            return None
        try:
            return reader(value)
        except ValueError as error:
            raise ValueError(f'"{word}" or {error}') from None

    return read
