import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "pigtable"
SHARED = {"errors", "files", "resources", "text"}
MAY_IMPORT = {
    "rules": set(),
    "coach": {"rules"},
    "store": {"rules"},
    "sheets": {"rules"},
    "vision": set(),
    "hardware": set(),
    "sim": {"hardware"},
    "config": {"hardware", "rules"},
    "table": {"rules", "coach", "store"},
    "screen": {"hardware", "table"},
    "doctor": {"config", "hardware", "screen", "store", "vision"},
}


def imports_of(package):
    for file in (PACKAGE / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_the_layers_below_it(package):
    ours = {name.split(".")[1] for name in imports_of(package) if name.startswith("pigtable.")}
    assert ours <= MAY_IMPORT[package] | SHARED | {package}


@pytest.mark.parametrize("package", ["rules", "vision", "table"])
def test_the_core_has_no_clock_thread_or_window(package):
    assert not set(imports_of(package)) & {"time", "threading", "pygame"}
