"""Where the model, fonts and other shipped files lie, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "assets").is_dir()

ASSETS = _PACKAGE / "assets" if _INSTALLED else _PACKAGE.parent / "assets"
CAMERA_PROFILES = ASSETS / "profiles" if _INSTALLED else _PACKAGE.parent / "calibration" / "profiles"

SOURCE_LANGUAGE = "en"
# A language is a file here, named by its code: es.po.
CATALOGUES = ASSETS / "locale"


def language_codes() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]
