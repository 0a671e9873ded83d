"""Cuts a lab's modules down to what some of their functions need.

What is left out may import what a browser lacks, such as Matplotlib or pytest.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

EVERYTHING = "*"


def excerpts(folder: Path, wanted: Mapping[str, set[str]]) -> dict[str, str]:
    """The source of each module by its file's name, given the names that are wanted of each."""
    names: defaultdict[str, set[str]] = defaultdict(set)
    sources = {}
    waiting = list(wanted.items())
    while waiting:
        module, more = waiting.pop()
        path = folder / f"{module}.py"
        if more <= names[module] or not path.is_file():
            continue
        names[module] |= more
        tree = ast.parse(path.read_bytes(), path)
        tree.body = _needed(tree.body, names[module])
        waiting += _neighbours(tree)
        sources[path.name] = ast.unparse(tree)
    return dict(sorted(sources.items()))


def _needed(body: list[ast.stmt], wanted: set[str]) -> list[ast.stmt]:
    statements = [part for statement in body for part in _one_by_one(statement)]
    kept: list[ast.stmt] = []
    while True:
        used = wanted | {n.id for s in kept for n in ast.walk(s) if isinstance(n, ast.Name)}
        before, kept = kept, [s for s in statements if _is_needed(s, used)]
        if kept == before:
            return kept


def _one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """One import for each name. None is `lazy`, which Pyodide's Python does not know."""
    match statement:
        case ast.Import(names):
            return [ast.Import([alias]) for alias in names]
        case ast.ImportFrom(module, names, level):
            return [ast.ImportFrom(module, [alias], level) for alias in names]
    return [statement]


def _is_needed(statement: ast.stmt, used: set[str]) -> bool:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            pass
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            pass
        case ast.TypeAlias(name=ast.Name(name)):
            pass
        case ast.Import(names=[alias]) | ast.ImportFrom(names=[alias]) if alias.name != "*":
            name = alias.asname or alias.name.partition(".")[0]
        case _:  # There is no telling what it changes.
            return True
    return name in used or EVERYTHING in used


def _neighbours(tree: ast.Module) -> Iterator[tuple[str, set[str]]]:
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(str(module), names, level=1):
                yield module, {alias.name for alias in names}
            case ast.ImportFrom(None, names, level=1):
                yield from ((alias.name, {EVERYTHING}) for alias in names)
