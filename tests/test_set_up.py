"""What the README tells people to run is pinned, and CI runs it."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import make
from pigtable import __version__

TOP = Path(__file__).parent.parent
SCRIPTS = [TOP / "Makefile", *TOP.glob("systemd/*.sh"), *TOP.glob(".ci/*.sh"), *TOP.glob(".ci/check-*")]
SCRIPTS += [TOP / ".ci" / "run", TOP / ".ci" / "boot" / "drive.py"]
PLATFORMS = [("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64"), ("win32", "AMD64")]


def text_of(name):
    return (TOP / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(("platform", "machine"), PLATFORMS)
@pytest.mark.parametrize("python", [f"{major}.{minor}" for major, minor in make.PYTHONS])
def test_each_library_has_one_pin_within_its_range(python, platform, machine):
    there = {"python_version": python, "python_full_version": f"{python}.0"}
    there |= {"sys_platform": platform, "platform_machine": machine}

    def that_apply(lines):
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(there)]

    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    pins = that_apply(text_of("constraints.txt").splitlines()[1:])
    for wanted in that_apply([*project["dependencies"], *project["optional-dependencies"]["dev"]]):
        versions = [
            each.version
            for pin in pins
            if pin.name == canonicalize_name(wanted.name)
            for each in pin.specifier
        ]
        assert len(versions) == 1 and versions[0] in wanted.specifier, f"{wanted}: run `make constraints`"


def test_the_pins_name_no_registry():
    assert not re.search("://|^-", text_of("constraints.txt"), re.MULTILINE)


def test_ci_runs_each_command_that_the_readme_gives():
    ci = text_of(".ci/run") + text_of(".ci/check-installer")
    for target in re.findall(r"(?:^|`)(?:make|py make\.py) (\w+)", text_of("README.md"), re.MULTILINE):
        assert re.search(rf"make (--\S+ )*{target}\b", ci), target


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_no_python_hides_from_the_linters_in_a_shell_string(script):
    assert not re.search(r"(?i)(python[\d.]*|on_arm64)[\")]*( -\w)* (-c\b|- |<<)", script.read_text())


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (\S+)", text_of("CHANGELOG.md"), re.MULTILINE)[1] == __version__
