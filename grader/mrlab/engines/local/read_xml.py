"""StreamXmlRecordReader: a record is the bytes from a begin marker through an end marker."""

import re
from collections.abc import Iterator

from mrlab.engines.local.compression import raw_chunks
from mrlab.engines.local.errors import FrameworkError
from mrlab.engines.local.lines import BLOCK, check_length
from mrlab.engines.local.records import Records
from mrlab.engines.local.split import Split
from mrlab.streaming.properties import Properties


class Marker:
    """Hadoop's matcher does not try a byte again after a mismatch, so it misses `<<page>`."""

    def __init__(self, properties: Properties, name: str) -> None:
        self.text = text = properties.data(f"stream.recordreader.{name}", "")
        if not text:
            raise FrameworkError(f"-inputreader has no {name}=. Write NAME,begin=TEXT,end=TEXT")
        misses = (
            re.escape(text[:n]) + b"[^%s]" % re.escape(text[n : n + 1]) + b"++" * (n == 0)
            for n in range(len(text))
        )
        self._skip = re.compile(b"(?:%s)*+" % b"|".join(misses))

    def seek(self, data: bytearray, position: int) -> tuple[int, bool]:
        """Where the marker starts and True, or else where to go on once there is more data."""
        found = data.find(self.text, position)
        if found == position or (found > 0 and data[found - 1] not in self.text[:-1]):
            return found, True  # no partial match can be under way, so Hadoop finds it too
        skipped = self._skip.match(data, position)
        assert skipped
        return skipped.end(), data.startswith(self.text, skipped.end())


def read_xml(split: Split, properties: Properties) -> Iterator[Records]:
    """Each record is a key, with an empty value."""
    keys, size = [], 0
    for record in _records(split, Marker(properties, "begin"), Marker(properties, "end")):
        keys.append(record)
        size += len(record)
        if size >= BLOCK:
            yield Records.of(keys, [b""] * len(keys))
            keys, size = [], 0
    yield Records.of(keys, [b""] * len(keys))


def _records(split: Split, begin: Marker, end: Marker) -> Iterator[bytes]:
    """A split owns the records that begin in it, and reads on to finish the last."""
    data = bytearray()
    offset, position = split.start, 0  # of `data` in the file; of the search in `data`
    opened: int | None = None
    for chunk in raw_chunks(split.path, split.start):
        data += chunk
        found = True
        while found:
            position, found = (begin if opened is None else end).seek(data, position)
            if opened is None and offset + position >= split.end:
                return
            if found and opened is None:
                opened = position
            elif found:
                position += len(end.text)
                yield bytes(data[opened:position])
                opened = None
        done = position if opened is None else opened
        del data[:done]
        offset, position = offset + done, position - done
        opened = None if opened is None else 0
        check_length(len(data))
