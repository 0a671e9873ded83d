"""Cuts a stream into blocks of whole lines. A step per block is far quicker than one per line."""

import re
from collections.abc import Iterable, Iterator

from mrlab.engines.local.errors import FrameworkError

BLOCK = 1 << 18
LONGEST_RECORD = 256 << 20
LINE_END = re.compile(rb"\r\n?|\n")


class Cutter:
    """Where it cuts depends on the bytes alone, and not on the pieces in which they arrive."""

    def __init__(self, delimiter: bytes | None = None) -> None:
        self._ending = LINE_END if delimiter is None else _certain(delimiter)
        self._overlap = len(delimiter or b"\r\n")
        self._buffer = bytearray()
        self._searched = BLOCK

    def feed(self, data: bytes) -> Iterator[bytes]:
        buffer = self._buffer
        buffer += data
        # A CR at the very end may be half of a CRLF.
        while (found := self._ending.search(buffer, self._searched)) and found.end() < len(buffer):
            block = bytes(memoryview(buffer)[: found.end()])
            del buffer[: len(block)]
            self._searched = BLOCK
            yield block
        self._searched = max(BLOCK, len(buffer) - self._overlap)
        check_length(len(buffer))

    def finish(self) -> Iterator[bytes]:
        if block := bytes(self._buffer):
            self._buffer.clear()
            yield block

    def blocks(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            yield from self.feed(chunk)
        yield from self.finish()


def with_line_feeds(block: bytes) -> bytes:
    """LF, CRLF and a lone CR each end a line, and so does the end of the stream."""
    if b"\r" in block:
        block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return block if block.endswith(b"\n") else block + b"\n"


def check_length(length: int) -> None:
    if length > LONGEST_RECORD:
        raise FrameworkError(
            f"A record is longer than {LONGEST_RECORD >> 20} MB. Is its line end or marker missing?"
        )


def _certain(delimiter: bytes) -> re.Pattern[bytes]:
    """Matches a delimiter that no earlier one overlaps: the first two of three line feeds."""
    shifts = [n for n in range(1, len(delimiter)) if delimiter.startswith(delimiter[n:])]
    guards = (b"(?<!%s)" % re.escape(delimiter[:shift]) for shift in shifts)
    return re.compile(b"".join(guards) + re.escape(delimiter))
