"""What of a lab may leave the instructor's hands. A file stays at home unless it is asked for."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from mrlab.course.lab import Lab
from mrlab.course.submission import is_shipped
from mrlab.errors import MrlabError
from mrlab.files import visible_files

LOADED_BY_NAME = ("lab.py", "reference.py", "diagnoses.py", "test_*.py")
# Fewer lines than this are an idiom, which a tutorial may well show.
TELLING_LINES = 3


def starters(lab: Lab) -> list[Path]:
    # A script that no import could name is a stray copy, such as `mapper copy.py`.
    return [p for p in visible_files(lab.starter) if p.suffix != ".py" or is_shipped(p.name)]


def reading(lab: Lab) -> list[Path]:
    """The tutorial, its figures and the sample data."""
    patterns = ("README.md", "data/*", "figures/**/*")
    return [path for pattern in patterns for path in visible_files(lab.folder, pattern)]


def public_files(lab: Lab) -> dict[str, bytes]:
    """All that checking the lab takes, by its path in the lab's folder."""
    paths = [lab.folder / "lab.toml", *starters(lab), *reading(lab), *sorted(_code(lab))]
    paths += [lab.folder / name for name in lab.resources]
    files = {path.relative_to(lab.folder).as_posix(): path.read_bytes() for path in paths}
    _refuse_quoted_solution(lab, files)
    return files


def _code(lab: Lab) -> set[Path]:
    """The modules that mrlab loads, and those that they import."""
    waiting = [path for pattern in LOADED_BY_NAME for path in visible_files(lab.folder, pattern)]
    found = set()
    while waiting:
        path = waiting.pop()
        if path in found or not path.is_file() or not is_shipped(path.name):
            continue
        if path.is_relative_to(lab.folder / "solution"):
            raise MrlabError(f"The checks of {lab.name} import {path}, which students never get.")
        if path.is_relative_to(lab.folder):
            found.add(path)
            waiting += _imported_by(path)
    return found


def _imported_by(path: Path) -> Iterator[Path]:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise MrlabError(f"{path}, line {error.lineno}: {error.msg}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and 0 < node.level <= len(path.parents):
            for alias in node.names:
                place = path.parents[node.level - 1]
                for part in filter(None, [*(node.module or "").split("."), alias.name]):
                    place /= part
                    yield from (place.with_suffix(".py"), place / "__init__.py")


def _refuse_quoted_solution(lab: Lab, files: Mapping[str, bytes]) -> None:
    """A solution can also slip out within another file: the README, a hint, a renamed copy."""
    given = {f"starter/{name}" for name in lab.files}
    for answer in visible_files(lab.solution) if lab.solution else []:
        own_starter = f"starter/{answer.name}"
        whole = _lines(answer.read_bytes())
        secret = whole - _lines(files.get(own_starter, b""))
        if 0 < len(secret) < TELLING_LINES:
            secret = whole
        if len(secret) < TELLING_LINES:
            continue
        for name, content in files.items():
            # One script may be given whole, and another be much like it.
            if (name == own_starter or name not in given) and all(s in content for s in secret):
                raise MrlabError(
                    f"{lab.folder / name} gives away solution/{answer.name}. Take the answer out "
                    f"of it. If students may have that file, copy it to {own_starter}."
                )


def _lines(content: bytes) -> set[bytes]:
    lines = {line.strip() for line in content.removeprefix(b"\xef\xbb\xbf").splitlines()}
    return {line for line in lines if line and not line.startswith((b"#", b'"""'))}
