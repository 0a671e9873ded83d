"""`check`, `replay`, `explain` and `verify`."""

import sys
from pathlib import Path
from typing import Any
lazy import difflib

import click

from mrlab.cli import options
from mrlab.cli.options import PATH, lab_and_folder, parameters_from
from mrlab.errors import MrlabError
lazy from mrlab.checks.case import Case
lazy from mrlab.checks.diagnoses.catalogue import by_name
lazy from mrlab.checks.next_lab import first_unfinished
lazy from mrlab.checks.real_jobs import TIME_LIMIT
lazy from mrlab.checks.replay import read_files
lazy from mrlab.checks.replay import replay as replay_trial
lazy from mrlab.checks.session import check_lab
lazy from mrlab.checks.trial import Trial
lazy from mrlab.checks.verify import problems_of
lazy from mrlab.checks.watching import saves
lazy from mrlab.course.course import current_course
lazy from mrlab.course.workspace import lab_here, scripts_folder
lazy from mrlab.engines.connect import connect
lazy from mrlab.reports.files import refuse_foreign, write_reports
lazy from mrlab.reports.progress import Bars
lazy from mrlab.reports.terminal import console, describe, render
lazy from mrlab.reports.visible import harmless
lazy from mrlab.results import Result


@click.command()
@options.maybe_lab_name
@options.scripts
@click.option("--step", multiple=True, metavar="S", help="Check this step alone.")
@options.solution
@options.on
@click.option("--json", type=PATH, metavar="F", help="Write the result as JSON.")
@click.option("--html", type=PATH, metavar="F", help="Write the result as a page.")
@click.option("--watch", is_flag=True, help="Check again on each save.")
def check(
    name: str | None,
    folder: Path | None,
    step: tuple[str, ...],
    solution: bool,
    on: options.EngineName,
    json: Path | None,
    html: Path | None,
    watch: bool,
) -> None:
    """Grade a lab: the one you are in, or the first unfinished."""
    course, known = current_course(), None
    refuse_foreign(json, html)
    lab, folder = lab_and_folder(course, name, folder) if name else (lab_here(course), None)
    if not lab:
        lab, known = first_unfinished(course)
    scripts = scripts_folder(lab, folder, solution=solution)

    def grade() -> Result:
        if on == "local":
            return check_lab(lab, scripts, steps=step, course=course)
        with Bars() as bars:
            return check_lab(
                lab,
                scripts,
                steps=step,
                course=course,
                engine=connect(on, bars, time_limit=TIME_LIMIT),
                engine_name=on,
                watch=bars.job,
            )

    def report(result: Result) -> None:
        console().print(render(result))
        write_reports(result, json=json, html=html)

    if watch:
        for _ in saves(scripts):
            result = grade()
            console().clear()
            report(result)
            console().print("Waiting for your next save. Ctrl-C ends.", style="dim")
    result = known if known and not (step or solution) and on == "local" else grade()
    report(result)
    sys.exit(2 if result.has_error else 0 if result.passed else 1)


@click.command()
@options.lab_name
@click.argument("step")
@click.option(
    "--file", required=True, multiple=True, metavar="NAME=TEXT", help=r"An input; \t and \n work."
)
@click.option("--dir", "folder", type=PATH, default=".", help="Your scripts.")
@options.settings
@click.option("--splits", type=click.IntRange(1, 100), default=1, help="Of the largest file.")
@click.option("--reducers", type=click.IntRange(1, 100), default=1, help="Reduce tasks.")
@click.option(
    "--values",
    type=click.Choice(["sorted", "arrival", "reversed", "shuffled"]),
    default="sorted",
    help="Their order under one key.",
)
@click.option("--combiner-passes", type=click.IntRange(0, 10), default=1, help="0 skips it.")
@click.option("--retry", is_flag=True, help="Lose a task, and run it again.")
@click.option("--chained", is_flag=True, help="Run the steps before it too.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the shuffle and of hash().")
def replay(
    name: str,
    step: str,
    file: tuple[str, ...],
    folder: Path,
    settings: tuple[str, ...],
    chained: bool,
    **schedule: Any,
) -> None:
    """Run a step on a few lines under one schedule, and judge it."""
    lab = current_course().lab(name)
    case = Case(read_files(file), parameters_from(lab, settings))
    trial = Trial(case, **schedule)
    if folder == Path() and not any(Path(script).exists() for script in lab.files):
        folder = scripts_folder(lab, None)
    result = replay_trial(lab, folder, step, trial, chained=chained)
    console().print(describe(result))
    sys.exit(result.status != "passed")


@click.command()
@click.argument("name", metavar="DIAGNOSIS")
def explain(name: str) -> None:
    """Say more about a mistake that `check` named."""
    known = by_name(current_course().labs)
    if not (found := known.get(name.strip("[]"))):
        near = difflib.get_close_matches(name, known) or known
        raise MrlabError(f"There is no diagnosis {name!r}. Try: {', '.join(near)}")
    print(found.summary, found.about, found.nudge, sep="\n\n")


@click.command()
@options.maybe_lab_name
@click.option("--seeds", type=click.IntRange(1), default=3, help="How many the solution must pass.")
@options.on
def verify(name: str | None, seeds: int, on: options.EngineName) -> None:
    """Prove that a lab's starters fail and its solution passes."""
    course, sound = current_course(), True
    engine = None if on == "local" else connect(on, Bars(), time_limit=TIME_LIMIT)
    for lab in [course.lab(name)] if name else course.labs:
        problems = list(problems_of(lab, seeds, engine))
        for line in [f"✗ {lab.name}: {problem}" for problem in problems]:
            console().print(harmless(line), style="red")
        if not problems:
            console().print(f"✓ {lab.name}: the starters fail, the solution passes", style="green")
        sound &= not problems
    sys.exit(not sound)
