"""Runs a job on this machine: all its map tasks, then all its reduce tasks."""

import errno
import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mrlab.engines.base import JobResult, Observer
from mrlab.engines.local.buffer import LARGE_INPUT
from mrlab.engines.local.errors import TaskFailedError
from mrlab.engines.local.map import run_map
from mrlab.engines.local.reduce import run_reduce
from mrlab.engines.local.runner import Limits, Runner
from mrlab.engines.local.sort import Order
from mrlab.engines.local.spill import SpillFile
from mrlab.engines.local.split import Split, make_splits
from mrlab.engines.local.store import LocalStore, local_path
from mrlab.engines.local.task import Context, Task
from mrlab.engines.local.totals import Totals
from mrlab.engines.local.workers import run_all
from mrlab.engines.local.write import Output
from mrlab.errors import MrlabError
from mrlab.streaming import classes
from mrlab.streaming.errors import RejectedJobError
from mrlab.streaming.job import Job
from mrlab.streaming.keyfields import KeySpec
from mrlab.streaming.plan import KeyFields, Plan
from mrlab.streaming.schedule import Schedule
from mrlab.streaming.traps import traps

SPILLS_IN_MEMORY = 16 << 20
DEFAULT_LIMITS = Limits()


class LocalEngine:
    """`limits` hold for each script. `workers` tasks run at a time; by default, one per core."""

    store = LocalStore()

    def __init__(
        self,
        runner: Runner | None = None,
        limits: Limits = DEFAULT_LIMITS,
        workers: int | None = None,
    ) -> None:
        if runner is None:
            # Not at the top: a browser has no processes, and brings a runner of its own.
            from mrlab.engines.local.subprocess_runner import SubprocessRunner

            runner = SubprocessRunner()
        self._runner, self._limits = runner, limits
        self._workers = workers or os.process_cpu_count() or 1

    def run(
        self, job: Job, schedule: Schedule | None = None, observer: Observer | None = None
    ) -> JobResult:
        schedule, observer = schedule or Schedule(), observer or Observer()
        plan = Plan(job)
        for trap in traps(plan):
            observer.note(trap)
        files, output = _shipped_files(job), Output(plan)
        output.refuse_existing()
        splits = make_splits(plan, schedule.split_size, self._workers)
        try:
            with output.claimed(), tempfile.SpooledTemporaryFile(SPILLS_IN_MEMORY) as spills:
                context = Context(
                    plan=plan,
                    schedule=schedule,
                    order=_order(plan, schedule),
                    observer=observer,
                    runner=self._runner,
                    limits=_with_timeout(self._limits, plan),
                    files=files,
                    maps=len(splits),
                    large=sum(split.length for split in splits) > LARGE_INPUT,
                    spills=SpillFile(spills),
                    output=output,
                )
                return JobRun(context, splits, self._workers).run()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise MrlabError(
                f"The job ran out of disk ({error.strerror}), and its output is removed. Free "
                f"some space for {job.output} and in {tempfile.gettempdir()}, or set TMPDIR."
            ) from None


class JobRun:
    def __init__(self, context: Context, splits: list[Split], workers: int) -> None:
        self._context, self._splits, self._workers = context, splits, workers
        self._totals = Totals(context.plan, splits, context.observer)

    def run(self) -> JobResult:
        context, totals = self._context, self._totals
        for number, split in enumerate(self._splits):
            context.observer.split(f"m_{number:06}", str(split.path), split.start, split.length)
        try:
            mapped = self._phase("m", len(self._splits), run_map)

            def reduce(task: Task) -> None:
                run_reduce(task, [run for runs in mapped for run in runs.get(task.number, ())])

            self._phase("r", context.plan.reducers, reduce)
        except TaskFailedError as error:
            counters = totals.counters(before=error.failure.task)
            return JobResult(counters=counters, parts=(), failures=(error.failure,))
        if failure := totals.too_many_counters():
            return JobResult(counters={}, parts=(), failures=(failure,))
        context.observer.progress(1, 1)
        return JobResult(counters=totals.counters(), parts=context.output.commit())

    def _phase[T](self, kind: str, tasks: int, work: Callable[[Task], T]) -> list[T]:
        context = self._context
        side = "map" if kind == "m" else "reduce"
        attempts = context.plan.properties.number(f"mapreduce.{side}.maxattempts", 1)

        def run_task(number: int, abandoned: Callable[[], bool]) -> T:
            name = f"{kind}_{number:06}"
            lost = int(context.schedule.retry and number == 0)  # attempts that count for nothing
            attempt = 0
            while True:
                task = Task(
                    context=context,
                    name=name,
                    attempt=attempt,
                    split=self._splits[number] if kind == "m" else None,
                    traced=context.observer.wants_records and attempt >= lost,
                    abandoned=abandoned,
                    progress=lambda share: self._totals.advance(name, share),
                )
                attempt += 1
                try:
                    result = work(task)
                except TaskFailedError:
                    if attempt >= attempts:
                        raise
                else:
                    if attempt > lost:
                        self._totals.finish(name, task.counters)
                        return result

        return run_all(tasks, self._workers, run_task)


def _shipped_files(job: Job) -> dict[str, Path]:
    files = {name: local_path(path).absolute() for name, path in job.shipped().items()}
    for name, path in files.items():
        if not (path.is_file() or path.is_dir()) or not os.access(path, os.R_OK):
            raise RejectedJobError(
                f"File {path} does not exist or is not readable, so cannot ship."
            )
        if name in ("", ".", ".."):
            raise RejectedJobError(f"{path} has no name to ship it under. Add one: PATH#NAME")
    return files


def _order(plan: Plan, schedule: Schedule) -> Order:
    offsets = KeyFields((KeySpec(numeric=True),), b"\t")
    fields = offsets if plan.key_class == classes.LONG else plan.comparator
    return Order(fields, by_value=schedule.value_order == "sorted")


def _with_timeout(limits: Limits, plan: Plan) -> Limits:
    if "mapreduce.task.timeout" not in plan.properties:
        return limits
    milliseconds = plan.properties.number("mapreduce.task.timeout", 0)
    return replace(limits, silent_seconds=milliseconds / 1000 if milliseconds > 0 else None)
