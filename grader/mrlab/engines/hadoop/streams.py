"""A command's stdin and stdout as files."""

from collections.abc import Buffer, Callable
from io import RawIOBase

from mrlab.cluster.process import Process


class Writer(RawIOBase):
    def __init__(self, process: Process) -> None:
        self._process = process

    def writable(self) -> bool:
        return True

    def write(self, data: Buffer) -> int:
        self._process.write(data)
        return memoryview(data).nbytes


class Reader(RawIOBase):
    def __init__(self, process: Process, at_end: Callable[[], object] = lambda: None) -> None:
        """`at_end` may raise, so that output which was cut short never passes for the whole."""
        self._process, self._at_end = process, at_end

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        view = memoryview(buffer)
        data = self._process.read(view.nbytes)
        if not data:
            self._at_end()
        view[: len(data)] = data
        return len(data)
