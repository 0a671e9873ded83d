"""Runs a lab's steps, one after the other, on the user's own data."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO

from mrlab.course.inputs import CHUNK, find_files, open_as_hadoop, stage
from mrlab.course.lab import Lab
from mrlab.course.step import INPUT, Step
from mrlab.course.submission import Submission
from mrlab.engines.base import Engine, JobResult, Observer, Store, TaskFailure
from mrlab.engines.local.engine import LocalEngine
from mrlab.engines.local.runner import Limits
from mrlab.errors import MrlabError
from mrlab.files import draft_of, refuse_existing
from mrlab.streaming.counters import FRAMEWORK, Counters
from mrlab.streaming.job import Job
lazy from mrlab.engines.tracing.tracer import Tracer

MB = 1 << 20
REMOTE_PEEK = 16  # chunks of each remote file that are searched to choose a step

type Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class StepFailedError(Exception):
    def __init__(self, step: Step, failure: TaskFailure) -> None:
        self.step, self.failure = step, failure


@dataclass(frozen=True)
class Output:
    """A step's rows. Each loop over it reads the part files anew, so memory stays flat."""

    parts: Sequence[Opener]

    def __iter__(self) -> Iterator[list[str]]:
        for open_part in self.parts:
            with open_part() as part:
                for line in part:
                    yield line.decode(errors="replace").removesuffix("\n").split("\t")


