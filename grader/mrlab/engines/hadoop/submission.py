"""Runs `mapred streaming`, and follows its log."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from io import BufferedReader
from pathlib import Path
from threading import Event, Thread
from time import monotonic

from mrlab.cluster.process import Process
from mrlab.engines.base import Observer
from mrlab.engines.hadoop.clients import Client
from mrlab.engines.hadoop.streams import Reader

GUARD = Path(__file__).with_name("guard.sh")
TICK = 0.25  # seconds between two reports of progress
KILL_SECONDS = 60
MOST_LINES, LONGEST_LINE = 5000, 10_000


@dataclass
class ClientLog:
    lines: deque[str] = field(default_factory=lambda: deque(maxlen=MOST_LINES))
    application: str = ""
    has_started: bool = False  # The job has left the queue.
    progress: tuple[float, float] = (0, 0)
    status: int | None = None  # None if the time ran out

    @property
    def text(self) -> str:
        return "".join(self.lines)

    def add(self, line: str) -> None:
        self.lines.append(line)
        if found := re.search(r"Submitted application (application_\w+)", line):
            self.application = self.application or found[1]
        elif found := re.search(r" map (\d+)% reduce (\d+)%$", line):
            self.has_started = True
            self.progress = int(found[1]) / 100, int(found[2]) / 100


def submit(
    client: Client, arguments: Sequence[str], observer: Observer, time_limit: float | None
) -> ClientLog:
    """Returns once the job has ended. Any exception, the observer's too, kills the job first."""
    log, ended = ClientLog(), Event()
    deadline = monotonic() + (time_limit or float("inf"))
    command = ["bash", "-c", GUARD.read_text(), "guard", "mapred", "streaming", *arguments]
    with closing(client.start(command)) as process:
        Thread(target=_follow, args=(process, log, ended), daemon=True).start()
        try:
            while not ended.wait(TICK):
                observer.progress(*log.progress)
                if monotonic() > deadline:
                    return log
            log.status = process.wait()[0]
        finally:
            process.end_input()
            ended.wait(KILL_SECONDS)
    return log


def _follow(process: Process, log: ClientLog, ended: Event) -> None:
    try:
        output = BufferedReader(Reader(process))
        while line := output.readline(LONGEST_LINE):
            log.add(line.decode(errors="replace"))
    finally:
        ended.set()
