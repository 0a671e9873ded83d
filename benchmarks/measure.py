"""Times commands side by side, and prints the result as a table for the docs."""

import os
import platform
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

type Command = str | Sequence[str | Path]  # a string goes to the shell
SLOWING = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float  # of the command and all the children that it waited for
    peak_megabytes: float  # of the largest one of those processes


def measure(
    command: Command,
    *,
    runs: int = 3,
    prepare: Callable[[], object] = lambda: None,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    statuses: Sequence[int] = (0,),
) -> Timing:
    """The quickest of several runs, which is the one least disturbed. `prepare` is not timed."""
    environment = {k: v for k, v in os.environ.items() if k not in SLOWING} | {**(env or {})}
    timings = []
    for _ in range(runs):
        prepare()
        with tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
            _pid, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in statuses:
                log.seek(0)
                output = log.read()[-4000:].decode(errors="replace")
                raise SystemExit(f"{command} ended with status {process.returncode}:\n{output}")
        peak = usage.ru_maxrss / (1e6 if platform.system() == "Darwin" else 1e3)
        timings.append(Timing(seconds, usage.ru_utime + usage.ru_stime, peak))
    return min(timings, key=lambda timing: timing.seconds)


def machine() -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{os.process_cpu_count()} cores ({platform.machine()}), {memory:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown. A float gets two decimals."""
    lines = [header, ["---"] * len(header), *rows]
    cells = ([f"{c:.2f}" if isinstance(c, float) else str(c) for c in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
