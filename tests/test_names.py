import ast
from collections import defaultdict
from pathlib import Path

import pigtable

ROOT = Path(pigtable.__file__).parent


def test_no_class_name_is_defined_twice():
    homes = defaultdict(list)
    for path in ROOT.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
