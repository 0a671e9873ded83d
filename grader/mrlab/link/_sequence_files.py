"""Hadoop's SequenceFiles, version 6: a header, then records, with a sync mark now and then.

A column of one plain type gets that type's Writable, which any Java or Spark job reads. Any other
column is Text that holds mrlab's JSON, and the header's metadata says so.
"""

import bz2
import gzip
import os
import pickle
import struct
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import IO, Any

from mrlab.errors import MrlabError
from mrlab.link.task.pairs import Pair, as_pair
from mrlab.link.task.values import decode, encode

MAGIC = b"SEQ\x06"
PACKAGE = "org.apache.hadoop.io."
JSON = "mrlab-json-1"
SYNC_EVERY = 100_000  # bytes; a split starts at such a mark
LARGEST_FIELD = 1 << 30

CODECS: dict[str, Callable[[bytes], bytes]] = {
    "compress.DefaultCodec": zlib.decompress,
    "compress.DeflateCodec": zlib.decompress,
    "compress.GzipCodec": gzip.decompress,
    "compress.BZip2Codec": bz2.decompress,
}


def _take(file: IO[bytes], size: int) -> bytes:
    if not 0 <= size <= LARGEST_FIELD or len(data := file.read(size)) < size:
        raise EOFError("it ends in the middle of a record")
    return data


def _read_int(file: IO[bytes]) -> int:
    return int.from_bytes(_take(file, 4), signed=True)


def _read_vint(file: IO[bytes]) -> int:
    """A small number is one byte. Otherwise that byte gives the sign and the length."""
    first = int.from_bytes(_take(file, 1), signed=True)
    if first >= -112:
        return first
    number = int.from_bytes(_take(file, (-113 - first) % 8 + 1))
    return ~number if first < -120 else number


def _read_sized(file: IO[bytes]) -> bytes:
    return _take(file, _read_vint(file))


def _read_text(file: IO[bytes]) -> str:
    return _read_sized(file).decode(errors="surrogatepass")


def _text(text: str) -> bytes:
    data = text.encode(errors="surrogatepass")
    if len(data) < 128:
        return bytes([len(data)]) + data
    length = len(data).to_bytes((len(data).bit_length() + 7) // 8)
    return (-112 - len(length)).to_bytes(signed=True) + length + data


def _number(form: str) -> Callable[[IO[bytes]], Any]:
    layout = struct.Struct(form)
    return lambda file: layout.unpack(_take(file, layout.size))[0]


READERS: dict[str, Callable[[IO[bytes]], Any]] = {
    "Text": _read_text,
    "BytesWritable": lambda file: _take(file, _read_int(file)),
    "NullWritable": lambda _: None,
    "BooleanWritable": _number("?"),
    "ByteWritable": _number("b"),
    "ShortWritable": _number(">h"),
    "IntWritable": _read_int,
    "LongWritable": _number(">q"),
    "VIntWritable": _read_vint,
    "VLongWritable": _read_vint,
    "FloatWritable": _number(">f"),
    "DoubleWritable": _number(">d"),
}
WRITERS: dict[type, tuple[str, Callable[[Any], bytes]]] = {
    str: ("Text", _text),
    bytes: ("BytesWritable", lambda data: len(data).to_bytes(4) + data),
    type(None): ("NullWritable", lambda _: b""),
    bool: ("BooleanWritable", struct.Struct("?").pack),
    int: ("LongWritable", struct.Struct(">q").pack),
    float: ("DoubleWritable", struct.Struct(">d").pack),
    object: ("Text", lambda value: _text(encode(value))),
}


@dataclass
class Column:
    name: str
    kind: type | None = None  # `object` once no one Writable fits all of it

    def admit(self, value: object) -> None:
        kind: type = type(value)
        if kind not in WRITERS or kind is object:
            encode(value)  # refuses what no file can hold
            kind = object
        elif type(value) is int and value.bit_length() > 63:
            kind = object
        self.kind = kind if self.kind in (None, kind) else object


def write_sequence_file(pairs: Iterable[object], file: IO[bytes]) -> int:
    """The header names the columns' types, so the pairs wait on disk until all have been seen."""
    keys, values, count = Column("key"), Column("value"), 0
    with tempfile.TemporaryFile() as waiting:
        for key, value in map(as_pair, pairs):
            keys.admit(key)
            values.admit(value)
            data = pickle.dumps((key, value))
            waiting.write(len(data).to_bytes(8) + data)
            count += 1
        waiting.seek(0)
        (key_class, key_bytes), (value_class, value_bytes) = (
            WRITERS[column.kind or str] for column in (keys, values)
        )
        notes = [_text(f"mrlab.{c.name}") + _text(JSON) for c in (keys, values) if c.kind is object]
        sync, unsynced = os.urandom(16), 0
        file.write(MAGIC + _text(PACKAGE + key_class) + _text(PACKAGE + value_class) + b"\0\0")
        file.write(len(notes).to_bytes(4) + b"".join(notes) + sync)
        for _ in range(count):
            key, value = pickle.loads(waiting.read(int.from_bytes(waiting.read(8))))
            key, value = key_bytes(key), value_bytes(value)
            if unsynced > SYNC_EVERY:
                file.write(b"\xff" * 4 + sync)
                unsynced = 0
            lengths = struct.pack(">ii", len(key) + len(value), len(key))
            unsynced += file.write(lengths + key + value)
    return count


def read_sequence_file(file: IO[bytes], name: str) -> Iterator[Pair]:
    try:
        _take(file, len(MAGIC))
        key_class, value_class = _read_text(file), _read_text(file)
        is_compressed, in_blocks = _take(file, 2)
        unpack = _known(_read_text(file), CODECS, name) if is_compressed else bytes
        notes = {_read_text(file): _read_text(file) for _ in range(_read_int(file))}
        read_key = _reader(key_class, notes.get("mrlab.key"), name)
        read_value = _reader(value_class, notes.get("mrlab.value"), name)
        sync = _take(file, 16)
        while start := file.read(4):
            length = int.from_bytes(start, signed=True)
            if length != -1:
                key = _take(file, _read_int(file))
                value = unpack(_take(file, length - len(key)))
                yield read_key(BytesIO(key)), read_value(BytesIO(value))
            elif _take(file, 16) != sync:
                raise ValueError("a sync mark is wrong")
            elif in_blocks:
                count = _read_vint(file)
                _, keys, _, values = (BytesIO(unpack(_read_sized(file))) for _ in range(4))
                yield from ((read_key(keys), read_value(values)) for _ in range(count))
    except (EOFError, ValueError, zlib.error) as error:
        raise MrlabError(f"{name} is a damaged SequenceFile: {error}.") from None


def _reader(java_class: str, note: str | None, name: str) -> Callable[[IO[bytes]], Any]:
    if note == JSON:
        return lambda file: decode(_read_text(file))
    return _known(java_class, READERS, name)


def _known[T](java_class: str, known: dict[str, T], name: str) -> T:
    if (short := java_class.removeprefix(PACKAGE)) not in known:
        raise MrlabError(
            f"{name} needs the Java class {java_class!r:.200}. Have Hadoop turn it into text: "
            f"hadoop fs -text {name} | hadoop fs -put - NEW"
        )
    return known[short]
