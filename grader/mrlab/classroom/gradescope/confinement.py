"""Checks a submission within the memory and time that Gradescope's container has."""

import multiprocessing
import random
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from mrlab.checks.session import check_lab
from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.engines.local.runner import Launch, Outcome, Runner
from mrlab.engines.local.sandbox.remote import as_user
from mrlab.results import Result

DEFAULT_MEMORY = 768 << 20
MEMORY_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
NO_LIMIT = 1 << 60  # cgroup v1 writes a number past this for none
ATTEMPTS = 2  # for a fault of ours
OUT_OF_TIME = "They ran out of time. Look for a script that is very slow on large input."


@dataclass(frozen=True)
class Rationed:
    """Lowers a script's limits where the container could not hold both it and the grader."""

    runner: Runner
    memory: int

    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        limits = replace(
            launch.limits,
            memory_bytes=min(launch.limits.memory_bytes or NO_LIMIT, self.memory * 2 // 3),
            # The grader keeps what a script writes, and sorts it.
            output_bytes=min(launch.limits.output_bytes or NO_LIMIT, self.memory // 24),
        )
        return self.runner.run(replace(launch, limits=limits), stdin, stdout)


def container_memory() -> int:
    for name in MEMORY_FILES:
        with suppress(OSError, ValueError):
            if (limit := int(Path(name).read_text())) < NO_LIMIT:
                return limit
    return DEFAULT_MEMORY


def check_by(deadline: float, course: Course, lab: Lab, folder: Path, seed: int) -> Result | str:
    """The result, or why there is none by `deadline`, which is on the monotonic clock."""
    context = multiprocessing.get_context("fork")
    outcome: Result | str = OUT_OF_TIME
    for _ in range(ATTEMPTS):
        ours, theirs = context.Pipe(duplex=False)
        # A process of its own can be ended in time, and leaves us alive if it runs out of memory.
        process = context.Process(target=_check, args=(theirs, course, lab, folder, seed))
        process.start()
        theirs.close()
        try:
            if not ours.poll(max(0, deadline - time.monotonic())):
                break
            outcome = ours.recv()
        except EOFError, OSError:
            outcome = "The grader was ended, most likely for lack of memory."
        finally:
            process.kill()  # its agent then ends the script
            process.join()
            ours.close()
        if isinstance(outcome, Result) and not outcome.has_error:
            break
    return outcome


def _check(
    pipe: Connection[Result | str, None], course: Course, lab: Lab, folder: Path, seed: int
) -> None:
    outcome: Result | str
    try:
        # A new id each time, since an agent whose run was ended may still be clearing up.
        with as_user(random.SystemRandom().randrange(20_000, 60_000, 2)) as runner:
            rationed = Rationed(runner, container_memory())
            outcome = check_lab(lab, folder, seed=seed, course=course, runner=rationed)
    except Exception as error:
        outcome = f"The grader failed, which is not your fault: {type(error).__name__}: {error}"
    pipe.send(outcome)
