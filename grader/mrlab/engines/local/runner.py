"""The one door through which the local engine starts a script."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from mrlab.engines.base import Cause, Role


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one script may use. None is no limit."""

    cpu_seconds: float | None = None
    stall_seconds: float | None = None  # asleep, in all; time spent waiting for a core is free
    silent_seconds: float | None = 600  # on end without reading or writing, as on Hadoop
    memory_bytes: int | None = None
    output_bytes: int | None = None  # of stdout, of stderr, and of any one file
    processes: int | None = 256  # at one time


@dataclass(frozen=True, kw_only=True)
class Launch:
    role: Role
    argv: tuple[str, ...]
    files: Mapping[str, Path]  # by their name in the task's folder
    env: Mapping[str, str]  # the job's; the runner adds PATH, TMPDIR and the like
    limits: Limits
    # True once nobody needs the outcome. A runner that asks now and then can end the script early.
    abandoned: Callable[[], bool] = field(default=lambda: False, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    status: int | None
    cause: Cause | None  # None if the script ended by itself, whatever its status
    stderr: bytes  # reporter: lines too
    cpu_seconds: float
    peak_memory: int  # bytes, of the script alone


class Runner(Protocol):
    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        """Runs one script in a folder of its own; several threads may call this at once."""