@dataclass(kw_only=True)
class LabRun:
    """What to run and, once `run` returns, what came of it."""

    lab: Lab
    submission: Submission
    inputs: Sequence[str]
    output: str
    step: str | None = None
    settings: Mapping[str, int] = field(default_factory=dict)
    reducers: int = 2
    engine: Engine | None = None  # without one, the local engine
    cpu_seconds: float | None = None  # for one local script; without it, by the input's size
    keep_input: bool = False  # as OUTPUT/input
    watch: Callable[[Step], Observer] = lambda _step: Observer()
    tracer: Tracer | None = None  # for the local engine

    parameters: dict[str, int] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    counters: dict[str, Counters] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)

    def run(self) -> None:
        store = (self.engine or LocalEngine()).store
        if not self.engine and any(map(is_remote, [*self.inputs, self.output])):
            raise MrlabError("The local engine has no HDFS. Add --on cluster or --on hadoop.")
        if is_remote(self.output):
            if store.exists(self.output):
                raise MrlabError(
                    f"{self.output} exists already. Remove it, or choose another name."
                )
        else:
            refuse_existing(Path(self.output))
        with ExitStack() as stack:
            scratch = stack.enter_context(store.scratch())
            sources, staged = self._gather_input(store, scratch, stack)
            if is_remote(self.output):
                for name, parts in self._run_steps(store, sources, self.output).items():
                    self.outputs[name] = Output([partial(store.read, part) for part in parts])
            else:
                self._bring_back(store, self._run_steps(store, sources, f"{scratch}/out"), staged)

    def job(self, step: Step, inputs: Sequence[str], home: str) -> Job:
        """The step's job, where `home` has a folder for each step's output."""
        return self.submission.job(
            step,
            inputs if step.source == INPUT else [f"{home}/{step.source}/part-*"],
            f"{home}/{step.name}",
            reducers=self.reducers,
            parameters=self.parameters,
        )

    def _gather_input(
        self, store: Store, scratch: str, stack: ExitStack
    ) -> tuple[list[str], list[Path]]:
        """Puts the user's files into the engine's store, and settles what depends on them."""
        sources = [place for place in self.inputs if is_remote(place)]
        remote = [file for place in sources for file in _remote_files(store, place)]
        staged = []
        if local := [place for place in self.inputs if not is_remote(place)]:
            home = stack.enter_context(LocalEngine().store.scratch()) if self.engine else scratch
            files = find_files(local)
            staged = stage(self.lab, files, Path(home, "input"))
            if self.tracer:
                names = [file.name for file in files]
                self.tracer.file_names |= zip(map(str, staged), names, strict=True)
            for path in staged if self.engine else ():
                store.upload(path, f"{scratch}/input/{path.name}")
            sources.append(f"{scratch}/input")
        names = [path.name for path in staged] + [path.rpartition("/")[2] for path in remote]
        if self.lab.named_inputs and len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise MrlabError(f"Two inputs are called {twice}, so they would merge. Rename one.")

        def holds(marker: str) -> bool:
            here = (_holds(partial(open_as_hadoop, path, "rb"), marker) for path in staged)
            there = (_holds(partial(store.read, path), marker, REMOTE_PEEK) for path in remote)
            return any(here) or any(there)

        self.parameters = self.lab.parameters(len(names)) | dict(self.settings)
        choose = self.lab.hook("choose_steps")
        chosen = [self.step] if self.step else list(self.lab.points.keys() - {"chain"})
        self.steps = self.lab.leading_to(
            *(choose(self.step, holds, self.parameters) if choose else chosen)
        )
        return sources, staged

    def _run_steps(self, store: Store, sources: list[str], home: str) -> dict[str, Sequence[str]]:
        # All jobs are made first, so a missing script shows before any time is spent.
        jobs = {step: self.job(step, sources, home) for step in self.steps}
        parts: dict[str, Sequence[str]] = {}
        for step, job in jobs.items():
            result = self._run_job(store, step, job, parts.get(step.source))
            if result.failures:
                raise StepFailedError(step, result.failures[0])
            if step.source == INPUT and not result.counters[FRAMEWORK].get("Map input records"):
                raise MrlabError(f"The input holds no record that the step {step.name} can read.")
            self.counters[step.name], parts[step.name] = result.counters, result.parts
        return parts

    def _run_job(self, store: Store, step: Step, job: Job, fed: Sequence[str] | None) -> JobResult:
        engine = self.engine
        if not engine:
            limits = limits_for(sum(map(store.size, fed or store.children(job.inputs[0]))))
            engine = LocalEngine(
                limits=replace(limits, cpu_seconds=self.cpu_seconds or limits.cpu_seconds)
            )
        with self.submission.blamed_for_options(step):
            if self.tracer:
                return self.tracer.run(step.name, engine, job, None, self.watch(step))
            return engine.run(job, None, self.watch(step))

    def _bring_back(
        self, store: Store, parts: Mapping[str, Sequence[str]], staged: Sequence[Path]
    ) -> None:
        output = Path(self.output)
        with draft_of(output) as draft:
            for step, paths in parts.items():
                names = [path.rpartition("/")[2] for path in paths]
                (draft / step).mkdir(parents=True)
                for path, name in zip(paths, names, strict=True):
                    store.download(path, draft / step / name)
                (draft / step / "_SUCCESS").touch()
                self.outputs[step] = Output(
                    [partial(open_as_hadoop, output / step / n, "rb") for n in names]
                )
            if self.keep_input and staged:
                shutil.move(staged[0].parent, draft / INPUT)
            refuse_existing(output)


def is_remote(path: str) -> bool:
    return path.startswith("hdfs://")


def limits_for(input_bytes: int) -> Limits:
    """Many times what a right script needs for this much input, yet soon reached by a runaway."""
    return Limits(
        cpu_seconds=4 + 5 * input_bytes / MB,
        stall_seconds=10,
        memory_bytes=1024 * MB + 50 * input_bytes,
        output_bytes=64 * MB + 100 * input_bytes,
    )


def _remote_files(store: Store, pattern: str) -> list[str]:
    if not (found := store.glob(pattern)):
        raise MrlabError(f"There is no input {pattern}")
    files = [
        f for path in found for f in (store.children(path) if store.is_folder(path) else [path])
    ]
    return [file for file in files if not file.rpartition("/")[2].startswith(("_", "."))]


def _holds(opener: Opener, marker: str, max_chunks: int | None = None) -> bool:
    wanted, tail = marker.encode(), b""
    with opener() as file:
        for number, chunk in enumerate(iter(partial(file.read, CHUNK), b""), 1):
            if wanted in tail + chunk:
                return True
            if number == max_chunks:
                break
            tail = chunk[-len(wanted) :]
    return False
