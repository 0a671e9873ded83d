"""`run`."""

import sys
from pathlib import Path

import click

from mrlab.cli import options
from mrlab.cli.options import PATH, ManyInputs, lab_and_folder, parameters_from
lazy from mrlab.course.by_hand import commands_for
lazy from mrlab.course.course import current_course
lazy from mrlab.course.lab import Lab
lazy from mrlab.course.running import LabRun, StepFailedError, is_remote
lazy from mrlab.course.submission import snapshot
lazy from mrlab.course.workspace import scripts_folder
lazy from mrlab.engines.connect import connect
lazy from mrlab.engines.tracing.tracer import Tracer
lazy from mrlab.reports import runs, traces
lazy from mrlab.reports.progress import Bars


@click.command(cls=ManyInputs)
@options.lab_name
@options.scripts
@click.option(
    "--input", "inputs", required=True, multiple=True, metavar="P...", help="Files or folders."
)
@click.option("--output", required=True, metavar="OUT", help="A new folder, for OUT/STEP/part-*.")
@click.option("--step", metavar="S", help="This step, and those that feed it.")
@options.settings
@options.solution
@options.on
@click.option(
    "--reducers", type=click.IntRange(1, 1000), default=2, help="Where the lab leaves it open."
)
@click.option("--trace", type=PATH, metavar="F", help="Write a page that steps through each job.")
@click.option("--plot", type=PATH, metavar="F", help="Draw the lab's plot.")
@click.option(
    "--commands", is_flag=True, help="Print the same as commands for the cluster's shell."
)
@click.option(
    "--time-limit",
    type=click.FloatRange(1),
    metavar="SECONDS",
    help="CPU time of a local script, or time of a real job.",
)
def run(
    name: str,
    folder: Path | None,
    inputs: tuple[str, ...],
    output: str,
    step: str | None,
    settings: tuple[str, ...],
    solution: bool,
    on: options.EngineName,
    reducers: int,
    trace: Path | None,
    plot: Path | None,
    commands: bool,
    time_limit: float | None,
) -> None:
    """Run a lab on your own data."""
    lab, folder = lab_and_folder(current_course(), name, folder)
    scripts, values = scripts_folder(lab, folder, solution=solution), parameters_from(lab, settings)
    if plot:
        runs.check_plot_path(lab, plot)
    if trace:
        traces.check_trace_path(trace, on, output, plot)
    tracer = Tracer() if trace else None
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
                    tracer=tracer,
                )
                lab_run.run()
        except StepFailedError as error:
            runs.show_failure(lab, error)
            _write_trace(lab, tracer, trace)
            sys.exit(1)
        runs.show_counters(lab_run)
        if not is_remote(output):  # Big data stays where it is.
            runs.show_summary(lab_run)
        print("Wrote", ", ".join(f"{output.rstrip('/')}/{step.name}" for step in lab_run.steps))
        _write_trace(lab, tracer, trace)
        if plot:
            runs.write_plot(lab_run, plot)
            print("Drew", plot)
        if commands:
            print("\nThe same by hand. Run `mrlab cluster shell` in this folder, and paste:\n")
            print("\n".join(commands_for(lab_run, scripts)))


def _write_trace(lab: Lab, tracer: Tracer | None, path: Path | None) -> None:
    if tracer and path:
        traces.write_trace(lab, tracer.trace(), path)
        print(f"Wrote the trace {path}. Open it in a browser.")
