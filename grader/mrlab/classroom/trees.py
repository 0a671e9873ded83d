"""Folders and archives as one kind of read-only tree.

Nothing is ever unpacked under the name that an archive gives it, and no link is followed on disk,
so a path cannot lead out of a submission.
"""

import gzip
import io
import lzma
import os
import stat
import tarfile
import tempfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, cast

MB = 1 << 20
ARCHIVE_BYTES = 256 * MB  # of all the archives in one submission
INDEX_BYTES = 16 * MB  # of one student's archive's list of entries
ENTRIES = 100_000  # in one submission

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
FOREIGN_ARCHIVES = (".rar", ".7z", ".tar.xz", ".tar.bz2", ".tar.zst")
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv", "desktop.ini"}

# What the standard library raises for a damaged or encrypted archive.
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RuntimeError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
)


class Unreadable(Exception):
    """A file is damaged or past a limit. The message names it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Item:
    """A folder has `children`. A file has `open`, and so has a link, which reads as its target."""

    name: str
    children: Callable[[], list[Item]] | None = None
    open: Callable[[], IO[bytes]] | None = None
    is_link: bool = False
    modified: int = 0  # in nanoseconds since 1970

    @property
    def is_archive(self) -> bool:
        return bool(self.open) and not self.is_link and self.name.lower().endswith(ARCHIVES)

    def read(self, limit: int) -> bytes:
        assert self.open
        with reading(self.name), self.open() as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise Unreadable(f"{self.name} is larger than {limit // MB} MB.")
        return content


@dataclass
class Budget:
    """What is left of one submission's limits."""

    entries: int = ENTRIES
    archive_bytes: int = ARCHIVE_BYTES

    def count(self, entries: int) -> None:
        self.entries -= entries
        if self.entries < 0:
            raise Unreadable(f"The submission holds more than {ENTRIES:,} files.")


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        if "encrypted" in str(error):
            raise Unreadable(f"{name} needs a password.") from error
        reason = getattr(error, "strerror", None) or error
        raise Unreadable(f"{name} cannot be read: {str(reason)[:200]}.") from error


def on_disk(path: Path) -> Item:
    name = _tidy(os.fsencode(path.name).decode(errors="replace"))
    with reading(name):
        status = path.lstat()
    item = Item(name=name, modified=status.st_mtime_ns)
    if stat.S_ISDIR(status.st_mode):
        return replace(item, children=partial(_list_folder, path))
    if stat.S_ISLNK(status.st_mode):
        return replace(item, is_link=True, open=lambda: io.BytesIO(bytes(path.readlink())))
    if stat.S_ISREG(status.st_mode):
        return replace(item, open=lambda: path.open("rb"))
    return item  # a pipe or a device, which is never opened


def unpack(archive: Item, budget: Budget, stack: ExitStack) -> list[Item]:
    """The top of a student's archive. Its files can be read until `stack` closes."""
    assert archive.open
    name = archive.name.lower()
    with reading(archive.name):
        # A copy can seek cheaply, which a file inside another archive cannot.
        copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        with archive.open() as packed:
            source = gzip.GzipFile(fileobj=packed) if name.endswith("gz") else packed
            while chunk := source.read(MB):
                budget.archive_bytes -= copy.write(chunk)
                if budget.archive_bytes < 0:
                    raise Unreadable(
                        f"{archive.name} takes the submission's archives past "
                        f"{ARCHIVE_BYTES // MB} MB."
                    )
        copy.seek(0)
        file = _SmallReads(copy.raw)
        if name.endswith(".zip"):
            return list_zip(stack.enter_context(zipfile.ZipFile(file)))
        tar = stack.enter_context(tarfile.TarFile(fileobj=file, errors="replace"))
        members = list(islice(tar, ENTRIES + 1))
        budget.count(len(members))
        return _nest((member.name, _tar_item(tar, member)) for member in members)


def list_zip(archive: zipfile.ZipFile) -> list[Item]:
    return _nest((_zip_name(info), _zip_item(archive, info)) for info in archive.infolist())


class _SmallReads(io.BufferedReader):
    """Both formats read their index in one piece, at whatever size the archive claims."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > INDEX_BYTES:
            raise ValueError("its list of files is too long")
        return super().read(size)


def _tidy(name: str) -> str:
    # macOS stores an accent as a character of its own.
    return unicodedata.normalize("NFC", name)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def _list_folder(folder: Path) -> list[Item]:
    with reading(folder.name), os.scandir(folder) as entries:
        names = sorted(entry.name for entry in islice(entries, ENTRIES + 1))
    return [on_disk(folder / name) for name in names if not _is_clutter(name)]


def _zip_name(info: zipfile.ZipInfo) -> str:
    # Many tools write UTF-8 without setting the flag that says so.
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _zip_item(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Item:
    return Item(
        name="",
        open=None if info.filename.endswith(("/", "\\")) else partial(archive.open, info),
        is_link=stat.S_ISLNK(info.external_attr >> 16),
        modified=int(time.mktime((*info.date_time, 0, 0, -1))) * 10**9,
    )


def _tar_item(archive: tarfile.TarFile, member: tarfile.TarInfo) -> Item:
    if member.issym():
        return Item(name="", is_link=True, open=lambda: io.BytesIO(member.linkname.encode()))
    if member.isfile():
        return Item(name="", open=lambda: cast(IO[bytes], archive.extractfile(member)))
    return Item(name="")


def _nest(entries: Iterable[tuple[str, Item]]) -> list[Item]:
    """Turns an archive's flat list into a tree, one level at a time."""
    items = []
    folders: dict[str, list[tuple[str, Item]]] = {}
    for path, item in entries:
        name, slash, rest = path.replace("\\", "/").lstrip("/").removeprefix("./").partition("/")
        if _is_clutter(name):  # ".." too
            continue
        if slash:
            folders.setdefault(_tidy(name), []).append((rest, item))
        elif name and item.open:
            items.append(replace(item, name=_tidy(name)))
    items += [Item(name=name, children=partial(_nest, inside)) for name, inside in folders.items()]
    return sorted(items, key=lambda item: item.name)
