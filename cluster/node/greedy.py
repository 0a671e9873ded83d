"""Ends a greedy script before its node is full.

The kernel acts only once it has dropped every cached page, the JVMs' own code among them. Until
then, which can take a quarter of an hour, the whole node stands still.
"""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

MB = 1 << 20
KEPT_FOR_CODE = 350 * MB  # the class archive, the jars and the kernel's own tables
GREEDY_FROM = 150 * MB
TASK_SCORE = "1000"  # which bin/container-java gives to a task, and its script inherits
LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Process(NamedTuple):
    size: int
    pid: int
    is_greedy: bool


def processes() -> Iterator[Process]:
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # It has just ended.
            _, resident, shared, *_ = map(int, (folder / "statm").read_bytes().split())
            size = (resident - shared) * os.sysconf("SC_PAGE_SIZE")
            is_greedy = (
                size >= GREEDY_FROM
                and (folder / "oom_score_adj").read_text().strip() == TASK_SCORE
                and (folder / "comm").read_bytes() != b"java\n"
            )
            yield Process(size, int(folder.name), is_greedy)


def memory_limit() -> int | None:
    """Of this container, under either version of cgroups."""
    texts = (path.read_text().strip() for path in map(Path, LIMIT_FILES) if path.exists())
    return next((int(text) for text in texts if text.isdigit()), None)


def watch() -> None:
    while limit := memory_limit():
        running = list(processes())
        greedy = [process for process in running if process.is_greedy]
        if greedy and sum(process.size for process in running) > limit - KEPT_FOR_CODE:
            with suppress(OSError):
                os.kill(max(greedy).pid, signal.SIGKILL)
        time.sleep(0.2)
