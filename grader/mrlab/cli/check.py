"""`check`, `replay`, `explain` and `verify`."""

from pathlib import Path
from typing import Annotated, Literal
lazy import difflib

from typer import Argument, Exit, Option

from mrlab.cli.options import (
    Folder,
    LabName,
    MaybeLabName,
    On,
    Settings,
    Solution,
    lab_and_folder,
    parameters_from,
)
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


def check(
    name: MaybeLabName = None,
    folder: Folder = None,
    step: Annotated[list[str] | None, Option(metavar="S", help="Check this step alone.")] = None,
    solution: Solution = False,
    on: On = "local",
    json: Annotated[Path | None, Option(metavar="F", help="Write the result as JSON.")] = None,
    html: Annotated[Path | None, Option(metavar="F", help="Write the result as a page.")] = None,
    watch: Annotated[bool, Option("--watch", help="Check again on each save.")] = False,
) -> None:
    """Grade a lab: the one you are in, or the first that is unfinished."""
    course, known = current_course(), None
    refuse_foreign(json, html)
    lab, folder = lab_and_folder(course, name, folder) if name else (lab_here(course), None)
    if not lab:
        lab, known = first_unfinished(course)
    scripts = scripts_folder(lab, folder, solution=solution)

    def grade() -> Result:
        if on == "local":
            return check_lab(lab, scripts, steps=step or (), course=course)
        with Bars() as bars:
            return check_lab(
                lab,
                scripts,
                steps=step or (),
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
    raise Exit(2 if result.has_error else 0 if result.passed else 1)


def replay(
    name: LabName,
    step: Annotated[str, Argument(metavar="STEP")],
    file: Annotated[
        list[str], Option(metavar="NAME=TEXT", help="An input file; \\t and \\n work.")
    ],
    folder: Annotated[Path, Option("--dir", help="Your scripts.")] = Path(),
    settings: Settings = None,
    splits: Annotated[int, Option(min=1, max=100, help="Of the largest file.")] = 1,
    reducers: Annotated[int, Option(min=1, max=100)] = 1,
    values: Annotated[
        Literal["sorted", "arrival", "reversed", "shuffled"], Option(help="Their order in a key.")
    ] = "sorted",
    combiner_passes: Annotated[int, Option(min=0, max=10)] = 1,
    retry: Annotated[bool, Option("--retry", help="Lose a task, and run it again.")] = False,
    chained: Annotated[bool, Option("--chained", help="Run the steps before it too.")] = False,
    seed: Annotated[int, Option(min=0, help="Fixes the shuffle and PYTHONHASHSEED.")] = 0,
) -> None:
    """Run a step on a few lines under one schedule, and judge it."""
    lab = current_course().lab(name)
    case = Case(read_files(file), parameters_from(lab, settings))
    trial = Trial(case, seed, splits, reducers, values, combiner_passes, retry)
    if folder == Path() and not any(Path(script).exists() for script in lab.files):
        folder = scripts_folder(lab, None)
    result = replay_trial(lab, folder, step, trial, chained=chained)
    console().print(describe(result))
    raise Exit(result.status != "passed")


def explain(name: Annotated[str, Argument(metavar="DIAGNOSIS")]) -> None:
    """Say more about a mistake that `check` named, such as last-key-lost."""
    known = by_name(current_course().labs)
    if not (found := known.get(name.strip("[]"))):
        near = difflib.get_close_matches(name, known) or known
        raise MrlabError(f"There is no diagnosis {name!r}. Try: {', '.join(near)}")
    print(found.summary, found.about, found.nudge, sep="\n\n")


def verify(
    name: MaybeLabName = None,
    seeds: Annotated[int, Option(min=1, help="Check the solution under this many seeds.")] = 3,
    on: On = "local",
) -> None:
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
    raise Exit(not sound)
