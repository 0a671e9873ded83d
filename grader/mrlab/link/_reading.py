"""The pairs of one stored file: pairs, text or a SequenceFile, compressed or not."""

import posixpath
import zlib
from collections.abc import Buffer, Callable, Iterator
from functools import partial
from io import BufferedReader, RawIOBase
from typing import IO, Any, cast

from mrlab.course.inputs import HADOOP_CODECS
from mrlab.engines.base import Store
from mrlab.engines.local.compression import inflate
from mrlab.errors import MrlabError
from mrlab.link._sequence_files import MAGIC, read_sequence_file
from mrlab.link.task.pairs import BLOCK, Pair, as_text, read_pairs


class Inflating(RawIOBase):
    """Hadoop's default codec, for which Python has no `open`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._chunks = filter(None, inflate(iter(partial(file.read, BLOCK), b"")))
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        space, rest = memoryview(buffer), self._rest or memoryview(next(self._chunks, b""))
        size = min(len(space), len(rest))
        space[:size], self._rest = rest[:size], rest[size:]
        return size


CODECS = HADOOP_CODECS | {".deflate": lambda file: BufferedReader(Inflating(file))}


def codec_of(path: str) -> Callable[..., Any] | None:
    return CODECS.get(posixpath.splitext(path)[1].lower())


def read_file(store: Store, path: str) -> Iterator[Pair]:
    try:
        with store.read(path) as stored:
            file = cast(BufferedReader, codec(stored) if (codec := codec_of(path)) else stored)
            if file.peek(len(MAGIC)).startswith(MAGIC):
                yield from read_sequence_file(file, path)
            else:
                with as_text(file, "utf-8-sig") as text:
                    yield from read_pairs(text, path)
    except IsADirectoryError:
        raise MrlabError(f"{path} is a folder inside the input. Name it by itself.") from None
    except (EOFError, OSError, zlib.error) as error:
        raise MrlabError(f"Cannot read {path}: {error}") from None
