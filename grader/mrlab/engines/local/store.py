"""The local engine's files: those of this machine."""

import errno
import os
import re
import shutil
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import BinaryIO

from mrlab.streaming import globs
from mrlab.streaming.errors import UnsupportedError


def local_path(path: str) -> Path:
    """Takes a `file:` URI too. As on Hadoop, a % in it is a plain character."""
    if not path.startswith("file:") and re.match(r"\w+://", path):
        raise UnsupportedError(f"The path {path}")
    return Path(re.sub(r"^file:(//)?(?=/)", "", path))


class LocalStore:
    def scratch(self) -> AbstractContextManager[str]:
        return tempfile.TemporaryDirectory(prefix="mrlab-")

    def read(self, path: str) -> BinaryIO:
        return local_path(path).open("rb")

    def write(self, path: str) -> BinaryIO:
        return _vacant(path).open("xb")

    def upload(self, source: Path, path: str) -> None:
        self.copy(str(source), path)

    def download(self, path: str, target: Path) -> None:
        self.copy(path, str(target))

    def glob(self, pattern: str) -> list[str]:
        """Raises ValueError if the pattern is malformed."""
        found: list[Path] = []
        for alternative in globs.alternatives(pattern):
            paths = [Path()]
            for part in local_path(alternative).parts:
                paths = [match for folder in paths for match in _matches(folder, part)]
            found += filter(Path.exists, paths)
        return sorted(map(str, found))

    def children(self, path: str) -> list[str]:
        return sorted(map(str, local_path(path).iterdir()))

    def exists(self, path: str) -> bool:
        return os.path.lexists(local_path(path))

    def is_folder(self, path: str) -> bool:
        return local_path(path).is_dir()

    def size(self, path: str) -> int:
        return local_path(path).stat().st_size

    def copy(self, source: str, target: str) -> None:
        copy = shutil.copytree if self.is_folder(source) else shutil.copyfile
        copy(local_path(source), _vacant(target))

    def rename(self, source: str, target: str) -> None:
        shutil.move(local_path(source), _vacant(target))

    def delete(self, path: str) -> None:
        place = local_path(path)
        if place.is_dir(follow_symlinks=False):
            shutil.rmtree(place)
        else:
            place.unlink()

    def make_folder(self, path: str) -> None:
        local_path(path).mkdir(parents=True, exist_ok=True)


def _matches(folder: Path, part: str) -> list[Path]:
    if (name := globs.literal(part)) is not None:
        return [folder / name]
    pattern = globs.compile_part(part)
    with suppress(FileNotFoundError, NotADirectoryError):
        return [path for path in folder.iterdir() if pattern.fullmatch(path.name)]
    return []


def _vacant(path: str) -> Path:
    place = local_path(path)
    if os.path.lexists(place):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)
    place.parent.mkdir(parents=True, exist_ok=True)
    return place
