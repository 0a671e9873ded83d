"""What every engine offers."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal, Protocol

from mrlab.streaming.counters import Counters
from mrlab.streaming.job import Job
from mrlab.streaming.schedule import Schedule

type Role = Literal["mapper", "combiner", "reducer"]
type Cause = Literal[
    "exit",  # a status other than 0
    "not-started",  # no such program
    "stopped-reading",  # left with more input unread than Hadoop's buffer hides
    "cpu",
    "stalled",  # neither computed nor ended
    "memory",
    "output",
    "disk",
    "processes",
    "leftover",  # ended, but a child of it kept its streams open
    "framework",  # Hadoop itself rejects the job or what the script wrote
]
type Stage = Literal[
    "input",  # what the input format made of a split; a text line's key is its offset
    "map",  # what the mapper wrote
    "partition",  # one spill's share for one reducer, not yet sorted
    "combine-input",
    "combine",
    "reduce-input",  # merged and sorted; neighbours with equal keys are a group
    "reduce",
]


def ends_in_memory_error(stderr: str) -> bool:
    """The second form is what Python writes when it has no memory left for a traceback."""
    forms = r"(^|\n)MemoryError.*\s*$|MemoryError\(\)\nlost sys.stderr\s*$"
    return bool(re.search(forms, stderr[-500:]))


@dataclass(frozen=True, kw_only=True)
class TaskFailure:
    task: str  # such as m_000000
    role: Role
    command: str
    cause: Cause
    status: int | None
    stderr: str  # the script's own, without reporter: lines; for "framework", the reason


@dataclass(frozen=True, kw_only=True)
class JobResult:
    counters: Counters
    parts: tuple[str, ...]  # in the engine's store, in order; empty if the job failed
    failures: tuple[TaskFailure, ...] = ()  # lowest task first; empty if the job succeeded

    @property
    def succeeded(self) -> bool:
        return not self.failures


class Observer:
    """Hears how a job goes, from any thread. Override what you need."""

    wants_records = False  # whether to call `records`, which makes a job slower

    def progress(self, mapped: float, reduced: float) -> None:
        """Both run from 0 to 1."""

    def note(self, text: str) -> None:
        """One line for the user, such as a trap in the job's options."""

    # Only the local engine calls those below.

    def split(self, task: str, path: str, start: int, length: int) -> None:
        """The bytes that a map task is given."""

    def records(
        self,
        task: str,
        stage: Stage,
        partition: int | None,
        keys: Sequence[bytes],
        values: Sequence[bytes],
        repeats: Sequence[int],
    ) -> None:
        """The next records of a stage, in their order. Each stands for `repeats` equal ones."""

    def script_ended(self, task: str, role: Role, log: str, status: str | None) -> None:
        """Its stderr without the reporter: lines, and the last status that it reported."""


class Store(Protocol):
    """An engine's files. Paths are literal, but for `glob`. Errors are Python's OSErrors."""

    def scratch(self) -> AbstractContextManager[str]:
        """A new, empty folder with an absolute path, deleted afterwards."""

    def read(self, path: str) -> AbstractContextManager[BinaryIO]: ...

    def write(self, path: str) -> AbstractContextManager[BinaryIO]:
        """Makes the parent folders; the file must not exist."""

    def upload(self, source: Path, path: str) -> None: ...

    def download(self, path: str, target: Path) -> None: ...

    def glob(self, pattern: str) -> list[str]: ...

    def children(self, path: str) -> list[str]: ...

    def exists(self, path: str) -> bool: ...

    def is_folder(self, path: str) -> bool: ...

    def size(self, path: str) -> int: ...

    def copy(self, source: str, target: str) -> None: ...

    def rename(self, source: str, target: str) -> None: ...

    def delete(self, path: str) -> None: ...

    def make_folder(self, path: str) -> None: ...


class Engine(Protocol):
    @property
    def store(self) -> Store: ...

    def run(
        self, job: Job, schedule: Schedule | None = None, observer: Observer | None = None
    ) -> JobResult:
        """Runs the job; several threads may call this at once.

        A failed task gives a result. A job that cannot start raises MrlabError.
        """
