"""File operations that behave alike on every engine, and never leave half a file."""

import builtins
import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePath
from secrets import token_hex

from mrlab.course.inputs import text_of
from mrlab.engines.base import Store
from mrlab.engines.local.store import LocalStore, local_path
from mrlab.errors import MrlabError
from mrlab.link.task.pairs import as_text

type Place = str | os.PathLike[str]

WILDCARD = re.compile(r"[*?\[{]")


class PathExistsError(MrlabError, FileExistsError):
    pass


class MissingPathError(MrlabError, FileNotFoundError):
    pass


class Files:
    """Paths are in the engine's store: on this machine for `local`, and else in HDFS."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._closing = ExitStack()

    def list(self, folder: Place = ".") -> builtins.list[str]:
        """The paths of what the folder holds, sorted; of a file, its own."""
        path = self._existing(folder)
        if not self._store.is_folder(path):
            return [path]
        return [child.removeprefix("./") for child in self._store.children(path)]

    def glob(self, pattern: Place) -> builtins.list[str]:
        """The paths that match `*`, `?`, `[a-z]` and `{a,b}`, sorted."""
        try:
            return self._store.glob(name_of(pattern))
        except ValueError as error:
            raise MrlabError(f"{pattern} is not a pattern: {error}.") from None

    def exists(self, path: Place) -> bool:
        return self._store.exists(name_of(path))

    def size(self, path: Place) -> int:
        """Bytes in the file, or in all files below the folder."""
        name = self._existing(path)
        if self._store.is_folder(name):
            return sum(map(self.size, self._store.children(name)))
        return self._store.size(name)

    def make_folder(self, path: Place) -> None:
        """With its parents. It may exist already."""
        self._store.make_folder(name_of(path))

    def scratch(self) -> str:
        """A new folder, which is deleted when the connection closes."""
        return self._closing.enter_context(self._store.scratch())

    def delete(self, path: Place, *, missing_ok: bool = False) -> None:
        """A file, or a folder with all that it holds."""
        if not missing_ok or self.exists(path):
            self._store.delete(_removable(self._store, self._existing(path)))

    def copy(self, source: Place, target: Place, *, overwrite: bool = False) -> None:
        old = self._existing(source)
        with drafting(self._store, self._outside(old, target), overwrite) as draft:
            self._store.copy(old, draft)

    def rename(self, source: Place, target: Place, *, overwrite: bool = False) -> None:
        old = _removable(self._store, self._existing(source))
        new = self._outside(old, target)
        if overwrite:
            self._outside(new, old)
        _check_target(self._store, new, overwrite)
        _put_in_place(self._store, old, new, overwrite)

    def upload(self, source: Place, target: Place, *, overwrite: bool = False) -> None:
        """Copies a file or folder of this machine, byte for byte."""
        self._transfer(LocalStore(), source, self._store, target, overwrite)

    def download(self, source: Place, target: Place, *, overwrite: bool = False) -> None:
        """Copies a file or folder to this machine, byte for byte."""
        self._transfer(self._store, source, LocalStore(), target, overwrite)

    def upload_text(self, source: Place, target: Place, *, overwrite: bool = False) -> None:
        """Copies a text file of this machine, in any encoding, as the UTF-8 that jobs read."""
        text = text_of(Path(_existing(LocalStore(), source)))
        with (
            drafting(self._store, target, overwrite) as draft,
            self._store.write(draft) as file,
            as_text(file) as output,
        ):
            output.writelines(text)

    def _transfer(
        self, here: Store, source: Place, there: Store, target: Place, overwrite: bool
    ) -> None:
        def send(old: str, new: str) -> None:
            if here.is_folder(old):
                there.make_folder(new)
                for child in here.children(old):
                    send(child, posixpath.join(new, posixpath.basename(child)))
            else:
                with here.read(old) as reading, there.write(new) as writing:
                    shutil.copyfileobj(reading, writing)

        old = _existing(here, source)
        if isinstance(self._store, LocalStore):
            self._outside(old, target)
        with drafting(there, target, overwrite) as draft:
            send(old, draft)

    def _existing(self, path: Place) -> str:
        return _existing(self._store, path)

    def _outside(self, source: str, target: Place) -> str:
        path = name_of(target)
        if self._resolved(path).is_relative_to(self._resolved(source)):
            raise MrlabError(f"{path} is {source}, or lies inside it. Choose another name.")
        return path

    def _resolved(self, path: str) -> PurePath:
        if isinstance(self._store, LocalStore):
            return local_path(path).resolve()
        return PurePath(posixpath.normpath(path))

    def _matches(self, pattern: Place) -> builtins.list[str]:
        """The path itself if there is one of that name, and else what it matches."""
        name = name_of(pattern)
        is_pattern = WILDCARD.search(name) and not self.exists(name)
        if is_pattern and (found := [path for path in self.glob(name) if is_data(path)]):
            return found
        return [self._existing(name)]


def name_of(place: Place) -> str:
    if not (name := os.fspath(place)):
        raise MrlabError("The path is empty. Name a file or a folder.")
    return name.rstrip("/") or "/"


def is_data(path: str) -> bool:
    """Hadoop passes over names such as _SUCCESS."""
    return not posixpath.basename(path).startswith(("_", "."))


@contextmanager
def drafting(store: Store, target: Place, overwrite: bool) -> Iterator[str]:
    """A path to write to. It becomes `target` only if the block ends well."""
    path = name_of(target)
    _check_target(store, path, overwrite)
    draft = _beside(path)
    try:
        yield draft
        _put_in_place(store, draft, path, overwrite)
    except BaseException:
        with suppress(OSError, MrlabError):  # the first error says more
            store.delete(draft)
        raise


def _check_target(store: Store, path: str, overwrite: bool) -> None:
    if overwrite:
        _removable(store, path)
    elif store.exists(path):
        raise PathExistsError(f"{path} exists already. Choose another name, or add overwrite=True.")


def _put_in_place(store: Store, source: str, target: str, overwrite: bool) -> None:
    if not (overwrite and store.exists(target)):
        return store.rename(source, target)
    store.rename(target, aside := _beside(target))
    try:
        store.rename(source, target)
    except BaseException:
        store.rename(aside, target)
        raise
    return store.delete(aside)


def _beside(path: str) -> str:
    return posixpath.join(posixpath.dirname(path), f"_mrlab-draft-{token_hex(6)}")


def _existing(store: Store, path: Place) -> str:
    if not store.exists(name := name_of(path)):
        where = "on this machine" if isinstance(store, LocalStore) else "in HDFS"
        raise MissingPathError(f"There is no {name} {where}.")
    return name


def _removable(store: Store, path: str) -> str:
    """On the local engine, a slip such as delete(".") would take the notebook with it."""
    if posixpath.basename(posixpath.normpath(path)) in ("", ".", "..") or (
        isinstance(store, LocalStore) and Path.cwd().is_relative_to(local_path(path).resolve())
    ):
        raise MrlabError(f"{path} is or holds the working folder, so it stays. Name a part of it.")
    return path
