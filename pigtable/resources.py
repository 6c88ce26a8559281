"""Where the model, fonts and other shipped files lie, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "assets").is_dir()

ASSETS = _PACKAGE / "assets" if _INSTALLED else _PACKAGE.parent / "assets"
CAMERA_PROFILES = ASSETS / "profiles" if _INSTALLED else _PACKAGE.parent / "calibration" / "profiles"
