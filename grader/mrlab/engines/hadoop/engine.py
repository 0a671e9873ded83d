"""Runs a Job on real HDFS and YARN."""

import getpass
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Semaphore
from typing import Self

from mrlab.engines.base import JobResult, Observer
from mrlab.engines.hadoop import failures
from mrlab.engines.hadoop.clients import Client
from mrlab.engines.hadoop.store import HdfsStore
from mrlab.engines.hadoop.submission import TICK, submit
from mrlab.streaming.arguments import to_args
from mrlab.streaming.counters import parse_counters
from mrlab.streaming.errors import RejectedJobError
from mrlab.streaming.job import Job, split_alias
from mrlab.streaming.schedule import Schedule

# Each has a JVM as its client, so further jobs wait here and not in YARN's queue.
JOBS_AT_ONCE = 3


@dataclass(frozen=True, kw_only=True)
class Settings:
    # The cluster empties this folder whenever it starts.
    folder: str = "/tmp/mrlab"
    queue: str = ""
    python: str = "python3"

    @classmethod
    def from_environment(cls) -> Self:
        home = f"/user/{os.environ.get('HADOOP_USER_NAME') or getpass.getuser()}"
        folder = os.environ.get("MRLAB_HDFS_FOLDER") or home
        return cls(
            folder=folder if re.match(r"/|\w+://", folder) else f"{home}/{folder}",
            queue=os.environ.get("MRLAB_QUEUE", ""),
            python=os.environ.get("MRLAB_PYTHON") or cls.python,
        )


class HadoopEngine:
    def __init__(
        self, client: Client, settings: Settings | None = None, time_limit: float | None = None
    ) -> None:
        self.client, self.settings, self.time_limit = client, settings or Settings(), time_limit
        self.store = HdfsStore(client, self.settings.folder)
        self._turns = Semaphore(JOBS_AT_ONCE)

    def run(
        self, job: Job, schedule: Schedule | None = None, observer: Observer | None = None
    ) -> JobResult:
        """Hadoop makes its own choices, so the schedule counts for nothing."""
        observer = observer or Observer()
        with self._turn(observer), self._shipped(self._for_this_site(job)) as ready:
            log = submit(self.client, to_args(ready), observer, self.time_limit)
            counters = parse_counters(log.text)
            if log.status == 0:
                observer.progress(1, 1)
                paths = self.store.children(job.output)
                parts = tuple(p for p in paths if not p.rpartition("/")[2].startswith(("_", ".")))
                return JobResult(counters=counters, parts=parts)
            if log.status is None:
                failure = failures.out_of_time(job, log, self.time_limit or 0)
            else:
                failure = failures.explain(self.client, job, log, observer)
            return JobResult(counters=counters, parts=(), failures=(failure,))

    @contextmanager
    def _turn(self, observer: Observer) -> Iterator[None]:
        while not self._turns.acquire(timeout=TICK):
            observer.progress(0, 0)
        try:
            yield
        finally:
            self._turns.release()

    def _for_this_site(self, job: Job) -> Job:
        def with_python(command: str | None) -> str | None:
            return command and re.sub(r"^python3(?= )", lambda _: self.settings.python, command)

        queue = (("mapreduce.job.queuename", self.settings.queue),) if self.settings.queue else ()
        return replace(
            job,
            mapper=with_python(job.mapper),
            combiner=with_python(job.combiner),
            reducer=with_python(job.reducer),
            properties=queue + job.properties,
        )

    @contextmanager
    def _shipped(self, job: Job) -> Iterator[Job]:
        """The job, with its files where the client can read them."""
        shipped = job.shipped()
        remote = [file for file in job.files if re.match(r"\w+://", split_alias(file)[0])]
        local = {
            name: Path(path) for name, path in shipped.items() if not re.match(r"\w+://", path)
        }
        for path in local.values():
            if not os.access(path, os.R_OK):
                raise RejectedJobError(f"Cannot ship {path}: it is missing, or may not be read.")
        with self.client.bring([path.absolute() for path in local.values()]) as copies:
            files = [
                str(copy) if name == copy.name and "#" not in name else f"{copy}#{name}"
                for name, copy in zip(local, copies, strict=True)
            ]
            yield replace(job, files=(*files, *remote))
