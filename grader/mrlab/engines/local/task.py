"""What map and reduce tasks have in common: a name, counters, and the running of a script."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from mrlab.engines.base import Cause, Observer, Role, Stage, TaskFailure
from mrlab.engines.local.environment import environment
from mrlab.engines.local.errors import AbandonedError, FrameworkError, TaskFailedError
from mrlab.engines.local.lines import Cutter, with_line_feeds
from mrlab.engines.local.records import Batch
from mrlab.engines.local.runner import Launch, Limits, Outcome, Runner
from mrlab.engines.local.sort import Order
from mrlab.engines.local.spill import SpillFile
from mrlab.engines.local.split import Split
from mrlab.engines.local.write import Output
from mrlab.streaming import counters
from mrlab.streaming.command import split_command
from mrlab.streaming.counters import FRAMEWORK, Counters
from mrlab.streaming.plan import Plan
from mrlab.streaming.reporter import read_stderr
from mrlab.streaming.schedule import Schedule


@dataclass(kw_only=True)
class Context:
    """What all tasks of one job share."""

    plan: Plan
    schedule: Schedule
    order: Order
    observer: Observer
    runner: Runner
    limits: Limits
    files: Mapping[str, Path]
    maps: int
    large: bool  # whether the input is large enough for packed/ to pay
    spills: SpillFile
    output: Output
    _noted: set[str] = field(default_factory=set)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def note(self, topic: str, text: str) -> None:
        """Once for each topic, however many tasks come across it."""
        with self._lock:
            is_new = topic not in self._noted
            self._noted.add(topic)
        if is_new:
            self.observer.note(text)


@dataclass(kw_only=True)
class Task:
    """One attempt at a task."""

    context: Context
    name: str  # such as m_000000
    attempt: int
    split: Split | None  # None on the reduce side
    traced: bool
    abandoned: Callable[[], bool]
    progress: Callable[[float], object]
    counters: Counters = field(default_factory=dict)

    @property
    def number(self) -> int:
        return int(self.name[2:])

    @property
    def plan(self) -> Plan:
        return self.context.plan

    def random(self) -> Random:
        return Random(f"{self.context.schedule.seed} {self.name} {self.attempt}")

    def count(self, name: str, amount: int) -> None:
        counters.add(self.counters, {FRAMEWORK: {name: amount}})

    def trace(self, stage: Stage, batch: Batch, partition: int | None = None) -> None:
        if self.traced and batch:
            rows = batch.unpacked()
            observer = self.context.observer
            observer.records(self.name, stage, partition, rows.keys, rows.values, rows.repeats)

    def check_wanted(self) -> None:
        if self.abandoned():
            raise AbandonedError

    @contextmanager
    def acting_as(self, role: Role) -> Iterator[None]:
        """Blames this role for whatever Hadoop's own code would throw meanwhile."""
        try:
            yield
        except FrameworkError as error:
            raise self._failure(role, "framework", None, str(error)) from None

    def run_script(
        self,
        role: Role,
        stdin: Iterable[bytes],
        take_lines: Callable[[bytes], object],
        *,
        heard: bool = True,
    ) -> None:
        """Hands on the script's output in blocks of whole lines, unless it is not `heard`."""
        context, cutter, blocks = self.context, Cutter(), iter(stdin)
        seed = context.schedule.seed
        launch = Launch(
            role=role,
            argv=split_command(self._command(role)) or ("",),
            files=context.files,
            env=environment(self.plan, seed, context.maps, self.name, self.attempt, self.split),
            limits=context.limits,
            abandoned=self.abandoned,
        )

        def stdout(data: bytes) -> None:
            for block in cutter.feed(data) if heard else ():
                take_lines(with_line_feeds(block))

        outcome = context.runner.run(launch, blocks, stdout)
        self.check_wanted()
        report = read_stderr(outcome.stderr)
        context.observer.script_ended(self.name, role, report.log, report.status)
        if cause := self._cause(role, outcome):
            with suppress(FrameworkError):
                for block in cutter.finish() if self.traced else ():  # its last words
                    take_lines(with_line_feeds(block))
            raise self._failure(role, cause, outcome.status, report.log)
        for _ in blocks:  # records count as read even if the script has left them
            self.check_wanted()
        for block in cutter.finish():
            take_lines(with_line_feeds(block))
        if report.counters.pop(FRAMEWORK, None):
            context.note("framework", f"A script cannot change the counters of {FRAMEWORK}.")
        if heard:
            counters.add(self.counters, report.counters)
        for line in report.dropped[:1]:
            context.note(
                "counter",
                f"Hadoop drops {line[:100]!r}. The form is reporter:counter:GROUP,NAME,N "
                "with a whole number and no spaces around it.",
            )

    def _cause(self, role: Role, outcome: Outcome) -> Cause | None:
        properties = self.plan.properties
        if outcome.cause == "stopped-reading" and role == "mapper":
            forgiven = properties.number("stream.minRecWrittenToEnableSkip_", 1) <= 0
            return None if forgiven else outcome.cause
        strict = properties.flag("stream.non.zero.exit.is.failure", True)
        return outcome.cause or ("exit" if outcome.status and strict else None)

    def _command(self, role: Role) -> str:
        program = getattr(self.plan, role)
        return program if isinstance(program, str) else ""

    def _failure(self, role: Role, cause: Cause, status: int | None, log: str) -> TaskFailedError:
        command = self._command(role)
        return TaskFailedError(
            TaskFailure(
                task=self.name, role=role, command=command, cause=cause, status=status, stderr=log
            )
        )
