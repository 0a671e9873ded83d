"""Scores one lab's checks as pytest runs them."""

import traceback
from collections.abc import Generator
from dataclasses import dataclass, field

import pytest

from mrlab.checks.bench import Bench
from mrlab.checks.marks import Check, Test, check_of
from mrlab.checks.plugin import PROBE
from mrlab.checks.probe import CheckFailed, Probe
from mrlab.checks.subject import of_step
from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.course.step import CHAIN
from mrlab.course.submission import SubmissionError
from mrlab.errors import MrlabError
from mrlab.results import CheckResult, Result, Status
lazy from mrlab.checks.diagnoses import scripts
lazy from mrlab.checks.findings import Finding, named
lazy from mrlab.checks.real_jobs import RealJobs
lazy from mrlab.reports.terminal import describe


@dataclass(kw_only=True, eq=False)
class Grading:
    course: Course
    lab: Lab
    bench: Bench
    seed: int
    steps: tuple[str, ...] = ()  # without any, all of them
    real_jobs: RealJobs | None = None
    _checks: dict[pytest.Item, Check] = field(default_factory=dict)
    _points: dict[pytest.Item, float] = field(default_factory=dict)
    _done: dict[pytest.Item, CheckResult] = field(default_factory=dict)
    _not_passed: dict[Test, str] = field(default_factory=dict)

    def adopt(self, items: list[pytest.Item]) -> list[pytest.Item]:
        """Takes the lab's checks, and returns those to run, step by step."""
        marked = {item: mark for item in items if (mark := check_of(item))}
        known = {CHAIN, *(step.name for step in self.lab.all_steps)}
        for item, mark in marked.items():
            if mark.step not in known:
                raise MrlabError(f"{item.path}: lab.toml has no step {mark.step!r} for this @check")
        for step in self.steps or self.lab.points:
            own = {item: mark for item, mark in marked.items() if mark.step == step}
            total = sum(mark.weight for mark in own.values())
            if not total:
                raise MrlabError(f"{self.lab.folder}: no test_*.py has a @check({step!r})")
            for item, mark in own.items():
                self._add(item, mark, self.lab.points[step] * mark.weight / total)
        for item in self.real_jobs.tests(dict(self._checks)) if self.real_jobs else ():
            if mark := check_of(item):
                self._add(item, mark, 0)
        return list(self._checks)

    def _add(self, item: pytest.Item, mark: Check, points: float) -> None:
        self._checks[item], self._points[item] = mark, points
        item.stash[PROBE] = lambda: self.probe(mark.step)

    def probe(self, step: str) -> Probe:
        name = self.lab.all_steps[-1].name if step == CHAIN else step
        return Probe(self.bench, of_step(self.lab, name), self.seed)

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        for test in self._checks[item].after if item in self._checks else ():
            if test in self._not_passed:
                pytest.skip(self._not_passed[test])

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if item not in self._checks or not (call.excinfo or call.when == "call"):
            return (yield)
        error = call.excinfo.value if call.excinfo else None
        self._done[item] = result = self._score(item, error)
        if error:
            reason = result.message if result.status == "skipped" else f"First mend: {result.name}."
            self._not_passed[item.function] = reason
        if isinstance(error, CheckFailed) and self.real_jobs:
            self.real_jobs.failed_locally.setdefault(result.step, error)
        if result.status != "failed":
            return (yield)
        # Given our traceback, pytest would take long to format what nobody reads.
        call.excinfo = None
        report = yield
        report.outcome, report.longrepr = "failed", describe(result).plain
        return report

    def _score(self, item: pytest.Item, error: BaseException | None) -> CheckResult:
        mark, points = self._checks[item], round(self._points[item], 4)
        status, finding = _read(error)
        return CheckResult(
            name=mark.sentence,
            step=mark.step,
            status=status,
            score=0 if error else points,
            max_score=points,
            **(vars(finding) if finding else {}),
        )

    def result(self) -> Result:
        order = list(self.lab.points)
        checks = sorted(self._done.values(), key=lambda check: order.index(check.step))
        if self.real_jobs:
            checks = self.real_jobs.take_points(checks)
        return Result(
            lab=self.lab.name,
            title=self.lab.title,
            course=self.course.title,
            course_version=self.course.version,
            engine=self.real_jobs.name if self.real_jobs else "local",
            score=round(sum(check.score for check in checks), 2),
            max_score=round(sum(check.max_score for check in checks), 2),
            checks=tuple(checks),
            optional=tuple(step for step in order if step in self.lab.optional),
            notes=tuple(self.bench.submission.remarks()),
        )


def _read(error: BaseException | None) -> tuple[Status, Finding | None]:
    match error:
        case None:
            return "passed", None
        case CheckFailed():
            return "failed", error.finding
        case SubmissionError(kind="script-missing"):
            return "failed", named(scripts.script_missing, str(error))
        case SubmissionError():
            return "failed", named(scripts.bad_args, str(error))
        case pytest.skip.Exception():
            return "skipped", Finding(message=str(error))
        case pytest.fail.Exception():
            return "failed", Finding(message=str(error))
        case AssertionError() if _raised_by_a_check(error):
            return "failed", Finding(message=str(error) or "The check does not hold.")
    cause = traceback.format_exception_only(error)[-1].strip()
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{place.filename.rpartition('/')[2]}, line {place.lineno}"
    return "error", Finding(
        message=f"The grader failed, which is not your fault: {cause} ({where})"
    )


def _raised_by_a_check(error: BaseException) -> bool:
    return traceback.extract_tb(error.__traceback__)[-1].name.startswith("test")
