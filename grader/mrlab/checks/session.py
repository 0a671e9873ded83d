"""Grades a lab by running pytest in this process, deaf to all settings but ours."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from mrlab.checks import plugin
from mrlab.checks.bench import Bench
from mrlab.checks.grading import Grading
from mrlab.checks.schedules import PUBLIC_SEED
from mrlab.course.course import Course, current_course
from mrlab.course.lab import Lab
from mrlab.course.submission import snapshot
from mrlab.engines.base import Engine, Observer
from mrlab.engines.local.runner import Runner
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.errors import MrlabError
from mrlab.results import Result
lazy from mrlab.checks.real_jobs import RealJobs

UNUSED_PLUGINS = (
    "cacheprovider capture debugging doctest faulthandler junitxml legacypath logging pastebin "
    "stepwise terminal threadexception tmpdir unittest unraisableexception warnings"
)


def check_lab(
    lab: Lab,
    folder: Path,
    *,
    seed: int = PUBLIC_SEED,
    steps: Sequence[str] = (),
    course: Course | None = None,
    runner: Runner | None = None,
    explains: bool = True,
    engine: Engine | None = None,
    engine_name: str = "cluster",
    watch: Callable[[str], Observer] = lambda _step: Observer(),
) -> Result:
    """With an `engine`, each step's job runs on it as well, and `watch` follows it."""
    for step in set(steps) - set(lab.points):
        raise MrlabError(f"{lab.name} has no step {step!r}. Its steps are: {', '.join(lab.points)}")
    with snapshot(folder) as submission:
        grading = Grading(
            course=course or current_course(),
            lab=lab,
            bench=Bench(submission, runner or SubprocessRunner(), explains),
            seed=seed,
            steps=tuple(step for step in lab.points if step in steps),
            real_jobs=RealJobs(engine_name, engine, watch) if engine else None,
        )
        _run_pytest(grading)
        return grading.result()


@dataclass(eq=False)
class Embedded:
    grading: Grading
    problem: BaseException | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.pluginmanager.register(self.grading, plugin.EMBEDDED)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.problem = MrlabError(f"The lab's checks do not load:\n{report.longrepr}")

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [] if self.problem else self.grading.adopt(items)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.problem = self.problem or excinfo.value

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        self.problem = excinfo.value
        return True


def _run_pytest(grading: Grading) -> None:
    folder = grading.lab.folder
    embedded = Embedded(grading)
    arguments = [
        *map(str, sorted(folder.glob("test_*.py"))),
        f"--config-file={os.devnull}",
        # Test modules are named from here, so those of two labs never share a name.
        f"--rootdir={folder.anchor}",
        f"--confcutdir={folder}",
        "--noconftest",
        "--disable-plugin-autoload",
        "--import-mode=importlib",
        "--assert=plain",
        *(f"-pno:{name}" for name in UNUSED_PLUGINS.split()),
    ]
    if not arguments[0].endswith(".py"):
        raise MrlabError(f"{folder} has no test_*.py")
    with _without_pytest_variables():
        status = pytest.main(arguments, plugins=[plugin, embedded])
    if embedded.problem:
        raise embedded.problem
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise MrlabError(f"pytest could not run the checks in {folder}: {status!r}")


@contextmanager
def _without_pytest_variables() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        yield
