"""Listing files, and writing them so that nothing of the user's is lost or half-written."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from mrlab.errors import MrlabError

# What editors, merges, file managers and `mrlab reset` leave beside a file.
BACKUP = re.compile(r"(?i)[#~].*|.*(~|\.(bak|backup|old|orig|rej|save|sw[a-p]|tmp|pyc))(\.?\d+)?")


def visible_files(folder: Path, pattern: str = "*") -> list[Path]:
    """Without hidden files and backups."""
    return sorted(
        path
        for path in folder.glob(pattern)
        if path.is_file()
        and not BACKUP.fullmatch(path.name)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise MrlabError(f"{path} exists already. Remove it, or choose another name.")


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write a file or folder to. It becomes `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=".mrlab-draft-", dir=path.parent))
    try:
        yield folder / path.name
        (folder / path.name).replace(path)
    finally:
        shutil.rmtree(folder)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        with draft_of(folder / name) as draft:
            draft.write_bytes(content)


def free_name(path: Path) -> Path:
    """`path`, or else the first of `name-2.ext`, `name-3.ext` and so on that is not taken."""
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))
