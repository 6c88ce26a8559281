"""Finding a font for any letters: ours first, then the system's."""

import os
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from pigtable.resources import ASSETS

TEXT = ASSETS / "fonts" / "Nunito-Bold.ttf"
HEAVY = ASSETS / "fonts" / "Nunito-Black.ttf"
_WIDER_COVER = ASSETS / "fonts" / "DejaVuSans-Bold.ttf"
# macOS and Windows have no fontconfig to ask.
_WITHOUT_FONTCONFIG = (
    Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
    *(
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts", name)
        for name in ("msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "ebrima.ttf", "seguisym.ttf")
    ),
)


@cache
def embedded(path: Path) -> TTFont | None:
    """The font, ready for the PDF. None if reportlab cannot embed it, as with PostScript outlines."""
    try:
        font = TTFont(str(path), str(path))
    except Exception:  # its parser raises whatever a strange file happens to cause
        return None
    pdfmetrics.registerFont(font)
    return font


def has_letters(path: Path, letters: str) -> bool:
    font = embedded(path)
    return font is not None and all(font.face.charToGlyph.get(ord(letter)) for letter in letters)


def fonts_with(letters: str, preferred: Path) -> Iterator[Path]:
    """Fonts that have every one of `letters`, best first."""
    yield from (path for path in (preferred, _WIDER_COVER) if has_letters(path, letters))
    yield from system_fonts_with(letters)


@cache
def system_fonts_with(letters: str) -> tuple[Path, ...]:
    charset = " ".join(f"{ord(letter):x}" for letter in set(letters))
    command = ["fc-list", "--format=%{file}\n", f":outline=true:color=false:charset={charset}"]
    try:
        listing = subprocess.run(command, capture_output=True, check=True, timeout=30).stdout
    except (OSError, subprocess.SubprocessError):
        return tuple(path for path in _WITHOUT_FONTCONFIG if path.is_file() and has_letters(path, letters))
    return tuple(sorted({Path(os.fsdecode(line)) for line in listing.splitlines()}, key=_unlikeness))


def _unlikeness(path: Path) -> tuple[object, ...]:
    """Upright, bold and without serifs sits best beside our own font."""
    name = path.name.lower()
    return "italic" in name or "oblique" in name, "sans" not in name, "bold" not in name, name
