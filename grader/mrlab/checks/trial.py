"""A trial is one input under one schedule. A verdict is how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from mrlab.checks.case import Case
from mrlab.checks.comparison import Difference, Row
from mrlab.checks.recording import ScriptRun
from mrlab.course.step_args import StepArgs
from mrlab.engines.base import Role, TaskFailure
from mrlab.engines.local.runner import Limits
from mrlab.streaming.counters import Counters
from mrlab.streaming.schedule import Schedule, ValueOrder

MB = 1 << 20
# A right script needs a thirtieth of this CPU time, so a slow machine changes no verdict.
SMALL = Limits(cpu_seconds=1, stall_seconds=3, memory_bytes=256 * MB, output_bytes=2 * MB)
LARGE = Limits(cpu_seconds=20, stall_seconds=4, memory_bytes=1024 * MB, output_bytes=128 * MB)


@dataclass(frozen=True)
class Trial:
    """The defaults are the plain schedule, which is closest to `cat | map | sort | reduce`."""

    case: Case
    seed: int = 0
    splits: int = 1  # of the largest file; smaller files get fewer
    reducers: int = 1
    values: ValueOrder = "sorted"
    combiner_passes: int = 1
    retry: bool = False
    large: bool = False
    args: StepArgs | None = None  # in place of the student's, as an experiment

    def schedule(self, largest_file: int) -> Schedule:
        return Schedule(
            seed=self.seed,
            split_size=max(1, ceil(largest_file / self.splits)),
            value_order=self.values,
            combiner_passes=self.combiner_passes,
            retry=self.retry,
        )

    @property
    def limits(self) -> Limits:
        return LARGE if self.large else SMALL

    @property
    def hazards(self) -> dict[str, object]:
        """Where this schedule is not the plain one."""
        return {name: value for name in PLAIN if (value := getattr(self, name)) != PLAIN[name]}


PLAIN = {
    name: getattr(Trial, name)
    for name in ("retry", "combiner_passes", "values", "splits", "reducers")
}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    trial: Trial
    expected: Sequence[Row]
    written: Sequence[Row] = ()
    actual: Sequence[Row] = ()  # what was written, tidied
    difference: Difference | None = None
    failure: TaskFailure | None = None
    counters: Counters = field(default_factory=dict)
    wrong_counters: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # expected, actual
    runs: Sequence[ScriptRun] = ()  # of the last job that ran

    @property
    def fault(self) -> str | None:
        """The kind of failure, which the shrinker keeps. None if the trial passed."""
        if self.failure:
            exception = self.error.partition(":")[0] if self.failure.cause == "exit" else ""
            return f"{self.failure.command} {self.failure.cause} {exception}"
        return "rows" if self.difference else "counters" if self.wrong_counters else None

    @property
    def error(self) -> str:
        """The last line of a failed script's stderr, such as `KeyError: 'N'`."""
        return self.failure.stderr.rstrip().rpartition("\n")[2] if self.failure else ""

    @property
    def failed_run(self) -> ScriptRun | None:
        if not self.failure:
            return None
        runs = [run for run in self.by(self.failure.role) if self.failure.task in run.attempt]
        return next((r for r in runs if r.outcome.status != 0), runs[0] if runs else None)

    def by(self, role: Role) -> list[ScriptRun]:
        return [run for run in self.runs if run.role == role and run.script.endswith(".py")]
