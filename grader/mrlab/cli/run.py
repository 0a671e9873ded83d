"""`run`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from mrlab.cli.options import (
    Folder,
    LabName,
    On,
    Settings,
    Solution,
    lab_and_folder,
    parameters_from,
)
lazy from mrlab.course.by_hand import commands_for
lazy from mrlab.course.course import current_course
lazy from mrlab.course.running import LabRun, StepFailedError, is_remote
lazy from mrlab.course.submission import snapshot
lazy from mrlab.course.workspace import scripts_folder
lazy from mrlab.engines.connect import connect
lazy from mrlab.reports import runs
lazy from mrlab.reports.progress import Bars


def run(
    name: LabName,
    inputs: Annotated[list[str], Option("--input", metavar="P...", help="Files or folders.")],
    output: Annotated[str, Option(metavar="OUT", help="A new folder, for OUT/STEP/part-*.")],
    folder: Folder = None,
    step: Annotated[str | None, Option(metavar="S", help="This step, and those it needs.")] = None,
    settings: Settings = None,
    solution: Solution = False,
    on: On = "local",
    reducers: Annotated[int, Option(min=1, max=1000, help="Where the lab leaves it open.")] = 2,
    plot: Annotated[Path | None, Option(metavar="F", help="Draw the lab's plot.")] = None,
    commands: Annotated[
        bool,
        Option("--commands", help="Print the commands that do the same in the cluster's shell."),
    ] = False,
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", min=1, help="CPU time of a local script, or time of a real job."),
    ] = None,
) -> None:
    """Run a lab on your own data."""
    lab, folder = lab_and_folder(current_course(), name, folder)
    scripts, values = scripts_folder(lab, folder, solution=solution), parameters_from(lab, settings)
    if plot:
        runs.check_plot_path(lab, plot)
    with snapshot(scripts) as submission:
        try:
            with Bars() as bars:
                lab_run = LabRun(
                    lab=lab,
                    submission=submission,
                    inputs=inputs,
                    output=output,
                    step=step and lab.step(step).name,
                    settings=values,
                    reducers=reducers,
                    engine=None if on == "local" else connect(on, bars, time_limit=time_limit),
                    cpu_seconds=time_limit,
                    keep_input=commands,
                    watch=lambda step: bars.job(step.name),
                )
                lab_run.run()
        except StepFailedError as error:
            runs.show_failure(lab, error)
            raise Exit(1) from None
        runs.show_counters(lab_run)
        if not is_remote(output):  # Big data stays where it is.
            runs.show_summary(lab_run)
        print("Wrote", ", ".join(f"{output.rstrip('/')}/{step.name}" for step in lab_run.steps))
        if plot:
            runs.write_plot(lab_run, plot)
            print("Drew", plot)
        if commands:
            print("\nThe same by hand. Run `mrlab cluster shell` in this folder, and paste:\n")
            print("\n".join(commands_for(lab_run, scripts)))
