"""HDFS as a Store, through `hadoop fs`."""

import errno
import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from mrlab.cluster.process import BLOCK, Process
from mrlab.engines.hadoop.clients import Client
from mrlab.engines.hadoop.streams import Reader, Writer
from mrlab.errors import MrlabError

ERRORS = {
    "No such file or directory": errno.ENOENT,
    "File exists": errno.EEXIST,
    "Is a directory": errno.EISDIR,
    "not a directory": errno.ENOTDIR,
}
COPY_SECONDS = 24 * 3600


class HdfsError(MrlabError, OSError):
    """HDFS is down or full, or does not let this user in."""


@dataclass(frozen=True)
class HdfsStore:
    client: Client
    folder: str  # where scratch folders go

    @contextmanager
    def scratch(self) -> Iterator[str]:
        path = f"{self.folder.rstrip('/')}/mrlab-{uuid4().hex[:12]}"
        try:
            self.make_folder(path)
            yield path
        finally:
            # An error that is on its way says more than this one would.
            with suppress(OSError, MrlabError):
                self.delete(path)

    @contextmanager
    def read(self, path: str) -> Iterator[BinaryIO]:
        with closing(self.client.start([*self.client.fs, "-cat", _literal(path)])) as process:
            file = BufferedReader(Reader(process, lambda: _finish(process, path)), BLOCK)
            file.peek()  # A missing file fails here, not at the first read.
            yield file

    @contextmanager
    def write(self, path: str) -> Iterator[BinaryIO]:
        self._make_way(path)
        with closing(self.client.start([*self.client.fs, "-put", "-", _literal(path)])) as process:
            try:
                with BufferedWriter(Writer(process), BLOCK) as file:
                    yield file
            except BaseException as error:
                # To the command, our giving up looks like the end of the file.
                try:
                    _finish(process, path)
                    self.delete(path)
                except OSError:
                    if isinstance(error, ConnectionError):
                        raise  # It gave up first, and says why.
                raise
            _finish(process, path)

    def upload(self, source: Path, path: str) -> None:
        with source.open("rb") as here, self.write(path) as there:
            shutil.copyfileobj(here, there, BLOCK)

    def download(self, path: str, target: Path) -> None:
        with self.read(path) as there, target.open("wb") as here:
            shutil.copyfileobj(there, here, BLOCK)

    def glob(self, pattern: str) -> list[str]:
        done = self.client.run(["hadoop", "fs", "-ls", "-C", "-d", _no_option(pattern)])
        with suppress(FileNotFoundError):
            _check(done.returncode, done.stderr, pattern)
        return sorted(_lines(done.stdout))

    def children(self, path: str) -> list[str]:
        names = map(posixpath.basename, _lines(self._run("-ls", "-C", path=path)))
        return sorted(posixpath.join(path, name) for name in names)

    def exists(self, path: str) -> bool:
        return bool(self._kind(path))

    def is_folder(self, path: str) -> bool:
        return self._kind(path) == b"directory"

    def size(self, path: str) -> int:
        return int(self._run("-stat", "%b %F", path=path).split()[0])

    def copy(self, source: str, target: str) -> None:
        self._make_way(target)
        self._run("-cp", _literal(source), path=target, timeout=COPY_SECONDS)

    def rename(self, source: str, target: str) -> None:
        self._make_way(target)
        self._run("-mv", _literal(source), path=target)

    def delete(self, path: str) -> None:
        with suppress(FileNotFoundError):
            self._run("-rm", "-r", "-skipTrash", path=path)

    def make_folder(self, path: str) -> None:
        self._run("-mkdir", "-p", path=path)

    def _make_way(self, target: str) -> None:
        """Given a folder that exists, Hadoop would put the source inside it."""
        if self.exists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), target)
        self.make_folder(posixpath.dirname(target) or ".")

    def _kind(self, path: str) -> bytes:
        try:
            return self._run("-stat", "%b %F", path=path).split()[-1]
        except FileNotFoundError, NotADirectoryError:
            return b""

    def _run(self, *arguments: str, path: str, timeout: float = 300) -> bytes:
        done = self.client.run([*self.client.fs, *arguments, _literal(path)], timeout=timeout)
        _check(done.returncode, done.stderr, path)
        return done.stdout


def _literal(path: str) -> str:
    return _no_option(re.sub(r"[*?\[\]{}\\]", r"\\\g<0>", path))


def _no_option(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _lines(output: bytes) -> list[str]:
    return output.decode(errors="surrogateescape").split("\n")[:-1]


def _finish(process: Process, path: str) -> None:
    process.end_input()
    while process.read():
        pass
    _check(*process.wait(), path)


def _check(status: int, stderr: bytes, path: str) -> None:
    if not status:
        return
    text = stderr.decode(errors="replace").strip()
    # The command's own complaint, such as "cat: ...", comes after any lines of its log.
    reason = (re.findall(r"^-?\w+: (.*)", text, re.MULTILINE) or [text[-500:]])[-1]
    for words, number in ERRORS.items():
        if words in reason:
            raise OSError(number, os.strerror(number), path)
    raise HdfsError(f"HDFS failed on {path}: {reason or 'the command was killed'}")
