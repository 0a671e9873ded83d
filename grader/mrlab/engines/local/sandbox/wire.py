"""What passes between a runner and its agent: frames of a kind, a length and that many bytes.

For each script the runner sends LAUNCH, then each file and the input, each as DATA up to an END.
The agent answers with DATA (the script's stdout) and ALIVE, then STDERR, then OUTCOME or FAULT.
"""

import os
import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

HEADER = struct.Struct(">BI")
FRAME_BYTES = 1 << 20


class Kind(IntEnum):
    LAUNCH = 1  # JSON
    DATA = 2
    END = 3
    ALIVE = 4  # many times a second, while a script runs
    ABANDON = 5  # the runner's answer to ALIVE, if nobody needs the outcome any more
    STDERR = 6
    OUTCOME = 7  # JSON
    FAULT = 8  # the agent's own, as text


class SandboxError(Exception):
    """The agent is gone, or makes no sense. That is never a verdict on the script."""


class Closed(SandboxError):
    pass


@dataclass(frozen=True)
class Wire:
    read: Callable[[int], bytes]  # up to so many bytes; none at the end
    write: Callable[[bytes], object]  # all of them

    def send(self, kind: Kind, payload: bytes = b"") -> None:
        self.write(frames(kind, payload))

    def receive(self) -> tuple[Kind, bytes]:
        kind, size = HEADER.unpack(read_exactly(self.read, HEADER.size))
        if kind not in Kind or size > FRAME_BYTES:
            raise SandboxError("The sandbox sent something that is not a frame.")
        return Kind(kind), read_exactly(self.read, size)

    def receive_stream(self) -> Iterator[bytes]:
        while (frame := self.receive())[0] == Kind.DATA:
            yield frame[1]


def frames(kind: Kind, payload: bytes = b"") -> bytes:
    starts = range(0, len(payload) or 1, FRAME_BYTES)
    pieces = (payload[start : start + FRAME_BYTES] for start in starts)
    return b"".join(HEADER.pack(kind, len(piece)) + piece for piece in pieces)


def stream(blocks: Iterable[bytes]) -> Iterator[bytes]:
    for block in blocks:
        yield frames(Kind.DATA, block)
    yield frames(Kind.END)


def write_all(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(descriptor, view) :]


def read_exactly(read: Callable[[int], bytes], size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (more := read(size - len(data))):
            raise Closed("The sandbox has ended.")
        data += more
    return bytes(data)
