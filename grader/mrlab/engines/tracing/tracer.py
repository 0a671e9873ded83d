"""Runs jobs with an observer that takes notes, and makes a Trace of the notes."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from mrlab.engines.base import Engine, JobResult, Observer, Role, Stage, TaskFailure
from mrlab.engines.failures import describe_failure
from mrlab.engines.tracing.sample import (
    ROWS_PER_KEY,
    Columns,
    Groups,
    KeySample,
    LaneSample,
    clipped,
)
from mrlab.streaming.job import Job
from mrlab.streaming.plan import Plan
from mrlab.streaming.schedule import Schedule
from mrlab.streaming.trace import Failure, JobTrace, Lane, MapTask, ReduceTask, Trace

MAPS_SHOWN = 12
HEADS: dict[Stage, int] = {"input": 60, "map": 30, "reduce": 30}
ROWS_PER_STAGE = 2000  # past this, fewer rows of each key are shown
LOG_SIZE = 2000
LOGS_SHOWN = 50
ROLES: tuple[Role, ...] = ("mapper", "combiner", "reducer")


@dataclass
class Tracer:
    file_names: dict[str, str] = field(default_factory=dict)  # what the user calls an input file
    jobs: list[JobTrace] = field(default_factory=list)

    def run(
        self,
        name: str,
        engine: Engine,
        job: Job,
        schedule: Schedule | None = None,
        observer: Observer | None = None,
    ) -> JobResult:
        """As `engine.run`. Only the local engine shows its records."""
        notes = JobNotes(Plan(job), self.file_names, observer or Observer())
        result = engine.run(job, schedule, notes)
        self.jobs.append(notes.trace(name, next(iter(result.failures), None)))
        return result

    def trace(self, alone: Role | None = None) -> Trace:
        return Trace(jobs=self.jobs, alone=alone)


class JobNotes(Observer):
    wants_records = True

    def __init__(self, plan: Plan, file_names: Mapping[str, str], inner: Observer) -> None:
        self._plan, self._file_names, self._inner = plan, file_names, inner
        self._separators = _separators_in_keys(plan)
        self._lock = threading.Lock()
        self._sample = KeySample()
        self._maps: dict[str, MapTask] = {}
        self._map_count = 0
        self._lanes: dict[tuple[Stage, str, int | None], LaneSample] = {}
        self._groups: defaultdict[str, Groups] = defaultdict(Groups)
        self._logs: dict[tuple[str, Role], str] = {}

    def progress(self, mapped: float, reduced: float) -> None:
        self._inner.progress(mapped, reduced)

    def note(self, text: str) -> None:
        self._inner.note(text)

    def split(self, task: str, path: str, start: int, length: int) -> None:
        self._map_count += 1
        if len(self._maps) < MAPS_SHOWN:
            name = self._file_names.get(path, PurePath(path).name)
            self._maps[task] = MapTask(task=task, file=name, start=start, length=length)

    def records(
        self,
        task: str,
        stage: Stage,
        partition: int | None,
        keys: Sequence[bytes],
        values: Sequence[bytes],
        repeats: Sequence[int],
    ) -> None:
        if stage == "input" and self._plan.hides_input_key:
            keys, values = values, [b""] * len(values)
        leads = keys
        for separator in self._separators if stage != "input" else ():
            leads = [lead.partition(separator)[0] for lead in leads]
        records = Columns(leads, keys, values, repeats)
        with self._lock:
            lane = self._lane(stage, task, partition)
            if stage == "input":
                lane.add(records, set())
                return
            if dropped := self._sample.offer(leads):
                for other in self._lanes.values():
                    other.forget(dropped)
            lane.add(records, self._sample.keys)
            if stage == "reduce-input":
                self._groups[task].add(keys, repeats)

    def script_ended(self, task: str, role: Role, log: str, status: str | None) -> None:
        with self._lock:
            if log.strip() and self._is_shown(task) and len(self._logs) < LOGS_SHOWN:
                self._logs[task, role] = _end_of(log)

    def _is_shown(self, task: str) -> bool:
        return task in self._maps or task.startswith("r")

    def _lane(self, stage: Stage, task: str, reducer: int | None) -> LaneSample:
        shown = self._is_shown(task)
        name = (stage, task if shown else "", reducer)
        if name not in self._lanes:
            head = HEADS.get(stage, 0) if (reducer or 0) < MAPS_SHOWN else 0
            self._lanes[name] = LaneSample(head, ROWS_PER_KEY) if shown else LaneSample(0, 0)
        return self._lanes[name]

    def trace(self, name: str, failure: TaskFailure | None) -> JobTrace:
        plan, followed = self._plan, sorted(self._sample.keys)
        programs = {role: getattr(plan, role) for role in ROLES}
        return JobTrace(
            name=name,
            scripts={
                role: program.removeprefix("python3 ")
                for role, program in programs.items()
                if isinstance(program, str)
            },
            map_count=self._map_count,
            maps=list(self._maps.values()),
            reducers=[self._reduce_task(f"r_{number:06}") for number in range(plan.reducers)],
            followed=list(map(clipped, followed)),
            long_keys=bool(self._separators),
            sampled=self._sample.is_partial,
            lanes=self._finished_lanes({key: place for place, key in enumerate(followed)}),
            logs=sorted((task, role, log) for (task, role), log in self._logs.items()),
            failure=_told(failure) if failure else None,
        )

    def _reduce_task(self, task: str) -> ReduceTask:
        groups = self._groups[task]
        busiest = (clipped(groups.busiest), groups.most) if groups.count else None
        return ReduceTask(task=task, keys=groups.count, busiest=busiest)

    def _finished_lanes(self, places: Mapping[bytes, int]) -> list[Lane]:
        sizes: defaultdict[Stage, list[int]] = defaultdict(list)
        for (stage, _, _), lane in self._lanes.items():
            sizes[stage] += map(len, lane.rows.values())
        per_key = {stage: _rows_per_key(found) for stage, found in sizes.items()}
        return [
            Lane(
                stage=stage,
                task=task,
                reducer=reducer,
                total=lane.total,
                rows=[
                    (key, value, None if stage == "input" else places.get(lead))
                    for _, key, value, lead in lane.shown(per_key[stage])
                ],
                counts=sorted((places[lead], count) for lead, count in lane.counts.items()),
            )
            for (stage, task, reducer), lane in sorted(self._lanes.items())
        ]


def _separators_in_keys(plan: Plan) -> list[bytes]:
    forms = (plan.map_output, plan.reduce_output)
    separators = [form.separator for form in forms if form.key_fields > 1]
    separators += [fields.separator for fields in (plan.partitioner, plan.comparator) if fields]
    return list(dict.fromkeys(filter(None, separators)))


def _rows_per_key(sizes: Sequence[int]) -> int:
    for most in range(ROWS_PER_KEY, 1, -1):
        if sum(min(size, most) for size in sizes) <= ROWS_PER_STAGE:
            return most
    return 1


def _told(failure: TaskFailure) -> Failure:
    sentence, _, log = describe_failure(failure).partition("\n")
    return Failure(task=failure.task, role=failure.role, text=f"{sentence}\n{_end_of(log)}".strip())


def _end_of(log: str) -> str:
    return "…" * (len(log) > LOG_SIZE) + log[-LOG_SIZE:].rstrip()
