"""`--on cluster`: one real job per step, side by side. A step that fails there loses its points."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from threading import Event

import pytest

from mrlab.checks.findings import Finding, explain, ran_away
from mrlab.checks.marks import Check, check
from mrlab.checks.probe import CheckFailed, Probe
from mrlab.checks.subject import of_step
from mrlab.checks.trial import Verdict
from mrlab.course.step import CHAIN
from mrlab.engines.base import Engine, Observer
from mrlab.results import CheckResult

SENTENCE = "the job is right on real Hadoop"
JOBS_AT_ONCE = 2
TIME_LIMIT = 600  # seconds for one job, waiting for its turn included


@dataclass
class Stoppable(Observer):
    """Ctrl-C reaches the main thread alone; this passes it on to a job's."""

    inner: Observer
    stop: Event

    def progress(self, mapped: float, reduced: float) -> None:
        if self.stop.is_set():
            raise KeyboardInterrupt
        self.inner.progress(mapped, reduced)


@dataclass
class RealJobs:
    name: str
    engine: Engine
    watch: Callable[[str], Observer] = lambda _step: Observer()
    failed_locally: dict[str, CheckFailed] = field(default_factory=dict)
    _steps: list[str] = field(default_factory=list)
    _jobs: dict[str, Future[Verdict]] = field(default_factory=dict)

    def tests(self, checks: Mapping[pytest.Item, Check]) -> list[pytest.Item]:
        """One more test for each step that these checks are for."""
        parents = {mark.step: item.parent for item, mark in checks.items() if mark.step != CHAIN}
        self._steps = list(parents)
        return [self._test(step, parent) for step, parent in parents.items()]

    def take_points(self, checks: list[CheckResult]) -> list[CheckResult]:
        lost = {c.step for c in checks if c.name == SENTENCE and c.status != "passed"}
        return [replace(check, score=0) if check.step in lost else check for check in checks]

    def _test(self, name: str, parent: object) -> pytest.Item:
        def test(step: Probe) -> None:
            self._judge(step)

        test.__doc__ = SENTENCE
        title = f"test_on_{self.name}[{name}]"
        return pytest.Function.from_parent(parent, name=title, callobj=check(name, 0)(test))

    def _judge(self, probe: Probe) -> None:
        step = probe.subject.step.name
        if not self._jobs:
            self._run_all(probe)
        if step not in self._jobs:
            pytest.skip("Not run there, since a script had to be stopped here.")
        verdict = self._jobs[step].result()
        if not verdict.fault:
            return
        finding: Finding = explain(probe.bench, probe.subject, verdict, rerun=False)
        if (local := self.failed_locally.get(step)) and not verdict.failure:
            finding = local.finding  # the same mistake, and already made small
        raise CheckFailed(finding)

    def _run_all(self, probe: Probe) -> None:
        stop = Event()

        def run(step: str) -> Verdict:
            own = replace(probe, subject=of_step(probe.subject.lab, step))
            observer = Stoppable(self.watch(step), stop)
            return own.bench.run(own.subject, own.trials.whole(), self.engine, observer)

        pool = ThreadPoolExecutor(JOBS_AT_ONCE)
        try:
            for step in self._steps:
                local = self.failed_locally.get(step)
                if not (local and local.verdict and ran_away(local.verdict)):
                    self._jobs[step] = pool.submit(run, step)
            for job in self._jobs.values():
                job.exception()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
