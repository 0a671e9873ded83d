"""Grading under plain `pytest labs/01-wordcount --submission DIR`."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from mrlab.checks.bench import Bench
from mrlab.checks.grading import Grading
from mrlab.checks.marks import check_of
from mrlab.checks.real_jobs import TIME_LIMIT, RealJobs
from mrlab.checks.schedules import PUBLIC_SEED
from mrlab.course.course import current_course
from mrlab.course.submission import snapshot
from mrlab.course.workspace import scripts_folder
from mrlab.engines.connect import connect
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.errors import MrlabError
from mrlab.reports.files import write_reports


class Standalone:
    def __init__(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        self.options = config.option
        self.stack = ExitStack()
        config.add_cleanup(self.stack.close)
        by_lab: dict[Path, list[pytest.Item]] = {}
        for item in filter(check_of, items):
            by_lab.setdefault(item.path.parent, []).append(item)
        if len(by_lab) > 1 and (self.options.report_json or self.options.report_html):
            raise pytest.UsageError("A report is of one lab. Name one lab's folder.")
        items[:] = [item for item in items if not check_of(item)]
        self.gradings = []
        try:
            for folder, checks in by_lab.items():
                grading = self._grading(folder, checks)
                items += grading.adopt(checks)
                config.pluginmanager.register(grading)
                self.gradings.append(grading)
        except MrlabError as error:
            raise pytest.UsageError(str(error)) from None

    def _grading(self, lab_folder: Path, checks: list[pytest.Item]) -> Grading:
        course = current_course()
        lab = course.lab(str(lab_folder))
        folder = scripts_folder(lab, self.options.submission, solution=self.options.solution)
        chosen = {mark.step for mark in map(check_of, checks) if mark}
        on = self.options.on
        return Grading(
            course=course,
            lab=lab,
            bench=Bench(self.stack.enter_context(snapshot(folder)), SubprocessRunner()),
            seed=PUBLIC_SEED,
            steps=tuple(step for step in lab.points if step in chosen),
            real_jobs=None if on == "local" else RealJobs(on, connect(on, time_limit=TIME_LIMIT)),
        )

    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter, exitstatus: pytest.ExitCode
    ) -> None:
        if exitstatus == pytest.ExitCode.INTERRUPTED:
            return
        for grading in self.gradings:
            result = grading.result()
            terminalreporter.write_line(f"{result.lab}: {result.score:g}/{result.max_score:g}")
            write_reports(result, json=self.options.report_json, html=self.options.report_html)
