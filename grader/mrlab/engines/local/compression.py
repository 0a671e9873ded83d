"""Files as streams of bytes. As on Hadoop, a name's suffix picks the codec."""

import bz2
import gzip
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

from mrlab.engines.local.errors import FrameworkError
from mrlab.streaming.errors import UnsupportedError

CHUNK = 1 << 18


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...

    def flush(self) -> bytes: ...


def codec_of(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if suffix in (".lz4", ".snappy", ".zst"):
        raise UnsupportedError(f"The compressed file {path.name}")
    return suffix if suffix in (".gz", ".bz2", ".deflate") else None


def compressor(suffix: str) -> Compressor:
    if suffix == ".bz2":
        return bz2.BZ2Compressor()
    return zlib.compressobj(wbits=31 if suffix == ".gz" else 15)


def raw_chunks(path: Path, start: int = 0) -> Iterator[bytes]:
    with path.open("rb", buffering=0) as file:
        file.seek(start)
        yield from iter(partial(file.read, CHUNK), b"")


def unpacked_chunks(path: Path) -> Iterator[bytes]:
    try:
        if codec_of(path) == ".deflate":
            yield from inflate(raw_chunks(path))
        else:
            with gzip.open(path) if codec_of(path) == ".gz" else bz2.open(path) as file:
                yield from iter(partial(file.read, CHUNK), b"")
    except (OSError, EOFError, zlib.error) as error:
        raise FrameworkError(f"Cannot unpack {path}: {error}") from None


def inflate(chunks: Iterator[bytes]) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    for data in chunks:
        while data:
            if stream.eof:
                stream = zlib.decompressobj()
            yield stream.decompress(data, CHUNK)
            data = stream.unused_data if stream.eof else stream.unconsumed_tail
    yield stream.flush()
    if not stream.eof:
        raise EOFError("it ends too early")
