"""Checks submissions side by side, each in a process of its own, forked from a warm one."""

import multiprocessing
import multiprocessing.forkserver
import os
import signal
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from mrlab.classroom.isolation import Isolation
from mrlab.classroom.work import Work
from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.results import Result
lazy from mrlab.checks.session import check_lab

SECONDS_TO_STOP = 20

type Pipe = Connection[Result | str, Result | str]


@dataclass(frozen=True)
class Setup:
    course: Course
    lab: Lab
    seed: int
    isolation: Isolation


def check_all[T](
    jobs: Iterable[tuple[T, Work]], setup: Setup, workers: int
) -> Generator[tuple[T, Result | str]]:
    """Yields each result as it comes, or what went wrong on our side. Close it to stop."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["mrlab.classroom.warm"])
    _start_forkserver()
    running: dict[Pipe, tuple[T, BaseProcess]] = {}

    def collect() -> Iterator[tuple[T, Result | str]]:
        ready = wait(list(running))
        for pipe in [pipe for pipe in running if pipe in ready]:
            key, process = running[pipe]
            try:
                outcome = pipe.recv()
            except EOFError, OSError:
                process.join()
                outcome = f"The grading process ended with status {process.exitcode}."
            process.join()
            process.close()
            del running[pipe]
            pipe.close()
            yield key, outcome

    try:
        for key, work in jobs:
            while len(running) >= workers:
                yield from collect()
            ours, theirs = context.Pipe()
            process = context.Process(target=_worker, args=(theirs, work, setup))
            process.start()
            theirs.close()
            running[ours] = key, process
        while running:
            yield from collect()
    finally:
        for pipe in running:
            pipe.close()  # which each worker takes as the word to stop
        deadline = time.monotonic() + SECONDS_TO_STOP
        for _, leftover in running.values():
            leftover.join(max(0, deadline - time.monotonic()))
            leftover.kill()


def _start_forkserver() -> None:
    # It would otherwise import from the current folder, which may be a student's.
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        multiprocessing.forkserver.ensure_running()
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]


def _worker(pipe: Pipe, work: Work, setup: Setup) -> None:
    os.setpgid(0, 0)  # Ctrl-C is for the parent, which then stops us
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.pop("PYTHONSAFEPATH", None)
    name = uuid.uuid4().hex
    surrounded = threading.Event()
    watch = partial(_stop_with_parent, pipe, partial(setup.isolation.sweep, name), surrounded)
    threading.Thread(target=watch, daemon=True).start()
    outcome: Result | str
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            outcome = _check(work, setup, name, surrounded)
        except Exception as error:
            outcome = f"{type(error).__name__}: {error}"
        pipe.send(outcome)


def _check(work: Work, setup: Setup, name: str, surrounded: threading.Event) -> Result:
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="mrlab-grade-"))
        tempfile.tempdir = scratch  # in this process alone
        work.write(folder := Path(scratch, "work"))
        runner, engine = stack.enter_context(setup.isolation.surround(name))
        surrounded.set()
        return check_lab(
            setup.lab, folder, seed=setup.seed, course=setup.course, runner=runner, engine=engine
        )


def _stop_with_parent(pipe: Pipe, sweep: Callable[[], None], surrounded: threading.Event) -> None:
    """The pipe closes when the parent is interrupted, and when it is killed."""
    with suppress(OSError):
        pipe.poll(None)
    # An interrupted request could still make a container. Removing them ends a slow start, too.
    while not surrounded.wait(0.5):
        sweep()
    sweep()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
