"""Imports point one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "ratmaze_tk"
MODULES = sorted(PACKAGE.rglob("*.py"))

# A part may import itself, and parts on the lines below its own.
LAYERS = (
    ("__main__", "__init__"),
    ("cli", "api"),
    ("view",),
    ("controller",),
    ("formats", "generators", "storage"),
    ("counting",),
    ("render", "search", "jobs"),
    ("model",),
    ("i18n", "version", "extensions"),
)
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would get past this test"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", DEPTH)
def test_imports_point_one_way(part):
    paths = [p for p in MODULES if p.relative_to(PACKAGE).parts[0].removesuffix(".py") == part]
    assert paths
    for path in paths:
        for name in imports_of(path):
            assert name[0] != "tkinter" or part == "view", path
            if name[0] == "ratmaze_tk" and name[1] != part:
                assert DEPTH[name[1]] > DEPTH[part], f"{path} imports {name[1]}"


def test_every_part_has_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in MODULES} == {*DEPTH}
