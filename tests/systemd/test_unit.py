"""What `systemd-analyze verify` cannot know. .ci/check-installer runs the installer itself."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

from pigtable.config import folders

REPOSITORY = Path(__file__).parents[2]
INSTALLER = (REPOSITORY / "systemd" / "install.sh").read_text()
UNIT = re.findall(r"^(\w+)=(.*)", (REPOSITORY / "systemd" / "pigtable.service").read_text(), re.MULTILINE)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has XDG folders")
def test_the_service_looks_where_the_installer_puts_things(monkeypatch):
    for setting in " ".join(value for key, value in UNIT if key == "Environment").split():
        monkeypatch.setenv(*setting.split("="))
    assert f"CONFIG={folders.default_config_file()}\n" in INSTALLER
    assert f"DATA={folders.default_data_dir()}\n" in INSTALLER
    assert f"CACHE={folders.default_cache_dir()}\n" in INSTALLER


def test_the_unit_does_not_hide_the_camera():
    assert not dict(UNIT).keys() & {
        "PrivateDevices",
        "DeviceAllow",
        "ProtectClock",
        "RestrictAddressFamilies",
    }


def test_the_installer_makes_every_group_that_the_unit_needs():
    assert f"DEVICE_GROUPS=({dict(UNIT)['SupplementaryGroups']})" in INSTALLER


def test_every_dependency_comes_from_apt_since_pip_installs_none():
    in_debian = {"opencv-python-headless": "opencv", "odfpy": "odf", "pillow": "pil", "pygame-ce": "pygame"}
    for requirement in tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]:
        if "x86_64" in requirement:
            continue
        name = re.match(r"[\w-]+", requirement)[0].removeprefix("python-")
        assert f"python3-{in_debian.get(name, name)}" in INSTALLER.split()
