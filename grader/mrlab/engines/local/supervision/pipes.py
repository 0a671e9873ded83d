"""Feeds a running script and drains it, in one thread, until it ends or passes a limit."""

import fcntl
import os
import re
import select
import signal
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from mrlab.engines.base import ends_in_memory_error
from mrlab.engines.local.runner import Launch, Outcome
from mrlab.engines.local.supervision.family import Family
from mrlab.engines.local.supervision.referee import TICK, Referee, passes
from mrlab.streaming.reporter import TaskLog

HADOOP_BUFFER = 128 << 10  # of a script's stdin
READ_SIZE = 1 << 18
FILE_TOO_LARGE = 128 + signal.SIGXFSZ
DISK_ERRORS = (b"File too large", b"No space left on device")


class Feeder:
    """Writes a script's input as fast as it reads."""

    def __init__(self, request: bytes, blocks: Iterable[bytes]) -> None:
        # We keep the reading end too, to learn how much the script left unread.
        self.source, self.pipe = os.pipe()
        os.set_blocking(self.pipe, False)
        self.blocks: Iterator[bytes] = iter(blocks)
        self.pending = memoryview(request)
        self.written = -len(request)
        self.open = True

    def feed(self) -> int:
        before = self.written
        with suppress(BlockingIOError):
            self.pending = self.pending[(size := os.write(self.pipe, self.pending)) :]
            self.written += size
        if not self.pending:
            self.pending = memoryview(next(filter(None, self.blocks), b""))
        return self.written - before

    def finish(self) -> None:
        if self.open:
            self.open = False
            os.close(self.pipe)

    def broke_the_pipe(self) -> bool:
        """Hadoop writes whole buffers, and overlooks only an error in writing the last part."""
        self.finish()
        taken = self.written
        while unread := os.read(self.source, READ_SIZE):
            taken -= len(unread)
        next_flush = (max(taken, 0) // HADOOP_BUFFER + 1) * HADOOP_BUFFER
        total = self.written + len(self.pending)
        while total < next_flush and (block := next(self.blocks, None)) is not None:
            total += len(block)
        return total >= next_flush

    def close(self) -> None:
        self.finish()
        os.close(self.source)


class Script:
    """The pipes of one running script."""

    def __init__(self, request: bytes, stdin: Iterable[bytes], closing: ExitStack) -> None:
        self.feeder = Feeder(len(request).to_bytes(4) + request, stdin)
        closing.callback(self.feeder.close)
        self.stdout, their_stdout = os.pipe()
        self.stderr, their_stderr = os.pipe()
        self.channel, their_channel = (end.detach() for end in socket.socketpair())
        for descriptor in (self.stdout, self.stderr, self.channel):
            closing.callback(os.close, descriptor)
        self.their_ends = [their_stdout, their_stderr, their_channel]
        with suppress(AttributeError, OSError):  # on Linux, a script can run ahead of us
            fcntl.fcntl(self.stdout, fcntl.F_SETPIPE_SZ, READ_SIZE)

    def start(self, send: Callable[[list[int]], object]) -> int:
        """Hands the pipes to a nursery, and returns the script's process id."""
        try:
            send([self.feeder.source, *self.their_ends])
        finally:
            for descriptor in self.their_ends:
                os.close(descriptor)
        # The script waits for its request, so nothing else can be on the channel yet.
        if not (pid := os.read(self.channel, 32)):
            raise ChildProcessError("the process that starts scripts has ended")
        return int(pid)

    def supervise(
        self, launch: Launch, family: Family, stdout: Callable[[bytes], object]
    ) -> Outcome:
        referee, log, ending = Referee(family, launch.limits), TaskLog(), bytearray()
        takers = {self.stdout: stdout, self.stderr: log.write, self.channel: ending.extend}
        sizes = dict.fromkeys(takers, 0)
        poller = select.poll()
        poller.register(self.feeder.pipe, select.POLLOUT)
        for descriptor in takers:
            poller.register(descriptor, select.POLLIN)

        moved, next_tick = 0, time.monotonic() + TICK
        while takers:
            for ready, _ in poller.poll(max(0, next_tick - time.monotonic()) * 1000):
                if ready not in takers:
                    moved += self.feeder.feed()
                    if not self.feeder.pending:
                        poller.unregister(ready)
                        self.feeder.finish()
                    continue
                data = os.read(ready, READ_SIZE)
                moved += len(data)
                sizes[ready] += len(data)
                if ready != self.channel and passes(sizes[ready], launch.limits.output_bytes):
                    referee.stop("output")
                    if ready == self.stderr:
                        takers[ready](data)
                elif data:
                    takers[ready](data)
                if not data or ready == self.channel:
                    poller.unregister(ready)
                    del takers[ready]
                if ready == self.channel:
                    referee.script_ended()
            if time.monotonic() >= next_tick:
                if launch.abandoned() or not referee.tick(moved):
                    break
                moved, next_tick = 0, time.monotonic() + TICK

        family.kill()
        if self.channel in takers:
            ending += os.read(self.channel, 256)
        return self._outcome(launch, referee, ending.split(), _hide(family.folder, log.text()))

    def _outcome(
        self, launch: Launch, referee: Referee, ending: list[bytearray], stderr: bytes
    ) -> Outcome:
        if not ending:
            raise ChildProcessError("the process that starts scripts has ended")
        status, cpu_seconds, peak = int(ending[0]), float(ending[1]), int(ending[2])
        limits, cause = launch.limits, referee.cause
        last_line = stderr.rstrip().rpartition(b"\n")[2]
        if cause == "leftover" and status:
            cause = None  # the crash is the news
        if cause is None:
            if passes(cpu_seconds, limits.cpu_seconds):
                cause = "cpu"
            elif status and limits.memory_bytes and ends_in_memory_error(stderr.decode("latin-1")):
                cause = "memory"
            elif status and (status == FILE_TOO_LARGE or last_line.endswith(DISK_ERRORS)):
                cause = "disk"
            elif not status and self.feeder.broke_the_pipe():
                cause = "stopped-reading"
        return Outcome(
            status=None if referee.cause not in (None, "leftover") else status,
            cause=cause,
            stderr=stderr,
            cpu_seconds=cpu_seconds,
            peak_memory=peak,
        )


def _hide(folder: Path, stderr: bytes) -> bytes:
    """Takes the task's folder, which is gone by the time anyone reads this, out of paths."""
    first, *rest = stderr.split(bytes(folder) + b"/")
    return first + b"".join(re.sub(rb"\A(work/(\./)?|\d+/)", b"", part) for part in rest)
