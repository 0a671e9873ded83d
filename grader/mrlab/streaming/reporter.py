"""A script's stderr: counters and status for Hadoop, and the rest for the task's log."""

import re
from collections import Counter
from typing import NamedTuple

from mrlab.streaming.counters import Counters, add

PREFIX = b"reporter:"
KEPT = 1 << 18  # bytes, at each end of a long log


class Report(NamedTuple):
    counters: Counters
    log: str
    status: str | None
    dropped: list[str]  # counter lines that Hadoop passes over without a word


def read_stderr(stderr: bytes, prefix: bytes = PREFIX) -> Report:
    counters: Counters = {}
    dropped = []
    lines = stderr.splitlines(keepends=True)
    for line, times in Counter(lines).items():
        if not line.startswith(prefix + b"counter:"):
            continue
        if counter := _counter(line.removeprefix(prefix + b"counter:")):
            group, name, amount = counter
            add(counters, {group: {name: amount * times}})
        else:
            dropped.append(line.decode(errors="replace").rstrip())
    log = b"".join(line for line in lines if not line.startswith(prefix))
    mark = prefix + b"status:"
    statuses = (line[len(mark) :] for line in reversed(lines) if line.startswith(mark))
    status = next((text.strip().decode(errors="replace") for text in statuses), None)
    return Report(counters, log.decode(errors="replace"), status, dropped)


def _counter(text: bytes) -> tuple[str, str, int] | None:
    found = re.fullmatch(rb"[\0- ]*([^,]*),([^,]*),([+-]?\d{1,19}),*[\0- ]*", text)
    if not found or not -(1 << 63) <= int(found[3]) < 1 << 63:
        return None
    return found[1].decode(errors="replace"), found[2].decode(errors="replace"), int(found[3])


class TaskLog:
    """Collects stderr in bounded memory. A long log loses its middle, but none of its counts."""

    def __init__(self) -> None:
        self._head = b""
        self._tail = bytearray()
        self._counters: Counter[tuple[str, str]] = Counter()
        self._cut = False

    def write(self, data: bytes) -> None:
        self._tail += data
        if len(self._tail) > 4 * KEPT:
            end = self._tail.rfind(b"\n", 0, -KEPT) + 1 or len(self._tail) - KEPT
            counters, log, *_ = read_stderr(bytes(self._tail[:end]))
            del self._tail[:end]
            for group, values in counters.items():
                # Hadoop fails a job with far fewer counters than this.
                if len(self._counters) < 10_000:
                    self._counters.update({(group, name): n for name, n in values.items()})
            head = self._head + log.encode()
            self._head, self._cut = head[:KEPT], self._cut or len(head) > KEPT

    def text(self) -> bytes:
        totals = "".join(
            f"reporter:counter:{group},{name},{amount}\n"
            for (group, name), amount in self._counters.items()
        )
        return totals.encode() + self._head + b"\n[...]\n" * self._cut + self._tail
