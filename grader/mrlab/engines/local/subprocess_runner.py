"""Runs scripts as processes on this machine. It needs the standard library alone."""

import marshal
import math
import os
import resource
import socket
import subprocess
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from mrlab.engines.local.runner import Launch, Limits, Outcome
from mrlab.engines.local.supervision import folders
from mrlab.engines.local.supervision.family import Family
from mrlab.engines.local.supervision.pipes import Script

NURSERY = Path(folders.__file__).with_name("nursery.py")
MOST_NURSERIES = 8
# Python or the C library reads these as it starts, so a script with one needs a new interpreter.
READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "LD_", "DYLD_", "MALLOC_")

type Nursery = tuple[subprocess.Popen[bytes], socket.socket]


class SubprocessRunner:
    """With `user`, scripts run under that user id, one at a time.

    That takes root. Every process of that user counts as the script's, and is killed with it.
    """

    def __init__(self, user: int | None = None) -> None:
        self._user = user
        self._lock = threading.Lock()
        self._root: Path | None = None
        self._nurseries: dict[str, Nursery] = {}  # by PYTHONHASHSEED, which a fork cannot change
        self._close: Callable[[], object] = lambda: None

    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        root, control, same_seed = self._nursery(launch.env.get("PYTHONHASHSEED", "random"))
        with ExitStack() as closing:
            folder = closing.enter_context(folders.task_folder(root, launch.files, self._user))
            work = folder / "work"
            program = folders.find_program(root, work, launch.argv[0])
            if program is None:
                reason = f'Cannot run program "{launch.argv[0]}": No such file or directory\n'
                return Outcome(
                    status=None,
                    cause="not-started",
                    stderr=os.fsencode(reason),
                    cpu_seconds=0,
                    peak_memory=0,
                )
            request = {
                "program": str(program),
                "argv": list(launch.argv),
                "folder": str(work),
                "env": folders.environment(root, work, launch.env),
                "limits": _kernel_limits(launch.limits, self._user),
                "user": self._user,
                "plain_python": same_seed
                and program.parent == root / "bin"
                and _is_plain(launch.argv, launch.env),
            }
            script = Script(marshal.dumps(request), stdin, closing)
            pid = script.start(partial(socket.send_fds, control, [b"."]))
            family = Family(pid, folder, self._user)
            try:
                return script.supervise(launch, family, stdout)
            except BaseException:
                family.kill()
                raise

    def close(self) -> None:
        """Ends the helper processes now, and not when the runner is collected."""
        with self._lock:
            self._close()
            self._root = None

    def _nursery(self, seed: str) -> tuple[Path, socket.socket, bool]:
        with self._lock:
            if any(process.poll() is not None for process, _ in self._nurseries.values()):
                self._close()
                self._root = None
            if self._root is None:
                self._root, self._nurseries = folders.make_root(self._user is not None), {}
                self._close = weakref.finalize(
                    self, _shut_down, os.getpid(), self._root, self._nurseries, self._user
                )
            valid = seed.isascii() and seed.isdigit() and int(seed) < 1 << 32
            room = seed in self._nurseries or len(self._nurseries) < MOST_NURSERIES
            own = seed if valid and room else "random"
            if own not in self._nurseries:
                self._nurseries[own] = _start_nursery(self._root, own)
            return self._root, self._nurseries[own][1], own == seed


def _start_nursery(root: Path, seed: str) -> Nursery:
    ours, theirs = socket.socketpair()
    # Python learns what kind of streams it has as it starts, so they must be pipes already.
    reading, writing = os.pipe()
    with theirs, os.fdopen(reading, "rb") as stdin, os.fdopen(writing, "wb") as stdout:
        process = subprocess.Popen(
            [root / "bin" / "python3", NURSERY, str(theirs.fileno()), root],
            env={"LANG": "C.UTF-8", "PYTHONHASHSEED": seed},
            stdin=stdin,
            stdout=stdout,
            stderr=stdout,
            pass_fds=[theirs.fileno()],
            cwd="/",
            start_new_session=True,
        )
    return process, ours


def _shut_down(owner: int, root: Path, nurseries: dict[str, Nursery], user: int | None) -> None:
    if os.getpid() != owner:
        return  # a fork of the process that started them
    folders.remove(root, user)
    for _, control in nurseries.values():
        control.shutdown(socket.SHUT_WR)
    for process, control in nurseries.values():
        process.wait()
        control.close()


def _is_plain(argv: tuple[str, ...], env: Mapping[str, str]) -> bool:
    """Whether this is `python3 script.py ...`, with nothing that changes how Python starts."""
    special = {name for name in env if name.startswith(READ_AT_START)}
    names_script = len(argv) > 1 and not argv[1].startswith("-")
    return names_script and special <= {"PYTHONPATH", "PYTHONHASHSEED"}


def _kernel_limits(limits: Limits, user: int | None) -> dict[int, int]:
    cpu_seconds = math.ceil(limits.cpu_seconds) + 2 if limits.cpu_seconds else None
    wanted = {
        resource.RLIMIT_CORE: 0,
        # The referee acts first; this one holds even if mrlab is stopped.
        resource.RLIMIT_CPU: cpu_seconds,
        resource.RLIMIT_DATA: limits.memory_bytes,
        resource.RLIMIT_FSIZE: limits.output_bytes,
        # The kernel counts per user, so this suits only a user who has no other processes.
        resource.RLIMIT_NPROC: None if user is None else limits.processes and limits.processes * 2,
    }
    return {limit: value for limit, value in wanted.items() if value is not None}
