"""Proves a lab: each step fails with the starters, and the solution gets full marks."""

from collections.abc import Callable, Iterable, Iterator

from mrlab.checks.schedules import PUBLIC_SEED
from mrlab.checks.session import check_lab
from mrlab.course.lab import Lab
from mrlab.engines.base import Engine
from mrlab.engines.local.runner import Launch, Outcome
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.results import CheckResult


def problems_of(lab: Lab, seeds: int, engine: Engine | None = None) -> Iterator[str]:
    if missing := list(_missing_parts(lab)):
        yield from missing
        return
    starters = check_lab(lab, lab.starter)
    for step, checks in starters.steps.items():
        if all(check.status == "passed" for check in checks):
            yield f"the starters already pass the step {step}"
    yield from (_told("the starters", c) for c in starters.checks if c.status == "error")
    for seed in range(PUBLIC_SEED, PUBLIC_SEED + seeds):
        on = engine if seed == PUBLIC_SEED else None
        result = check_lab(lab, lab.folder / "solution", seed=seed, engine=on)
        if wrong := [c for c in result.checks if c.status in ("failed", "error")]:
            yield from (_told(f"the solution (seed {seed})", check) for check in wrong)
            yield f"to see it in full: mrlab check {lab.name} --solution"
            return
    for step in _tried_on_one_split(lab):
        yield (
            f"the step {step} passes with a mapper that drops all but the first split, which "
            "fails on Hadoop. Give it a check that calls step.is_right_under_any_schedule()"
        )


class FirstSplitAlone:
    """A Runner that loses the output of every map task but the first."""

    def __init__(self) -> None:
        self._runner = SubprocessRunner()

    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        is_lost = launch.role == "mapper" and launch.env["mapreduce_task_partition"] != "0"
        return self._runner.run(launch, stdin, (lambda _: None) if is_lost else stdout)


def _tried_on_one_split(lab: Lab) -> Iterator[str]:
    runner = FirstSplitAlone()
    for step in lab.steps:
        result = check_lab(
            lab, lab.folder / "solution", steps=[step.name], runner=runner, explains=False
        )
        if all(check.status == "passed" for check in result.checks):
            yield step.name


def _missing_parts(lab: Lab) -> Iterator[str]:
    if not lab.solution:
        yield "it has no solution/ to verify; the labs of a handout never do"
        return
    scripts = dict.fromkeys(script for step in lab.steps for script in step.scripts)
    paths = [f"{folder}/{script}" for folder in ("starter", "solution") for script in scripts]
    for path in ("README.md", "lab.py", "reference.py", *paths):
        if not (lab.folder / path).is_file():
            yield f"{path} is missing"
    for step in lab.steps:
        if not lab.samples(step):
            yield f"data/ has no sample for the step {step.name}"
    for sample in sorted({path for step in lab.steps for path in lab.samples(step)}):
        try:
            sample.read_text("utf-8")
        except UnicodeDecodeError:
            yield f"data/{sample.name} must be text, saved as UTF-8"


def _told(who: str, check: CheckResult) -> str:
    return f"with {who}, '{check.step}: {check.name}' says: {check.message}"
