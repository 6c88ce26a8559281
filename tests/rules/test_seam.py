"""No package but `rules` asks which variant this is, or names a house rule."""

import ast
import re
from pathlib import Path

import pytest

import pigtable
from pigtable.rules import VARIANTS
from pigtable.rules.options import OPTIONS

ROOT = Path(pigtable.__file__).parent
FLAGS = {"definition", "has_target", "has_bad_number", "one_throw", "two_bad", "doubles_times", "max_players"}
PRIVATE_OPTIONS = {option.name for option in OPTIONS if option.house_rule or not option.settable}
NAMES_AN_OPTION = re.compile("|".join(f"(--)?{name.replace('_', '[-_]')}" for name in PRIVATE_OPTIONS))


def last_name(node):
    return getattr(node, "attr", getattr(node, "id", "")).lstrip("_")


def peeks(node):
    match node:
        case ast.Attribute(attr="game"):
            return last_name(node.value) == "rules"
        case ast.Attribute(attr="items" | "values" | "get") | ast.Subscript():
            return last_name(node.value) == "VARIANTS"
        case ast.Attribute(attr=name) | ast.keyword(arg=name):
            return name in FLAGS | PRIVATE_OPTIONS
        case ast.Constant(value=str(text)):
            return bool(NAMES_AN_OPTION.fullmatch(text))
        case ast.Compare() if last_name(node.left) == "variant":
            return any(getattr(part, "value", None) in list(VARIANTS) for part in ast.walk(node))
    return False


def offences(source):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if peeks(node)]


def test_no_other_package_tests_a_variants_flags():
    paths = {path.relative_to(ROOT).as_posix(): path for path in ROOT.rglob("*.py")}
    found = {
        name: peeked
        for name, path in paths.items()
        if not name.startswith("rules/") and (peeked := offences(path.read_text("utf-8")))
    }
    assert found == {}


@pytest.mark.parametrize(
    "line",
    [
        "state.rules.game.pigs",
        "self._rules.definition",
        "VARIANTS[name].rounds",
        "rules.three_sixes",
        "Rules(solo=True)",
        "values['exact_finish']",
        "rules.variant in ('hog', 'pigs')",
    ],
)
def test_the_check_sees_each_way_of_peeking(line):
    assert offences(line)


def test_the_manual_explains_every_public_name():
    page = (ROOT.parent / "docs" / "python.md").read_text("utf-8")
    assert [name for name in pigtable.rules.__all__ if not re.search(rf"`{name}\b", page)] == []
